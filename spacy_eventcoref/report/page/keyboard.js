// Shortcuts. Everything is also a link or a button that Tab reaches.

function moveInList(step) {
  const stops = [...listPane.node.querySelectorAll(".row, .more, h2 a")];
  const present = stops.indexOf(document.activeElement);
  const next =
    present < 0 ? listPane.node.querySelector(".row[aria-current]") : stops[present + step];
  (next ?? (step < 0 ? searchBox : stops[present < 0 ? 0 : present]))?.focus();
}

function startSearch() {
  searchBox.focus();
  searchBox.select();
}

function enterResults() {
  search();
  moveInList(1);
}

/** Goes one step back: from a document to its event, its story, and at last the list. */
function closeDetail() {
  const address = readAddress();
  const back = above(address);
  if (levelOf(address)) location.hash = addressOf(back);
  if (!levelOf(back)) listPane.focus();
}

const SEARCH_KEYS = { ArrowDown: enterResults, Enter: enterResults };
const PAGE_KEYS = { "/": startSearch, Escape: closeDetail };
const DETAIL_PANE_KEYS = { ...PAGE_KEYS, ArrowLeft: () => listPane.focus() };
const LIST_PANE_KEYS = {
  ...PAGE_KEYS,
  ArrowDown: () => moveInList(1),
  ArrowUp: () => moveInList(-1),
  ArrowRight: () => detailPane.focus(),
};

addEventListener("keydown", (press) => {
  if (press.ctrlKey || press.metaKey || press.altKey || press.isComposing) return;
  if (press.shiftKey && press.key.startsWith("Arrow")) return;
  if (press.target.matches("select")) return;
  const paneKeys = detailPane.node.contains(press.target) ? DETAIL_PANE_KEYS : LIST_PANE_KEYS;
  const action = (press.target === searchBox ? SEARCH_KEYS : paneKeys)[press.key];
  if (!action) return;
  press.preventDefault();
  action();
});
