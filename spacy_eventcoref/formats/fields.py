"""A document from named fields: a JSON object, or a row of a table."""

import re
from collections.abc import Iterable, Iterator
from numbers import Integral

from ..errors import BadInputError, EventCorefError
from ..io.limits import check_document_length
from ..io.messages import Warn, at, quote
from ..records import GivenMention, InputDocument, text_hash
from ..text.dates import DateOrder, is_ambiguous, order_shown_by, read_date
from ..text.markup import without_markup
from .columns import Columns, only_name, plain_name
from .entries import DocumentFields, Entry, Values
from .nesting import is_gap, other_fields, whole_characters
from .usual_names import VAGUE_TEXT_NAMES

# The place that messages should name, with the document.
Placed = tuple[str, InputDocument]
# What a reader yields: a document, or the error that spoils it and no other.
Found = Placed | EventCorefError

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class PassedOverError(BadInputError):
    """There is nothing to read here. That is reported, and is no reason to refuse the rest."""


def build_documents(
    entries: Iterable[Entry | EventCorefError], columns: Columns, warn: Warn
) -> Iterator[Found]:
    """Yield the documents of one input. From an ambiguous date on, its entries are held."""
    builder, entries = DocumentBuilder(columns, warn), iter(entries)
    for entry in entries:
        later = list(entries) if builder.needs_later_dates(entry) else []
        builder.note_dates(later)
        yield from map(builder.try_to_build, [entry, *later])


class DocumentBuilder:
    """Builds the documents of one input, whose dates settle each other's order of day and month."""

    def __init__(self, columns: Columns, warn: Warn) -> None:
        self._columns, self._warn = columns, warn
        self._proven: set[DateOrder] = set()
        self._stand_ins: set[str] = set()

    def needs_later_dates(self, entry: Entry | EventCorefError) -> bool:
        """Return whether the rest of the input has a say in how this entry's date is read."""
        if self._columns.date_order or isinstance(entry, EventCorefError):
            return False
        dates = Values(entry.fields, self._columns, entry.array).best("date")
        return any(map(is_ambiguous, dates.values()))

    def note_dates(self, entries: Iterable[Entry | EventCorefError]) -> None:
        """Remember the orders that these entries' dates prove."""
        for entry in entries:
            if isinstance(entry, Entry):
                self._note(Values(entry.fields, self._columns, entry.array))

    def try_to_build(self, entry: Entry | EventCorefError) -> Found:
        """Return the entry's document, or else its error."""
        try:
            return entry if isinstance(entry, EventCorefError) else self.build(*entry)
        except EventCorefError as error:
            # A traceback would keep the entry alive for as long as the caller keeps the error.
            return type(error)(str(error))

    def build(self, place: str, fields: DocumentFields, array: str = "") -> Placed:
        """Return the entry's document. Dates that disagree on the order settle nothing."""
        values = Values(fields, self._columns, array)
        self._note(values)
        proven = next(iter(self._proven)) if len(self._proven) == 1 else None
        order = self._columns.date_order or proven
        with at(place):
            if (name := self._text_name(values, place)) is not None:
                return place, _document(values, name, order, self._warn)
        raise PassedOverError(f"{place}: {values.why_without_text()}")

    def _note(self, values: Values) -> None:
        self._proven.update(filter(None, map(order_shown_by, values.best("date").values())))

    def _text_name(self, values: Values, place: str) -> str | None:
        """Return the name of the text, or of what stands in for it."""
        if (name := values.text_name(self._warn)) is not None:
            return name
        if (name := values.stand_in()) is None:
            return values.empty_text_name()
        if name not in self._stand_ins:
            self._stand_ins.add(name)
            self._warn(
                f"where there is no text, {quote(name)} is read in its place, first in "
                f"{_within_file(place)}.{values.advice_on(name)}"
            )
        return name


def _within_file(place: str) -> str:
    found = re.search(r"(?:, (?:line|entry|row|item|article) \d+)+$", place)
    return found[0].removeprefix(", ") if found else "its one document"


def _document(values: Values, text_name: str, order: DateOrder | None, warn: Warn) -> InputDocument:
    text = values.words(text_name) or values.flat[text_name]
    check_document_length(text)
    _refusing_halves(text, text_name)
    (id_name, doc_id), (date_name, date) = (_chosen(values, f, warn) for f in ("id", "date"))
    title_name = next(filter(values.words, values.names("title")), None)
    title = without_markup(whole_characters(values.words(title_name))) if title_name else ""
    mentions_name = values.mentions_name()
    mentions = values.fields[mentions_name] if mentions_name else None
    if mentions is not None and not isinstance(mentions, list):
        raise EventCorefError('"mentions" must be a list. Leave it out to have them detected.')
    read = {text_name, id_name, date_name, title_name, mentions_name}
    return InputDocument(
        id=_name(doc_id, "id") or text_hash(text),
        text=text,
        date=read_date(date, order, warn),
        mentions=None if mentions is None else tuple(_mention(m, text) for m in mentions),
        title=" ".join(title.split()) or None,
        meta=other_fields(values.fields, read | _spare_names(values, text)),
    )


def _spare_names(values: Values, text: str) -> set[str]:
    """Return the names that add nothing to a document: copies of its text, and its empty fields."""
    copies = {name for name in values.names("description") if values.words(name) == text}
    copies.update(n for n in values.names("text") if plain_name(n) not in VAGUE_TEXT_NAMES)
    own = ((name, values.flat[name]) for name in values.names("id", "date", "title"))
    return copies | {name for name, value in own if is_gap(value) or str(value) == ""}


def _chosen(values: Values, field: str, warn: Warn) -> tuple[str | None, object]:
    """Return the name and the value of the id or the date."""
    if not values.matches[field] and (wanted := values.columns.named(field)):
        warn(f"some documents have no {quote(wanted)}. If all should, check --{field}-column.")
    found = values.best(field)
    name = only_name(field, list(found))
    return name, None if name is None else found[name]


def _refusing_halves(value: str, key: str) -> str:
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
        return _refusing_halves(value, key) if value else None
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
