"""The numbers that describe a pair of mentions. The shipped trees read them by name."""

from collections.abc import Callable, Container, Iterator
from functools import partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from ...kernels._pairs import dense_products, sparse_products
from .matrices import Floats, Rows, heaviest, mixture, unit_rows
from .table import MentionTable

NamedColumns = Iterator[tuple[str, Floats]]
# The names of one or two columns, and how to compute them.
_Measure = tuple[tuple[str, ...], Callable[[], Floats | tuple[Floats, Floats]]]
# Stands for a cosine with an empty bag. It is no evidence against, as a cosine of 0 can be.
ABSENT = -1.0
_ANAPHOR_REACH = 3
_COMPONENTS = 12
_CROSSED = (
    ("senses", "near_senses"),
    ("agent", "patient"),
    ("arguments", "words"),
    ("participants", "names"),
    ("patient_name", "names"),
    ("places", "regions"),
    ("phrase", "words"),
    ("phrase_numbers", "numbers"),
    ("own_years", "years"),
)
_INHERITED = """
    near_senses verb phrase phrase_numbers agent patient arguments participants patient_name
    argument_numbers window names numbers amounts places days years own_days
    own_years own_weekdays parties roles anyone
""".split()  # noqa: SIM905


def _cosine(left: csr_array, right: csr_array, a: Rows, b: Rows) -> Floats:
    return sparse_products(left, right, a, b, ABSENT)


def _either_way(left: csr_array, right: csr_array, a: Rows, b: Rows) -> tuple[Floats, Floats]:
    """Return the lower and the higher cosine of one mention's `left` with the other's `right`."""
    there, back = _cosine(left, right, a, b), _cosine(right, left, a, b)
    return np.minimum(there, back), np.maximum(there, back)


def compare(
    table: MentionTable, a: Rows, b: Rows, wanted: Container[str] | None = None
) -> NamedColumns:
    """Yield the columns that a first forest can read, or only the wanted ones.

    A name begins with its kind of evidence. No number depends on the pair's order.
    """
    for names, compute in chain(_mention_measures(table, a, b), _document_measures(table, a, b)):
        if wanted is None or any(name in wanted for name in names):
            found = compute()
            yield from zip(names, found if isinstance(found, tuple) else (found,), strict=True)


def _ends(name: str) -> tuple[str, str]:
    return f"{name}_low", f"{name}_high"


def both_ends(name: str, first: NDArray, second: NDArray) -> NamedColumns:
    """Yield the lower and the higher of two sides' values, which do not depend on their order."""
    yield from zip(_ends(name), (np.minimum(first, second), np.maximum(first, second)), strict=True)


def _mention_measures(table: MentionTable, a: Rows, b: Rows) -> Iterator[_Measure]:
    """Yield the measures of the mentions themselves."""
    bags = table.bags
    for name, keys in table.types.items():
        yield (f"trigger:{name}",), partial(_same, keys, a, b)
    for name, bag in bags.items():
        if name not in ("verb", "sure_patient"):
            yield (f"{KINDS.get(name, 'context')}:{name}",), partial(_cosine, bag, bag, a, b)
    for name, vectors in table.vectors.items():
        column = f"{KINDS.get(name, 'context')}:{name}_vector"
        yield (column,), partial(dense_products, vectors, a, b)
    for left, right in _CROSSED:
        names = _ends(f"{KINDS[left]}:{left}_in_{right}")
        yield names, partial(_either_way, bags[left], bags[right], a, b)
    for name, values in table.traits.items():
        yield _ends(f"salience:{name}"), partial(_low_and_high, values, a, b)
    yield ("salience:refers_back",), partial(refers_back, table, a, b)


def distinct(a: Rows, b: Rows) -> tuple[Rows, Rows, Rows]:
    """Return both sides of the distinct pairs, and which of those each pair is."""
    codes, pair = np.unique(a.astype(np.int64) << 32 | b, return_inverse=True)
    return (codes >> 32).astype(np.intc), (codes & 0xFFFFFFFF).astype(np.intc), pair.astype(np.intc)


