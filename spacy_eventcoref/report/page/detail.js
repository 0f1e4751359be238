// The details of one event or one document, and the parts that all details have.

const MOST_WORDINGS = 8;

const heading = (kind, title, { type, status } = {}) => [
  element("p", { class: "kind" }, joined([kind, type && spaced(type)], " · "), statusBadge(status)),
  element("h2", { dir: directionOf(title) }, title),
];

const subheading = (...children) => element("h3", {}, children);

const table = (rows) =>
  element(
    "dl",
    {},
    rows.map(([name, value]) => value && [element("dt", {}, name), element("dd", {}, value)]),
  );

const storyLink = (story, here) =>
  link(deeper(here, { story: story.id }), {}, isolated(story.headline));

/** Statements are folded away, below the rows of the other events. */
const foldedStatements = (statements, build) =>
  statements.length > 0 &&
  folding(counted(statements.length, "statement"), () => paged(statements, build, { first: 20 }));

function eventRows(own, build) {
  const deeds = own.filter((event) => !event.isStatement);
  const statements = own.filter((event) => event.isStatement);
  return [paged(deeds, build, { first: 10 }), foldedStatements(statements, build)];
}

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

function eventDetail(event, here) {
  const byDocument = groupBy(event.mentions, (mention) => [mention.doc]);
  const mark = (words, mention) =>
    link(
      deeper(here, { document: mention.doc.id, at: mention.start }),
      { class: "mention chosen", title: describeMention(mention) },
      words,
    );
  const source = (doc) =>
    element(
      "section",
      { class: "source" },
      sourceHeading(doc, here),
      paged(passagesOf(byDocument.get(doc)), (passage) => passageText(passage, mark), {
        first: 3,
        noun: "passages",
      }),
    );
  const generic = { view: "generic", generic: event.generic };
  const storyLinks = event.stories.map((story) => storyLink(story, here));
  return [
    heading("Event", event.title, event),
    table([
      ...factRows(event, here),
      ["worded as", wordings(event)],
      ["generic event", link(generic, {}, isolated(spaced(event.generic)))],
      ["story", joined(storyLinks, " · ")],
    ]),
    subheading(reachInWords(event)),
    paged(event.documents.toSorted(byDate), source, { first: 20, step: 20, noun: "documents" }),
  ];
}

/** The words that the address cites as START-END, or else those of its query. */
function soughtIn(doc, { at, q }) {
  const [start, end] = (at ?? "").split("-").map(Number);
  return start < end && end <= doc.text.length ? [{ start, end }] : hitsIn(doc, patternsOf(q));
}

function legendOf(own, chosen) {
  const sample = (style, text) => element("span", { class: `mention ${style}` }, text);
  const entries = [
    own.includes(chosen) && [sample("chosen", isolated(chosen.name)), " the chosen event"],
    [sample("colour-0", "coloured"), " mentioned more than once"],
    [sample("once", "dotted"), " mentioned only here"],
  ];
  return element(
    "p",
    { class: "legend aside" },
    entries.map((entry) => entry && element("span", {}, entry)),
  );
}

function documentDetail(doc, here) {
  // They are ranked, as the mentions were added event by event.
  const own = distinct(doc.mentions.map((mention) => mention.event));
  const chosen = named(own, here.event);
  return [
    heading("Document", doc.title),
    table([
      ["id", doc.id && textOrLink(doc.id)],
      ["date", doc.date && formatTime(doc.date)],
      ["story", storyLink(doc.story, here)],
      ["on arrival", doc.novelty && joined([doc.novelty, ...doc.updates], " · ")],
      ...metaRows(doc),
    ]),
    wholeText(doc, chosen, soughtIn(doc, here), here),
    own.length > 0 && legendOf(own, chosen),
    subheading(`${counted(own.length, "event")} in this document`),
    eventRows(own, (event) => eventRow(event, here)),
  ];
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
