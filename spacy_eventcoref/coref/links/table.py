"""A collection's documents and mentions as the arrays that pairs are compared on."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import lru_cache
from itertools import chain, repeat
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array, eye_array
from spacy.strings import get_string_id

from ...annotate.learning.keys import Keys
from ...kernels._pairs import sparse_products
from ...records import DocumentRecord, MentionRecord
from ..model import UNKNOWN
from ..term_weights import rarities
from .matrices import Floats, Rows, Vocabulary, heaviest, mixture, nearest, unit_rows, unit_vectors
from .profiles import make_profiles
from .reprints import find_originals
from .senses import senses_of

TRIGGER_TYPES = ("HW", "HL", "HV", "HVS", "WNS", "FR", "WNL", "EC", "HWC", "LHL", "RHL")
DOCUMENT_BAGS = ("names", "numbers", "lead", "places", "days", "years", "amounts")
MENTION_BAGS = """
    text phrase phrase_numbers agent patient location arguments participants agent_name patient_name
    argument_numbers window words around names numbers amounts units places regions years days
    weekdays own_years own_days own_weekdays governor
""".split()  # noqa: SIM905
_TRAITS = ("definite", "indefinite", "plural", "name", "unreal", "past", "main", "reports")
_NEIGHBOURS = 25
_NO_STORY = 0.1
T = TypeVar("T")


@lru_cache(maxsize=10_000)
def _trigrams(text: str) -> tuple[str, ...]:
    padded = f" {text.lower()} "
    return tuple(dict.fromkeys(padded[i : i + 3] for i in range(len(text))))


class MentionTable:
    """The mentions of a collection, one a row, as the bags, vectors and traits to compare.

    Its mentions are those of the originals, and those of reprints that the original lacks.
    """

    def __init__(self, documents: Sequence[DocumentRecord], known: Sequence[int]) -> None:
        self.documents, self.mentions, self.document_of, self.row_of = _without_reprints(
            documents, known
        )
        mentions = self.mentions
        self.known = np.full(len(mentions), UNKNOWN, dtype=np.intc)
        np.maximum.at(self.known, self.row_of, np.array(known, dtype=np.intc))
        own_bags = [mention.bags for mention in mentions]
        features = _columns([mention.features for mention in mentions], TRIGGER_TYPES, "")
        bags: dict[str, Sequence[Collection[str]]] = {}
        bags |= _columns(own_bags, (*MENTION_BAGS, "sure_patient"), ())
        bags["lemma"] = list(zip(features["HL"]))
        self.profiles = make_profiles(self.documents, mentions, self.document_of.tolist())
        bags["parties"] = [sorted({w for n in p.names for w in n.words}) for p in self.profiles]
        bags["roles"] = [
            sorted({f"{n.role} {w}" for n in p.names for w in n.telling}) for p in self.profiles
        ]
        bags["typed_parties"] = [
            sorted({f"{p.facts.type} {w}" for n in p.names for w in n.telling if p.facts.type})
            for p in self.profiles
        ]
        bags["anyone"] = [
            sorted({*named, *chain.from_iterable(profile.things.values())})
            for named, profile in zip(bags["parties"], self.profiles, strict=True)
        ]
        features["type"] = [profile.facts.type or "" for profile in self.profiles]
        bags["verb"] = list(zip(features["HV"]))
        doc_bags: dict[str, Sequence[Collection[str]]] = {
            name: [d.bags.get(name, ()) for d in self.documents] for name in DOCUMENT_BAGS
        }
        doc_bags["terms"] = [document.terms for document in self.documents]
        doc_bags["words"] = [
            sorted({*d.bags.get("words", ()), *d.bags.get("names", ())}) for d in self.documents
        ]
        vocabulary = Vocabulary([*bags.values(), *doc_bags.values()])
        self.bags = dict(zip(bags, vocabulary.rows, strict=False))
        self.doc_bags = dict(zip(doc_bags, vocabulary.rows[len(bags) :], strict=True))
        self.document_words = self.doc_bags.pop("words")
        letters = [
            [_trigrams(lemma) for (lemma,) in bags["lemma"]],
            [_trigrams(mention.text[:80]) for mention in mentions],
        ]
        self.bags["lemma_letters"], self.bags["text_letters"] = Vocabulary(letters).rows
        senses = list(zip(*map(senses_of, mentions), strict=True))
        self.bags["senses"], self.bags["near_senses"] = Vocabulary(senses).rows

        vectors = vocabulary.vectors()
        self.vectors = {
            name: unit_vectors(self.bags[name] @ vectors)
            for name in ("lemma", "verb", "text", "arguments", "window", "words")
        }
        self.types = {name: _keys(values) for name, values in features.items()}
        self.has_facts = np.array([mention.facts is not None for mention in mentions])
        self.sentence = np.array([int(m.bags.get("sentence", "0")[0]) for m in mentions])
        days = [d.bags.get("date") for d in self.documents]
        self.day = np.array([date.fromisoformat(d[0]).toordinal() if d else np.nan for d in days])
        self._relate_documents()
        self.traits = self._traits()

    def _relate_documents(self) -> None:
        """Find each document's neighbours, and add the bags that mix theirs.

        A document's neighbours say what its story is about, better than its own few words.
        """
        terms = self.doc_bags["terms"]
        a, b = nearest(terms, _NEIGHBOURS, query_words=40)
        cosines = sparse_products(terms, terms, a, b)
        others = csr_array((cosines, (a, b)), (len(self.documents),) * 2)
        self.neighbours = csr_array(others.maximum(eye_array(others.shape[0], dtype=np.float32)))
        close = heaviest(self.neighbours, 8)
        close.data = (close.data.clip(max=0.6) - _NO_STORY).clip(min=0)
        close.eliminate_zeros()
        self.doc_bags["story"] = mixture(close, terms, 150)
        self.doc_bags["story_names"] = mixture(close, self.doc_bags["names"], 60)
        self.doc_bags["story_lead"] = mixture(close, self.doc_bags["lead"], 60)
        self.doc_bags["circle"] = unit_rows(close @ close)

    def _traits(self) -> dict[str, Floats]:
        """Return the numbers that describe a mention alone.

        None depends on which other mentions were given.
        """
        mentions, rows = self.mentions, np.arange(len(self.mentions), dtype=np.intc)
        terms = [self.documents[d].terms for d in self.document_of]
        lemmas = [m.features.get("HL", "") for m in mentions]
        traits = {
            "sentence": self.sentence,
            "repeats": [bag.get(lemma, 0) for bag, lemma in zip(terms, lemmas, strict=True)],
            "rarity": rarities(lemmas),
            "length": [len(m.text.split()) for m in mentions],
            "document_length": list(map(len, terms)),
            "noun": [m.features.get("HWC") == "NOUN" for m in mentions],
            "verb": [m.features.get("HWC") == "VERB" for m in mentions],
            "reporting": [m.features.get("EC") == "REPORTING" for m in mentions],
            "typed": self.types["type"] != 0,
            "occurrence": [m.features.get("EC") == "OCCURRENCE" for m in mentions],
            **{t: [t in m.bags.get("grammar", ()) for m in mentions] for t in _TRAITS},
            **{
                f"{bag}_in_{story}": sparse_products(
                    self.bags[bag], self.doc_bags[story], rows, self.document_of
                )
                for bag, story in (
                    ("lemma", "story"),
                    ("lemma", "story_lead"),
                    ("arguments", "story_lead"),
                    ("words", "story_lead"),
                )
            },
        }
        return {name: np.asarray(values, dtype=np.float32) for name, values in traits.items()}


def _columns(
    rows: Sequence[Mapping[str, T]], names: Sequence[str], missing: T
) -> dict[str, Sequence[T]]:
    """Return the values under each name, as columns.

    It reads row by row, so that each row is fetched from memory once.
    """
    values = [tuple(map(row.get, names, repeat(missing))) for row in rows]
    return dict(zip(names, zip(*values, strict=True), strict=True))


def _keys(values: Sequence[str]) -> Keys:
    """Return the hash of each value, which is 0 where the feature is missing."""
    return np.fromiter(map(get_string_id, values), np.uint64)


def _without_reprints(
    documents: Sequence[DocumentRecord], known: Sequence[int]
) -> tuple[list[DocumentRecord], list[MentionRecord], Rows, Rows]:
    """Return the originals, their mentions, each one's original, and every given mention's row."""
    originals = find_originals(documents)
    numbers = {original: number for number, original in enumerate(dict.fromkeys(originals))}
    labels = iter(known)
    distinct: dict[tuple[int, object], int] = {}
    kept: list[tuple[int, MentionRecord, int]] = []
    places = []
    for document, original in zip(documents, originals, strict=True):
        # For each wording, the number of each span that has it. Copies of a span share a row.
        seen: dict[object, dict[tuple[int, int], int]] = {}
        for mention in document.mentions:
            label, wording = next(labels), (mention.bags.get("wording"), mention.text)
            spans = seen.setdefault(wording, {})
            nth = spans.setdefault((mention.start, mention.end), len(spans))
            place = distinct.setdefault((original, (wording, nth)), len(kept))
            # Two copies that were given different events keep them.
            if place == len(kept) or label not in (UNKNOWN, kept[place][2]):
                place = len(kept)
                kept.append((numbers[original], mention, label))
            places.append(place)
    order = np.lexsort(([m.start for _, m, _ in kept], [number for number, _, _ in kept]))
    return (
        [documents[original] for original in numbers],
        [kept[place][1] for place in order],
        np.array([kept[place][0] for place in order], dtype=np.intc),
        np.argsort(order)[places].astype(np.intc),
    )
