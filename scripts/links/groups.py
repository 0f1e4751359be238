"""Model-labelled groups of mentions, each sorted into events."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from spacy_eventcoref.records import DocumentRecord, InputDocument, text_hash


class Address(NamedTuple):
    """Where a mention is. `document` is the key of its text."""

    document: str
    start: int
    end: int

    def __str__(self) -> str:
        return f"{self.document}:{self.start}-{self.end}"


Group = list[list[Address]]


def key_of(text: str) -> str:
    return text_hash(text)[:8]


def read_groups(folder: Path) -> list[Group]:
    """Return the groups. A line is a group, a cell an event, and a word a mention's address."""
    return [
        [list(map(_address, cell.split())) for cell in line.split("\t")]
        for path in sorted(folder.glob("*.tsv"))
        for line in path.read_text("utf-8").splitlines()
    ]


def _address(word: str) -> Address:
    document, start, end = word.replace("-", ":").split(":")
    return Address(document, int(start), int(end))


def addresses_of(
    documents: Sequence[InputDocument], records: Sequence[DocumentRecord]
) -> list[Address]:
    """Return the address of each of the records' mentions."""
    keys = (key_of(document.text) for document in documents)
    return [
        Address(k, m.start, m.end) for k, r in zip(keys, records, strict=True) for m in r.mentions
    ]


def number_groups(groups: Sequence[Group], mentions: Sequence[Address]) -> list[list[list[int]]]:
    """Return the groups by the numbers of today's mentions, less those no longer detected."""
    at = {(m.document, i): n for n, m in enumerate(mentions) for i in range(m.start, m.end)}

    def numbers(event: Sequence[Address]) -> list[int]:
        found = ([at[d, i] for i in range(start, end) if (d, i) in at] for d, start, end in event)
        return [each[0] for each in found if each]

    numbered = (list(filter(None, map(numbers, group))) for group in groups)
    return [group for group in numbered if group]
