// A document's text with marked mentions: all of it, or the passages around some of them.

const CONTEXT = 130;
const COLOURS = 8;
const PIECES_IN_BLOCK = 1000;

const byPlace = (a, b) => a.start - b.start || a.end - b.end;

/**
 * The text from `start` to `end`, cut wherever a mention begins or ends, because mentions may
 * overlap. `mark` gets each piece with the mentions that cover it, the shortest first.
 */
function markedText(text, start, end, mentions, mark) {
  const starting = groupBy(mentions, (mention) => [mention.start]);
  const cuts = distinct([start, end, ...mentions.flatMap((m) => [m.start, m.end])]).sort(
    (a, b) => a - b,
  );
  let covering = [];
  return cuts.slice(0, -1).map((cut, index) => {
    covering = [...covering, ...(starting.get(cut) ?? [])]
      .filter((mention) => mention.end > cut)
      .sort((a, b) => a.end - a.start - (b.end - b.start));
    const piece = text.slice(cut, cuts[index + 1]);
    return covering.length ? mark(piece, covering) : piece;
  });
}

function describeMention({ event, label, confidence }) {
  return [`${event.name}: ${reachInWords(event)}`, label, `confidence ${confidence}%`]
    .filter(Boolean)
    .join(" · ");
}

/** Each mention leads to its event. Those of the `chosen` event stand out. */
function wholeText(doc, chosen) {
  const mentions = doc.mentions.toSorted(byPlace);
  const repeated = distinct(mentions.map((m) => m.event)).filter(
    (event) => event.mentions.length > 1,
  );
  const colours = new Map(repeated.map((event, index) => [event, `colour-${index % COLOURS}`]));
  const mark = (piece, covering) => {
    const { event } = covering[0];
    const own = covering.find((mention) => mention.event === chosen);
    const classes = [
      "mention",
      colours.get(event) ?? "once",
      covering.length > 1 && "overlap",
      own && "chosen",
    ];
    const attributes = {
      class: classes.filter(Boolean).join(" "),
      title: covering.map(describeMention).join("\n"),
      "data-events": covering.map((mention) => mention.event.rank).join(" "),
      "data-at": own?.start,
    };
    return link({ event: event.id }, attributes, piece);
  };
  const pieces = markedText(doc.text, 0, doc.text.length, mentions, mark);
  return element("div", { class: "text" }, inBlocks(pieces));
}

/** Runs of whole lines. The browser lays out only those in view, which matters in a book. */
function inBlocks(pieces) {
  const blocks = [[]];
  for (const piece of pieces) {
    const isFull = blocks.at(-1).length >= PIECES_IN_BLOCK && typeof piece === "string";
    const cut = isFull ? piece.indexOf("\n") + 1 : 0;
    blocks.at(-1).push(cut ? piece.slice(0, cut) : piece);
    if (cut) blocks.push([piece.slice(cut)]);
  }
  return blocks.map((block) => element("div", {}, block));
}

/** In hard-wrapped text, a line break alone ends no paragraph. */
function paragraphBreak(doc) {
  const lines = (pattern) => doc.text.match(pattern)?.length ?? 0;
  doc.isWrapped ??= lines(/\n[ \t]*\p{Ll}/gu) > lines(/\n/g) / 4;
  return doc.isWrapped ? /\n[ \t\r]*\n/ : /\n/;
}

/** Whole words around the mention, within its paragraph. */
function passageAround(mention) {
  const { text } = mention.doc;
  const separator = paragraphBreak(mention.doc);
  let before = text
    .slice(Math.max(0, mention.start - CONTEXT), mention.start)
    .split(separator)
    .at(-1);
  let after = text.slice(mention.end, mention.end + CONTEXT).split(separator)[0];
  const isCutBefore = before.length === CONTEXT && mention.start > CONTEXT;
  const isCutAfter = after.length === CONTEXT && mention.end + CONTEXT < text.length;
  // Text without spaces is cut anywhere, except within an emoji.
  if (isCutBefore) before = before.replace(/^\S{0,30}\s|^[\udc00-\udfff]/, "");
  if (isCutAfter) after = after.replace(/\s\S{0,30}$|[\ud800-\udbff]$/, "");
  const [start, end] = [mention.start - before.length, mention.end + after.length];
  return { start, end, isCutBefore, isCutAfter, mentions: [mention] };
}

/** For mentions in one document. Passages that overlap become one. */
function passagesOf(mentions) {
  const passages = [];
  for (const next of mentions.toSorted(byPlace).map(passageAround)) {
    const last = passages.at(-1);
    if (!last || next.start >= last.end) {
      passages.push(next);
      continue;
    }
    last.mentions.push(...next.mentions);
    if (next.end > last.end) Object.assign(last, { end: next.end, isCutAfter: next.isCutAfter });
  }
  return passages;
}

/** Each mention leads to its place in the document. */
function passageText({ start, end, isCutBefore, isCutAfter, mentions }) {
  const [{ doc, event }] = mentions;
  const mark = (piece, [mention]) =>
    link(
      { event: event.id, document: doc.id, at: mention.start },
      { class: "mention chosen", title: describeMention(mention) },
      piece,
    );
  const text = markedText(doc.text, start, end, mentions, mark);
  return element(
    "p",
    { class: "passage", dir: "auto" },
    isCutBefore && "… ",
    text,
    isCutAfter && " …",
  );
}
