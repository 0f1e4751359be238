"""Say once that documents lack dates, or have them in a field that was not read."""

import re
import shlex

from ..io.messages import Warn, quote
from ..records import InputDocument
from ..text.dates import is_ambiguous, read_stored_date
from .columns import Columns
from .nesting import flatten

_DATE_NAME = re.compile("date|time|day|publi|creat|post|updat|modif|when|issue|_at$", re.I)
_WHOLE_DAY = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|[\w ,.]*[A-Za-z][\w ,.]* \d{4}")
_MOST_SEARCHED = 100
_MOST_LISTED = 3
_WHY = 'so "Monday" is no known day, and events that are far apart may be linked'


class DateWatch:
    """Watches the documents of all inputs. With `--date-column ""` it says nothing."""

    def __init__(self, columns: Columns, warn: Warn) -> None:
        self._warn = (lambda _: None) if columns.date == "" else warn
        self._searched = 0
        self._unread: set[str] = set()
        # For each source, whether it has a date or has had its warning.
        self._is_settled: dict[str, bool] = {}

    def see(self, source: str, document: InputDocument, *, is_dated: bool = False) -> None:
        """Note a document, and name a field of it that looks like its missing date."""
        is_settled = is_dated or document.date is not None
        if not is_settled and document.meta:
            self._searched += 1
            is_due = self._searched <= _MOST_SEARCHED or source not in self._is_settled
            name = _likely_date(document) if is_due else None
            if name is not None and name not in self._unread:
                self._unread.add(name)
                self._warn(
                    f"{source}: some documents have no date, and {quote(name)} looks like one. "
                    f"To read it, give --date-column {shlex.quote(name)}"
                )
            is_settled = name is not None
        self._is_settled[source] = self._is_settled.get(source, False) or is_settled

    def report(self) -> None:
        """Name the sources seen so far that have no date at all."""
        undated = [source for source, is_settled in self._is_settled.items() if not is_settled]
        self._is_settled |= dict.fromkeys(undated, True)
        if undated:
            others = len(undated) - _MOST_LISTED
            listed = ", ".join(undated[:_MOST_LISTED]) + (f" and {others} more" * (others > 0))
            self._warn(
                f"{listed}: no dates, {_WHY}. Add them to what `eventcoref read` writes, or as a "
                'text\'s first line. To do without, give --date-column ""'
            )


def _likely_date(document: InputDocument) -> str | None:
    """Return the path of a value that reads as a date, by preference one named like a date."""
    values = flatten(document.meta or {})
    short = {n: str(v) for n, v in values.items() if isinstance(v, str | int | float)}
    short = {name: value for name, value in short.items() if len(value) < 60}
    named = [name for name in short if _DATE_NAME.search(name)]
    others = [name for name, value in short.items() if _WHOLE_DAY.match(value)]
    return next((name for name in named + others if _is_date(short[name])), None)


def _is_date(value: str) -> bool:
    return is_ambiguous(value) or read_stored_date(value) is not None
