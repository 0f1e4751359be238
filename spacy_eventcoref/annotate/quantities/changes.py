"""By how much something rose or fell, from what and to what."""

from collections.abc import Iterator
from dataclasses import replace

from ...facts import Quantity
from ..words.flat import FlatDoc
from . import cues, units
from .figures import Figure
from .measures import with_measure

_CUES = cues.MOVES | cues.MOVERS | cues.MOVES_IN_PERCENT
_LEVELS = {"to": "new_level", "from": "old_level"}
_REACH = 40


def read_changes(doc: FlatDoc, figures: list[Figure]) -> Iterator[tuple[int, Quantity]]:
    """Yield each figure of a change with the word that reports the change."""
    figure_at = {figure.first: figure for figure in figures}
    figure_until = {figure.last: figure for figure in figures}
    for i, word in enumerate(doc.words):
        if word.lemma not in _CUES or not _is_cue(doc, i):
            continue
        found = _following(doc, i, figure_at)
        if doc[i].pos in ("NOUN", "PROPN") and (size := _preceding(doc, i, figure_until)):
            found.setdefault(_size_kind(size), size)
        if found.keys() == {"old_level"}:
            continue
        _share_units(found)
        for kind, figure in found.items():
            yield i, figure.quantity(kind)
        yield from _new_offer(doc, i, found.get("new_level"))


def _new_offer(doc: FlatDoc, cue: int, level: Figure | None) -> Iterator[tuple[int, Quantity]]:
    """Yield the price that "raised its bid to $30 a share" gives the bid."""
    offer = doc.child(cue, ("dobj",))
    if level and level.is_money and offer is not None and doc[offer].lemma in ("bid", "offer"):
        if level.per in units.SHARES:
            yield offer, level.quantity("price_per_share")
        elif not level.per and level.value >= 1000:
            yield offer, level.quantity("price")


def _is_cue(doc: FlatDoc, i: int) -> bool:
    word = doc[i]
    if word.lemma not in _CUES or word.dep in ("amod", "compound"):
        return False
    if word.lower in ("up", "down"):
        # "rose to 5, up from 4" and "edged up" are one change, and "up to 5" is none.
        is_particle = doc[i - 1].pos == "VERB"
        return not is_particle and doc[i + 1].lower not in ("to", "from", "of")
    return True


def _size_kind(figure: Figure) -> str:
    return "percentage" if figure.unit == "percent" else "change"


def _preceding(doc: FlatDoc, cue: int, figure_until: dict[int, Figure]) -> Figure | None:
    """As in "a 5 percent pay rise"."""
    for i in doc.before(cue, 3):
        if figure := figure_until.get(i):
            is_sum = figure.is_money and doc[cue].lemma in cues.SUMS
            return figure if figure.unit and not is_sum else None
        if doc[i].dep not in ("compound", "amod"):
            break
    return None


def _following(doc: FlatDoc, cue: int, figure_at: dict[int, Figure]) -> dict[str, Figure]:
    found: dict[str, Figure] = {}
    skip_until = cue
    for i in doc.after(cue, _REACH):
        if i <= skip_until:
            continue
        if figure := figure_at.get(i):
            skip_until = figure.last
            kind = _kind(doc, cue, figure, bool(found))
            if kind in found:
                break
            if kind:
                found[kind] = with_measure(doc, figure)
        elif _ends_clause(doc, i, bool(found)):
            break
    return found


def _ends_clause(doc: FlatDoc, i: int, has_figures: bool) -> bool:
    word = doc[i]
    if word.lower == "and":
        return has_figures or doc[i + 1].pos not in ("NOUN", "PROPN")
    if word.lower in ("ended", "ending", *cues.BEFORE_LEVELS):
        return False
    is_verb = word.pos in ("VERB", "AUX") and word.dep not in ("amod", "compound")
    return is_verb or word.lower in cues.CLAUSE_BREAKS or _is_cue(doc, i)


def _kind(doc: FlatDoc, cue: int, figure: Figure, has_figures: bool) -> str | None:
    before = figure.first - 1
    while doc[before].lower in cues.BEFORE_LEVELS:
        before -= 1
    word, lemma = doc[before].lower, doc[cue].lemma
    if lemma in cues.MOVES_IN_PERCENT and not has_figures:
        is_size = before == cue and figure.unit in ("percent", "points")
        return _size_kind(figure) if is_size and doc[figure.last + 1].lower != "of" else None
    if word in _LEVELS:
        is_distance = doc[figure.last + 1].lower in ("feet", "metres", "meters", "floors")
        return None if is_distance else _LEVELS[word]
    if lemma in ("bring", "push") or doc[figure.first].lower in ("above", "below", "under"):
        return None
    if word == "by" or (word == "or" and has_figures and figure.unit == "percent"):
        return _size_kind(figure)
    if has_figures or (figure.is_money and lemma in cues.SUMS):
        return None
    is_adjacent = before == cue or (before == cue + 1 and doc[before].pos in ("ADV", "ADP"))
    if is_adjacent and word not in ("at", "in", "on", "for", "with", "near", "past", "below"):
        is_object = figure.unit is None or doc[figure.last + 1].lower == "of"
        if lemma in cues.MOVERS and doc[cue].pos == "VERB":
            # "raised $5 million" and "cut 500 jobs" move no level.
            return None if is_object or figure.is_money else _size_kind(figure)
        # "grew three crops"
        return None if figure.is_plain and lemma == "grow" else _size_kind(figure)
    # "raised its prices 50 cents"
    follows_object = doc[before].dep == "dobj" and doc.heads[before] == cue
    return _size_kind(figure) if follows_object and figure.unit else None


def _share_units(found: dict[str, Figure]) -> None:
    """Fill in what "to 3.58 billion dlrs from 1.94 billion" and "from 5 to 6 million" leave out."""
    old, new = found.get("old_level"), found.get("new_level")
    if old and new:
        for kind, bare, full in (("old_level", old, new), ("new_level", new, old)):
            if bare.unit is None:
                is_alike = bare.number <= 10 * full.number and full.number <= 10 * bare.number
                scale = full.scale if bare.scale == 1 and is_alike else bare.scale
                found[kind] = replace(bare, unit=full.unit, scale=scale)
        if found["old_level"].unit != found["new_level"].unit:
            del found["old_level"]
    change, level = found.get("change"), found.get("new_level")
    if change and level and level.unit != "percent" and change.unit not in units.POINTS.values():
        found["change"] = replace(change, unit=change.unit or level.unit)
        found["new_level"] = replace(level, unit=level.unit or change.unit)
