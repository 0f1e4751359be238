"""Score the times of gold events on Wikinews.

The corpus ties each event to a time expression or to the article's date, and does not say which
days an expression means. So this measures the choice of a time, and not its place in the calendar.

- `in_expression`: events that lie within an expression. An answer is an interval with a `time`. It
  agrees if it came from that expression, or lies within the days that our reader gives that
  expression. The baseline answers with the nearest expression of the sentence, read as past.
- `beside_date`: events before, on or after the article's date. An answer is any interval. It agrees
  if it has days on that side, or for "on" holds the date. The baseline always answers "before".
- `beside_date_with_time`: the same events, where only an interval with a `time` is an answer.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

import typer
from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_eventcoref.annotate.predicate import Predicate
from spacy_eventcoref.annotate.times.expressions import Expression, find_expressions
from spacy_eventcoref.annotate.times.periods import Tense
from spacy_eventcoref.annotate.times.reading import read_times
from spacy_eventcoref.annotate.times.resolution import resolve
from spacy_eventcoref.annotate.words.flat import FlatDoc
from spacy_eventcoref.annotate.words.head import head_of
from spacy_eventcoref.facts import Interval
from spacy_eventcoref.pipeline.base_model import BASE_MODEL, load_base_model
from times_source import Article, read_articles

# A measure, who answered, and whether the answer agrees, or None for no answer.
Verdict = tuple[str, str, bool | None]


def to_doc(nlp: Language, article: Article) -> Doc:
    words = [word for sentence in article.sentences for word in sentence]
    starts: list[bool | int | None] = [
        i == 0 for sentence in article.sentences for i in range(len(sentence))
    ]
    spaces = [word not in (",", ".", ")", "'s") for word in [*words[1:], "."]]
    doc = Doc(nlp.vocab, words, spaces, sent_starts=starts)
    doc.spans["events"] = [doc[start:end] for start, end in article.events]
    return doc


def judge(article: Article, doc: Doc) -> Iterator[Verdict]:
    predicates = [
        Predicate(span, head_of(span), span._.event_features.get("FR"), span._.event_args)
        for span in doc.spans["events"]
    ]
    flat = FlatDoc(doc)
    found = dict(zip(article.events, read_times(flat, predicates, article.date), strict=True))
    expressions = find_expressions(flat)
    for tie in article.ties:
        interval = found[tie.event]
        with_time = interval if interval and interval.time else None
        if tie.time is None and article.date:
            day = article.date.isoformat()
            yield "beside_date", "reader", _is_on_side(interval, tie.relation, day)
            yield "beside_date", "baseline", tie.relation == "before"
            yield "beside_date_with_time", "reader", _is_on_side(with_time, tie.relation, day)
        elif tie.time and tie.relation == "included":
            time = doc[slice(*tie.time)]
            nearest = _nearest(doc[slice(*tie.event)], expressions, article.date)
            for who, answer in (("reader", with_time), ("baseline", nearest)):
                yield "in_expression", who, _is_within(answer, time, expressions, article.date)


def _as_past(expression: Expression, today: date | None) -> Interval:
    period = resolve(expression, Tense.PAST, today)
    return period.to_interval("stated", expression.start, expression.end)


def _nearest(event: Span, expressions: Sequence[Expression], today: date | None) -> Interval | None:
    sentence = event.sent
    near = [e for e in expressions if sentence.start_char <= e.start < sentence.end_char]
    near.sort(key=lambda expression: abs(expression.start - event.start_char))
    return next((each for e in near if (each := _as_past(e, today)).time), None)


def _is_within(
    answer: Interval | None, time: Span, expressions: Sequence[Expression], today: date | None
) -> bool | None:
    if answer is None:
        return None
    if answer.start < time.end_char and time.start_char < answer.end:
        return True
    meant = (
        _as_past(e, today)
        for e in expressions
        if e.start < time.end_char and time.start_char < e.end
    )
    return any(
        gold.first <= answer.first and answer.last <= gold.last
        for gold in meant
        if gold.first and gold.last and answer.first and answer.last
    )


def _is_on_side(answer: Interval | None, relation: str, day: str) -> bool | None:
    """An interval that ends or begins on the day counts for one side, and the day alone for all."""
    if answer is None:
        return None
    first, last = answer.first or "0", answer.last or "9"
    if first == last == day:
        return True
    return {"before": first < day, "after": last > day}.get(
        relation, first <= day <= last and answer.basis != "tense"
    )


def summarise(verdicts: Iterator[Verdict]) -> dict[str, dict[str, dict[str, float]]]:
    """Return the events, the percentage answered, and the percentage of answers that agree."""
    counts: dict[str, dict[str, Counter]] = defaultdict(lambda: defaultdict(Counter))
    for measure, who, agrees in verdicts:
        counts[measure][who][agrees] += 1
    return {m: {who: _rates(count) for who, count in by.items()} for m, by in counts.items()}


def _rates(count: Counter) -> dict[str, float]:
    answered = count[True] + count[False]
    return {
        "events": count.total(),
        "answered": round(100 * answered / count.total(), 1),
        "agree": round(100 * count[True] / max(answered, 1), 1),
    }


def main(corpus: Path, output: Path, pipeline: str = BASE_MODEL) -> None:
    nlp = load_base_model(pipeline)
    nlp.add_pipe("event_features")
    articles = list(read_articles(corpus))
    docs = nlp.pipe((to_doc(nlp, article) for article in articles), batch_size=16)
    verdicts = (v for pair in zip(articles, docs, strict=True) for v in judge(*pair))
    output.write_text(json.dumps(summarise(verdicts), indent=2) + "\n")
    print(output.read_text())


if __name__ == "__main__":
    typer.run(main)
