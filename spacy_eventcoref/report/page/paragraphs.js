// A document's paragraphs, so that hard-wrapped text can flow at any width.

const LINE = /^[^\S\r\n]*\S[^\r\n]*(?:\s*[\r\n]|$)/gm;
const BULLET = /^\s*(?:[-*•]|\d{1,2}[.)])\s/;
const UNFINISHED = /(?:,|\b(?:an?|and|at|by|for|from|in|of|on|or|the|to|with))$/;
// A line this much shorter than the widest was ended on purpose.
const FULL_LINE = 0.8;
const WIDEST_WRAP = 132;

function linesOf(text) {
  return [...text.matchAll(LINE)].map(({ 0: whole, index: start }) => {
    const words = whole.trimEnd();
    return {
      start,
      words,
      indent: words.length - words.trimStart().length,
      opensParagraph: /\n\s*\n$/.test(text.slice(Math.max(0, start - 9), start)),
      endsParagraph: /\n\s*\n/.test(whole.slice(words.length)),
      isRow: /\S {3,}\S|\S\t/.test(words),
    };
  });
}

const beginsSmall = (line) => /^\s*["'(‘“]?\p{Ll}/u.test(line.words);

/** The width at which the text was wrapped, or Infinity if it was not. */
function wrappingWidth(lines) {
  const widths = lines
    .filter(
      (line, index) => !line.endsParagraph && lines[index + 1] && beginsSmall(lines[index + 1]),
    )
    .map((line) => line.words.length)
    .sort((a, b) => a - b);
  const width = widths[Math.floor(0.9 * widths.length)];
  return widths.length > lines.length / 8 && width <= WIDEST_WRAP ? width : Infinity;
}

function runsOn(line, next, width) {
  if (line.endsParagraph) return false;
  if (line.isRow || next.isRow) return line.isRow && next.isRow;
  if (line.start > 0 && UNFINISHED.test(line.words.slice(-6))) return true;
  if (width === Infinity || BULLET.test(next.words)) return false;
  if (beginsSmall(next)) return true;
  const isHeadline = !/\p{Ll}/u.test(line.words) && /\p{Ll}/u.test(next.words) && !line.start;
  if (isHeadline || next.indent > line.indent) return false;
  // A body's first line is short where a dateline was cut from it.
  const isLead = line.start > 0 && !/[.!?:]["'”’)]?$/.test(line.words) && line.opensParagraph;
  const withNextWord = line.words.length + 1 + next.words.trim().split(" ")[0].length;
  return Math.max(withNextWord, isLead ? next.words.length : 0) > FULL_LINE * width;
}

/** Stretches that cover the whole text. A table keeps its lines and spaces. */
function paragraphsOf(doc) {
  if (doc.paragraphs) return doc.paragraphs;
  const lines = linesOf(doc.text);
  const width = wrappingWidth(lines);
  const firsts = lines.filter((line, index) => !index || !runsOn(lines[index - 1], line, width));
  doc.paragraphs = firsts.map((line, index) => ({
    start: index ? line.start : 0,
    end: firsts[index + 1]?.start ?? doc.text.length,
    isTable: line.isRow && line.words.length <= WIDEST_WRAP,
  }));
  return doc.paragraphs;
}
