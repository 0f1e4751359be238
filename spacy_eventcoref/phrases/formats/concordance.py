"""cdec's concordance and labels files.

concordance: phrase TAB l2 l1 <PHRASE> r1 r2 ||| C=count ||| next context ||| C=count T=clamp
labels:      phrase TAB l2 l1 <PHRASE> r1 r2 ||| C=tag T=count P=posterior
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from ...errors import EventCorefError
from ...io.lines import line_error, numbered_lines, quote
from ..concordance import FREE, PHRASE, SPLIT, Concordance, Edge, collect_edges, context_widths
from ..models.model import EdgeLabels
from ..settings import MAX_TAGS

_SEPARATOR = " ||| "
_COUNT = re.compile(r"C=(\S+)(?: +T=(\d{1,9}))?", re.ASCII)
_LABEL = re.compile(r"C=(\d{1,9})(?: +T=(\S+))?(?: +P=\S+)?", re.ASCII)
_LAYOUT = f"Write `phrase TAB left words {PHRASE} right words ||| {{}}`."
# Beyond this a double does not hold every whole number.
_MAX_COUNT = 2**53


def read_concordance(path: Path, tags: int = MAX_TAGS) -> Concordance:
    """Return the edges of a concordance file.

    An edge that comes twice has its counts added. Clamps must be under `tags`.
    """

    @lru_cache(maxsize=1024)
    def parse(field: str) -> tuple[int, int]:
        if not (match := _COUNT.fullmatch(field.strip())):
            is_label = " P=" in field
            remedy = "This is a labels file: give the concordance." if is_label else _LAYOUT
            raise ValueError(f"expected C=count, not {quote(field)}. {remedy.format('C=count')}")
        clamp = FREE if match[2] is None else int(match[2])
        if clamp >= tags:
            raise ValueError(
                f"T={clamp} clamps an edge to a tag beyond the last, {tags - 1}. "
                "Train with more tags, or change the clamp."
            )
        return _parse_count(match[1]), clamp

    return _read(path, parse, "C=count")


def read_labels(path: Path) -> Concordance:
    """Return the edges of a labels file, each clamped to its tag."""

    def parse(field: str) -> tuple[int, int]:
        # A concordance's lone C=count would pass for a tag.
        if not (match := _LABEL.fullmatch(field.strip())) or match[2] is None:
            raise ValueError(
                f"expected C=tag T=count P=posterior, not {quote(field)}. "
                "Give a file that `eventcoref phrases train --labels` wrote."
            )
        return _parse_count(match[2]), int(match[1])

    return _read(path, parse, "C=tag T=count P=posterior")


def _parse_count(text: str) -> int:
    """Return a count, also from the "1e+06" that C++ programs print for a million."""
    try:
        count = float(text)
    except ValueError:
        count = 0.0
    if not (count.is_integer() and 0 < count <= _MAX_COUNT):
        raise ValueError(f"the count is {quote(text)}. Give a whole number from 1 up.")
    return int(count)


def _read(path: Path, parse: Callable[[str], tuple[int, int]], fields: str) -> Concordance:
    edges = collect_edges(_edges(path, parse, _LAYOUT.format(fields)))
    if not len(edges):
        raise EventCorefError(f"{path}: the file is empty. {_LAYOUT.format(fields)}")
    return edges


def _edges(path: Path, parse: Callable[[str], tuple[int, int]], layout: str) -> Iterator[Edge]:
    first_shape = None
    for number, line in numbered_lines(path):
        if not line.strip():
            continue
        try:
            phrase, tab, rest = line.rstrip(" \t").partition("\t")
            parts = rest.split(_SEPARATOR)
            if not tab or "\t" in rest:
                raise ValueError(f"expected one tab, after the phrase. {layout}")
            if len(parts) % 2:
                raise ValueError(f"{quote(parts[-1])} has no ` ||| ` and count after it. {layout}")
            sides = _check_phrase(phrase)
            for context, field in zip(parts[::2], parts[1::2], strict=True):
                shape = sides, _check_context(context, layout)
                if shape != (first_shape := first_shape or shape):
                    raise ValueError(
                        f"{quote(phrase)} in {quote(context)} differs from the first edge in its "
                        "sides or its number of context words. Make all alike, padding with <s> "
                        "and </s>."
                    )
                yield Edge(phrase.strip(" "), context.strip(" "), *parse(field))
        except ValueError as error:
            raise line_error(path, number, error) from None


def _check_phrase(phrase: str) -> int:
    """Return the phrase's number of sides, or raise ValueError if it is malformed."""
    sides = phrase.split(SPLIT)
    if len(sides) > 2 or not all(side.strip(" ") for side in sides):
        raise ValueError(
            f"the phrase is {quote(phrase)}. Give one or more words, or two such sides with "
            f"`{SPLIT}` between them."
        )
    return len(sides)


def _check_context(context: str, layout: str) -> tuple[tuple[int, int], ...]:
    """Return the context's widths, or raise ValueError if it is malformed."""
    try:
        widths = context_widths(context)
    except ValueError:
        widths = ()
    if not (len(widths) in (1, 2) and all(map(any, widths))):
        raise ValueError(f"the context {quote(context)} needs one {PHRASE} and a word. {layout}")
    return widths


def format_concordance(edges: Concordance) -> Iterator[str]:
    for phrase, group in groupby(edges, key=lambda edge: edge.phrase):
        fields = (
            f"{context}{_SEPARATOR}C={count}" + ("" if clamp == FREE else f" T={clamp}")
            for _, context, count, clamp in group
        )
        yield f"{phrase}\t{_SEPARATOR.join(fields)}\n"


def format_labels(edges: Concordance, labels: EdgeLabels) -> Iterator[str]:
    for (phrase, context, count, _), tag, posterior in zip(edges, *labels, strict=True):
        yield f"{phrase}\t{context}{_SEPARATOR}C={tag} T={count} P={posterior:.4f}\n"
