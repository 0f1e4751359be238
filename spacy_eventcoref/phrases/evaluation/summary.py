"""Phrase categories and their scores, as JSON data and as text for a terminal."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ...wording import one_line
from ..models.model import PhraseModel
from .scoring import FREQUENT, PhraseEvaluation

if TYPE_CHECKING:
    from ..lists.index import SimilarPhrase


def summarise_phrases(evaluation: PhraseEvaluation) -> dict[str, Any]:
    """Return an evaluation as JSON data."""
    return {
        "spans": evaluation.spans,
        "scored_spans": evaluation.scored_spans,
        "scores": [{"name": name, **scores._asdict()} for name, scores in evaluation.scores],
        "phrases": {
            phrase: {name: use._asdict() for name, use in uses.items()}
            for phrase, uses in evaluation.phrases.items()
        },
    }


def format_phrase_scores(evaluation: PhraseEvaluation) -> Iterator[str]:
    yield f"Scored {evaluation.scored_spans:,} of {evaluation.spans:,} supervised spans."
    yield "H is H(label | tag) in bits per span: lower is better. V-measure: higher is better."
    yield f"Tags per phrase is the mean over the phrases that occur {FREQUENT} times or more.\n"
    header = ["", "Tags", "H", "H, multiword", "V-measure", "Tags per phrase"]
    rows = [
        [name, str(scores.tags), *("-" if x is None else f"{x:.3f}" for x in scores[1:])]
        for name, scores in evaluation.scores
    ]
    yield from _table([header, *rows])
    if evaluation.confusions:
        yield "\nFor each phrase, the count of its most used tag / the number of tags used.\n"
        rows = [
            [phrase, *(f"{use.commonest_tag_count} / {use.tags_used}" for use in uses.values())]
            for phrase, uses in evaluation.phrases.items()
        ]
        yield from _table([["", *evaluation.confusions], *rows])


def _table(rows: list[list[str]]) -> Iterator[str]:
    rows = [list(map(one_line, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])


def format_categories(model: PhraseModel, examples: int) -> Iterator[str]:
    """Yield each category's typical phrases and contexts, the commonest category first."""
    settings = ", ".join(f"{name} {value}" for name, value in model.settings.items())
    yield f"Trained with {one_line(settings)}."
    for tag, category in sorted(enumerate(model.categories), key=lambda item: -item[1].share):
        yield f"\nCategory {tag}: {category.share:.1%} of the occurrences"
        if category.phrases:
            yield f"  Name:     {one_line(category.name)}"
            yield f"  Phrases:  {_listed(category.phrases[:examples])}"
            yield f"  Contexts: {_listed(category.contexts[:examples])}"


def format_similar(found: Iterable["SimilarPhrase"]) -> Iterator[str]:
    phrases = list(found)
    rows = [[phrase.text, f"{phrase.score:.3f}", str(phrase.occurrences)] for phrase in phrases]
    contexts = ["Shared contexts", *(_listed(phrase.contexts) for phrase in phrases)]
    for row, shared in zip(_table([["Phrase", "Score", "Count"], *rows]), contexts, strict=True):
        yield f"{row}  {shared}"


def _listed(examples: Iterable[str]) -> str:
    return "  |  ".join(map(one_line, examples))
