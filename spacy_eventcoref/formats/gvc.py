"""The Gun Violence Corpus (Vossen et al. 2018), in CoNLL columns: document, sentence, token."""

import re
from itertools import groupby
from pathlib import Path

from ..errors import EventCorefError
from ..records import GivenMention, InputDocument
from .files import read_text

_BRACKET = re.compile(r"(\(?)([^()|]+)(\)?)")
_LINE_BREAK = "//n"
# A line's number and its columns.
Row = tuple[int, list[str]]


def read_gvc(path: Path) -> list[InputDocument]:
    """Tokens joined by spaces, one sentence a line. The first line is the article's date."""
    rows = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip() and not line.startswith("#"):
            rows.append((number, line.rstrip().split("\t")))
            if len(rows[-1][1]) != 5:
                raise EventCorefError(
                    f"{path}, line {number}: expected five columns between tabs: document, "
                    "sentence, token number, word and chains."
                )
    if not rows:
        raise EventCorefError(f"{path}: found no token. Give GVC as CoNLL columns.")
    return [_document(name, list(lines), path) for name, lines in groupby(rows, lambda r: r[1][0])]


def _document(name: str, rows: list[Row], path: Path) -> InputDocument:
    text = ""
    mentions = []
    begun: dict[str, tuple[int, int]] = {}
    for _, sentence in groupby(rows, lambda row: row[1][1]):
        for number, (*_, word, chains) in sentence:
            if word != _LINE_BREAK:
                start, text = len(text), f"{text}{word} "
            for opens, chain, closes in _BRACKET.findall(chains):
                if opens:
                    begun[chain] = (start, number)
                if closes and chain not in begun:
                    raise EventCorefError(f"{path}, line {number}: {chain} ends and never began.")
                if closes:
                    mentions.append(GivenMention(begun.pop(chain)[0], len(text) - 1, event=chain))
        text = text.rstrip() + "\n" if text else ""
    for chain, (_, number) in begun.items():
        raise EventCorefError(f"{path}, line {number}: {chain} begins and never ends. Close it.")
    mentions.sort(key=lambda mention: (mention.start, mention.end))
    return InputDocument(name, text.rstrip(), mentions=tuple(mentions))
