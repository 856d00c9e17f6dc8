// Keep the speaker view on the projector's deck, and the widgets of the two in step.
//
// The speaker view is a window that the projector's window opens, and it shows the deck again in frames.
// Each frame talks only to the projector, which passes changes on. A change is [widget's index, its state].
// The speaker view outlasts the projector's page, which may be reloaded or may give way to another deck.
// So each loading of that page is a new "show", and a frame keeps asking which show is on.

// reveal.js puts this word in the address of each frame of the speaker view.
const IN_SPEAKER_VIEW = location.search.includes("receiver");
const MILLISECONDS_BETWEEN_ASKING = 500;

function post(recipient, message) {
  recipient.postMessage(JSON.stringify({ nimtools: message }), "*"); // A file has no origin to name.
}

// Empty for any other message, such as one of reveal.js's own.
function readMessage(data) {
  if (!String(data).startsWith('{"nimtools"')) return {};
  return JSON.parse(data).nimtools;
}

function applyChanges(widgets, changes) {
  for (const [index, state] of changes) {
    widgets[index].dispatchEvent(new CustomEvent("nimtools-follow", { detail: state }));
  }
}

// Calls `onChange` with each widget's state now, and again whenever it changes.
function watchWidgets(widgets, onChange) {
  for (const [index, widget] of widgets.entries()) {
    if (!widget) continue; // It failed to start.
    widget.addEventListener("nimtools-shows", (event) => onChange(index, event.detail));
    widget.dispatchEvent(new Event("nimtools-ask"));
  }
}

function mirrorAsProjector(widgets) {
  const show = performance.timeOrigin;
  const frames = new Set();
  const states = new Map();

  function passOn(changes, sender) {
    for (const [index, state] of changes) states.set(index, state);
    for (const frame of frames) {
      if (frame !== sender) post(frame, { show, changes });
    }
  }

  function welcome(frame) {
    frames.add(frame);
    post(frame, { show, deck: location.pathname, slide: Reveal.getIndices().h, changes: Array.from(states) });
    // On this event reveal.js tells the speaker view where we are, which a frame that was loading has missed.
    Reveal.dispatchEvent({ type: "resumed" });
  }

  watchWidgets(widgets, (index, state) => passOn([[index, state]], window));
  addEventListener("message", ({ source, data }) => {
    if (source?.parent?.opener !== window) return;
    const message = readMessage(data);
    if (message.link) location.assign(message.link);
    if (!message.changes) return;
    if (message.show !== show) {
      welcome(source);
    } else if (message.changes.length > 0) {
      applyChanges(widgets, message.changes);
      passOn(message.changes, source);
    }
  });
}

// The frame keeps the settings that reveal.js has put in its address.
function openInFrame(deck, slide) {
  const address = new URL(location);
  address.pathname = deck;
  address.hash = `/${slide}`;
  location.replace(address);
}

// A link that leaves the deck is for the projector to follow, and the frames then follow the projector.
function passLinksTo(projector) {
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || link.pathname === location.pathname) return;
    event.preventDefault();
    post(projector, { link: link.href });
  });
}

// A frame asks by reporting no changes. The projector answers only if the frame is not in its show.
function mirrorAsFrame(widgets, projector) {
  let show = null;
  let leaving = false;
  const report = (changes) => post(projector, { show, changes });

  watchWidgets(widgets, (index, state) => report([[index, state]]));
  addEventListener("message", ({ source, data }) => {
    if (source !== projector || leaving) return;
    const message = readMessage(data);
    if (message.deck === location.pathname) {
      show = message.show;
    } else if (message.deck) {
      leaving = true;
      openInFrame(message.deck, message.slide);
    }
    if (message.show === show) applyChanges(widgets, message.changes);
  });
  passLinksTo(projector);
  report([]);
  setInterval(() => report([]), MILLISECONDS_BETWEEN_ASKING);
}

function mirrorWidgets() {
  const widgets = Array.from(document.querySelectorAll(".live"), (place) => place.firstElementChild);
  if (IN_SPEAKER_VIEW && parent.opener) mirrorAsFrame(widgets, parent.opener);
  else mirrorAsProjector(widgets);
}
