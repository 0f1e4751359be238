"""Parallel corpora: tokenised text, Pharaoh alignments and span labels, one sentence a line."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...errors import EventCorefError
from ...io.lines import line_error, numbered_lines, quote
from ..aligned import SentencePair, SpanPair
from ..concordance import split_words

LabelledSpans = list[tuple[SpanPair, str]]

_LINK = re.compile(r"(\d{1,9})-(\d{1,9})", re.ASCII)
_LABELLED_SPAN = re.compile(r"(\d{1,9})-(\d{1,9})-(\d{1,9})-(\d{1,9}):(.+)", re.ASCII)


def read_parallel(source: Path | None, target: Path, alignments: Path | None) -> list[SentencePair]:
    """Return the sentence pairs of a parallel corpus.

    Without a source, the source sentences are empty. Without alignments, the links are.
    """
    targets = _read_tokens(target)
    if not any(targets):
        raise EventCorefError(f"{target}: the file is empty. Give one tokenised sentence a line.")
    sources = _read_beside(source, target, targets)
    pairs = []
    for number, tokens in enumerate(_read_beside(alignments, target, targets), start=1):
        pair = SentencePair(sources[number - 1], targets[number - 1])
        try:
            pairs.append(pair._replace(links=[_parse_link(token, pair) for token in tokens]))
        except ValueError as error:
            raise line_error(alignments or target, number, error) from None
    return pairs


def read_span_labels(
    path: Path, pairs: Sequence[SentencePair], target: Path
) -> list[LabelledSpans]:
    """Return each sentence's `srcStart-srcEnd-tgtStart-tgtEnd:LABEL` items."""
    sentences = []
    lines = _read_beside(path, target, [pair.target for pair in pairs])
    for number, (tokens, pair) in enumerate(zip(lines, pairs, strict=True), start=1):
        try:
            sentences.append([_parse_labelled_span(token, pair) for token in tokens])
        except ValueError as error:
            raise line_error(path, number, error) from None
    return sentences


def format_span_labels(spans: Iterable[tuple[SpanPair, str]]) -> str:
    return " ".join(f"{'-'.join(map(str, span))}:{label}" for span, label in spans) + "\n"


def _read_tokens(path: Path) -> list[list[str]]:
    # One copy of each word, since a corpus is held whole.
    return [
        list(map(sys.intern, split_words(line.replace("\t", " "))))
        for _, line in numbered_lines(path)
    ]


def _read_beside(
    path: Path | None, target: Path, targets: Sequence[Sequence[str]]
) -> list[list[str]]:
    """Return the tokens of a file that must have a line for each of the target's.

    Blank lines at the end of either may differ.
    """
    if path is None:
        return [[] for _ in targets]
    lines = _read_tokens(path)
    if any(lines[len(targets) :]) or any(targets[len(lines) :]):
        raise line_error(
            path,
            min(len(lines), len(targets)) + 1,
            f"this file has {len(lines):,} lines, and {target} has {len(targets):,}. "
            "Give files with one line for each sentence pair.",
        )
    return lines[: len(targets)] + [[] for _ in targets[len(lines) :]]


def _parse_link(token: str, pair: SentencePair) -> tuple[int, int]:
    if not (match := _LINK.fullmatch(token)):
        raise ValueError(
            f"{quote(token)} is not a link. Write source-target positions from 0, as in `0-2 1-0`."
        )
    source, target = int(match[1]), int(match[2])
    if source >= len(pair.source) or target >= len(pair.target):
        raise ValueError(
            f"the link {token} points past its sentence, which has {len(pair.source)} source and "
            f"{len(pair.target)} target words. Links are source-target and count from 0: check "
            "the files' order and their tokenisation."
        )
    return source, target


def _parse_labelled_span(token: str, pair: SentencePair) -> tuple[SpanPair, str]:
    if not (match := _LABELLED_SPAN.fullmatch(token)):
        raise ValueError(
            f"{quote(token)} is not a labelled span. Write srcStart-srcEnd-tgtStart-tgtEnd:LABEL, "
            "as `eventcoref phrases parse` does."
        )
    span = SpanPair(*map(int, match.groups()[:4]))
    source_fits = not pair.source or span.source_start < span.source_end <= len(pair.source)
    if not (source_fits and span.target_start < span.target_end <= len(pair.target)):
        raise ValueError(
            f"the span {quote(token)} is empty or points past its sentence. "
            "Give the text that the labels were made for."
        )
    return span, sys.intern(match[5])
