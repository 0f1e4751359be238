"""A document from named fields: a JSON object, or a row of a table."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap
from numbers import Integral
from typing import Any

from ..errors import EventCorefError
from ..io.limits import check_document_length
from ..io.messages import Warn, at, quote
from ..records import GivenMention, InputDocument, text_hash
from ..text.dates import DateOrder, is_ambiguous, order_shown_by, read_date
from .columns import Columns

DocumentFields = Mapping[str, Any]
# The place that messages should name, with a document's fields or with the document.
PlacedFields = tuple[str, DocumentFields]
Placed = tuple[str, InputDocument]

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def build_documents(
    entries: Iterable[PlacedFields], columns: Columns, warn: Warn
) -> Iterator[Placed]:
    """Yield the documents of one input. From an ambiguous date on, its entries are held."""
    builder, entries = DocumentBuilder(columns, warn), iter(entries)
    for place, fields in entries:
        later = list(entries) if builder.needs_later_dates(fields) else []
        builder.note_dates(fields for _, fields in later)
        yield from starmap(builder.build, [(place, fields), *later])


class DocumentBuilder:
    """Builds the documents of one input, whose dates settle each other's order of day and month."""

    def __init__(self, columns: Columns, warn: Warn) -> None:
        self._columns, self._warn = columns, warn
        self._proven: set[DateOrder] = set()

    def needs_later_dates(self, fields: DocumentFields) -> bool:
        """Return whether the rest of the input has a say in how this entry's date is read."""
        return not self._columns.date_order and any(map(is_ambiguous, self._dates(fields)))

    def note_dates(self, entries: Iterable[DocumentFields]) -> None:
        """Remember the orders that these entries' dates prove."""
        for fields in entries:
            self._proven.update(filter(None, map(order_shown_by, self._dates(fields))))

    def build(self, place: str, fields: DocumentFields) -> Placed:
        """Return the entry's document. Dates that disagree on the order settle nothing."""
        self.note_dates([fields])
        proven = next(iter(self._proven)) if len(self._proven) == 1 else None
        order = self._columns.date_order or proven
        with at(place):
            return place, _document(fields, self._columns, order, self._warn)

    def _dates(self, fields: DocumentFields) -> list[object]:
        return [fields[name] for name in self._columns.candidates("date", list(fields))]


def _document(
    fields: DocumentFields, columns: Columns, order: DateOrder | None, warn: Warn
) -> InputDocument:
    text = _text(fields, columns, warn)
    doc_id, date, mentions = (_value(fields, f, columns, warn) for f in ("id", "date", "mentions"))
    if mentions is not None and not isinstance(mentions, list):
        raise EventCorefError('"mentions" must be a list. Leave it out to have them detected.')
    return InputDocument(
        id=_name(doc_id, "id") or text_hash(text),
        text=text,
        date=read_date(date, order, warn),
        mentions=None if mentions is None else tuple(_mention(m, text) for m in mentions),
    )


def _text(fields: DocumentFields, columns: Columns, warn: Warn) -> str:
    names = list(fields)
    found = columns.candidates("text", names)
    if not found:
        raise EventCorefError(columns.missing("text", names))
    strings = [name for name in found if isinstance(fields[name], str)]
    # "text" is the key of our own format, so there a second candidate is only worth a word.
    if "text" in strings and len(strings) > 1:
        others = " or ".join(quote(name) for name in strings if name != "text")
        warn(f"the text is read from 'text', not from {others}. --text-column changes that.")
        strings = ["text"]
    name = columns.find("text", strings)
    if name is None:
        raise EventCorefError(f'expected a string in "{found[0]}". Write "" for an empty text.')
    check_document_length(fields[name])
    return _whole_characters(fields[name], name)


def _value(fields: DocumentFields, field: str, columns: Columns, warn: Warn) -> object:
    name = columns.find(field, list(fields))
    if name is None and (wanted := columns.named(field)):
        warn(f"some documents have no {quote(wanted)}. If all should, check --{field}-column.")
    value = None if name is None else fields[name]
    # pandas marks a gap with NaN.
    return None if isinstance(value, float) and math.isnan(value) else value


def _whole_characters(value: str, key: str) -> str:
    if half := _HALF_CHARACTER.search(value):
        raise EventCorefError(
            f'"{key}" has half a character ({half[0]!a}) at offset {half.start()}. Remove it.'
        )
    return value


def _whole_number(value: object) -> int | None:
    """Return the value as an int, or None. 7.0 counts: pandas writes so in a column with a gap."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None


def _name(value: object, key: str) -> str | None:
    if value is None or isinstance(value, str):
        return _whole_characters(value, key) if value else None
    if (number := _whole_number(value)) is None:
        raise EventCorefError(f'"{key}" must be a string or a whole number.')
    return str(number)


def _mention(given: object, text: str) -> GivenMention:
    pairs = given.items() if isinstance(given, dict) else ()
    fields = {key.strip().lower(): value for key, value in pairs}
    start, end = _whole_number(fields.get("start")), _whole_number(fields.get("end"))
    if start is None or end is None:
        raise EventCorefError('each mention needs whole numbers in "start" and "end".')
    if not 0 <= start < end <= len(text):
        raise EventCorefError(
            f"the mention {start}-{end} is empty or outside the text's {len(text)} characters. "
            "Count characters from 0, with the end exclusive."
        )
    if fields.get("text") not in (None, text[start:end]):
        raise EventCorefError(
            f"the mention {start}-{end} is {quote(text[start:end])}, not "
            f"{quote(str(fields['text']))}. "
            "Count characters (not bytes) from 0, with the end exclusive."
        )
    label, event = (_name(fields.get(key), key) for key in ("class", "event"))
    return GivenMention(start, end, label or "", event)
