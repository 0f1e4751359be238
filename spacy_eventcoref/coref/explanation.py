"""Why two mentions were or were not linked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import EventCorefError
from ..records import MentionRecord, ResolvedDocument
from ..wording import one_line
from .model import CorefModel
from .views import view_of

# The words behind a kind of evidence.
_SHOWN_BAGS = {
    "trigger": "phrase",
    "participants": "arguments",
    "time": "when",
    "place": "places",
    "numbers": "amounts",
}


class Reason(NamedTuple):
    """A kind of evidence, the log odds that it adds, and what each mention says of it."""

    kind: str
    weight: float
    first: tuple[str, ...]
    second: tuple[str, ...]


@dataclass(frozen=True)
class Explanation:
    """The verdict on two mentions, and the evidence behind it.

    `probability` is that of the pair alone. The reasons come strongest first. `conflict` says in
    plain words what keeps the two mentions, or else their events, apart.
    """

    first: str
    second: str
    linked: bool
    probability: float
    threshold: float
    reasons: tuple[Reason, ...]
    conflict: str | None = None

    def __str__(self) -> str:
        verdict = "one event" if self.linked else "different events"
        lines = [
            f"{self.first!r} and {self.second!r} are {verdict}.",
            f"The pair scores {self.probability:.2f}, and the threshold is {self.threshold:g}.",
        ]
        if self.conflict:
            lines.insert(1, f"They conflict: {one_line(self.conflict)}.")
        elif self.linked != (self.probability >= self.threshold):
            lines.append(
                "Events merge by the mean over all their pairs, which outweighed this one."
            )
        for kind, weight, first, second in self.reasons:
            words = f"{list(first)} and {list(second)}" if first or second else ""
            lines.append(f"  {weight:+5.1f}  {kind:13}{words}".rstrip())
        return "\n".join(lines)


class MentionIndex(NamedTuple):
    """The number of a document among those given, and of a mention in it."""

    document: int
    mention: int


def explain(
    model: CorefModel,
    documents: Sequence[ResolvedDocument],
    first: MentionIndex,
    second: MentionIndex,
) -> Explanation:
    """Return why the model does or does not link two mentions of these documents."""
    if not (hasattr(model, "weigh") and hasattr(model, "threshold")):
        raise EventCorefError("Only the model `links` scores pairs, and so can explain them.")
    views = [view_of(document.record, document.boilerplate) for document in documents]
    records = [view.record for view in views]
    rows = [sum(len(r.mentions) for r in records[:d]) + m for d, m in (first, second)]
    probability, weights = model.weigh(records, *rows)
    a, b = (records[d].mentions[m] for d, m in (first, second))
    reasons = tuple(
        Reason(kind, float(weights[kind]), _words(a, kind), _words(b, kind))
        for kind in sorted(weights, key=lambda kind: -abs(weights[kind]))
    )
    ids = [link.event_id for document in documents for link in document.links]
    events = [[i for i, each in enumerate(ids) if each == ids[row]] for row in rows]
    is_linked, conflict = events[0] == events[1], None
    asides = [records[d].mentions[m].text for d, m in (first, second) if m in views[d].asides]
    if not is_linked and asides:
        conflict = f'"{asides[0]}" is in a footer or sidebar that unrelated documents have too'
    elif not is_linked and hasattr(model, "conflict"):
        conflict = model.conflict(records, rows[:1], rows[1:]) or model.conflict(records, *events)
    return Explanation(a.text, b.text, is_linked, probability, model.threshold, reasons, conflict)


def _words(mention: MentionRecord, kind: str) -> tuple[str, ...]:
    return mention.bags.get(_SHOWN_BAGS.get(kind, ""), ())
