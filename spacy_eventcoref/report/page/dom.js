// Building elements. Strings only ever become text nodes or attribute values, never markup.

const byId = (id) => document.getElementById(id);

/** Children may be nested in arrays. Absent children and attributes are left out. */
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null && value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

/** Keeps right-to-left words from reordering their neighbours. */
const isolated = (text) => element("bdi", {}, text);

const joined = (parts, separator) =>
  parts.filter(Boolean).map((part, index) => (index ? [separator, part] : part));

const notice = (...children) => element("p", { class: "notice" }, children);

const NUMBER = new Intl.NumberFormat("en");

const counted = (number, singular, plural = `${singular}s`) =>
  `${NUMBER.format(number)} ${number === 1 ? singular : plural}`;

/** The first items and a button for more, so that the size of a collection costs no layout. */
function paged(items, build, { first, step = 50, noun = "" }) {
  const box = element("div", {});
  const button = element("button", { type: "button", class: "more" });
  let shown = 0;
  function extend(number) {
    const nodes = items.slice(shown, shown + number).map(build);
    shown += nodes.length;
    const left = items.length - shown;
    button.textContent = `Show more ${noun} (${NUMBER.format(left)})`;
    button.remove();
    box.append(...nodes, ...(left ? [button] : []));
    return nodes;
  }
  button.addEventListener("click", () => {
    const [next] = extend(step);
    (next.querySelector("a") ?? next).focus({ preventScroll: true });
  });
  // A button for one more item takes as much room as the item.
  extend(items.length === first + 1 ? first + 1 : first);
  return box;
}
