"""A corpus's phrases by their contexts, and the search for those that are used alike."""

import warnings
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ...errors import EventCorefError
from ...io.messages import quote
from ..concordance import Reals
from ..settings import check_number
from .keys import NUMBER, Key, phrase_key, token_pattern, word_key
from .sentences import Occurrence, read_sentences

# Takes lemmas, and returns a row of length 1 for each, or of zeros for one that it lacks.
WordVectors = Callable[[Sequence[str]], NDArray[np.float32]]

# How near a word without a vector is taken to be.
_UNKNOWN_NEARNESS = 0.35
_CONTEXTS_SHOWN = 3


class SimilarPhrase(NamedTuple):
    """A phrase in its commonest wording, and the contexts that did most for its score."""

    text: str
    score: float
    occurrences: int
    contexts: list[str]
    # Its tokens in the corpus, into which its text alone might not be cut.
    words: Key


_Phrases = Iterable[str | SimilarPhrase]


class PhraseIndex:
    """The phrases of a corpus with their contexts. `phrase_labeler`'s `index` makes one."""

    def __init__(
        self,
        docs: Iterable[Doc],
        tokenise: Callable[[str], Doc],
        vectors: WordVectors | None,
        *,
        max_words: int,
        min_count: int,
    ) -> None:
        check_number("max_words", max_words, 1)
        check_number("min_count", min_count, 1)
        self._tokenise, self._vectors = tokenise, vectors
        # News repeats whole sentences, which are no further evidence.
        distinct = {s.text(0, len(s.words)): s for doc in docs for s in read_sentences(doc)}
        self._sentences = [distinct[text] for text in sorted(distinct)]
        found = defaultdict(list)
        for sentence in self._sentences:
            for occurrence in sentence.candidates(max_words):
                found[occurrence.key].append(occurrence)
        # A bare number says nothing, and every amount holds one.
        found.pop((NUMBER,), None)
        self._phrases = {key: found[key] for key in sorted(found) if len(found[key]) >= min_count}
        if not self._phrases:
            raise EventCorefError(
                f"No phrase occurs {min_count} times or more. Give more text, or a lower min_count."
            )
        del found

        owners, hashes = _hash_contexts(self._phrases.values())
        self._contexts, columns = np.unique(hashes, return_inverse=True)
        counts = sparse.csr_array((np.ones(len(columns)), (owners, columns)))
        n_phrases = np.bincount(counts.indices)
        # A context that one phrase has to itself compares it with nothing.
        self._rarities = np.log1p(len(self._phrases) / n_phrases) * (n_phrases > 1)
        self._profiles = self._weigh(counts)
        self._forms = [_form_shares(places) for places in self._phrases.values()]
        self._meanings = vectors(_lemmas(self._phrases.values())) if vectors else None

    def similar(
        self, phrases: _Phrases, limit: int = 20, *, exclude: _Phrases = ()
    ) -> list[SimilarPhrase]:
        """Return the other phrases that fill the contexts of these, the best first.

        One that holds a given or a better phrase is left out, since that already matches there.
        """
        check_number("limit", limit, 1)
        given = self._keys(phrases)
        seeds = self._find(given)
        profiles = self._profile(seeds)
        scores = self._score_contexts(profiles) * self._score_forms(seeds)
        scores *= self._score_meanings(seeds)
        weights = profiles.sum(axis=0)
        best = islice(
            rank_phrases(list(self._phrases), scores, given, self._keys(exclude)),
            min(limit, len(scores)),
        )
        return [self._describe(key, scores[row], weights) for row, key in best]

    def patterns(self, label: str, phrases: _Phrases) -> list[dict[str, Any]]:
        """Return a pattern for spaCy's `SpanRuler` for each phrase, with its text as the id."""
        if not (isinstance(label, str) and label):
            raise EventCorefError(f"The label is {label!r}. Give a name, such as 'PRICE'.")
        return [
            {"label": label, "id": text, "pattern": token_pattern(key)}
            for key, text in self._keys(phrases).items()
        ]

    def _keys(self, phrases: _Phrases) -> dict[Key, str]:
        """Return the distinct phrases' keys, each with its first wording."""
        keys: dict[Key, str] = {}
        for phrase in [phrases] if isinstance(phrases, str | SimilarPhrase) else phrases:
            if isinstance(phrase, SimilarPhrase):
                keys.setdefault(phrase.words, phrase.text)
            elif isinstance(phrase, str) and phrase.strip():
                tokens = self._tokenise(phrase.encode(errors="replace").decode())
                words = (word_key(token) for token in tokens if not token.is_space)
                keys.setdefault(phrase_key(words), phrase)
            else:
                raise EventCorefError(f"{phrase!r} is no phrase. Give one or more words as text.")
        return keys

    def _find(self, given: dict[Key, str]) -> list[list[Occurrence]]:
        """Return the occurrences of each given phrase that has any."""
        found = {
            text: self._phrases.get(key) or [o for s in self._sentences for o in s.find(key)]
            for key, text in given.items()
        }
        lacking = ", ".join(quote(text) for text, places in found.items() if not places)
        if not given:
            raise EventCorefError("Give at least one phrase of the kind that you want.")
        if not any(found.values()):
            raise EventCorefError(
                f"The text has none of the phrases {lacking}. Give some that it has."
            )
        if lacking:
            warnings.warn(
                f"The text lacks {lacking}, so the search goes by the rest.", stacklevel=3
            )
        return list(filter(None, found.values()))

    def _columns(self, hashes: NDArray[np.uint64]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Return each context's column, and whether it is a known one."""
        columns = np.minimum(np.searchsorted(self._contexts, hashes), len(self._contexts) - 1)
        return columns, self._contexts[columns] == hashes

    def _profile(self, phrases: Sequence[Sequence[Occurrence]]) -> sparse.csr_array:
        owners, hashes = _hash_contexts(phrases)
        columns, is_known = self._columns(hashes)
        shape = len(phrases), len(self._contexts)
        return self._weigh(sparse.csr_array((is_known * 1.0, (owners, columns)), shape=shape))

    def _weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        """Return counts of contexts as TF-IDF rows of length 1."""
        counts.data = np.log1p(counts.data) * self._rarities[counts.indices]
        lengths = np.sqrt((counts * counts).sum(axis=1))
        return sparse.diags_array(1 / np.maximum(lengths, 1e-12)) @ counts

    def _score_contexts(self, profiles: sparse.csr_array) -> Reals:
        # The roots favour a phrase that is near all the given ones over one that is near one.
        return np.sqrt((self._profiles @ profiles.T).toarray()).mean(axis=1) ** 2

    def _score_forms(self, seeds: Sequence[Sequence[Occurrence]]) -> Reals:
        """Return how far each phrase is built like one of the given ones."""
        wanted: Counter[str] = Counter()
        for places in seeds:
            wanted |= Counter(_form_shares(places))
        return np.array([sum(s * wanted[f] for f, s in forms.items()) for forms in self._forms])

    def _score_meanings(self, seeds: Sequence[Sequence[Occurrence]]) -> Reals | float:
        """Return how near each phrase's main word is to those of the given ones."""
        if self._vectors is None or self._meanings is None:
            return 1.0
        centre = self._vectors(_lemmas(seeds)).sum(axis=0)
        if not centre.any():
            return 1.0
        nearness = np.maximum(self._meanings @ centre / np.linalg.norm(centre), 0.01)
        return np.where(self._meanings.any(axis=1), nearness, _UNKNOWN_NEARNESS) ** 3

    def _describe(self, key: Key, score: float, weights: Reals) -> SimilarPhrase:
        places = self._phrases[key]
        counts = Counter(context for place in places for context in place.contexts())
        columns, _ = self._columns(np.array(list(map(get_string_id, counts)), np.uint64))
        shares = np.log1p(list(counts.values())) * self._rarities[columns] * weights[columns]
        ranked = sorted(zip(-shares, counts, strict=True))[:_CONTEXTS_SHOWN]
        ((text, _),) = Counter(place.text for place in places).most_common(1)
        contexts = [context for share, context in ranked if share]
        return SimilarPhrase(text, float(score), len(places), contexts, key)


def rank_phrases(
    keys: Sequence[Key], scores: Reals, given: Iterable[Key], excluded: Iterable[Key]
) -> Iterator[tuple[int, Key]]:
    """Yield the rows and keys that score above 0 and hold no given or better one, best first."""
    listed, excluded = set(given), set(excluded)
    for row in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > 0)].tolist():
        key = keys[row]
        parts = (key[start:end] for start, end in combinations(range(len(key) + 1), 2))
        if key not in excluded and listed.isdisjoint(parts):
            listed.add(key)
            yield row, key


def _hash_contexts(
    phrases: Iterable[Sequence[Occurrence]],
) -> tuple[NDArray[np.intp], NDArray[np.uint64]]:
    """Return for each context of each occurrence its phrase's number, and its hash."""
    hashes, ends = array("Q"), [0]
    for places in phrases:
        hashes.extend(get_string_id(context) for place in places for context in place.contexts())
        ends.append(len(hashes))
    return np.repeat(np.arange(len(ends) - 1), np.diff(ends)), np.asarray(hashes, np.uint64)


def _form_shares(places: Sequence[Occurrence]) -> dict[str, float]:
    return {form: n / len(places) for form, n in Counter(p.form for p in places).items()}


def _lemmas(phrases: Iterable[Sequence[Occurrence]]) -> list[str]:
    """Return the commonest lemma of each phrase's main word."""
    return [Counter(p.lemma for p in places).most_common(1)[0][0] for places in phrases]
