"""Score semantic roles against PropBank."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from spacy_eventcoref.annotate.semantics.roles import RoleLabeller, argument_span
from spacy_eventcoref.annotate.semantics.tree import Tree
from spacy_eventcoref.evaluation.metrics import Score, ratio
from spacy_eventcoref.records import ROLES

_KINDS = {"VB": "verbs", "NN": "nouns", "JJ": "adjectives"}


def span_head(heads: Sequence[int], start: int, end: int) -> int:
    """The span's token that most of the others hang from, given each token's head or -1."""

    def top(token: int) -> int:
        while start <= heads[token] < end:
            token = heads[token]
        return token

    return Counter(map(top, range(start, end))).most_common(1)[0][0]


def gold_predicates(docs: Sequence[Doc], tree: Tree) -> np.ndarray:
    starts = zip(docs, tree.doc_starts, strict=False)
    return np.array([at + gold[0] for doc, at in starts for gold in doc.user_data["gold"]], np.intp)


def score_roles(labeller: RoleLabeller, docs: Sequence[Doc]) -> dict[str, dict[str, Score]]:
    """Labelled scores by the kind of match and of predicate, for the gold predicates.

    The Docs come from parse_propbank.py. Gold and predicted spans get their heads from the gold
    tree, so that neither our parser's errors nor its conventions define the answer.
    """
    tree = Tree(docs)
    labelled = labeller.label(tree, gold_predicates(docs, tree))
    counts: dict[str, dict[str, np.ndarray]] = {}
    for doc, offset in zip(docs, tree.doc_starts.tolist(), strict=False):
        for predicate, tag, arguments in doc.user_data["gold"]:
            heads = {role: doc[i - offset] for role, i in next(labelled).items()}
            spans = {r: argument_span(h, doc[predicate], heads.values()) for r, h in heads.items()}
            gold = [(role, (start, end)) for role, start, end in arguments if role in ROLES]
            found = [(role, (span.start, span.end)) for role, span in spans.items()]
            tree_heads = doc.user_data["heads"]
            by_head = [{(r, span_head(tree_heads, *b)) for r, b in side} for side in (gold, found)]
            matched: dict[str, set] = {
                "head": by_head[0] & by_head[1],
                "span": set(gold) & set(found),
            }
            for match, right in matched.items():
                for kind in ("all", _KINDS.get(tag[:2], "other")):
                    totals = counts.setdefault(match, {}).setdefault(kind, np.zeros(3))
                    totals += np.array([len(right), len(gold), len(spans)])
    return {
        match: {kind: Score(ratio(n[0], n[1]), ratio(n[0], n[2])) for kind, n in kinds.items()}
        for match, kinds in counts.items()
    }
