// Shortcuts. Everything is also a link or a button that Tab reaches.

function moveInList(step) {
  const stops = [...listPane.node.querySelectorAll(".row, .more, h2 a")];
  const present = stops.indexOf(document.activeElement);
  const next = present < 0 ? listPane.node.querySelector("[aria-current]") : stops[present + step];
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

function closeDetail() {
  if (document.body.classList.contains("has-choice")) location.hash = addressOf();
  listPane.focus();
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
  const paneKeys = detailPane.node.contains(press.target) ? DETAIL_PANE_KEYS : LIST_PANE_KEYS;
  const action = (press.target === searchBox ? SEARCH_KEYS : paneKeys)[press.key];
  if (!action) return;
  press.preventDefault();
  action();
});
