// The timeline's chart: which periods get a bar, and how they are drawn.

const MOST_BARS = 62;
const YEAR_LABELS = 7;
const DATE_LABELS = 4;
// Stray dates share a bar at each end, so that they do not squeeze the rest into one.
const STRAY_SHARE = 0.15;
const LEAST_VISIBLE = 0.02;

/** The longest run of the sorted numbers whose bars fit in the chart. */
function busiestRun(numbers) {
  let best = [];
  for (let first = 0, last = 0; last < numbers.length; last++) {
    while (numbers[last] - numbers[first] >= MOST_BARS) first++;
    if (!best.length || last + 1 - first > best[1] - best[0]) best = [first, last + 1];
  }
  return numbers.slice(...best);
}

function barsOf(periods, run, unit) {
  const members = groupBy(run, (number) => [number]);
  const tallest = largestFirst(members)[0][1].length;
  const visible = run.filter((number) => members.get(number).length >= LEAST_VISIBLE * tallest);
  const bars = Array.from({ length: visible.at(-1) - visible[0] + 1 }, (_, index) => {
    const period = numberedPeriod(visible[0] + index, unit);
    return { from: period, to: period };
  });
  const strays = (stray, rest) => (rest.length ? [{ from: rest[0], to: rest.at(-1), stray }] : []);
  return [
    ...strays(
      "Earlier",
      periods.filter((period) => period < bars[0].from),
    ),
    ...bars,
    ...strays(
      "Later",
      periods.filter((period) => period > bars.at(-1).to),
    ),
  ];
}

/** A `from` and a `to` for each bar, in the finest unit that suits most of the sorted dates. */
function chooseBars(dates) {
  for (const unit of [DAY, MONTH, YEAR]) {
    const periods = dates.filter((date) => date.length >= unit).map((date) => date.slice(0, unit));
    if (periods.length <= dates.length / 2) continue;
    const run = busiestRun(periods.map(periodNumber));
    if (unit === YEAR || run.length >= (1 - STRAY_SHARE) * periods.length)
      return barsOf(periods, run, unit);
  }
  return [];
}

/** Each bar has its `items`. Those within the address's period stand out. */
function chart(bars, caption, noun, address) {
  const tallest = Math.max(...bars.map((bar) => bar.items.length));
  const columns = bars.map(({ from, to, stray, items }) => {
    const label = `${formatPeriod(from, to)}: ${counted(items.length, ...noun)}`;
    const attributes = { class: stray ? "column stray" : "column", title: label };
    if (!items.length) return element("span", attributes);
    const bar = element("span", { class: "bar" });
    bar.style.height = `${(100 * items.length) / tallest}%`;
    const isChosen = from === address.from && to === (address.to ?? from);
    const isAround = from === to && address.from?.startsWith(from);
    return link(
      isChosen ? { from: null, to: null } : { from, to },
      {
        ...attributes,
        "aria-label": label,
        "aria-current": Boolean(isChosen || isAround),
        "data-key": `bar ${from} ${to}`,
      },
      bar,
    );
  });
  const scale = `The tallest bar has ${NUMBER.format(tallest)}.`;
  return element(
    "figure",
    { class: "chart" },
    element("figcaption", { class: "aside" }, `${caption} ${scale}`),
    element("div", { class: "columns" }, columns),
    axis(bars),
  );
}

/** Each label begins under its bar, and has the room of those up to the next label. */
function axis(bars) {
  const first = bars[0].stray ? 1 : 0;
  const plain = bars.filter((bar) => !bar.stray);
  const labels = Math.min(plain.length, plain[0].from.length === YEAR ? YEAR_LABELS : DATE_LABELS);
  const barOf = (label) => first + Math.floor((label * plain.length) / labels);
  const row = element("div", { class: "axis aside" });
  row.style.gridTemplateColumns = `repeat(${bars.length}, minmax(0, 1fr))`;
  for (let label = 0; label < labels; label++) {
    const node = element("span", {}, formatTime(bars[barOf(label)].from));
    node.style.gridColumn = `${barOf(label) + 1} / ${barOf(label + 1) + 1}`;
    row.append(node);
  }
  return row;
}
