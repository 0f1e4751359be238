// The details of one party: its names, its stories, its events, and who else takes part in them.

const MOST_COMPANIONS = 8;

/** The commonest keys of the items, each with its count. */
const tallied = (items, keysOf, build) =>
  largestFirst(groupBy(items, keysOf))
    .slice(0, MOST_COMPANIONS)
    .map(([key, own]) => [build(key), own.length > 1 && element("small", {}, ` ×${own.length}`)]);

function partyDetail(party, here) {
  const rolesIn = (event) =>
    distinct(event.roles.filter((role) => role.party === party).map(({ role }) => spaced(role)));
  const companions = tallied(
    party.events,
    (event) => partiesIn(event).filter((other) => other !== party),
    (other) => link({ party: other.id }, {}, isolated(other.name)),
  );
  const listed = (parts) => parts.length > 0 && joined(parts, ", ");
  const storyRows = (title, own) =>
    own.length > 0 && [
      subheading(`${title} ${counted(own.length, "story", "stories")}`),
      paged(own.toSorted(latestFirst), (story) => storyRow(story, here), { first: 10 }),
    ];
  const build = (event) =>
    eventRow(event, here, aside(`as ${rolesIn(event).join(", ")} · `, headlineOf(event)));
  return [
    heading("Party", party.name, { type: party.kind }),
    table([
      ["also written", listed(party.aliases.map((alias) => isolated(alias)))],
      ["roles", listed(tallied(party.events, rolesIn, isolated))],
      ["in events with", listed(companions)],
    ]),
    storyRows("At the centre of", party.leads),
    storyRows("Named in", party.stories.slice(party.leads.length)),
    party.events.length > 0 &&
      subheading(`${counted(party.events.length, "event")}, the latest first`),
    eventRows(party.events.toSorted(latestFirst), build),
  ];
}
