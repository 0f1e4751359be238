"""Date what an article reports as just said: that is of the article's own day."""

from collections.abc import Mapping, Sequence
from datetime import date

from ..words.flat import FlatDoc, word_set
from . import words
from .periods import days
from .stated import Dating

_SAYING = word_set("add announce report say tell")
_SAME_SPEAKER = word_set("company it spokesman spokeswoman")
# What is said in one of these may be days older than the report of it.
_RECORDS = word_set(
    "affidavit article document filing interview letter magazine newspaper report speech"
)
# The headline and the lead.
_OPENING = 2


def sayings_of_the_day(
    flat: FlatDoc,
    heads: Sequence[int],
    known: Mapping[int, Dating],
    today: date,
) -> dict[int, Dating]:
    """Return datings for the lead's "said", and for what the same speaker goes on to say.

    An article that dates its lead, or any saying, to another day gets none.
    """
    day = days(today)
    opening = sorted({flat.sentence_number(i) for i in heads})[:_OPENING]
    for i, dating in known.items():
        is_telling = flat.sentence_number(i) in opening or flat[i].lemma in words.REPORTING
        first = dating.period.first
        if is_telling and dating.period.is_short and first and first < today:
            return {}
    found: dict[int, Dating] = {}
    speakers: set[str] = set()
    for i in heads:
        subject = flat.child(i, ("nsubj",))
        if subject is None or i in known or not _is_plain_saying(flat, i):
            continue
        if flat.sentence_number(i) in opening:
            speakers |= {flat[j].lower for j in (subject, *flat.dependents(subject, "compound"))}
        elif not speakers or flat[subject].lower not in speakers | _SAME_SPEAKER:
            continue
        if any(flat[j].lemma in _RECORDS for j in (subject, *flat.after(i, 5))):
            break
        found[i] = Dating(day, "lead", flat.starts[i], flat.end(i))
    return found


def _is_plain_saying(flat: FlatDoc, i: int) -> bool:
    word = flat[i]
    if word.lemma not in _SAYING or word.dep != "ROOT" or word.tag not in ("VBD", "VBZ", "VBP"):
        return False
    if word.lemma == "add" and flat.child(i, ("ccomp",)) is None:
        return False
    return flat.child(i, ("aux", "neg")) is None and not flat.has_child(i, words.OTHER_TIME)
