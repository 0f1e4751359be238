// The details of one event or one document.

const MOST_WORDINGS = 8;

const heading = (kind, title) => [
  element("p", { class: "kind" }, kind),
  element("h2", { dir: "auto" }, title),
];

const table = (rows) =>
  element(
    "dl",
    {},
    rows.map(([name, value]) => value && [element("dt", {}, name), element("dd", {}, value)]),
  );

const storyLink = (story) => link(afresh({ story: story.id }), {}, isolated(story.title));

function wordings(event) {
  const groups = groupBy(event.mentions, (mention) => [
    wordingOf(mention).toLowerCase().replace(/\s+/g, " "),
  ]);
  const ranked = largestFirst(groups);
  const shown = ranked
    .slice(0, MOST_WORDINGS)
    .map(([wording, own]) => [
      isolated(wording),
      own.length > 1 && element("small", {}, ` ×${own.length}`),
    ]);
  const others = ranked.length - shown.length;
  return joined([...shown, others && counted(others, "other")], ", ");
}

function eventDetail(event) {
  const byDocument = groupBy(event.mentions, (mention) => [mention.doc]);
  const source = (doc) =>
    element(
      "section",
      { class: "source" },
      element("h4", { dir: "auto" }, link({ event: event.id, document: doc.id }, {}, doc.title)),
      documentFacts(doc),
      paged(passagesOf(byDocument.get(doc)), passageText, { first: 3, noun: "passages" }),
    );
  const generic = afresh({ view: "generic", generic: event.generic });
  return [
    heading("Event", event.title),
    table([
      ["Who", whoOf(event)],
      ["When", whenOf(event)],
      ["Where", event.place && isolated(event.place)],
      ["Worded as", wordings(event)],
      ["Generic event", link(generic, {}, isolated(genericName(event.generic)))],
      ["Story", joined(event.stories.map(storyLink), " · ")],
    ]),
    element("h3", {}, reachInWords(event)),
    paged(event.documents.toSorted(byDate), source, { first: 20, step: 20, noun: "documents" }),
  ];
}

function documentDetail(doc, chosen) {
  // They are ranked, as the mentions were added event by event.
  const own = distinct(doc.mentions.map((mention) => mention.event));
  const sample = (style, text) => element("span", { class: `mention ${style}` }, text);
  const legend = [
    own.includes(chosen) && [sample("chosen", isolated(chosen.name)), " the chosen event"],
    [sample("colour-0", "coloured"), " mentioned more than once"],
    [sample("once", "dotted"), " mentioned only here"],
  ];
  return [
    heading("Document", doc.title),
    table([
      ["Id", isolated(doc.id)],
      ["Date", doc.date && formatTime(doc.date)],
      ["Story", storyLink(doc.story)],
    ]),
    wholeText(doc, chosen),
    own.length > 0 &&
      element(
        "p",
        { class: "legend aside" },
        legend.map((entry) => entry && element("span", {}, entry)),
      ),
    element("h3", {}, `${counted(own.length, "event")} in this document`),
    paged(own, (event) => eventRow(event), { first: 10 }),
  ];
}

/** What the address names. With a document, its event is the one to point out. */
function detailOf(address) {
  const event = address.event === null ? null : events.find((each) => isNamed(each, address.event));
  if (address.document !== null) {
    const doc = documents.find((each) => isNamed(each, address.document));
    return doc ? documentDetail(doc, event) : notice("This report has no such document.");
  }
  return event ? eventDetail(event) : notice("This report has no such event.");
}

/** Lights up the other mentions of the event under the pointer or the focus. */
function pointOutChain({ target }) {
  const pane = byId("detail");
  for (const node of pane.querySelectorAll(".pointed")) node.classList.remove("pointed");
  const rank = target.dataset.events?.split(" ")[0];
  if (rank === undefined) return;
  for (const node of pane.querySelectorAll(`[data-events~="${rank}"]`))
    node.classList.add("pointed");
}
