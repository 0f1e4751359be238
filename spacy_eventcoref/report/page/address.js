// All that the reader has chosen is in the address, so that Back and shared links work.

const LIST_KEYS = ["view", "q", "story", "generic", "from", "to"];
const DETAIL_KEYS = ["event", "document", "at"];

/** A key that the address lacks is null. */
function readAddress(hash = location.hash) {
  const parameters = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(
    [...LIST_KEYS, ...DETAIL_KEYS].map((key) => [key, parameters.get(key)]),
  );
}

/** The address of the present list with these changes. It has no details but those named. */
function addressOf(changes = {}) {
  const present = readAddress();
  const parameters = new URLSearchParams();
  for (const key of [...LIST_KEYS, ...DETAIL_KEYS]) {
    const value = key in changes || DETAIL_KEYS.includes(key) ? changes[key] : present[key];
    if (value != null) parameters.set(key, value);
  }
  return `#${parameters}`;
}

const link = (changes, attributes, ...children) =>
  element("a", { href: addressOf(changes), ...attributes }, children);

/** The list with nothing but these choices. */
const afresh = (choices) => ({
  ...Object.fromEntries(LIST_KEYS.map((key) => [key, null])),
  ...choices,
});

/** An address cannot hold half a character, as the name of a badly encoded file may. */
const isNamed = (item, id) => item.id.toWellFormed() === id;
