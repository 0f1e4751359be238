"""The model `links`."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...errors import EventCorefError
from ...records import DocumentRecord
from ..model import UNKNOWN, Clustering
from .confidence import describe_links
from .conflicts import between_events, find_conflict, witnesses
from .forest import contributions
from .matrices import Floats, Rows
from .merging import OF_PAIRS, ScoredPairs, kept_values, make_events
from .passes import (
    FIRST_PASS,
    ForestColumns,
    SecondPass,
    as_rows,
    batches,
    chances,
    in_accord,
    in_conflict,
    log_odds,
)
from .profiles import make_profiles
from .scorer import Scorer, read_scorer, shipped_scorer
from .sheets import TRIGGER_TYPES
from .table import MentionTable

# The log odds that a conflict of facts costs a pair, and that their accord gives it.
_CONFLICT, _ACCORD = -3.0, 3.0
_LOST = -3.0


class Links:
    """Scores pairs of mentions with boosted trees, and merges events with more of them."""

    # Docs that were saved without frames still resolve.
    features = tuple(name for name in TRIGGER_TYPES if name != "FR")
    crosses_stories = True

    def __init__(self, threshold: float, weights: Path | Scorer | None) -> None:
        if not (isinstance(threshold, int | float) and 0.05 <= threshold <= 0.95):
            raise EventCorefError(f"The threshold is {threshold!r}. Give 0.05 to 0.95.")
        self.threshold = threshold
        self._weights = weights

    @property
    def scorer(self) -> Scorer:
        # Not in __init__: a saved pipeline brings its weights, and the file may be gone.
        if isinstance(self._weights, Path):
            self._weights = read_scorer(self._weights)
        return self._weights or shipped_scorer()

    def to_bytes(self) -> bytes:
        return self.scorer.to_bytes()

    def from_bytes(self, data: bytes) -> None:
        self._weights = Scorer.from_bytes(data, "the saved event_coref")

    def cluster(
        self, documents: Sequence[DocumentRecord], *, known: Sequence[int], seed: int
    ) -> Clustering:
        table = MentionTable(documents, known)
        pairs = self.score_pairs(table)
        # The linkage needs the room that the scoring took.
        table.vectors.clear()
        roots = make_events(table, pairs, self.scorer.merging, self.threshold)
        evidence = describe_links(table, roots, pairs)
        confidences = chances([log_odds(self.scorer.confidence, evidence)])
        label_of = len(known) + np.arange(len(roots))
        given = table.known != UNKNOWN
        label_of[roots[given]] = table.known[given]
        rows = table.row_of
        return Clustering(label_of[roots][rows].tolist(), confidences[rows].tolist())

    def score_pairs(self, table: MentionTable) -> ScoredPairs:
        """Return the pairs that the first pass hands on, and the chance that each corefers."""
        second = SecondPass(table, self.scorer.first)
        odds, values = [], [np.zeros((len(OF_PAIRS), 0), np.float16)]
        for a, b in batches(second.pairs):
            columns = self.scorer.columns(second, a, b)
            odds.append(self._log_odds(table, a, b, columns))
            values.append(kept_values(columns))
        return ScoredPairs(*second.pairs, chances(odds), np.hstack(values))

    def weigh(
        self, documents: Sequence[DocumentRecord], first: int, other: int
    ) -> tuple[float, dict[str, float]]:
        """Return the chance that two mentions corefer, and each kind of evidence's log odds.

        `first` and `other` count the mentions of all the documents.
        """
        table = MentionTable(documents, [UNKNOWN] * sum(len(d.mentions) for d in documents))
        a, b = table.row_of[[first]], table.row_of[[other]]
        if a[0] == b[0]:
            return 1.0, {"reprint": 0.0}
        scorer = self.scorer
        columns = scorer.columns(SecondPass(table, scorer.first), a, b)
        early, late = (
            contributions(model, as_rows(columns, model.attrs["names"])[0])
            for model in (scorer.first, scorer.second)
        )
        # The first pass's score is itself a sum of evidence, which the second passes on in part.
        passed_on = np.clip(late.pop(FIRST_PASS) / (sum(early.values()) or 1), 0, 1)
        kinds: dict[str, float] = defaultdict(float)
        for share, parts in ((passed_on, early), (1, late)):
            for name, weight in parts.items():
                kinds[name.partition(":")[0]] += share * weight
        conflict = find_conflict(table.profiles[a[0]], table.profiles[b[0]])
        by_rules = _CONFLICT if in_conflict(table, a, b)[0] else self._gain(table, a, b, columns)[0]
        kinds[conflict.kind if conflict else "participants"] += by_rules
        return float(chances([log_odds(scorer.second, columns) + by_rules])[0]), dict(kinds)

    def conflict(
        self, documents: Sequence[DocumentRecord], own: Sequence[int], others: Sequence[int]
    ) -> str | None:
        """Return in plain words what conflicts between two sets of mentions, or None."""
        owners = [number for number, document in enumerate(documents) for _ in document.mentions]
        profiles = make_profiles(documents, [m for d in documents for m in d.mentions], owners)
        sides = [[profiles[i] for i in side] for side in (own, others)]
        found = between_events(*(side if len(side) == 1 else witnesses(side) for side in sides))
        return found.words if found else None

    def _log_odds(self, table: MentionTable, a: Rows, b: Rows, columns: ForestColumns) -> Floats:
        odds = log_odds(self.scorer.second, columns)
        gain = self._gain(table, a, b, columns)
        # Looking for conflicts is slow, and most pairs are lost without one.
        is_open = np.flatnonzero(odds + gain > _LOST)
        gain[is_open[in_conflict(table, a[is_open], b[is_open])]] = _CONFLICT
        return np.add(odds, gain)

    def _gain(self, table: MentionTable, a: Rows, b: Rows, columns: ForestColumns) -> Floats:
        """Return the log odds that each pair gets for the accord of its facts."""
        # Weights from before there were facts link on words alone, and readily enough.
        reads_facts = "participants:same_role" in self.scorer.second.attrs["names"]
        return (_ACCORD * reads_facts * in_accord(table, a, b, columns)).astype(np.float32)
