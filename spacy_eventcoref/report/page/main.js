// Draws the page that the address describes, whenever that changes.

const TYPING_PAUSE_MS = 120;
const DRAWN = "drawn";
const DETAILS = {
  party: [parties, partyDetail],
  story: [stories, storyDetail],
  event: [events, eventDetail],
  document: [documents, documentDetail],
};

const listPane = new Pane(byId("list"));
const detailPane = new Pane(byId("detail"));
const searchBox = byId("search");
let listed = null;
let drawn = null;

const listRows = () => [...listPane.node.querySelectorAll(".row")];

function drawFrame(address) {
  const key = addressOf();
  if (listed?.key === key) return;
  const subject = subjectOf(address);
  listed = { key, found: subject.find(address) };
  byId("views").replaceChildren(...viewLinks(address));
  byId("filters").replaceChildren(...listControls(address));
  byId("found").textContent = counted(listed.found.length, ...subject.noun);
}

/** Returns the row that the details belong to, which is built even if it is far down the list. */
function drawList(address) {
  const { key, found } = listed;
  const subject = subjectOf(address);
  const [party, story, event, doc] = TRAIL_KEYS.map((name) =>
    named(DETAILS[name][0], address[name]),
  );
  const wanted = subject.behind({ party, story, event, doc }).find((item) => found.includes(item));
  const listing = { ...subject, address, wanted };
  const build = () =>
    found.length ? viewOf(address).build(found, listing) : nothingFound(address);
  const wantedRow = () => listRows().find((each) => each.item === wanted);
  listPane.show(key, build);
  if (wanted && !wantedRow()) listPane.show(key, build, false);
  listPane.node.querySelector(".map svg")?.dispatchEvent(new Event("shown"));
  return wantedRow();
}

function detailOf(address) {
  const level = levelOf(address);
  if (!level) return [];
  const [items, build] = DETAILS[level];
  const item = named(items, address[level]);
  const back = above(address);
  return [
    link(
      back,
      { class: levelOf(back) ? "back" : "back to-list" },
      `← To the ${levelOf(back) ?? "list"}`,
    ),
    item ? build(item, address) : notice(`This report has no such ${level}.`),
  ];
}

/** The place that a document is opened at: the address's, its event's, or else its query's. */
function placeInDocument({ at }) {
  const selectors = [at && `[data-at="${parseInt(at)}"]`, ".chosen", "mark"].filter(Boolean);
  return selectors.map((each) => detailPane.node.querySelector(`.text ${each}`)).find(Boolean);
}

/** Only a way back returns to where the reader was. Any other link shows what it names. */
function drawDetail(address, isReturn) {
  const key = addressOf(only(address, DETAIL_KEYS));
  const isNew = detailPane.show(key, () => detailOf(address), isReturn);
  const place = isNew && placeInDocument(address);
  if (place) detailPane.reveal(place);
}

function draw() {
  const address = readAddress();
  const isChosen = Boolean(levelOf(address));
  const isWayBack = drawn && addressOf(above(drawn)) === addressOf(only(address, DETAIL_KEYS));
  // Only an entry of the history that was drawn before has a state.
  const isReturn = history.state !== null || isWayBack;
  if (history.state === null) history.replaceState(DRAWN, "");
  const focusKey = document.activeElement?.dataset.key;
  const left = drawn;
  drawn = address;
  document.body.classList.toggle("has-choice", isChosen);
  if (searchBox.value !== (address.q ?? "")) searchBox.value = address.q ?? "";

  drawFrame(address);
  // A narrow window hides the list behind the details, so its row is sought on the way back.
  const isListBack = isWayBack && !isChosen;
  const chosenRow = drawList(isListBack ? { ...address, ...only(left, DETAIL_KEYS) } : address);
  if (chosenRow?.offsetParent && (isListBack || !chosenRow.ariaCurrent)) listPane.reveal(chosenRow);
  // Until the reader chooses, a wide window shows the first row.
  const current = isChosen ? chosenRow : listRows()[0];
  for (const each of listRows()) each.ariaCurrent = each === current ? "true" : null;
  drawDetail(isChosen || !current ? address : readAddress(current.hash), isReturn);

  const title = isChosen && detailPane.node.querySelector("h2")?.textContent;
  document.title = title ? `${title} · Event report` : "Event report";
  // The link that was followed may be gone or hidden now.
  const successor = [...document.querySelectorAll("[data-key]")].find(
    (node) => node.dataset.key === focusKey,
  );
  successor?.focus({ preventScroll: true });
  if (!document.activeElement?.offsetParent) (isChosen ? detailPane : listPane).focus();
}

/** A search is one step in the history, however many letters it takes. */
function search() {
  clearTimeout(typing);
  const present = readAddress();
  const q = searchBox.value || null;
  if (q === present.q) return;
  const isRefining = present.q !== null && !levelOf(present);
  history[isRefining ? "replaceState" : "pushState"](DRAWN, "", addressOf({ q }));
  draw();
}

let typing;
searchBox.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(search, TYPING_PAUSE_MS);
});
detailPane.node.addEventListener("mouseover", pointOutChain);
detailPane.node.addEventListener("focusin", pointOutChain);
addEventListener("hashchange", draw);

const totals = [
  counted(stories.length, "story", "stories"),
  counted(documents.length, "document"),
  counted(events.length, "event"),
];
byId("totals").append(
  ...joined(
    totals.map((total) => element("span", {}, total)),
    " · ",
  ).flat(),
);
draw();
