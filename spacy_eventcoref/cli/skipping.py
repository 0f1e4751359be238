"""What a command that reads a whole collection does about a bad document."""

from typing import Annotated

import typer

from ..errors import EventCorefError
from .options import tell

SkipBad = Annotated[
    bool,
    typer.Option(
        "--skip-bad", help="Report each bad document or file, go on without it, and exit with 1."
    ),
]


class Skipping:
    """Called with each bad document's error. It reports and counts them, or stops at the first."""

    def __init__(self, is_allowed: bool) -> None:
        self._is_allowed, self._count = is_allowed, 0

    def __call__(self, error: EventCorefError) -> None:
        if not self._is_allowed:
            raise EventCorefError(f"{error}\nTo go on without it, give --skip-bad.") from None
        tell(f"Skipped {error}")
        self._count += 1

    def finish(self) -> None:
        if self._count:
            raise EventCorefError(
                f"bad documents or files skipped: {self._count}. The rest was written."
            )
