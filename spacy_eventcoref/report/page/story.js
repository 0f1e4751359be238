// The details of one story: its facts, how its figures changed, its events and its sources.

const LEADING_EVENTS = 8;

const isMain = (event, story) => event.id === story.main?.id;

/** By when they begin. Within a day the main event is first, and the others follow as told. */
function inTimeOrder(ranked, story) {
  const own = ranked.map((event) => story.versions.get(event) ?? event);
  const begins = ({ time, reported }) => (hasYear(time) ? time.split("/")[0] : reported);
  const firstTold = (event) => event.mentions.find((mention) => mention.doc.story === story);
  const told = new Map(own.map((event) => [event, firstTold(event)]));
  return own.toSorted((a, b) => {
    const [one, other] = [told.get(a), told.get(b)];
    return (
      inOrder(begins(a), begins(b)) ||
      isMain(b, story) - isMain(a, story) ||
      story.documents.indexOf(one.doc) - story.documents.indexOf(other.doc) ||
      one.start - other.start
    );
  });
}

/** The events that matter most, and a button that puts all the others between them. */
function course(ranked, story, here) {
  const build = (event) =>
    eventRow(event, here, isMain(event, story) && element("span", { class: "lead" }, "Main event"));
  const rows = (own) => paged(inTimeOrder(own, story), build, { first: ROWS_ALONE });
  if (ranked.length <= LEADING_EVENTS + 1) return rows(ranked);
  const showAll = button(`Show all ${NUMBER.format(ranked.length)}`, { class: "more" }, () => {
    box.replaceChildren(rows(ranked));
    box.querySelector("a").focus({ preventScroll: true });
  });
  const box = element("div", {}, rows(ranked.slice(0, LEADING_EVENTS)), showAll);
  return box;
}

/** One figure from report to report. Reports in a row that agree are one step. */
function figureSteps([current, ...reported], story, here) {
  const place = (figure) => story.documents.indexOf(figure.source.doc);
  const isCurrent = (figure) => figure.value === current.value;
  // Of two reports with one date, that with the figure which stands is taken for the later.
  const ordered = reported.toSorted(
    (a, b) =>
      byDate(a.source.doc, b.source.doc) || isCurrent(a) - isCurrent(b) || place(a) - place(b),
  );
  const steps = ordered.filter((figure, index) => figure.value !== ordered[index - 1]?.value);
  const step = (figure) => {
    const { doc } = figure.source;
    const attributes = { title: doc.title, "aria-current": figure === steps.findLast(isCurrent) };
    const when = doc.date ? formatTime(doc.date) : isolated(doc.id);
    const label = [element("b", {}, formatFigure(figure)), " ", aside("(", when, ")")];
    return element("li", {}, link(atSpan(here, figure.source), attributes, label));
  };
  return [spaced(current.kind), element("ol", { class: "steps" }, steps.map(step))];
}

function storySource(doc, here) {
  const hit = excerpt([doc]);
  const novelty = doc.novelty && element("span", { class: `badge ${doc.novelty}` }, doc.novelty);
  const updates = joined(
    doc.updates.map((update) => isolated(update)),
    "; ",
  );
  return element(
    "section",
    { class: "source" },
    sourceHeading(doc, here),
    novelty && element("p", { class: "updates" }, novelty, " ", updates),
    hit,
  );
}

function storyDetail(story, here) {
  const ofKind = (...kinds) =>
    [...story.kinds.keys()].filter((event) => kinds.includes(story.kinds.get(event)));
  const [happenings, background] = [ofKind("main", "part"), ofKind("background")];
  const build = (event) => eventRow(event, here);
  const { summary, histories, documents: reports } = story;
  return [
    heading("Story", story.headline, story),
    summary &&
      element(
        "p",
        { class: "passage gist", dir: directionOf(summary) },
        summary,
        citation(story.summarySource, "the summary", here),
      ),
    table([
      ["what", story.title && [isolated(story.title), citation(story.source, "what", here)]],
      ...factRows(story, here),
    ]),
    histories.length > 0 && [
      subheading("How the figures changed"),
      table(histories.map((history) => figureSteps(history, story, here))),
    ],
    happenings.length > 0 && [subheading("Events in time order"), course(happenings, story, here)],
    background.length > 0 &&
      folding(counted(background.length, "background event"), () =>
        paged(inTimeOrder(background, story), build, { first: 20 }),
      ),
    foldedStatements(inTimeOrder(ofKind("statement"), story), build),
    subheading(counted(reports.length, "source")),
    paged(reports, (doc) => storySource(doc, here), { first: 20, step: 20, noun: "sources" }),
  ];
}
