// Make every slide fit, and start the show.

// slides.css multiplies pictures and gaps by --room, and the whole slide by --scale. These are percentages.
const LEAST_ROOM = 60;
const ROOM_STEP = 4;
const LEAST_SCALE = 10;
const SCALE_STEP = 2;

const MOST_SHARE_BESIDE = 0.6; // A picture beside the words takes at most this much of the width.
const CLEARLY_LARGER = 1.08;

const SHARE_ABOVE = 0.35; // This much of a short slide's spare height goes above it.
const SLIDE_IN_ADDRESS = /#\/(\d+).*/; // It matches "#/3" and "#/3/0/1", and captures the 3.

// Pictures and gaps give up room first. If that is not enough, the whole slide shrinks. Returns its scale.
function shrinkToFit(body, frame) {
  let room = 100;
  let scale = 100;
  while (true) {
    const factor = scale / 100;
    body.style.setProperty("--room", room / 100);
    body.style.setProperty("--scale", factor);
    const tooTall = body.offsetHeight * factor > frame.clientHeight;
    const tooWide = body.scrollWidth > body.clientWidth + 1; // One pixel may come from rounding.
    if (tooTall && room > LEAST_ROOM) room -= ROOM_STEP;
    else if ((tooTall || tooWide) && scale > LEAST_SCALE) scale -= SCALE_STEP;
    else return factor;
  }
}

// The height of what is seen of a picture, which may not fill its box.
function heightShown(picture) {
  return Math.min(picture.offsetHeight, (picture.offsetWidth * picture.naturalHeight) / picture.naturalWidth);
}

// A lone picture goes beside the words if that makes it clearly larger, and the words need not shrink.
function placePicture(body, frame) {
  const [picture, ...others] = body.querySelectorAll(".picture, .live, .rich, pre");
  if (!picture?.matches(".picture") || others.length > 0 || !body.querySelector(".prose")) return;
  const heightAmongWords = shrinkToFit(body, frame) * heightShown(picture);
  const shape = picture.naturalWidth / picture.naturalHeight;
  const width = Math.min(MOST_SHARE_BESIDE * frame.clientWidth, shape * frame.clientHeight);
  body.style.setProperty("--picture-width", `${width}px`);
  body.classList.add("beside");
  const isTooWide = (words) => words.scrollWidth > words.clientWidth + 1; // as a long formula may make it
  const wordsFit =
    shrinkToFit(body, frame) === 1 && !Array.from(body.querySelectorAll(".prose")).some(isTooWide);
  body.classList.toggle("beside", wordsFit && heightShown(picture) > CLEARLY_LARGER * heightAmongWords);
}

function fit(slide) {
  const frame = slide.querySelector(".slide-frame");
  const body = frame.firstElementChild;
  const display = slide.style.display;
  slide.style.display = "block"; // A hidden slide cannot be measured.
  const isFirstFitting = slide.dataset.scale === undefined;
  if (isFirstFitting) placePicture(body, frame);
  const scale = shrinkToFit(body, frame);
  slide.dataset.scale = scale;

  // A short slide with no section heading sits nearer the middle. How far it drops is decided only once,
  // so that a board stays put as it grows and shrinks.
  const spareHeight = Math.max(0, frame.clientHeight - body.offsetHeight * scale);
  if (isFirstFitting) {
    const staysAtTop = body.matches(".beside, :has(h2, h3)");
    slide.dataset.drop = staysAtTop ? 0 : Math.floor(spareHeight * SHARE_ABOVE);
  }
  body.style.top = `${Math.min(Number(slide.dataset.drop), spareHeight)}px`;
  slide.style.display = display;
}

function keepFitted(slide) {
  fit(slide);
  const observer = new ResizeObserver(() => requestAnimationFrame(() => fit(slide)));
  observer.observe(slide.querySelector(".slide-body"));
}

// The speaker view may tell its preview of the next slide where to go before that has started.
const earlyMessages = [];

function holdMessage(event) {
  event.stopImmediatePropagation();
  earlyMessages.push(event.data);
}

function releaseMessages() {
  removeEventListener("message", holdMessage);
  for (const message of earlyMessages) postMessage(message, "*");
}

// The speaker view numbers the slides from 0, and a deck's addresses count from 1.
function correctSlideNumber() {
  const address = location.href.replace(SLIDE_IN_ADDRESS, (_, number) => `#/${Number(number) + 1}`);
  location.replace(address);
}

// The speaker view copies the notes without our style sheets, so the notes carry their own styles.
function styleNotes() {
  for (const unseenCopy of document.querySelectorAll("aside.notes mjx-assistive-mml")) unseenCopy.remove();
  for (const image of document.querySelectorAll("aside.notes img")) image.style.maxWidth = "100%";
  for (const code of document.querySelectorAll("aside.notes pre")) {
    code.style.cssText = "white-space: pre-wrap; overflow-wrap: anywhere; font-size: 0.8em";
  }
}

// A PDF travels without the files that these links name.
function removeFileLinks() {
  for (const link of Array.from(document.links)) {
    if (link.protocol === "file:") link.removeAttribute("href");
  }
}

async function startShow() {
  if (IN_SPEAKER_VIEW) {
    addEventListener("message", holdMessage);
    correctSlideNumber();
  }
  await prepareContent();
  styleNotes();

  const isPrinting = location.search.includes("print-pdf");
  const pagesLaidOut = new Promise((resolve) => Reveal.on("pdf-ready", resolve));
  const slides = document.querySelectorAll(".slides > section"); // Printing moves them, so find them first.
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 10,
    center: false,
    controls: matchMedia("(pointer: coarse)").matches,
    hash: true,
    hashOneBasedIndex: true,
    transition: "none",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    keyboardCondition: () => !isPlaying(),
    plugins: [RevealNotes],
  });
  if (isPrinting) {
    await pagesLaidOut;
    removeFileLinks();
  }
  for (const slide of slides) keepFitted(slide);
  shareKeyboard();
  releaseMessages();
  mirrorWidgets();
  markReady();
}

startShow();
