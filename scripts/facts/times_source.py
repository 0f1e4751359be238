"""Read the temporal dependency graphs of Yao et al. 2020."""

import gzip
from collections.abc import Iterator
from datetime import date
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from spacy_eventcoref.annotate.evidence.dates import document_date

_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}
Bounds = tuple[int, int]


class Tie(NamedTuple):
    """An event's tokens and their relation to a time's, or with None to the article's date."""

    event: Bounds
    relation: str
    time: Bounds | None


class Article(NamedTuple):
    sentences: list[list[str]]
    date: date | None
    events: list[Bounds]
    ties: list[Tie]


def read_articles(path: Path) -> Iterator[Article]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for block in file.read().split("filename:")[1:]:
            text, _, edges = block.partition("\nEDGE_LIST\n")
            rows = [line.split("\t") for line in edges.splitlines() if line.strip()]
            yield _article(text.splitlines()[1:], rows)


def _article(lines: list[str], rows: list[list[str]]) -> Article:
    """The first line is the article's date."""
    sentences = [[_ESCAPES.get(word, word) for word in line.split(" ") if word] for line in lines]
    starts = [0, *accumulate(map(len, sentences))]

    def bounds(node: str) -> Bounds:
        sentence, first, last = map(int, node.split("_"))
        return starts[sentence] + first, starts[sentence] + last + 1

    times = {node for node, kind, _, _ in rows if kind == "Timex"}
    events = [row for row in rows if row[1] == "Event"]
    ties = [
        Tie(bounds(node), relation, None if parent.startswith("0_") else bounds(parent))
        for node, _, parent, relation in events
        if parent in times
    ]
    day = document_date(None, lines[0].rpartition("day , ")[2])
    return Article(sentences, day, sorted({bounds(row[0]) for row in events}), ties)
