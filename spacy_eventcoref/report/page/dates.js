// Times are ISO 8601 as far as they are known ("2024", "2024-05-01", "--03-05"), or a weekday.
// Two of them with a slash are an interval.

const MONTHS =
  "January February March April May June July August September October November December".split(
    " ",
  );
const WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");
// The length of a date with each precision.
const [YEAR, MONTH, DAY] = [4, 7, 10];
const DAY_MS = 86_400_000;

const hasYear = (time) => /^\d{4}(-\d\d){0,2}(\/\d{4}(-\d\d){0,2})?$/.test(time);

/** The day, month or year that holds all of a time, or else the year in which it begins. */
function periodAround(time) {
  const [from, to = from] = time.split("/");
  // A night has two dates, and counts for the first.
  if (from.length === DAY && periodNumber(to) - periodNumber(from) === 1) return from;
  const unit = [DAY, MONTH].find((length) => from.slice(0, length) === to.slice(0, length));
  return from.slice(0, unit ?? YEAR);
}

function formatTime(time) {
  if (/^[\d-]+\/[\d-]+$/.test(time)) return formatPeriod(...time.split("/"));
  const parts = /^(?:(\d{4})|-)(?:-(\d\d))?(?:-(\d\d))?$/.exec(time);
  if (!parts) return time;
  const [, year, month, day] = parts;
  const monthName = MONTHS[month - 1];
  return [Number(day), day ? monthName?.slice(0, 3) : monthName, year].filter(Boolean).join(" ");
}

const formatPeriod = (from, to) =>
  from === to ? formatTime(from) : `${formatTime(from)} to ${formatTime(to)}`;

/** Those without a time come last. */
const inOrder = (a, b) => !a - !b || (a > b) - (a < b);

const byDate = (a, b) => inOrder(a.date, b.date) || inOrder(a.moment, b.moment);

/** By their latest report. */
const latestFirst = (a, b) => !a.moment - !b.moment || inOrder(b.moment, a.moment);

/** A date that is vaguer than the bounds is not known to lie between them. */
function isWithin(date, from, to) {
  if (!date || date.length < from.length) return false;
  return from <= date && date.slice(0, to.length) <= to;
}

/** Numbers the days, the months or the years, so that neighbours differ by one. */
function periodNumber(period) {
  if (period.length === DAY) return Date.parse(period) / DAY_MS;
  const [year, month] = period.split("-").map(Number);
  return period.length === MONTH ? 12 * year + month - 1 : year;
}

function numberedPeriod(number, unit) {
  const date = new Date(unit === DAY ? number * DAY_MS : 0);
  if (unit !== DAY) date.setUTCFullYear(0, unit === MONTH ? number : 12 * number);
  return date.toISOString().slice(0, unit);
}
