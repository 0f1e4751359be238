"""Give each figure of a Doc to the mention that it belongs to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...facts import Quantity
from ..predicate import Predicate
from ..words.flat import FlatDoc
from . import cues
from .casualties import read_casualties
from .changes import read_changes
from .figures import Figure, find_figures
from .measures import Owned, governing_verb, read_count, read_magnitude, read_stake
from .money import read_money

_REACH_OF_NOT = 6


def read_quantities(flat: FlatDoc, predicates: Sequence[Predicate]) -> list[tuple[Quantity, ...]]:
    """Return each mention's figures in text order, at most one of each kind."""
    if not predicates:
        return []
    mention_at = flat.mentions_by_word(predicates)
    found: list[dict[str, list[Quantity]]] = [defaultdict(list) for _ in predicates]
    for word, quantity in _owned_figures(flat):
        if word not in mention_at:
            word = _stand_in(flat, word)
        if word in mention_at and not _is_unsettled(flat, word, quantity):
            found[mention_at[word]][quantity.kind].append(quantity)
    return [_undisputed(by_kind) for by_kind in found]


def _owned_figures(doc: FlatDoc) -> Iterator[Owned]:
    """Yield each figure with its word. A figure has the first of these meanings that fits."""
    figures = find_figures(doc)
    casualties = list(read_casualties(doc, figures))
    yield from casualties
    taken = {
        word
        for _, quantity in casualties
        for word in range(doc.word_at(quantity.start), doc.word_at(quantity.end - 1) + 1)
    }
    figures = [figure for figure in figures if figure.last not in taken]
    if not figures:
        return
    changes = list(read_changes(doc, figures))
    yield from changes
    starts = {quantity.start for _, quantity in changes}
    for figure in figures:
        if figure.start not in starts and (owned := _read_alone(doc, figure)):
            yield owned


def _read_alone(doc: FlatDoc, figure: Figure) -> Owned | None:
    if figure.is_money:
        return read_money(doc, figure)
    if figure.unit == "percent":
        return read_stake(doc, figure)
    return None if figure.unit else read_magnitude(doc, figure) or read_count(doc, figure)


def _is_unsettled(doc: FlatDoc, word: int, quantity: Quantity) -> bool:
    """As in "five were killed or hurt", and "does not expect more than 400"."""
    if quantity.kind in ("killed", "injured"):
        return any(doc[word + n].lower == "or" and doc[word + 2 * n].is_verb for n in (-1, 1))
    earlier = doc.before(doc.word_at(quantity.start), _REACH_OF_NOT) if quantity.qualifier else ()
    return quantity.qualifier == "at least" and any(doc[i].dep == "neg" for i in earlier)


def _stand_in(doc: FlatDoc, noun: int) -> int:
    """Return who takes the figure of a noun that is no mention: "won" in "won a contract"."""
    if doc[noun].lemma in cues.DEALS and doc[noun - 1].lemma in cues.DEALS:
        return noun - 1
    verb = governing_verb(doc, noun, "dobj", "nsubjpass")
    is_sum = doc[noun].lemma in cues.SUMS
    return verb if verb is not None and is_sum and doc[verb].lemma in cues.GETTING else noun


def _undisputed(by_kind: dict[str, list[Quantity]]) -> tuple[Quantity, ...]:
    """Two values of a kind are parts, or belong to two events, so neither is the mention's."""
    kept = [
        values[0]
        for values in by_kind.values()
        if len({value.value for value in values if value.unit == values[0].unit}) == 1
    ]
    return tuple(sorted(kept, key=lambda quantity: quantity.start))
