// Start a page: its navigation, editors, downloads and boards, and the signs on whatever scrolls sideways.

const MAY_BE_WIDE = ".rich, .rich > div, .prose table, pre, mjx-container[display=true]";
const ROUNDING_PIXELS = 2; // An overflow this small comes from rounding.

// What scrolls gets a sign from site.css, and a tab stop so that the keyboard can scroll it.
function updateScrollSign(node) {
  const overflows = node.scrollWidth > node.clientWidth + ROUNDING_PIXELS;
  const scrolls = overflows && getComputedStyle(node).overflowX === "auto";
  if (scrolls === node.classList.contains("scrolls")) return;
  node.classList.toggle("scrolls", scrolls);
  if (scrolls) node.tabIndex = 0;
  else node.removeAttribute("tabindex");
}

// The sign changes a node's size, which an observer may not do until the next frame.
const widthObserver = new ResizeObserver((entries) => {
  requestAnimationFrame(() => {
    for (const { target } of entries) updateScrollSign(target);
  });
});

function markScrolling(root) {
  for (const node of root.querySelectorAll(MAY_BE_WIDE)) widthObserver.observe(node);
}

function startAnswerFiles(root) {
  const chooser = root.querySelector("input");
  const status = root.querySelector("[role=status]");
  root.querySelector(".nt-save").addEventListener("click", () => {
    status.textContent = saveAllAnswers();
  });
  root.querySelector(".nt-load").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    status.textContent = ""; // What was said of the last file does not apply to this one.
    const unread = () => "That file could not be read, so nothing was loaded. Choose it again.";
    status.textContent = await chooser.files[0].text().then(loadAllAnswers, unread);
    chooser.value = ""; // Otherwise the same file could not be chosen again.
    showWhatIsStored();
  });
}

function showWhatIsStored() {
  showProgress();
  offerToCarryOn();
}

// A look at the glossary or the manual does not lose the reader's place in a lesson.
function rememberPlace(anchor) {
  if (document.querySelector(".nimtools-exercise")) remember({ lesson: PAGE.lesson, anchor });
}

async function startPage() {
  const sidebar = document.querySelector(".site-sidebar");
  startMenu(sidebar);
  startSearch(document.querySelector(".site-search"));
  document.querySelector(".site-theme").addEventListener("click", switchTheme);

  const exercises = Array.from(document.querySelectorAll("[data-upto]"), startEditor);
  showStrayAnswers(exercises);
  document.querySelectorAll(".site-answers").forEach(startAnswerFiles);
  document.querySelector(".site-download")?.addEventListener("click", (event) => {
    event.preventDefault();
    downloadNotebook(exercises);
  });
  showWhatIsStored();
  addEventListener("pageshow", showWhatIsStored);
  addEventListener("storage", showWhatIsStored);

  const hasPython = Boolean(PAGE.cells);
  await prepareContent(hasPython ? connectToPython : null);
  markScrolling(document);
  // Maths and boards have moved the heading that the address names.
  document.querySelector(":target")?.scrollIntoView();
  followReader(sidebar, rememberPlace);
  markReady();
}

startPage();
