// The data of page_data.py as stories, documents, events and mentions that refer to each other.

const data = JSON.parse(byId("data").textContent);

const stories = new Map(
  data.stories.map(({ id, title }) => [id, { id, title: title || "Untitled", documents: [] }]),
);

const documents = data.documents.map((entry) => {
  const story = stories.get(entry.story);
  const doc = { ...entry, title: entry.title || "Untitled", story, mentions: [] };
  story.documents.push(doc);
  return doc;
});

const events = data.events.map(([id, name, generic, title, who, time, place, places], rank) => {
  const event = { id, name, generic, title: title ?? name, who, time, place, rank };
  event.mentions = places.map(([number, start, end, label, confidence]) => {
    const mention = { event, doc: documents[number], start, end, label, confidence };
    mention.doc.mentions.push(mention);
    return mention;
  });
  event.documents = distinct(event.mentions.map((mention) => mention.doc));
  event.stories = storiesByShare(event.documents);
  event.reported = event.documents
    .map((doc) => doc.date)
    .filter(Boolean)
    .sort()[0];
  event.date = hasYear(time) ? periodAround(time) : event.reported;
  return event;
});

/** An event may cross stories. The one that has most of its documents comes first. */
function storiesByShare(reports) {
  if (reports.length === 1) return [reports[0].story];
  return largestFirst(groupBy(reports, (doc) => [doc.story])).map(([story]) => story);
}

const wordingOf = (mention) => mention.doc.text.slice(mention.start, mention.end);

/** FrameNet writes "Commerce_buy". */
const genericName = (generic) => generic.replaceAll("_", " ");
