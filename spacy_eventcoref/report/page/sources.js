// A document's metadata, and links to where it was published.

const ADDRESS_FIELD = /^(?:(?:web|article|canonical|source)[_ .-]?)?(?:url|link|permalink|href)$/i;

/** Only these become links. No other scheme does, and nothing relative to the page. */
const isWebAddress = (text) => /^https?:\/\/[^\s\p{C}]+$/iu.test(text) && URL.canParse(text);

const webLink = (address, label) =>
  element(
    "a",
    { href: address, class: "web", target: "_blank", rel: "noopener noreferrer" },
    label,
  );

const textOrLink = (text) => (isWebAddress(text) ? webLink(text, text) : isolated(text));

const metaRows = (doc) =>
  doc.meta.map(([name, values]) => [isolated(name), joined(values.map(textOrLink), ", ")]);

/** A link to the article itself, under its site's name. A picture's address is not that. */
function originalLink(doc) {
  const own = doc.meta.filter(([name]) => ADDRESS_FIELD.test(name));
  const address = [...own.flatMap(([, values]) => values), doc.id].find(isWebAddress);
  return address && webLink(address, new URL(address).host.replace(/^www\./, ""));
}

/** A document's title as a link, and what is known of it. */
const sourceHeading = (doc, here) => [
  element("h4", {}, link(deeper(here, { document: doc.id }), {}, isolated(doc.title))),
  documentFacts(doc, originalLink(doc)),
];
