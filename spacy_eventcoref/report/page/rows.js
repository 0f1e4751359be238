// A story, an event, a party or a document as one row of a list.

/** The row links to `choice`. Its `item` tells the list which row the details belong to. */
function row(item, choice, kind, summary, side) {
  const lines = element("span", { class: "summary" }, summary);
  return Object.assign(link(choice, { class: `row ${kind}` }, lines, side), { item });
}

const reachInWords = (event) =>
  `${counted(event.mentions.length, "mention")} in ${counted(event.documents.length, "document")}`;

const tally = (number, [singular, plural]) =>
  element(
    "span",
    { class: "reach" },
    element("b", {}, NUMBER.format(number)),
    ` ${number === 1 ? singular : plural}`,
  );

const sideOf = (item) =>
  element(
    "span",
    { class: "side" },
    tally(item.documents.length, ["doc", "docs"]),
    statusBadge(item.status),
  );

const nameLine = (text) => isolated(text, { class: "name" });

const sameWords = (a, b) => a.toLowerCase().replace(/\.$/, "") === b.toLowerCase();

/** Who did what, unless the headline says just that. */
const deedOf = ({ title, headline }) => title && !sameWords(headline, title) && title;

/** The first passage with the query's words, of those that are not `shown` anyway. */
function excerpt(reports, shown = "") {
  const hidden = patternsOf(readAddress().q).filter((pattern) => !pattern.test(shown));
  const doc = reports.find((each) => hidden.some((pattern) => pattern.test(foldedText(each))));
  if (!doc) return null;
  const passage = passageAround(hitsIn(doc, hidden)[0]);
  return passageText(passage, (words) => element("mark", {}, words), "span");
}

const storyRow = (story, here = {}) =>
  row(
    story,
    deeper(here, { story: story.id }),
    "story",
    [
      nameLine(story.headline),
      deedOf(story) && isolated(story.title, { class: "deed" }),
      briefFacts(story),
      excerpt(story.documents, story.fields?.[0]),
    ],
    sideOf(story),
  );

const eventRow = (event, here = {}, note = null) =>
  row(
    event,
    deeper(here, { event: event.id }),
    "event",
    [nameLine(event.title), briefFacts(event), note],
    sideOf(event),
  );

/** The headline of the document that gave an event its title. */
const headlineOf = (event) => isolated((event.source?.doc ?? event.documents[0]).title);

const eventRowWithHeadline = (event) => eventRow(event, {}, aside(headlineOf(event)));

const partyRow = (party) =>
  row(
    party,
    { party: party.id },
    "party",
    [
      nameLine(party.name),
      aside(joined([party.kind, counted(party.events.length, "event")], " · ")),
    ],
    tally(party.stories.length, ["story", "stories"]),
  );

const documentFacts = (doc, ...others) =>
  aside(joined([isolated(doc.id), doc.date && formatTime(doc.date), ...others], " · "));

const documentRow = (doc) =>
  row(doc, { document: doc.id }, "document", [
    nameLine(doc.title),
    documentFacts(doc, doc.novelty, counted(doc.mentions.length, "mention")),
    excerpt([doc], doc.fields?.[0]),
  ]);
