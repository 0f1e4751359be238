// Long lists are built a part at a time, so that the size of a collection costs no layout.

const ROWS_IN_GROUP = 4;
const ROWS_ALONE = 50;
const GROUPS_AT_ONCE = 30;
const ROWS_BEFORE = 3;

/** The first items, or those around the one that `isWanted`, and buttons for the others. */
function paged(items, build, { first, step = 50, noun = "", isWanted = () => false }) {
  const wanted = items.findIndex(isWanted);
  let start = wanted < first ? 0 : Math.max(0, wanted - ROWS_BEFORE);
  let end = start;
  const more = (action) =>
    button("", { class: "more" }, () => {
      const [next] = action();
      (next.querySelector("a") ?? next).focus({ preventScroll: true });
    });
  const earlier = more(() => {
    const nodes = items.slice(Math.max(0, start - step), start).map(build);
    start -= nodes.length;
    earlier.after(...nodes);
    return relabel(nodes);
  });
  const later = more(() => extend(step));
  const box = element("div", {}, earlier, later);

  function relabel(nodes) {
    earlier.textContent = `Show earlier ${noun} (${NUMBER.format(start)})`;
    later.textContent = `Show more ${noun} (${NUMBER.format(items.length - end)})`;
    if (!start) earlier.remove();
    if (end === items.length) later.remove();
    return nodes;
  }
  function extend(number) {
    const nodes = items.slice(end, end + number).map(build);
    end += nodes.length;
    later.before(...nodes);
    return relabel(nodes);
  }
  // A button for one more item takes as much room as the item.
  extend(items.length - start === first + 1 ? first + 1 : first);
  return box;
}

const rowList = (items, { row, wanted }, first = ROWS_ALONE) =>
  paged(items, (item) => row(item), { first, isWanted: (item) => item === wanted });

/** A group has a `title`, its `items`, and perhaps the `filter` that shows it alone. */
function groupList(groups, listing, noun) {
  const section = ({ title, items, filter }) =>
    element(
      "section",
      { class: "group" },
      element(
        "header",
        {},
        element("h2", {}, filter ? link(filter, {}, isolated(title)) : title),
        aside(counted(items.length, ...listing.noun)),
      ),
      rowList(items, listing, groups.length === 1 ? ROWS_ALONE : ROWS_IN_GROUP),
    );
  const isWanted = (group) => group.items.includes(listing.wanted);
  return paged(groups, section, { first: GROUPS_AT_ONCE, step: GROUPS_AT_ONCE, noun, isWanted });
}

/** Folded away until it is asked for, and only then built. */
function folding(label, build) {
  const node = element("details", {}, element("summary", {}, label));
  node.addEventListener("toggle", () => node.append(build()), { once: true });
  return node;
}
