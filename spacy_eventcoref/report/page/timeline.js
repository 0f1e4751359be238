// Stories or events in order of time: a chart, and a group of rows for each of its bars.

/** Months without a year, then weekdays, then those that have no time at all. */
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
    .map(([key, title]) => ({ title, items: groups.get(key) }));
}

/** The bars with their items. One of some time in 2024 is in no month's bar, but under "2024". */
function intoBars(items) {
  const dated = items.filter((item) => item.date);
  const bars = chooseBars(dated.map((item) => item.date).sort());
  const members = groupBy(dated, ({ date }) => [
    bars.find((bar) => isWithin(date, bar.from, bar.to)) ?? date,
  ]);
  const vague = [...members.keys()].filter((key) => !bars.includes(key)).sort();
  return {
    bars: bars.map((bar) => ({ ...bar, items: members.get(bar) ?? [] })),
    vague: vague.map((date) => ({
      title: `Some time in ${formatTime(date)}`,
      items: members.get(date),
    })),
  };
}

function chartOf(bars, total, { noun, address }) {
  const held = bars.reduce((sum, bar) => sum + bar.items.length, 0);
  const share = held < total ? `${NUMBER.format(held)} of ` : "";
  const rest = held < total ? " The others have no date that is exact enough." : "";
  const caption = `${share}${counted(total, ...noun)}, by date or else by first report.${rest}`;
  return chart(bars, caption, noun, address);
}

/** The chart of all times stays when one is chosen. A month or a year adds a finer one. */
function charts(bars, total, listing) {
  const { address, find } = listing;
  const chartWithin = (from, to) => {
    const items = find({ ...address, from, to });
    const own = intoBars(items).bars;
    return own.length > (from ? 1 : 0) && chartOf(own, items.length, listing);
  };
  if (address.from === null) return bars.length > 0 && chartOf(bars, total, listing);
  const whole = intoBars(find({ ...address, from: null })).bars;
  const around = whole.find((bar) => isWithin(address.from, bar.from, bar.to));
  return [chartWithin(null, null), around && chartWithin(around.from, around.to)];
}

function timeline(found, listing) {
  const { bars, vague } = intoBars(found);
  const barGroup = ({ from, to, stray, items }) => ({
    title: (stray ? `${stray}: ` : "") + formatPeriod(from, to),
    items,
    filter: { from, to },
  });
  const used = bars.filter((bar) => bar.items.length);
  if (listing.address.order === "latest") used.reverse();
  const groups = [
    ...used.filter((bar) => !bar.stray).map(barGroup),
    ...used.filter((bar) => bar.stray).map(barGroup),
    ...vague,
    ...undatedGroups(found.filter((item) => !item.date)),
  ];
  return [
    charts(bars, found.length, listing),
    !bars.length && notice("None of these has a year. Give the documents dates to see a chart."),
    groupList(groups, listing, "periods"),
  ];
}
