"""Model-labelled decisions on single pairs of mentions."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy_eventcoref.records import DocumentRecord, InputDocument


class Address(NamedTuple):
    document: str
    start: int
    end: int


Decisions = Mapping[tuple[Address, Address], bool]


def read_decisions(folder: Path) -> Decisions:
    """Return whether each pair corefers. A row has two addresses, and then y or n."""
    decisions = {}
    for path in sorted(folder.glob("*.tsv")):
        for line in path.read_text("utf-8").splitlines():
            *cells, label = line.split("\t")
            first, second = (Address(d, int(s), int(e)) for d, s, e in (cells[:3], cells[3:]))
            decisions[first, second] = label == "y"
    return decisions


def number_decisions(
    decisions: Decisions, documents: Sequence[InputDocument], records: Sequence[DocumentRecord]
) -> dict[tuple[int, int], bool]:
    """Return the decisions by the numbers of today's mentions, where both are still detected."""
    mentions = [(d.id, m) for d, r in zip(documents, records, strict=True) for m in r.mentions]
    at = {(doc_id, i): n for n, (doc_id, m) in enumerate(mentions) for i in range(m.start, m.end)}

    def number(address: Address) -> int | None:
        found = (at.get((address.document, i)) for i in range(address.start, address.end))
        return next((n for n in found if n is not None), None)

    numbered = ((number(x), number(y), label) for (x, y), label in decisions.items())
    return {(a, b): label for a, b, label in numbered if a is not None and b is not None and a != b}
