"""Our own texts in corpora/, whose events stand in brackets, and copies of them in other cases."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from spacy_eventcoref.records import GivenMention, InputDocument

_MARK = re.compile(r"\[([^\]]+)\]")
_LONGEST_HEADLINE = 90


def read_marked(folder: Path) -> list[InputDocument]:
    """Return a document for each line."""
    files = sorted(folder.glob("*.txt"))
    if not files:
        raise SystemExit(f"There are no .txt files in {folder}.")
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    return [_read_line(line) for line in lines if line]


def _read_line(line: str) -> InputDocument:
    text, mentions = "", []
    for i, part in enumerate(_MARK.split(line)):
        if i % 2:
            mentions.append(GivenMention(len(text), len(text) + len(part)))
        text += part
    return InputDocument("", text, mentions=tuple(mentions))


def recased(documents: Sequence[InputDocument]) -> Iterator[InputDocument]:
    """Yield each short text in another case, and some long ones in capitals.

    A plain `nlp(text)` restores no case, so the detector must know how such text is parsed.
    """
    short = (document for document in documents if len(document.text) < _LONGEST_HEADLINE)
    cases = cycle((str.upper, str.title, str.lower, str.upper))
    for document, case in zip(short, cases, strict=False):
        yield replace(document, text=case(document.text))
    for document in documents[::8]:
        if len(document.text) >= _LONGEST_HEADLINE:
            yield replace(document, text=document.text.upper())
