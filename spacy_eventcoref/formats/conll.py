"""Reads CoNLL-2012: document, part, token number, word, any others, and last the chains."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ..errors import EventCorefError
from ..io.lines import split_lines
from ..records import GivenMention, InputDocument
from .fields import Placed

BEGIN = re.compile(r"#\s*begin document\s*(?:\((.*)\);?\s*(?:part\s+(\d+))?|(.*?))\s*$")
_END = re.compile(r"#\s*end document")
_BRACKET = re.compile(r"(\(?)([^()|]+)(\)?)")
_CHAINS = re.compile(r"[-_*]|(?:(?:\([^()|]+(?![^()|])\)?|[^()|]+\))\|?)+")
# GVC's token for a line break.
LINE_BREAK = "//n"


class TokenLine(NamedTuple):
    """A token's columns without the chains, and its offsets in the text."""

    columns: tuple[str, ...]
    start: int
    end: int
    # The reference scorer counts the comment lines before a token as tokens.
    comments: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ConllDocument(InputDocument):
    """Keeps its heading and its rows, so that the output lines up with the file as a key."""

    heading: str = ""
    sentences: tuple[tuple[TokenLine, ...], ...] = field(default=(), repr=False)


class _Line(NamedTuple):
    number: int
    heading: str
    sentence: int
    columns: list[str]
    comments: tuple[str, ...]


def parse_conll(content: str, source: str) -> Iterator[Placed]:
    """Yield the documents, as tokens joined by spaces with one sentence a line.

    A file without chains gives no mentions.
    """
    lines = list(_token_lines(content, source))
    has_chains = any("(" in line.columns[-1] for line in lines)
    # CoNLL-2012 numbers its chains anew in each part. GVC has the sentence in place of the part.
    are_local = len({line.heading for line in lines}) > 1 and all(
        line.columns[1].lstrip("0") == _name_and_part(line.heading)[1] for line in lines
    )
    for heading, block in groupby(lines, lambda line: line.heading):
        groups = [list(group) for _, group in groupby(block, lambda line: line.columns[0])]
        name, part = _name_and_part(heading)
        for group in groups:
            doc_id = name if name and len(groups) == 1 else group[0].columns[0]
            doc_id += f"#{part}" if part else ""
            text, sentences = _join(group)
            rows = [row for sentence in sentences for row in sentence]
            mentions = _mentions(group, rows, f"{name}#{part}/" if are_local else "", source)
            yield (
                f"{source}, line {group[0].number}",
                ConllDocument(
                    doc_id,
                    text,
                    mentions=mentions if has_chains else None,
                    heading=heading,
                    sentences=sentences,
                ),
            )


def _name_and_part(heading: str) -> tuple[str, str]:
    match = BEGIN.match(heading)
    return (match[1] or match[3] or "", (match[2] or "").lstrip("0")) if match else ("", "")


def _token_lines(content: str, source: str) -> Iterator[_Line]:
    heading, sentence = "", 0
    comments: list[str] = []
    for number, written in enumerate(split_lines(content), start=1):
        written = written.lstrip().removeprefix("\ufeff")
        line = written.strip()
        if BEGIN.match(line) or _END.match(line):
            # To the reference scorer, a space at its end is part of the heading.
            heading, comments = written if BEGIN.match(line) else "", []
        elif not line:
            sentence += 1
        elif line.startswith("#"):
            comments.append(written)
        else:
            columns = [cell.strip() for cell in re.split("\t" if "\t" in line else " +", line)]
            if len(columns) < 5 or not _CHAINS.fullmatch(columns[-1]):
                raise EventCorefError(
                    f"{source}, line {number}: expected five columns or more: document, part, "
                    "token number, word, and last the chains, such as (7) or -. Repair the line."
                )
            yield _Line(number, heading, sentence, columns, tuple(comments))
            comments = []


def _join(lines: Sequence[_Line]) -> tuple[str, tuple[tuple[TokenLine, ...], ...]]:
    texts, sentences, length = [], [], 0
    for _, sentence in groupby(lines, lambda line: (line.sentence, line.columns[1])):
        words, rows = [], []
        for line in sentence:
            word = "" if line.columns[3] == LINE_BREAK else line.columns[3]
            columns = tuple(line.columns[:-1])
            rows.append(TokenLine(columns, length, length + len(word), line.comments))
            if word:
                words.append(word)
                length += len(word) + 1
        texts += [" ".join(words)] if words else []
        sentences.append(tuple(rows))
    return "\n".join(texts), tuple(sentences)


def _mentions(
    lines: Sequence[_Line], rows: Sequence[TokenLine], scope: str, source: str
) -> tuple[GivenMention, ...]:
    mentions, end = [], 0
    begun: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for line, row in zip(lines, rows, strict=True):
        end = row.end if row.end > row.start else end
        for opens, chain, closes in _BRACKET.findall(line.columns[-1]):
            if opens:
                begun[chain].append((row.start, line.number))
            if closes:
                if not begun[chain] or begun[chain][-1][0] >= end:
                    problem = "has no word" if begun[chain] else "ends and never began"
                    raise EventCorefError(
                        f"{source}, line {line.number}: {chain} {problem}. Repair its brackets."
                    )
                mentions.append(GivenMention(begun[chain].pop()[0], end, event=scope + chain))
    for chain, starts in begun.items():
        for _, number in starts:
            raise EventCorefError(
                f"{source}, line {number}: {chain} begins and never ends. Close it."
            )
    return tuple(sorted(mentions, key=lambda mention: (mention.start, mention.end)))
