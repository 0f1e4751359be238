"""Long runs without a space, in which spaCy's tokeniser takes quadratic time."""

import re
from collections.abc import Iterator
from itertools import islice

from .markup import GONE, TAIL

_LONGEST = 100
_SYMBOLS = re.compile(rf"(?:[^\w\s{GONE}{TAIL}]|_){{{_LONGEST},}}")
_UNBROKEN = re.compile(rf"(?<!\S)\S{{{_LONGEST},}}")
_SYMBOL = re.compile(r"[\W_]")


def mask_symbol_runs(text: str) -> str:
    """Return the text with each long run of symbols masked but for its first three."""
    return _SYMBOLS.sub(lambda run: run[0][:3].ljust(len(run[0]), GONE), text)


def cuts_in_runs(text: str) -> Iterator[int]:
    """Yield the offsets at which to cut, so that no run without a space has many symbols."""
    for run in _UNBROKEN.finditer(text):
        symbols = _SYMBOL.finditer(text, *run.span())
        yield from (symbol.start() for symbol in islice(symbols, _LONGEST, None, _LONGEST))
