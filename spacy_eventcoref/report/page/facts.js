// The facts of a story or an event: in brief for a row, and as a table that cites their sources.

const TOLLS = ["killed", "injured", "missing"];
const VAGUE_ROLES = "actor affected counterpart description owner participant party".split(" ");
const PARTIES_IN_ROW = 3;
const FIGURES_IN_ROW = 3;

const statusBadge = (status) => status && element("span", { class: `badge ${status}` }, status);

function formatAmount(value) {
  const [size, word] = Math.abs(value) >= 1e9 ? [1e9, "billion"] : [1e6, "million"];
  const isRound = Math.abs(value) >= size && value % (size / 1000) === 0;
  return isRound ? `${NUMBER.format(value / size)} ${word}` : NUMBER.format(value);
}

function formatFigure({ kind, value, unit, qualifier }) {
  const amount = [formatAmount(value), !TOLLS.includes(kind) && unit].filter(Boolean).join(" ");
  return [qualifier, amount.replace(/ percent$/, "%")].filter(Boolean).join(" ");
}

/** The time that the text gives, and the first report where that has no year. */
function whenOf({ time, reported }) {
  const first = reported && !hasYear(time) && `reported ${formatTime(reported)}`;
  return [time && formatTime(time), first].filter(Boolean).join(", ");
}

const namesByRole = (item, build) =>
  [...groupBy(item.roles, ({ role }) => [role])].map(([role, own]) => [
    spaced(role),
    joined(own.map(build), ", "),
  ]);

/** The names by role. A description such as "a man" is in the title already. */
function briefRoles(item) {
  const names = item.roles.filter(({ party, role }) => party || role === "who");
  const byRole = groupBy(names, ({ role }) => [VAGUE_ROLES.includes(role) ? "who" : role]);
  return [...byRole].map(([role, own]) => {
    const all = distinct(own.map(({ name }) => name));
    const others = all.length > PARTIES_IN_ROW && `${all.length - PARTIES_IN_ROW} more`;
    const shown = all.slice(0, PARTIES_IN_ROW).map((name) => isolated(name));
    return [spaced(role), joined([...shown, others], ", ")];
  });
}

function briefFacts(item) {
  const facts = [
    ...briefRoles(item),
    item.time ? ["when", whenOf(item)] : ["reported", item.reported && formatTime(item.reported)],
    ["where", item.place && isolated(item.place)],
    ...item.quantities
      .slice(0, FIGURES_IN_ROW)
      .map((figure) => [spaced(figure.kind), element("b", {}, formatFigure(figure))]),
  ];
  const fact = ([name, value]) =>
    value &&
    element("span", { class: "fact" }, element("span", { class: "key" }, name), " ", value);
  return element("span", { class: "facts" }, joined(facts.map(fact), " "));
}

/** The address of these words in their document. */
const atSpan = (here, { doc, start, end }) =>
  deeper(here, { document: doc.id, at: `${start}-${end}` });

/** A link to the words that a value was read from. */
function citation(span, name, here) {
  if (!span) return null;
  const words = `“${wordingOf(span).replace(/\s+/g, " ")}” in ${span.doc.title}`;
  const attributes = { class: "cite", title: words, "aria-label": `The source for ${name}` };
  return [" ", link(atSpan(here, span), attributes, "source")];
}

/** The rows of a table of details. */
function factRows(item, here) {
  const role = ({ name, party, source }) => [
    party ? link({ party: party.id }, {}, isolated(name)) : isolated(name),
    citation(source, name, here),
  ];
  const cited = (name, value, span) => [name, value && [value, citation(span, name, here)]];
  return [
    ...namesByRole(item, role),
    cited("when", whenOf(item), item.time && item.timeSource),
    cited("where", item.place && isolated(item.point?.id ?? item.place), item.placeSource),
    ...item.quantities.map((figure) =>
      cited(spaced(figure.kind), element("b", {}, formatFigure(figure)), figure.source),
    ),
  ];
}
