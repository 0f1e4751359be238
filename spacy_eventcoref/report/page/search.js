// What the search box and the filters let through.

const namesOf = (party) => [party.name, ...party.aliases];

const factWords = ({ title, type, time, place, point, roles, quantities }) => [
  ...[title, type, time, time && formatTime(time), place, point?.id],
  ...roles.flatMap(({ name, party }) => (party ? namesOf(party) : name)),
  ...quantities.map((figure) => `${figure.kind} ${figure.value}`),
];

const headlinesOf = (item) => item.documents.map((doc) => doc.title);

// A phrase cannot run from one field into the next.
const asField = (words) => folded(words.filter(Boolean).join(" 0 "));

const eventFields = (event) => [
  asField([...factWords(event), event.name, event.generic, ...event.mentions.map(wordingOf)]),
  asField([...headlinesOf(event), ...event.stories.map((story) => story.headline)]),
];

const storyFields = (story) => [
  asField([...factWords(story), story.headline]),
  asField([story.summary, ...headlinesOf(story)]),
  story.documents.map(foldedText).join("\n"),
];

const documentFields = (doc) => [
  asField([doc.title, doc.id]),
  asField(doc.meta.flatMap(([, values]) => values)),
  foldedText(doc),
];

/** The items whose fields have all the query's words. Those that need fewest fields come first. */
function matching(items, query, fieldsOf) {
  if (!query?.trim()) return items;
  const patterns = patternsOf(query);
  const depthOf = (item) => {
    if (item.id === query.trim()) return 0;
    item.fields ??= fieldsOf(item);
    let depth = patterns.length ? 0 : -1;
    for (const pattern of patterns) {
      const found = item.fields.findIndex((field) => pattern.test(field));
      if (found < 0) return -1;
      depth = Math.max(depth, found);
    }
    return depth;
  };
  const byDepth = groupBy(items, (item) => [depthOf(item)]);
  return [0, 1, 2].flatMap((depth) => byDepth.get(depth) ?? []);
}

const passes = (item, generic, { type, status, place, from, to, ...address }) =>
  (type === null || item.type === type) &&
  (status === null || item.status === status) &&
  (address.generic === null || generic === address.generic) &&
  (place === null || item.point?.id === place) &&
  (from === null || isWithin(item.date, from, to ?? from));

const ordered = (items, { order }) => (order === "latest" ? items.toSorted(latestFirst) : items);

const storyPasses = (story, address) => passes(story, story.main?.generic, address);

const findStories = (address) =>
  ordered(
    matching(
      stories.filter((story) => storyPasses(story, address)),
      address.q,
      storyFields,
    ),
    address,
  );

/** A statement is left out unless the address asks for statements, or for it by its id. */
function findEvents(address) {
  const isAsked = address.statements !== null || address.type === "statement";
  const passing = events.filter(
    (event) =>
      (isAsked || !event.isStatement || event.id === address.q?.trim()) &&
      passes(event, event.generic, address),
  );
  return ordered(matching(passing, address.q, eventFields), address);
}

/** A document passes the filters if its story does. */
function findDocuments(address) {
  const passing = documents.filter((doc) => storyPasses(doc.story, address));
  return ordered(matching(passing, address.q, documentFields), address);
}

/** A party passes the filters if one of its events does, or a story that it leads. */
function findParties(address) {
  const passing = parties.filter(
    (party) =>
      party.leads.some((story) => storyPasses(story, address)) ||
      party.events.some((event) => passes(event, event.generic, address)),
  );
  return matching(passing, address.q, (party) => [asField(namesOf(party))]);
}
