// Draws the page that the address describes, whenever that changes.

const TYPING_PAUSE_MS = 120;

const listPane = new Pane(byId("list"));
const detailPane = new Pane(byId("detail"));
const searchBox = byId("search");
let listed = null;

function drawList(address) {
  const key = addressOf();
  const view = viewOf(address);
  if (listed?.key !== key) {
    listed = { key, found: view.find(address) };
    const hadFocus = byId("views").contains(document.activeElement);
    byId("views").replaceChildren(...viewLinks(address));
    if (hadFocus) byId("views").querySelector("[aria-current]").focus();
    byId("filters").replaceChildren(...filterChips(address));
    byId("found").textContent = counted(listed.found.length, view.noun);
  }
  const { found } = listed;
  listPane.show(key, () => (found.length ? view.build(found) : nothingFound(address)));
}

function drawDetail(address, isChosen) {
  const rows = [...listPane.node.querySelectorAll(".row")];
  // Until the reader chooses, a wide window shows the first row.
  const shown = isChosen || !rows.length ? address : readAddress(rows[0].hash);
  const { event, document: doc, at } = shown;
  const current = [addressOf({ event }), addressOf({ document: doc })];
  for (const row of rows) {
    if (current.includes(row.hash)) row.setAttribute("aria-current", "true");
    else row.removeAttribute("aria-current");
  }
  const isNew = detailPane.show(addressOf({ event, document: doc, at }), () =>
    isChosen || rows.length ? [link({}, { class: "back" }, "← To the list"), detailOf(shown)] : [],
  );
  const mention = detailPane.node.querySelector(at ? `[data-at="${Number(at)}"]` : "[data-at]");
  if (isNew && mention) bringIntoView(mention);
}

function bringIntoView(mention) {
  const isHidden =
    mention.getBoundingClientRect().bottom > detailPane.node.getBoundingClientRect().bottom;
  if (isHidden) mention.scrollIntoView({ block: "center" });
}

function draw() {
  const address = readAddress();
  const isChosen = address.event !== null || address.document !== null;
  document.body.classList.toggle("has-choice", isChosen);
  if (searchBox.value !== (address.q ?? "")) searchBox.value = address.q ?? "";
  drawList(address);
  drawDetail(address, isChosen);
  const title = isChosen && detailPane.node.querySelector("h2")?.textContent;
  document.title = title ? `${title} · Event report` : "Event report";
  // The link that was followed may be gone or hidden now.
  if (!document.activeElement?.offsetParent) (isChosen ? detailPane : listPane).focus();
}

/** A search is one step in the history, however many letters it takes. */
function search() {
  clearTimeout(typing);
  const present = readAddress();
  const q = searchBox.value || null;
  if (q === present.q) return;
  const isRefining = present.q !== null && present.event === null && present.document === null;
  history[isRefining ? "replaceState" : "pushState"](null, "", addressOf({ q }));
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

const mentionCount = documents.reduce((sum, doc) => sum + doc.mentions.length, 0);
const totals = [
  counted(documents.length, "document"),
  counted(stories.size, "story", "stories"),
  counted(events.length, "event"),
  counted(mentionCount, "mention"),
];
byId("totals").append(
  ...joined(
    totals.map((total) => element("span", {}, total)),
    " · ",
  ).flat(),
);
draw();
