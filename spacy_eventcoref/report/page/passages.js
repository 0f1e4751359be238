// A document's text with marked mentions: all of it, or the passages around some of them.

const CONTEXT = 130;
const COLOURS = 8;
const PIECES_IN_BLOCK = 1000;

const byPlace = (a, b) => a.start - b.start || a.end - b.end;

/**
 * The text between the first of the `bounds` and the last, cut at each and wherever a span begins
 * or ends, because spans may overlap. Each piece has the spans that cover it, the shortest first.
 */
function piecesOf(text, bounds, spans) {
  const starting = groupBy(spans, (span) => [span.start]);
  const cuts = distinct([...bounds, ...spans.flatMap((span) => [span.start, span.end])]).sort(
    (a, b) => a - b,
  );
  let covering = [];
  return cuts.slice(0, -1).map((start, index) => {
    covering = [...covering, ...(starting.get(start) ?? [])]
      .filter((span) => span.end > start)
      .sort((a, b) => a.end - a.start - (b.end - b.start));
    return { start, text: text.slice(start, cuts[index + 1]), covering };
  });
}

function describeMention({ event, label, confidence }) {
  return [`${event.title}: ${reachInWords(event)}`, label, `confidence ${confidence}%`]
    .filter(Boolean)
    .join(" · ");
}

/** Builds a piece of a document. Those of the `chosen` event stand out. */
function pieceBuilder(mentions, chosen, here) {
  const repeated = distinct(mentions.map((m) => m.event)).filter((e) => e.mentions.length > 1);
  const colours = new Map(repeated.map((event, index) => [event, `colour-${index % COLOURS}`]));
  return ({ start, text, covering }) => {
    const own = covering.filter((span) => span.event);
    const isSought = own.length < covering.length;
    const words = isSought ? element("mark", { "data-at": start, tabindex: -1 }, text) : text;
    if (!own.length) return words;
    const [{ event }] = own;
    const isChosen = own.some((mention) => mention.event === chosen);
    const classes = [
      "mention",
      colours.get(event) ?? "once",
      own.length > 1 && "overlap",
      isChosen && "chosen",
    ];
    const attributes = {
      class: classes.filter(Boolean).join(" "),
      title: own.map(describeMention).join("\n"),
      "data-events": own.map((mention) => mention.event.rank).join(" "),
      "data-at": start,
    };
    return link(deeper(here, { event: event.id }), attributes, words);
  };
}

/** Each mention leads to its event, and the `sought` spans are marked. */
function wholeText(doc, chosen, sought, here) {
  const mentions = doc.mentions.toSorted(byPlace);
  const build = pieceBuilder(mentions, chosen, here);
  const paragraphs = paragraphsOf(doc);
  const bounds = [...paragraphs.map(({ start }) => start), doc.text.length];
  const pieces = piecesOf(doc.text, bounds, [...mentions, ...sought]);
  // The browser lays out only the blocks in view, which matters in a book.
  const blocks = [];
  let next = 0;
  for (const { start, end, isTable } of paragraphs) {
    const first = next;
    while (pieces[next]?.start < end) next++;
    const attributes = { dir: directionOf(doc.text.slice(start, end)), class: isTable && "table" };
    const paragraph = element("p", attributes, pieces.slice(first, next).map(build));
    (blocks[Math.floor(first / PIECES_IN_BLOCK)] ??= element("div", {})).append(paragraph);
  }
  return element("div", { class: "text" }, blocks);
}

/** Whole words around the span, within its paragraph. */
function passageAround(span) {
  const { text } = span.doc;
  const paragraphs = paragraphsOf(span.doc);
  const first = paragraphs.findLast(({ start }) => start <= span.start)?.start ?? 0;
  const last = paragraphs.find(({ end }) => end >= span.end)?.end ?? text.length;
  let before = text.slice(Math.max(first, span.start - CONTEXT), span.start);
  let after = text.slice(span.end, Math.min(last, span.end + CONTEXT));
  const isCutBefore = span.start - CONTEXT > first;
  const isCutAfter = text.slice(span.end + CONTEXT, last).trim() !== "";
  // Text without spaces is cut anywhere, except within an emoji.
  if (isCutBefore) before = before.replace(/^\S{0,30}\s|^[\udc00-\udfff]/, "");
  if (isCutAfter) after = after.replace(/\s\S{0,30}$|[\ud800-\udbff]$/, "");
  const [start, end] = [span.start - before.length, span.end + after.length];
  return { start, end, isCutBefore, isCutAfter, spans: [span] };
}

/** For spans in one document. Passages that overlap become one. */
function passagesOf(spans) {
  const passages = [];
  for (const next of spans.toSorted(byPlace).map(passageAround)) {
    const last = passages.at(-1);
    if (!last || next.start >= last.end) {
      passages.push(next);
      continue;
    }
    last.spans.push(...next.spans);
    if (next.end > last.end) Object.assign(last, { end: next.end, isCutAfter: next.isCutAfter });
  }
  return passages;
}

/** `mark` builds each piece that a span covers. */
function passageText({ start, end, isCutBefore, isCutAfter, spans }, mark, tag = "p") {
  const whole = spans[0].doc.text;
  return element(
    tag,
    { class: "passage", dir: directionOf(whole.slice(start, end)) },
    isCutBefore && "… ",
    piecesOf(whole, [start, end], spans).map(({ text, covering: [span] }) =>
      span ? mark(text, span) : text,
    ),
    isCutAfter && " …",
  );
}
