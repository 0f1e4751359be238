// The data of page_data.py as stories, documents, events and parties that refer to each other.

const data = JSON.parse(byId("data").textContent);

const documents = data.documents.map((entry) => ({
  ...entry,
  title: entry.title || "Untitled",
  mentions: [],
}));

const partyOfId = new Map(data.parties.map((entry) => [entry.id, { ...entry, events: [] }]));

const spanOf = (source) =>
  source && { doc: documents[source[0]], start: source[1], end: source[2] };

const quantityOf = ([kind, value, unit, qualifier, source]) => ({
  kind,
  value,
  unit,
  qualifier,
  source: spanOf(source),
});

/** What events and stories have in common. `date` is the own time, or else the first report's. */
function factsOf(row, reports) {
  const [title, source, type, status, time, timeSource, place, placeSource, point, roles, figures] =
    row;
  const dated = reports.filter((doc) => doc.date).sort(byDate);
  const reported = dated[0]?.date;
  return {
    title,
    source: spanOf(source),
    type,
    status,
    time,
    timeSource: spanOf(timeSource),
    place,
    placeSource: spanOf(placeSource),
    point: data.places[point],
    roles: roles.map(([role, name, id, words]) => ({
      role,
      name,
      party: partyOfId.get(id),
      source: spanOf(words),
    })),
    quantities: figures.map(quantityOf),
    documents: reports,
    reported,
    moment: dated.at(-1)?.moment,
    date: hasYear(time) ? periodAround(time) : reported,
  };
}

const events = data.events.map(([id, name, generic, who, facts, places], rank) => {
  const mentions = places.map(([number, start, end, label, confidence]) => ({
    doc: documents[number],
    start,
    end,
    label,
    confidence,
  }));
  const event = factsOf(facts, distinct(mentions.map((mention) => mention.doc)));
  Object.assign(event, { id, name, generic, rank, mentions, title: event.title ?? name });
  event.roles.push(...who.map((participant) => ({ role: "who", name: participant })));
  for (const mention of mentions) {
    mention.event = event;
    mention.doc.mentions.push(mention);
  }
  return event;
});

const reportsOfStory = groupBy(documents, (doc) => [doc.story]);

const stories = data.stories.map(({ id, headline, facts, summary, summarySource, ...own }) => {
  const story = factsOf(facts, reportsOfStory.get(id).toSorted(byDate));
  const kinds = new Map(own.events.map(([number, kind]) => [events[number], kind]));
  const main = [...kinds.keys()].find((event) => kinds.get(event) === "main");
  // An event that crosses stories is shown in each as that story's documents have it.
  story.versions = new Map(
    own.events
      .filter(([, , version]) => version)
      .map(([number, , version]) => {
        const event = events[number];
        const told = factsOf(
          version,
          event.documents.filter((doc) => story.documents.includes(doc)),
        );
        return [event, { ...event, ...told, title: told.title ?? event.name }];
      }),
  );
  if (main && !story.roles.length) story.roles = main.roles.filter(({ role }) => role === "who");
  for (const doc of story.documents) doc.story = story;
  return Object.assign(story, {
    id,
    headline: headline || "Untitled",
    summary,
    summarySource: spanOf(summarySource),
    kinds,
    main,
    histories: own.figures.map((figures) => figures.map(quantityOf)),
  });
});

/** An event may cross stories. The one that has most of its documents comes first. */
function storiesByShare(reports) {
  if (reports.length === 1) return [reports[0].story];
  return largestFirst(groupBy(reports, (doc) => [doc.story])).map(([story]) => story);
}

const partiesIn = (item) => distinct(item.roles.map((role) => role.party).filter(Boolean));

for (const event of events) {
  event.stories = storiesByShare(event.documents);
  event.isStatement = event.stories.every((story) => story.kinds.get(event) === "statement");
  for (const party of partiesIn(event)) party.events.push(event);
}

const storiesLed = groupBy(stories, partiesIn);

/** Those in most stories come first. A party `leads` a story whose own facts name it. */
const parties = [...partyOfId.values()]
  .map((party) => {
    party.leads = storiesLed.get(party) ?? [];
    party.stories = distinct([...party.leads, ...party.events.flatMap((event) => event.stories)]);
    return party;
  })
  .filter((party) => party.stories.length)
  .sort(
    (a, b) =>
      b.stories.length - a.stories.length ||
      b.leads.length - a.leads.length ||
      b.events.length - a.events.length,
  );

const wordingOf = (span) => span.doc.text.slice(span.start, span.end);

/** FrameNet writes "Commerce_buy", and our roles and figures "price_per_share". */
const spaced = (name) => name.replaceAll("_", " ");
