// Measures the slide that is showing, for photograph_slides.py. Sizes are in pixels of the screen.
// A formula counts as text of its own size, so its subscripts may be smaller.

// biome-ignore lint/correctness/noUnusedVariables: photograph_slides.py calls it.
function measureSlide() {
  const slide = Reveal.getCurrentSlide();
  const body = slide.querySelector(".slide-body");
  const fontSize = (element) => Number.parseFloat(getComputedStyle(element).fontSize);

  function enlargement(element) {
    if (element instanceof SVGElement) return Math.hypot(element.getScreenCTM().a, element.getScreenCTM().b);
    return Reveal.getScale() * (body.contains(element) ? Number(slide.dataset.scale) : 1);
  }

  // Each of these gives [size, words] for every piece of text of its kind.
  function* written() {
    const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { data, parentElement: parent } = walker.currentNode;
      const holder = parent.closest("mjx-container") ?? parent;
      if (data.trim() && holder.checkVisibility())
        yield [fontSize(holder) * enlargement(holder), data.trim()];
    }
  }

  // The explorer draws nothing smaller than its canvas's own font.
  function* onCanvases() {
    for (const canvas of body.querySelectorAll("canvas")) {
      yield [fontSize(canvas) * enlargement(canvas), "the labels on a canvas"];
    }
  }

  function* inFigures() {
    for (const image of body.querySelectorAll("img[src^='data:image/png']")) {
      const note = atob(image.src.split(",")[1]).match(/Smallest text.([\d.]+)/);
      const { width, height } = image.getBoundingClientRect();
      const shown = Math.min(width / image.naturalWidth, height / image.naturalHeight);
      if (note) yield [Number(note[1]) * shown, "the labels in a figure"];
    }
  }

  // A drawing that is shown as an image is laid out again, for a moment, so that its text can be measured.
  function* inDrawings() {
    for (const image of body.querySelectorAll("img[src^='data:image/svg+xml;base64']")) {
      const holder = document.body.appendChild(document.createElement("div"));
      holder.innerHTML = atob(image.src.split(",")[1]);
      const { width, height } = image.getBoundingClientRect();
      holder.querySelector("svg").style.cssText = `position: fixed; width: ${width}px; height: ${height}px`;
      for (const text of holder.querySelectorAll("text"))
        yield [fontSize(text) * enlargement(text), text.textContent];
      holder.remove();
    }
  }

  // A board's strip of moves, and its log, are meant to scroll.
  function clips(element) {
    if (!(element instanceof HTMLElement) || element.closest("mjx-container, .nt-sets, .nt-log"))
      return false;
    if (element.clientHeight <= 1 || getComputedStyle(element).overflow === "visible") return false;
    return element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 1;
  }

  const texts = [...written(), ...onCanvases(), ...inFigures(), ...inDrawings()];
  const [[size, words]] = texts.sort(([a], [b]) => a - b);
  const bottom = (element) => element.getBoundingClientRect().bottom;
  const tooTall = bottom(body) > bottom(body.parentElement) + 1;
  const tooWide = body.scrollWidth > body.clientWidth + 1;
  return {
    opening: body.textContent.trim().split("\n")[0].slice(0, 50),
    scale: Number(slide.dataset.scale),
    overflows: tooTall || tooWide || Array.from(body.querySelectorAll("*")).some(clips),
    smallest_size: Math.round(10 * size) / 10,
    smallest_words: words.slice(0, 30),
  };
}
