"""The same annotations from spaCy's rule-based components, in a fraction of the time.

Only for a pipeline that a Job has loaded for itself: it cannot be saved afterwards. Patching spaCy
is worth it only while benchmarks/shortcuts.py shows a saving of over 5%.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy.lang.en.lemmatizer import EnglishLemmatizer
from spacy.language import Language
from spacy.matcher import Matcher
from spacy.pipeline import AttributeRuler
from spacy.tokens import Doc, Token
from spacy.vocab import Vocab

from ..annotate.words.per_word import PerWord

_GROUPS = (("TAG",), ("DEP",), ("LOWER", "IS_SPACE"))
_KNOWN = {name for group in _GROUPS for name in group}
Condition = Mapping[str, Any]


def take_shortcuts(nlp: Language) -> None:
    for _, component in nlp.pipeline:
        if type(component) is EnglishLemmatizer and component.lookups.has_table("lemma_index"):
            # The rules look for every new word in these lists of up to 55,000.
            index = component.lookups.get_table("lemma_index")
            for pos, words in list(index.items()):
                index[pos] = frozenset(words)
        elif type(component) is AttributeRuler:
            rules: Any = [rule["patterns"] for rule in component.patterns]
            if all(set(token) <= _KNOWN for rule in rules for each in rule for token in each):
                component.matcher = _RememberingMatcher(nlp.vocab, rules)  # type: ignore[assignment]


class _RememberingMatcher:
    """A Matcher tries every pattern on every token. This tries each on a word or a tag once.

    The conditions on single tokens are numbered, and a set of them is the bits of an integer.
    """

    def __init__(self, vocab: Vocab, rules: Sequence[Sequence[Sequence[Condition]]]) -> None:
        conditions: list[Condition] = []
        # By the number of a pattern's first condition: its rule's key, and its length.
        self._patterns = {}
        for number, patterns in enumerate(rules):
            for pattern in patterns:
                self._patterns[len(conditions)] = vocab.strings.add(str(number)), len(pattern)
                conditions += pattern
        self._firsts = sum(1 << first for first in self._patterns)
        self._groups = [_conditions_met(vocab, conditions, group) for group in _GROUPS]

    def __call__(self, doc: Doc, **_: Any) -> list[tuple[int, int, int]]:
        groups = (group(doc) for group in self._groups)
        met = [tag & dep & word for tag, dep, word in zip(*groups, strict=True)]
        matches = []
        for start, own in enumerate(met):
            begun = own & self._firsts
            while begun:
                first = begun.bit_length() - 1
                begun ^= 1 << first
                key, length = self._patterns[first]
                if length == 1 or (
                    start + length <= len(met)
                    and all(met[start + i] >> (first + i) & 1 for i in range(1, length))
                ):
                    matches.append((key, start, start + length))
        return matches


def _conditions_met(
    vocab: Vocab, conditions: Sequence[Condition], attributes: Sequence[str]
) -> PerWord[int]:
    """Return which conditions a token meets, as far as they concern these attributes."""
    matcher, unconcerned, bits = Matcher(vocab), 0, {}
    for number, condition in enumerate(conditions):
        if part := {name: condition[name] for name in attributes if name in condition}:
            bits[vocab.strings.add(str(number))] = 1 << number
            matcher.add(str(number), [[part]])
        else:
            unconcerned |= 1 << number

    def met(token: Token) -> int:
        found = matcher(token.doc[token.i : token.i + 1], allow_missing=True) if bits else []
        return unconcerned + sum(bits[key] for key, _, _ in found)

    return PerWord(met, attributes[:1])
