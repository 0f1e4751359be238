// What the search box and the filters let through.

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** A pattern for each word. "ATI" is not in "nation", but other scripts join words without spaces. */
const queryWords = (query) =>
  folded(query ?? "")
    .split(/\s+/)
    .filter(Boolean)
    .map(
      (word) => new RegExp((/^[a-z]/.test(word) ? "(?<![a-z])" : "") + word.replace(/\W/g, "\\$&")),
    );

function eventText({ name, title, generic, who, time, place, mentions }) {
  const said = [name, generic, genericName(generic), ...who, time, time && formatTime(time), place];
  return folded([title, ...said, ...mentions.map(wordingOf)].join("\n"));
}

/** The story's title may supply some of the words: "Hokkaido rescued" finds that rescue. */
function eventMatches(event, words) {
  event.folded ??= eventText(event);
  const missing = words.filter((word) => !word.test(event.folded));
  if (missing.length === words.length) return false;
  return event.stories.some((story) => missing.every((word) => word.test(folded(story.title))));
}

function findEvents({ q, story, generic, from, to }) {
  const words = queryWords(q);
  return events.filter(
    (event) =>
      (story === null || event.stories.some((each) => isNamed(each, story))) &&
      (generic === null || event.generic === generic) &&
      (from === null || isWithin(event.date, from, to ?? from)) &&
      (!words.length || event.id === q.trim() || eventMatches(event, words)),
  );
}

/** The search reads their whole text. The other filters ask for an event that passes them. */
function findDocuments(address) {
  const words = queryWords(address.q);
  const needsEvent = address.generic !== null || address.from !== null;
  const passing = needsEvent && new Set(findEvents({ ...address, q: null }));
  return documents.filter(
    (doc) =>
      (address.story === null || isNamed(doc.story, address.story)) &&
      (!needsEvent || doc.mentions.some((mention) => passing.has(mention.event))) &&
      words.every((word) => word.test((doc.folded ??= folded(`${doc.id}\n${doc.text}`)))),
  );
}
