// The list: its views, its filters and its rows.

const rowWithStory = (event) => eventRow(event, { withStory: readAddress().story === null });

const storyGroup = (story, items, note) => ({
  title: story.title,
  note,
  items,
  filter: { story: story.id },
});

/** Stories are ranked by their best event, not counting those that belong mostly elsewhere. */
function byStory(found) {
  const chosen = readAddress().story;
  const members = groupBy(found, (event) => event.stories);
  const groups = distinct([...found.map((event) => event.stories[0]), ...members.keys()])
    .filter((story) => chosen === null || isNamed(story, chosen))
    .map((story) => {
      const own = members.get(story);
      return storyGroup(
        story,
        own,
        `${counted(story.documents.length, "document")} · ${counted(own.length, "event")}`,
      );
    });
  return groupList(groups, (event) => eventRow(event), "stories");
}

function byGeneric(found) {
  const groups = [...groupBy(found, (event) => [event.generic])].map(([generic, items]) => ({
    title: genericName(generic),
    note: counted(items.length, "event"),
    items,
    filter: { generic },
  }));
  return groupList(groups, rowWithStory, "generic events");
}

function documentsByStory(found) {
  const groups = largestFirst(groupBy(found, (doc) => [doc.story])).map(([story, own]) =>
    storyGroup(story, own.toSorted(byDate), counted(own.length, "document")),
  );
  return groupList(groups, documentRow, "stories");
}

const eventView = (label, build) => ({ label, build, find: findEvents, noun: "event" });

// The first is shown when the address names none.
const VIEWS = new Map([
  ["stories", eventView("Stories", byStory)],
  ["ranking", eventView("Ranking", (found) => paged(found, rowWithStory, { first: ROWS_ALONE }))],
  ["generic", eventView("Generic events", byGeneric)],
  ["timeline", eventView("Timeline", (found) => timeline(found, rowWithStory))],
  [
    "documents",
    { label: "Documents", build: documentsByStory, find: findDocuments, noun: "document" },
  ],
]);

const viewOf = (address) => VIEWS.get(address.view) ?? VIEWS.get("stories");

const viewLinks = (address) =>
  [...VIEWS].map(([view, each]) =>
    link({ view }, { "aria-current": each === viewOf(address) }, each.label),
  );

function filterChips({ story, generic, from, to }) {
  const chip = (name, label, removal) =>
    link(
      removal,
      { class: "chip", title: "Remove this filter" },
      `${name}: `,
      isolated(label),
      " ×",
    );
  const title = [...stories.values()].find((each) => isNamed(each, story))?.title;
  return [
    story !== null && chip("Story", title ?? story, { story: null }),
    generic !== null && chip("Generic event", genericName(generic), { generic: null }),
    from !== null && chip("Time", formatPeriod(from, to ?? from), { from: null, to: null }),
  ].filter(Boolean);
}

function nothingFound(address) {
  const { noun } = viewOf(address);
  if (!documents.length) return notice("This collection has no documents.");
  if (noun === "event" && !events.length) return notice("No events were found in these documents.");
  const inText = address.q ? findDocuments(address).length : 0;
  return notice(
    `No ${noun} matches. `,
    inText
      ? link({ view: "documents" }, {}, `See the ${counted(inText, "document")} with these words.`)
      : link(afresh({ view: address.view }), {}, "Show all."),
  );
}
