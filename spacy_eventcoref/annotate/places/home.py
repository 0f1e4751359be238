"""Where an article comes from: its dateline, or the town whose police it quotes."""

import re

from ..words.flat import FlatDoc
from . import cues
from .gazetteer import COUNTY, TOWN
from .names import Name, is_common_word

# A headline, a byline and captions may come first.
_LATEST_DATELINE = 150
# Only a date and an agency may stand before the dash.
_CLOSING = re.compile(
    r"""[.,]{0,2}\s{0,9}(?:(?:[A-Z][a-z]{2,8}\.?\s\d\d?|\d\d?\s[A-Z][a-z]{2,8})(?:,?\s\d{4})?\s{0,9})?
    (?:(?P<agency>\([^()]{2,30}\))\s{0,9})?(?:(?P<dash>--?\s|--|[\u2013\u2014])|(?P<colon>:|>>))?""",
    re.VERBOSE,
)


def find_dateline(doc: FlatDoc, names: list[Name]) -> Name | None:
    """Return the place of "MEMPHIS, Tenn. (AP) -"."""
    for name in names:
        if name.first > _LATEST_DATELINE:
            break
        if name.is_container or not name.is_whole or not (name.candidates or name.container):
            continue
        before = doc[name.first - 1].text
        is_capitals = doc[name.first].text.isupper() and len(name.text) > 3
        is_capitals &= not (before.isupper() or before.islower())
        last = name.outermost.last
        end = doc.starts[last] + len(doc[last].text.rstrip("-\u2013\u2014"))
        closing = _CLOSING.match(doc.text, end)
        if closing and closing["dash"] and (is_capitals or before[-1:] in ".!?"):
            return name
        is_sure = name.container or name.population > 50_000
        if closing and (closing["agency"] or closing["colon"]) and is_capitals and is_sure:
            return name
    return None


def find_authorities(doc: FlatDoc, names: list[Name]) -> list[Name]:
    """Return the names of "Memphis police" and "the Shelby County sheriff"."""
    return [
        name
        for name in names
        if doc[name.last + 1].lemma in cues.AUTHORITIES
        and doc[name.last + 1].pos != "VERB"
        and any(place.kind in (TOWN, COUNTY) for place in name.candidates[:2])
        and (name.population > 100_000 or not is_common_word(name.text.lower()))
    ]