def _document_measures(table: MentionTable, a: Rows, b: Rows) -> Iterator[_Measure]:
    first, second = table.document_of[a], table.document_of[b]
    left, right, pair = distinct(first, second)
    # A product takes as long as the document is, so each is computed once.
    mentions, documents, row = distinct(np.concatenate([a, b]), np.concatenate([second, first]))

    def of_documents(bag: csr_array) -> Floats:
        return _cosine(bag, bag, left, right)[pair]

    def in_document(bag: csr_array) -> Floats:
        """Return whether the other document speaks of them at all."""
        cosines = _cosine(bag, table.doc_bags["terms"], mentions, documents)
        return cosines[row].reshape(2, -1).min(axis=0)

    for name, bag in table.doc_bags.items():
        yield (f"story:{name}",), partial(of_documents, bag)
    for name in ("participants", "phrase", "parties"):
        yield (f"{KINDS[name]}:{name}_in_document",), partial(in_document, table.bags[name])
    days = np.nan_to_num(np.abs(table.day[first] - table.day[second]), nan=ABSENT)
    sentences = np.where(first == second, np.abs(table.sentence[a] - table.sentence[b]), ABSENT)
    yield ("time:days_apart",), partial(days.astype, np.float32)
    yield ("salience:sentences_apart",), partial(sentences.astype, np.float32)


def _same(keys: NDArray[np.uint64], a: Rows, b: Rows) -> Floats:
    own = keys.take(a)
    return np.asarray((own == keys.take(b)) & (own != 0), np.float32)


def _low_and_high(values: Floats, a: Rows, b: Rows) -> tuple[Floats, Floats]:
    both = values.take(a), values.take(b)
    return np.minimum(*both), np.maximum(*both)


def refers_back(table: MentionTable, a: Rows, b: Rows) -> Floats:
    """Return how related the senses are where a definite noun closely follows the other mention.

    Every other pair gets ABSENT.
    """
    # Rows are in text order within a document.
    later = np.maximum(a, b)
    is_near = np.abs(table.sentence[a] - table.sentence[b]) <= _ANAPHOR_REACH
    fits = is_near & (table.document_of[a] == table.document_of[b])
    fits &= table.traits["definite"][later] * table.traits["noun"][later] > 0
    kinship, senses = np.full(len(a), ABSENT, np.float32), table.bags["near_senses"]
    kinship[fits] = sparse_products(senses, senses, a[fits], b[fits])
    return kinship


def act_on_others(table: MentionTable, a: Rows, b: Rows) -> NDArray[np.bool_]:
    """Return whether each acts on someone or something named that the other's sentence lacks.

    The corpora tell of one purchase or one arrest in a story, too seldom of two for the trees to
    learn this.
    """
    _, overlap = _either_way(table.bags["sure_patient"], table.bags["names"], a, b)
    is_named = np.diff(table.bags["sure_patient"].indptr) > 0
    return np.asarray(is_named[a] & is_named[b] & (overlap <= 0))


def describe_triggers(table: MentionTable, a: Rows, b: Rows) -> NamedColumns:
    """Yield what the two words are about, as the first principal components of their vectors."""
    components = table.vectors["verb"][:, :_COMPONENTS]
    first, second = components[a].T, components[b].T
    for number, sides in enumerate(zip(first, second, strict=True)):
        yield from both_ends(f"trigger:component_{number}", *sides)


class Inheritance:
    """What each mention takes over from those that the first pass links it to."""

    def __init__(self, table: MentionTable, links: csr_array) -> None:
        self._circle = csr_array(links + eye_array(links.shape[0], dtype=np.float32))
        self._unit_circle = unit_rows(self._circle)
        self._size = self._circle.sum(axis=1)
        self._best = links.max(axis=1).toarray().ravel()
        sources = heaviest(self._circle.power(2), 12)
        self._bags = {name: mixture(sources, table.bags[name], 20) for name in _INHERITED}

    def compare(self, a: Rows, b: Rows) -> NamedColumns:
        """Yield the columns that compare what the two mentions have inherited."""
        circle = self._unit_circle
        yield "inherited:circle", sparse_products(circle, circle, a, b)
        for name, bag in self._bags.items():
            yield f"inherited:{name}", _cosine(bag, bag, a, b)
        for name, values in (("size", self._size), ("best_link", self._best)):
            yield from both_ends(f"inherited:{name}", values[a], values[b])


KINDS = {
    name: kind
    for kind, names in {
        "trigger": "lemma verb text phrase lemma_letters text_letters senses near_senses",
        "participants": "agent patient arguments participants agent_name patient_name names "
        "parties anyone roles typed_parties",
        "time": "years days weekdays own_years own_days own_weekdays",
        "place": "location places regions",
        "numbers": "phrase_numbers argument_numbers numbers amounts units",
    }.items()
    for name in names.split()
}
