"""The parts of a title, and how they are cut to length."""

from typing import NamedTuple

LONGEST = 120
# Only the parts that are needed make a title longer than this.
_USUAL = 90
# Parts that matter little are kept only in a title as short as this.
_COMFORTABLE = 70
# A part's rank is NEEDED, or its position in the text, plus MINOR if it matters little.
NEEDED = 0
LAST_TO_GO = 1
MINOR = 10**9


class Piece(NamedTuple):
    """Some words of a title. Those of the highest rank are left out first."""

    text: str
    rank: int = NEEDED


Pieces = list[Piece]


class Doubtful(Exception):
    """The parse gives no phrase that is sure to be whole and true."""


def ranked(pieces: Pieces, rank: int) -> Pieces:
    """Return pieces that are left out at this rank, if not before."""
    return [Piece(text, max(own, rank)) for text, own in pieces]


def joined(pieces: Pieces, highest: int = 2 * MINOR) -> str:
    words = (text for text, rank in pieces if text and rank <= highest)
    return " ".join(words).replace(" ,", ",")


def fitted(pieces: Pieces) -> str:
    """Return as much as fits into a title."""
    for highest in sorted({piece.rank for piece in pieces}, reverse=True):
        text = joined(pieces, highest)
        room = _COMFORTABLE if highest >= MINOR else LONGEST if highest == NEEDED else _USUAL
        if len(text) <= room:
            return text
    raise Doubtful
