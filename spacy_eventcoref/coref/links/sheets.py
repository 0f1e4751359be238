"""What a table holds of some documents and their mentions, whichever others are in it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, groupby, repeat
from operator import is_
from typing import NamedTuple, TypeVar

import numpy as np
from spacy.strings import get_string_id

from ...annotate.learning.keys import Keys
from ...records import DocumentRecord, MentionRecord
from ..kept import KeptRecord, kept
from ..term_weights import rarities
from .bags import Bags, read_bags, stack_bags
from .matrices import Floats, Rows
from .profiles import Profile, make_profiles
from .senses import senses_of

TRIGGER_TYPES = ("HW", "HL", "HV", "HVS", "WNS", "FR", "WNL", "EC", "HWC", "LHL", "RHL")
DOCUMENT_BAGS = ("names", "numbers", "lead", "places", "days", "years", "amounts")
MENTION_BAGS = """
    text phrase phrase_numbers agent patient location arguments participants agent_name patient_name
    argument_numbers window words around names numbers amounts units places regions years days
    weekdays own_years own_days own_weekdays governor
""".split()  # noqa: SIM905
# Begins the name of a bag that is a document's.
OF_DOCUMENT = "document "
TYPES = (*TRIGGER_TYPES, "type")
_GRAMMAR = ("definite", "indefinite", "plural", "name", "unreal", "past", "main", "reports")
TRAITS = (
    *("sentence", "repeats", "rarity", "length", "document_length"),
    *("noun", "verb", "reporting", "typed", "occurrence", *_GRAMMAR),
)
T = TypeVar("T")
_Columns = dict[str, Sequence[Collection[str]]]


class Sheet(NamedTuple):
    """`types` has the hash of each feature's value, which is 0 where that is missing.

    That and `traits` have a row for each name in TYPES and TRAITS.
    """

    profiles: list[Profile]
    words: Bags
    letters: Bags
    senses: Bags
    types: Keys
    traits: Floats


def sheet_of(
    documents: Sequence[DocumentRecord], mentions: Sequence[MentionRecord], owners: Rows
) -> Sheet:
    """Return the sheet of some mentions. `owners` has their documents' numbers, in rising order."""
    sheets = list(_sheets(documents, mentions, owners))
    profiles, words, letters, senses, types, traits = zip(*sheets, strict=True)
    return Sheet(
        list(chain.from_iterable(profiles)),
        stack_bags(words),
        stack_bags(letters),
        stack_bags(senses),
        np.concatenate(types, axis=1),
        np.concatenate(traits, axis=1),
    )


def _sheets(
    documents: Sequence[DocumentRecord], mentions: Sequence[MentionRecord], owners: Rows
) -> Iterator[Sheet]:
    """Yield a sheet for each document that keeps its own, and one for each run of others."""
    starts = np.searchsorted(owners, np.arange(len(documents) + 1)).tolist()

    def keeper(number: int) -> int | None:
        document, own = documents[number], mentions[starts[number] : starts[number + 1]]
        # A reprint may have added mentions to it.
        is_whole = len(own) == len(document.mentions) and all(map(is_, own, document.mentions))
        return number if isinstance(document, KeptRecord) and is_whole else None

    for number, run in groupby(range(len(documents)), keeper):
        numbers = list(run)
        first, end = numbers[0], numbers[-1] + 1
        rows = slice(starts[first], starts[end])
        read = partial(_read, documents[first:end], mentions[rows], (owners[rows] - first).tolist())
        yield read() if number is None else kept(documents[number], Sheet, read)


