"""The words under which the index has a mention, and the queries that find them."""

import re
import unicodedata
from collections.abc import Iterable

from anyascii import anyascii

from ..annotate.parties.identity import key_of
from ..annotate.words.lexicon import shipped_lexicon
from ..errors import BadInputError
from ..facts import Party
from ..records import MentionRecord
from .synonyms import SYNONYMS

# What the index takes for a word.
_WORD = re.compile(r"[^\W_]+")
# Latin letters beyond ASCII, and combining accents. Other scripts are not transliterated.
_FOLDED = re.compile("[\u00c0-\u02af\u0300-\u036f\u1e00-\u1eff]+")


def fold(text: str) -> str:
    """Return the text without accents and strokes, as "Walesa" for "Wałęsa"."""
    if text.isascii():
        return text
    plain = _FOLDED.sub(lambda match: anyascii(match[0]), unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", plain)


def indexed_columns(mention: MentionRecord) -> dict[str, str | None]:
    """Return the columns by which a mention is found."""
    facts, bags = mention.facts, mention.bags
    parties, place = (facts.parties, facts.location) if facts else ((), None)
    names = [entry.partition(" ")[2] for entry in bags.get("who", ())]
    names += [party.name for party in parties]
    # The bag has everyone's initials, and only facts tell a firm from a person.
    others = _initials(parties) if facts else bags.get("participants", ())
    if facts:
        places = [place.name, place.region or "", place.country or ""] if place else []
        period = facts.interval.time if facts.interval else None
    else:
        places = [part for where in bags.get("where", ()) for part in where.split(",")]
        period = next(iter(bags.get("when", ())), None)
    ids = [party.id for party in parties]
    return {
        "words": _joined([mention.text, *(mention.features.get(n, "") for n in ("HL", "HV"))]),
        "participants": _joined([*names, *_keys(names), *others, *ids]),
        "places": _joined(_keys(places)),
        "types": _joined([(facts.type or "").casefold()] if facts else []),
        "period": period,
    }


def _initials(parties: Iterable[Party]) -> list[str]:
    keys = (key_of(p.name) for p in parties if p.is_named and p.kind in ("organisation", "place"))
    return ["".join(word[0] for word in key) for key in keys if 2 <= len(key) <= 4]


def _keys(names: Iterable[str]) -> list[str]:
    return [word for name in names if name for word in key_of(name)]


def _joined(words: Iterable[str]) -> str:
    return fold(" ".join(dict.fromkeys(words)))


def words_in(text: str) -> list[str]:
    """Return the words to search for, or refuse a text that has none."""
    words = _WORD.findall(fold(text))
    if not words:
        raise BadInputError(f"{text!r} has no letter or digit to search for.")
    return words


def any_phrase(column: str, phrases: Iterable[str]) -> str:
    """Return the query for all the words of any phrase. Quoted, no word is an operator."""
    options = (" AND ".join(f'"{w}"' for w in _WORD.findall(fold(phrase))) for phrase in phrases)
    return f"{column} : ({' OR '.join(f'({option})' for option in options if option) or '_'})"


def word_query(text: str) -> str:
    """Return the query for mentions with all the words, in any form or as a synonym."""
    words = [word.lower() for word in words_in(text)]
    each = " AND ".join(any_phrase("words", _variants(word)) for word in words)
    phrase = " ".join([_base_forms(words[0])[-1], *words[1:]])
    return f"({each}) OR {any_phrase('words', SYNONYMS[phrase])}" if phrase in SYNONYMS else each


def _base_forms(word: str) -> list[str]:
    """Return the word, and its base forms as a noun and as a verb."""
    entries = (shipped_lexicon().find(word, pos) for pos in "nv")
    return [word, *(entry.word for entry in entries if entry)]


def _variants(word: str) -> list[str]:
    bases = _base_forms(word)
    return list(dict.fromkeys([*bases, *(s for base in bases for s in SYNONYMS.get(base, ()))]))
