// Events in order of time: a chart, and a group of rows for each of its bars.

const timeGroup = (title, items, filter) => ({
  title,
  items,
  note: counted(items.length, "event"),
  filter,
});

/** Months without a year, then weekdays, then the events that have no time at all. */
function undatedGroups(undated) {
  const monthOf = (time) => MONTHS[/^--(\d\d)/.exec(time)?.[1] - 1];
  const groups = groupBy(undated, ({ time }) => [
    monthOf(time) ?? WEEKDAYS.find((day) => day === time),
  ]);
  const titles = [
    ...MONTHS.map((month) => [month, `${month}, year unknown`]),
    ...WEEKDAYS.map((day) => [day, `${day}, date unknown`]),
    [undefined, "No date"],
  ];
  return titles
    .filter(([key]) => groups.has(key))
    .map(([key, title]) => timeGroup(title, groups.get(key)));
}

function timeline(found, buildRow) {
  const dated = found.filter((event) => event.date);
  const bars = chooseBars(dated.map((event) => event.date).sort());
  // An event of some time in 2024 belongs to no one month of it, so it has a group but no bar.
  const members = groupBy(dated, ({ date }) => [
    bars.find((bar) => isWithin(date, bar.from, bar.to)) ?? date,
  ]);
  const barGroup = (bar) => {
    const { from, to, stray } = bar;
    return timeGroup((stray ? `${stray}: ` : "") + formatPeriod(from, to), members.get(bar), {
      from,
      to,
    });
  };
  const filled = bars.filter((bar) => members.has(bar));
  const vague = [...members.keys()].filter((key) => !bars.includes(key)).sort();
  const groups = [
    ...filled.filter((bar) => !bar.stray).map(barGroup),
    ...filled.filter((bar) => bar.stray).map(barGroup),
    ...vague.map((date) => timeGroup(`Some time in ${formatTime(date)}`, members.get(date))),
    ...undatedGroups(found.filter((event) => !event.date)),
  ];
  return [
    bars.length > 1 && chart(bars.map((bar) => ({ ...bar, items: members.get(bar) ?? [] }))),
    !bars.length &&
      notice("None of these events has a year. Give the documents dates to see a chart."),
    groupList(groups, buildRow, "periods"),
  ];
}