def _read(
    documents: Sequence[DocumentRecord], mentions: Sequence[MentionRecord], owners: Sequence[int]
) -> Sheet:
    profiles = make_profiles(documents, mentions, owners)
    features = _columns([mention.features for mention in mentions], TRIGGER_TYPES, "")
    features["type"] = [profile.facts.type or "" for profile in profiles]
    bags: _Columns = {}
    bags |= _columns([mention.bags for mention in mentions], (*MENTION_BAGS, "sure_patient"), ())
    bags["lemma"] = list(zip(features["HL"]))
    bags |= _party_bags(profiles)
    bags["verb"] = list(zip(features["HV"]))
    bags |= {OF_DOCUMENT + name: column for name, column in _document_bags(documents).items()}
    letters = {
        "lemma_letters": list(map(_trigrams, features["HL"])),
        "text_letters": [_trigrams(mention.text[:80]) for mention in mentions],
    }
    senses = list(map(senses_of, mentions))
    types = map(get_string_id, chain.from_iterable(map(features.__getitem__, TYPES)))
    return Sheet(
        profiles,
        read_bags(bags),
        read_bags(letters),
        read_bags({"senses": [s[0] for s in senses], "near_senses": [s[1] for s in senses]}),
        np.fromiter(types, np.uint64).reshape(len(TYPES), len(mentions)),
        _traits(mentions, features, [documents[owner].terms for owner in owners]),
    )


def _party_bags(profiles: Sequence[Profile]) -> _Columns:
    parties = [sorted({w for n in p.names for w in n.words}) for p in profiles]
    return {
        "parties": parties,
        "roles": [sorted({f"{n.role} {w}" for n in p.names for w in n.telling}) for p in profiles],
        "typed_parties": [
            sorted({f"{p.facts.type} {w}" for n in p.names for w in n.telling if p.facts.type})
            for p in profiles
        ],
        "anyone": [
            sorted({*named, *chain.from_iterable(profile.things.values())})
            for named, profile in zip(parties, profiles, strict=True)
        ],
    }


def _document_bags(documents: Sequence[DocumentRecord]) -> _Columns:
    return {
        **{name: [d.bags.get(name, ()) for d in documents] for name in DOCUMENT_BAGS},
        "terms": [document.terms for document in documents],
        "words": [sorted({*d.bags.get("words", ()), *d.bags.get("names", ())}) for d in documents],
    }


def _traits(
    mentions: Sequence[MentionRecord],
    features: Mapping[str, Sequence[str]],
    terms: Sequence[Mapping[str, int]],
) -> Floats:
    """Return the numbers that describe a mention alone. `terms` has each one's document's."""
    grammar = [mention.bags.get("grammar", ()) for mention in mentions]
    traits = {
        "sentence": [int(mention.bags.get("sentence", "0")[0]) for mention in mentions],
        "repeats": [bag.get(lemma, 0) for bag, lemma in zip(terms, features["HL"], strict=True)],
        "rarity": rarities(features["HL"]).tolist(),
        "length": [len(mention.text.split()) for mention in mentions],
        "document_length": list(map(len, terms)),
        "noun": [value == "NOUN" for value in features["HWC"]],
        "verb": [value == "VERB" for value in features["HWC"]],
        "reporting": [value == "REPORTING" for value in features["EC"]],
        "typed": list(map(bool, features["type"])),
        "occurrence": [value == "OCCURRENCE" for value in features["EC"]],
        **{trait: [trait in own for own in grammar] for trait in _GRAMMAR},
    }
    return np.array([traits[name] for name in TRAITS], dtype=np.float32)


@lru_cache(maxsize=10_000)
def _trigrams(text: str) -> tuple[str, ...]:
    padded = f" {text.lower()} "
    return tuple(dict.fromkeys(padded[i : i + 3] for i in range(len(text))))


def _columns(
    rows: Sequence[Mapping[str, T]], names: Sequence[str], missing: T
) -> dict[str, Sequence[T]]:
    """Return the values under each name, as columns.

    It reads row by row, so that each row is fetched from memory once.
    """
    values = [tuple(map(row.get, names, repeat(missing))) for row in rows]
    columns = zip(*values, strict=True) if values else repeat(())
    return dict(zip(names, columns, strict=False))
