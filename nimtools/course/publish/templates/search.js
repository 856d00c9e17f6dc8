// Search. MiniSearch and the site's passages come in one script, which is loaded when it is first wanted.

const MOST_RESULTS = 20;
const WORDS_BEFORE_MATCH = 8;
const WORDS_IN_EXCERPT = 30;
const SHORTEST_FUZZY_TERM = 5;
const MANUAL_WEIGHT = 0.6;
const WORD_OR_FORMULA = /(?:\\\$|\$[^$]+\$|\S)+/g; // A formula is never cut in two.
const AROUND_LETTERS = /([\p{L}\p{N}]+)/u;
const NOT_LETTERS = /[^\p{L}\p{N}]+/u;

// So that "misere" finds "Misère".
function plainTerm(term) {
  return term.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

// Most readers want a lesson before a page of the manual.
function weightOf(id) {
  return window.passages[id].address.startsWith("manual-") ? MANUAL_WEIGHT : 1;
}

// Resolves with null if the script could not be loaded.
async function loadIndex() {
  if (!(await loadScript("assets/search.js"))) return null;
  const index = new window.MiniSearch({
    fields: ["heading", "text"],
    tokenize: (text) => text.split(NOT_LETTERS),
    processTerm: plainTerm,
    searchOptions: { boost: { heading: 4 }, combineWith: "AND", prefix: true, boostDocument: weightOf },
  });
  index.addAll(window.passages.map((passage, id) => ({ ...passage, id })));
  return index;
}

function wordsOf(text) {
  return plainTerm(text).split(NOT_LETTERS).filter(Boolean).join(" ");
}

// An entry that has just the name that was typed comes first, however common its words are.
function namedFirst(results, query) {
  const isNamed = ({ id }) => wordsOf(window.passages[id].heading) === wordsOf(query);
  return [...results.filter(isNamed), ...results.filter((result) => !isNamed(result))];
}

// Spelling is forgiven only if nothing has the words as they were typed.
function resultsFor(index, query) {
  const exact = index.search(query);
  if (exact.length > 0) return namedFirst(exact, query);
  return index.search(query, { fuzzy: (term) => (term.length >= SHORTEST_FUZZY_TERM ? 0.25 : false) });
}

// The pieces of a word, as text, with those that were searched for marked.
function withMarks(word, terms) {
  if (word.includes("$")) return [word];
  return word.split(AROUND_LETTERS).map((piece) => {
    return terms.includes(plainTerm(piece)) ? element("mark", { textContent: piece }) : piece;
  });
}

function excerpt(tag, text, terms) {
  const words = (text.match(WORD_OR_FORMULA) ?? []).map((word) => withMarks(word, terms));
  const firstMatch = words.findIndex((pieces) => pieces.some((piece) => piece instanceof Element));
  const start = words.length > WORDS_IN_EXCERPT ? Math.max(0, firstMatch - WORDS_BEFORE_MATCH) : 0;
  const end = start + WORDS_IN_EXCERPT;
  const node = element(tag);
  if (start > 0) node.append("… ");
  for (const pieces of words.slice(start, end)) node.append(...pieces, " ");
  if (end < words.length) node.append("…");
  node.normalize();
  return node;
}

function resultItem({ id, terms }) {
  const { address, page, heading, text } = window.passages[id];
  const link = element("a", { href: address });
  link.append(excerpt("b", heading, terms), excerpt("small", page, []), excerpt("span", text, terms));
  const item = element("li");
  item.append(link);
  return item;
}

function countOfResults(count, query) {
  if (count === 0) return `Nothing was found for “${query}”.`;
  if (count > MOST_RESULTS) return `The best ${MOST_RESULTS} of ${count} results.`;
  return count === 1 ? "1 result." : `${count} results.`;
}

function startSearch(dialog) {
  const box = dialog.querySelector("input");
  const status = dialog.querySelector("[role=status]");
  const list = dialog.querySelector("ol");
  let loading = null;

  async function showResults() {
    if (!loading) {
      status.textContent = "Loading the search…";
      loading = loadIndex();
    }
    const index = await loading;
    if (!index) {
      loading = null; // The next key tries again.
      status.textContent = "The search could not be loaded. Check the connection, and try again.";
      return;
    }
    const query = box.value.trim();
    const results = resultsFor(index, query);
    status.textContent = query ? countOfResults(results.length, query) : "";
    MathJax.typesetClear?.([list]);
    list.replaceChildren(...results.slice(0, MOST_RESULTS).map(resultItem));
    list.scrollTop = 0;
    MathJax.typeset?.([list]);
  }

  function open() {
    if (!dialog.open) dialog.showModal();
    box.select();
    showResults();
  }

  // The arrows walk from the box down through the results. Escape closes, even if the box has text.
  function onKey(event) {
    if (event.key === "Escape") dialog.close();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [box, ...list.querySelectorAll("a")];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  }

  document.querySelector(".site-find").addEventListener("click", open);
  addEventListener("keydown", (event) => {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    open();
  });
  box.addEventListener("input", showResults);
  dialog.addEventListener("keydown", onKey);
  dialog.querySelector("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    await showResults();
    list.querySelector("a")?.click();
  });
  // A click on the dialog itself is one on its backdrop.
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("a, button")) dialog.close();
  });
}
