// An event or a document as one row of a list, and a group of rows under a heading.

const fact = (name, value) =>
  value && element("span", { class: "fact" }, element("span", { class: "key" }, name), " ", value);

const whoOf = (event) => event.who.length > 0 && joined(event.who.map(isolated), ", ");

/** The time that the text gives, and the first report where that has no year. */
function whenOf(event) {
  const said = event.time && isolated(formatTime(event.time));
  const reported =
    event.reported && !hasYear(event.time) && `reported ${formatTime(event.reported)}`;
  return (said || reported) && joined([said, reported], ", ");
}

const reachInWords = (event) =>
  `${counted(event.mentions.length, "mention")} in ${counted(event.documents.length, "document")}`;

function reachOf(event) {
  const reach = event.documents.length;
  const bar = element("span", { class: "bar" });
  bar.style.width = `${(100 * reach) / events[0].documents.length}%`;
  return element(
    "span",
    { class: "reach", title: reachInWords(event) },
    element("span", {}, element("b", {}, NUMBER.format(reach)), reach === 1 ? " doc" : " docs"),
    element("span", { class: "track" }, bar),
  );
}

function eventRow(event, { withStory = false } = {}) {
  const generic = genericName(event.generic);
  const name = element("bdi", { class: "name" }, event.title);
  return link(
    { event: event.id },
    { class: "row event" },
    element(
      "span",
      { class: "summary" },
      element(
        "span",
        { class: "what" },
        name,
        generic !== event.title && [" ", element("bdi", { class: "generic" }, generic)],
      ),
      element(
        "span",
        { class: "facts" },
        joined(
          [
            fact("who", whoOf(event)),
            fact("when", whenOf(event)),
            fact("where", event.place && isolated(event.place)),
          ],
          " ",
        ),
      ),
      withStory && stories.size > 1 && element("bdi", { class: "aside" }, event.stories[0].title),
    ),
    reachOf(event),
  );
}

const documentFacts = (doc, ...others) =>
  element(
    "span",
    { class: "aside" },
    joined([isolated(doc.id), doc.date && formatTime(doc.date), ...others], " · "),
  );

const documentRow = (doc) =>
  link(
    { document: doc.id },
    { class: "row document" },
    element(
      "span",
      { class: "summary" },
      element("bdi", { class: "name" }, doc.title),
      documentFacts(doc, counted(doc.mentions.length, "mention")),
    ),
  );

const ROWS_IN_GROUP = 4;
const ROWS_ALONE = 50;
const GROUPS_AT_ONCE = 30;

/** A group has a `title`, a `note`, its `items`, and perhaps the `filter` that shows it alone. */
function groupList(groups, buildRow, noun) {
  const rows = groups.length === 1 ? ROWS_ALONE : ROWS_IN_GROUP;
  const section = ({ title, note, items, filter }) =>
    element(
      "section",
      { class: "group" },
      element(
        "header",
        {},
        element("h2", { dir: "auto" }, filter ? link(filter, {}, title) : title),
        element("span", { class: "aside" }, note),
      ),
      paged(items, buildRow, { first: rows }),
    );
  return paged(groups, section, { first: GROUPS_AT_ONCE, step: GROUPS_AT_ONCE, noun });
}
