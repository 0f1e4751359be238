// Building elements. Strings only ever become text nodes or attribute values, never markup.

const byId = (id) => document.getElementById(id);

/** Children may be nested in arrays. Absent children and attributes are left out. */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null && value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

const element = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function button(label, attributes, action) {
  const node = element("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", action);
  return node;
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;

/** That of most of the letters. The browser would go by the first, which may be a foreign name's. */
function directionOf(text) {
  const leftward = text.match(RIGHT_TO_LEFT)?.length;
  return leftward && 2 * leftward > text.match(/[\p{L}\p{M}]/gu)?.length ? "rtl" : "ltr";
}

/** Keeps right-to-left words from reordering their neighbours. */
const isolated = (text, attributes = {}) =>
  element("bdi", { dir: directionOf(text), ...attributes }, text);

const aside = (...children) => element("span", { class: "aside" }, children);

const capitalised = (text) => text.replace(/^./u, (letter) => letter.toUpperCase());

const joined = (parts, separator) =>
  parts.filter(Boolean).map((part, index) => (index ? [separator, part] : part));

const notice = (...children) => element("p", { class: "notice" }, children);

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });

const counted = (number, singular, plural = `${singular}s`) =>
  `${NUMBER.format(number)} ${number === 1 ? singular : plural}`;
