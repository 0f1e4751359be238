"""Keep the mentions in footers and sidebars from the model, so that each is an event alone."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from ..records import DocumentRecord
from .kept import kept
from .model import UNKNOWN, Clustering
from .views import View

Cluster = Callable[[list[DocumentRecord], list[int]], Clustering]


def cluster_without_asides(views: Sequence[View], known: list[int], cluster: Cluster) -> Clustering:
    """Return a clustering of all the mentions, of which `cluster` is given those in articles."""
    if not any(view.asides for view in views):
        return cluster([view.record for view in views], known)
    # Copies of one document share their asides' events, as they share the others.
    asides = [
        (view.record.digest, view.record.date, m.start, m.end) if i in view.asides else None
        for view in views
        for i, m in enumerate(view.record.mentions)
    ]
    shown = [row for row, aside in enumerate(asides) if aside is None]
    first: dict[Hashable, int] = {}
    labels = [
        first.setdefault(aside or row, len(known) + row) if label == UNKNOWN else label
        for row, (aside, label) in enumerate(zip(asides, known, strict=True))
    ]
    confidences = [1.0] * len(known)
    if any(known[row] == UNKNOWN for row in shown):
        # A model's known labels have no gaps.
        outer = dict(enumerate(dict.fromkeys(known[row] for row in shown if known[row] != UNKNOWN)))
        inner = {label: number for number, label in outer.items()}
        found = cluster(list(map(_article, views)), [inner.get(known[r], UNKNOWN) for r in shown])
        for row, label, confidence in zip(shown, found.labels, found.confidences, strict=True):
            labels[row], confidences[row] = outer.setdefault(label, labels[row]), confidence
    return Clustering(labels, confidences)


def _article(view: View) -> DocumentRecord:
    record, _, asides = view
    if not asides:
        return record
    mentions = (m for i, m in enumerate(record.mentions) if i not in asides)
    return kept(record, (_article, asides), lambda: replace(record, mentions=tuple(mentions)))
