"""Label the arguments of verbs, nouns and adjectives with PropBank's roles."""

from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import softmax
from spacy.tokens import Span, Token
from thinc.api import Model

from ...records import ROLES
from ..learning.keys import Positions
from .candidates import N_SLOTS, describe_candidates, find_candidates
from .network import build_network, make_batch, read_network, set_weights
from .tree import Tree

# The last three are never given out. Learning them sharpens the others.
LABELS = (*ROLES, "other modifier", "relative pronoun", "none")
_THRESHOLD = 0.35
# The network's memory grows with the pairs that it sees at once.
_BATCH_PREDICATES = 500


def build_role_network() -> Model:
    return build_network(slots=N_SLOTS, width=160, outputs=len(LABELS), conjunction_rows=80_000)


class RoleLabeller:
    def __init__(self, model: Model) -> None:
        self._model = model

    @classmethod
    @cache
    def load(cls, path: Path) -> "RoleLabeller":
        return cls(set_weights(build_role_network(), read_network(path)))

    def label(self, tree: Tree, predicates: Positions) -> Iterator[dict[str, int]]:
        """For each predicate, the token that heads each of its roles."""
        for start in range(0, len(predicates), _BATCH_PREDICATES):
            yield from self._label(tree, predicates[start : start + _BATCH_PREDICATES])

    def _label(self, tree: Tree, predicates: Positions) -> list[dict[str, int]]:
        found: list[dict[str, int]] = [{} for _ in predicates]
        candidates = find_candidates(tree, predicates)
        if not len(candidates.word):
            return found
        batch = make_batch(tree, describe_candidates(tree, predicates, candidates))
        chances = softmax(self._model.predict(batch), axis=1)[:, : len(ROLES)]
        rows, labels = np.nonzero(chances > _THRESHOLD)
        # The surest first. A role has one head, and a head has one role.
        for i in np.argsort(-chances[rows, labels], kind="stable").tolist():
            heads, word = found[candidates.owner[rows[i]]], int(candidates.word[rows[i]])
            if word not in heads.values():
                heads.setdefault(ROLES[labels[i]], word)
        return [{role: heads[role] for role in ROLES if role in heads} for heads in found]


def argument_span(head: Token, predicate: Token, other_heads: Collection[Token]) -> Span:
    """The head's phrase, up to where the predicate or another of its arguments begins."""
    doc = head.doc
    start, end = head.left_edge.i, head.right_edge.i + 1
    for other in (predicate, *other_heads):
        if other != head and head.is_ancestor(other):
            branch = _branch(head, other) if other == predicate else other
            if branch.i < head.i:
                start = max(start, min(branch.right_edge.i + 1, head.i))
            else:
                end = min(end, max(branch.left_edge.i, head.i + 1))
    # Parsers run a headline and the first sentence together.
    breaks = [token.i for token in doc[start:end] if is_paragraph_break(token)]
    start = max([start, *(i + 1 for i in breaks if i < head.i)])
    end = min([end, *(i for i in breaks if i > head.i)])
    while start < head.i and _is_filler(doc[start]):
        start += 1
    while end > head.i + 1 and _is_filler(doc[end - 1]):
        end -= 1
    return doc[start:end]


def is_paragraph_break(token: Token) -> bool:
    return token.is_space and token.text.count("\n") > 1


def _branch(ancestor: Token, token: Token) -> Token:
    while token.head != ancestor:
        token = token.head
    return token


def _is_filler(token: Token) -> bool:
    return token.is_space or token.dep_ == "cc" or (token.is_punct and token.dep_ == "punct")
