// All that the reader has chosen is in the address, so that Back and shared links work.

const FILTER_KEYS = ["q", "type", "status", "generic", "place", "from", "to"];
const LIST_KEYS = ["view", "of", "order", "statements", ...FILTER_KEYS];
// Each of these lies within those before it. The details show the last that the address has.
const TRAIL_KEYS = ["party", "story", "event", "document"];
const DETAIL_KEYS = [...TRAIL_KEYS, "at"];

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

const only = (address, keys) => Object.fromEntries(keys.map((key) => [key, address[key] ?? null]));

/** The key of what the details show, if anything is chosen. */
const levelOf = (address) => TRAIL_KEYS.findLast((key) => address[key] != null);

/** The details that lead to those of `address`. */
const above = (address, level = levelOf(address)) =>
  only(address, TRAIL_KEYS.slice(0, Math.max(0, TRAIL_KEYS.indexOf(level))));

/** A choice that is made from the details at `here`, and whose way back leads through them. */
const deeper = (here, choice) => ({ ...above(here, levelOf(choice)), ...choice });

/** An address cannot hold half a character, as the name of a badly encoded file may. */
const named = (items, id) =>
  id === null ? undefined : items.find((item) => item.id.toWellFormed() === id);
