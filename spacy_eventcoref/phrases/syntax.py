"""Supervised labels: a span's category, read off a dependency parse."""

from spacy.tokens import Doc, Token

_PHRASE_TYPES = {
    **dict.fromkeys(("NOUN", "PROPN", "PRON", "NUM"), "NP"),
    **dict.fromkeys(("VERB", "AUX"), "VP"),
    **dict.fromkeys(("ADP", "SCONJ"), "PP"),
    "ADJ": "ADJP",
    "ADV": "ADVP",
}
_SUBJECTS = ("nsubj", "csubj", "expl")


class Syntax:
    """One parsed sentence, in plain lists, since it is asked about many spans."""

    def __init__(self, doc: Doc) -> None:
        self._tags = [token.tag_ or token.pos_ for token in doc]
        self._types = [_PHRASE_TYPES.get(token.pos_, "XP") for token in doc]
        self._heads = [-1 if token.head.i == token.i else token.head.i for token in doc]
        self._is_word = [_is_word(token) for token in doc]
        self._subtrees = [[t.i for t in token.subtree if _is_word(t)] for token in doc]
        self._subjects = [[c.i for c in t.children if c.dep_.startswith(_SUBJECTS)] for t in doc]

    def label(self, start: int, end: int) -> str:
        """Return a word's tag, the types of one or two heads, or FRAG.

        Punctuation does not count.

        One head gets a slash for each side on which its phrase goes beyond the span.
        """
        if end == start + 1:
            return self._tags[start]
        span = range(start, end)
        heads = [i for i in span if self._heads[i] not in span]
        heads = [i for i in heads if self._is_word[i]] or heads[:1]
        if len(heads) > 2:
            return "FRAG"
        label = "+".join(self._type(head, span) for head in heads)
        if len(heads) == 1:
            dependents = self._subtrees[heads[0]]
            label += "\\" * any(i < start for i in dependents)
            label += "/" * any(i >= end for i in dependents)
        return label

    def _type(self, head: int, span: range) -> str:
        has_subject = any(i in span for i in self._subjects[head])
        return "S" if has_subject and self._types[head] == "VP" else self._types[head]


def _is_word(token: Token) -> bool:
    return token.dep_ != "punct"
