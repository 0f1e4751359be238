// The list: its views, its filters and its rows.

// What can be listed. `behind` gives the items that the chosen details belong to, the best first.
const STORIES = {
  noun: ["story", "stories"],
  all: stories,
  find: findStories,
  row: storyRow,
  behind: ({ story, event, doc }) => [story, ...(event?.stories ?? []), doc?.story],
};
const EVENTS = {
  noun: ["event", "events"],
  all: events,
  find: findEvents,
  row: eventRowWithHeadline,
  behind: ({ story, event }) => [event, story?.main],
};
const PARTIES = {
  noun: ["party", "parties"],
  all: parties,
  find: findParties,
  row: partyRow,
  behind: ({ party }) => [party],
};
const DOCUMENTS = {
  noun: ["document", "documents"],
  all: documents,
  find: findDocuments,
  row: documentRow,
  behind: ({ doc }) => [doc],
};

function byGeneric(found, listing) {
  const groups = [...groupBy(found, (event) => [event.generic])].map(([generic, items]) => ({
    title: spaced(generic),
    items,
    filter: { generic },
  }));
  return groupList(groups, listing, "generic events");
}

// The first is shown when the address names none. A view without a `subject` has either.
const VIEWS = new Map([
  ["stories", { label: "Stories", subject: STORIES, build: rowList }],
  ["timeline", { label: "Timeline", order: "Earliest first", build: timeline }],
  ["map", { label: "Map", build: map }],
  ["parties", { label: "Parties", subject: PARTIES, build: rowList }],
  ["ranking", { label: "Events", subject: EVENTS, build: rowList }],
  ["generic", { label: "Generic", subject: EVENTS, build: byGeneric }],
  ["documents", { label: "Documents", order: "As given", subject: DOCUMENTS, build: rowList }],
]);

const viewOf = (address) => VIEWS.get(address.view) ?? VIEWS.get("stories");

const subjectOf = (address) =>
  viewOf(address).subject ?? (address.of === "events" ? EVENTS : STORIES);

const viewLinks = (address) =>
  [...VIEWS].map(([view, each]) =>
    link({ view }, { "aria-current": each === viewOf(address), "data-key": view }, each.label),
  );

/** A menu for one key of the address. The first of its [value, label] options is the default. */
function menu(key, name, options, address) {
  const node = element(
    "select",
    { "aria-label": name, "data-key": key, class: address[key] !== null && "set" },
    options.map(([value, label]) => element("option", { selected: value === address[key] }, label)),
  );
  node.addEventListener("change", () => {
    location.hash = addressOf({ [key]: options[node.selectedIndex][0] });
  });
  return node;
}

/** Offers the values that the other filters leave, with their counts. */
function filterMenu(key, address) {
  const subject = subjectOf(address);
  const isCounted = subject === STORIES || subject === EVENTS;
  const items = isCounted
    ? subject.find({ ...address, [key]: null })
    : subject === PARTIES
      ? events
      : stories;
  const groups = groupBy(items, (item) => (item[key] ? [item[key]] : []));
  if (address[key] !== null && !groups.has(address[key])) groups.set(address[key], []);
  const options = largestFirst(groups).map(([value, own]) => [
    value,
    capitalised(spaced(value)) + (isCounted ? ` (${NUMBER.format(own.length)})` : ""),
  ]);
  return menu(key, capitalised(key), [[null, `Any ${key}`], ...options], address);
}

function statementSwitch({ statements }) {
  const attributes = { type: "checkbox", checked: statements !== null, "data-key": "statements" };
  const box = element("input", attributes);
  box.addEventListener("change", () => {
    location.hash = addressOf({ statements: box.checked ? "yes" : null });
  });
  return element("label", {}, box, "Statements");
}

function filterChips({ generic, place, from, to }) {
  const chip = (name, label, removal) =>
    link(
      removal,
      { class: "chip", title: "Remove this filter" },
      `${name}: `,
      isolated(label),
      " ×",
    );
  return [
    generic !== null && chip("Generic event", spaced(generic), { generic: null }),
    place !== null && chip("Place", place, { place: null }),
    from !== null && chip("Time", formatPeriod(from, to ?? from), { from: null, to: null }),
  ];
}

function listControls(address) {
  const subject = subjectOf(address);
  const subjects = [
    [null, "Stories"],
    ["events", "Events"],
  ];
  const usual = viewOf(address).order;
  const orders = [
    [null, address.q && address.view !== "timeline" ? "Best match" : (usual ?? "Most reported")],
    ["latest", "Latest first"],
  ];
  return [
    !viewOf(address).subject && menu("of", "What to show", subjects, address),
    filterMenu("type", address),
    filterMenu("status", address),
    subject !== PARTIES && menu("order", "Order", orders, address),
    subject === EVENTS && statementSwitch(address),
    ...filterChips(address),
  ].filter(Boolean);
}

function nothingFound(address) {
  const subject = subjectOf(address);
  if (!documents.length) return notice("This collection has no documents.");
  if (!subject.all.length) return notice(`No ${subject.noun[1]} were found in these documents.`);
  const statements = subject === EVENTS && findEvents({ ...address, statements: "yes" }).length;
  const inText = address.q && findDocuments(address).length;
  const [changes, advice] = statements
    ? [{ statements: "yes" }, `See the ${counted(statements, "statement")}.`]
    : inText
      ? [{ view: "documents" }, `See the ${counted(inText, "document")} with these words.`]
      : [only({}, FILTER_KEYS), "Show all."];
  return notice(`No ${subject.noun[0]} matches. `, link(changes, {}, advice));
}
