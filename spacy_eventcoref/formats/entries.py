"""A JSON object or a row, and which of its values are a document's text, id, date and title."""

import shlex
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import EventCorefError
from ..io.messages import Warn, quote
from .columns import Columns, only_name, plain_name
from .nesting import flatten, is_gap
from .usual_names import PLACEHOLDERS, POST_KEYS, VAGUE_TEXT_NAMES

DocumentFields = Mapping[str, Any]


class Entry(NamedTuple):
    """A document's fields, their place for messages, and the path of the array that holds them."""

    place: str
    fields: DocumentFields
    array: str = ""


class Values:
    """An entry's values by their dotted paths, and the paths that fit each field."""

    def __init__(self, fields: DocumentFields, columns: Columns, array: str = "") -> None:
        self.fields, self.flat = fields, flatten(fields)
        self.columns = columns.inside(array) if array else columns
        self.matches = self.columns.match(list(self.flat))

    def names(self, *fields: str) -> list[str]:
        """Return all the names that fit the fields, the best first."""
        return [name for field in fields for group in self.matches[field] for name in group]

    def best(self, field: str) -> dict[str, object]:
        """Return the distinct values of the best rank by their names, without empty ones."""
        found: dict[str, tuple[str, object]] = {}
        for name in self.matches[field][0] if self.matches[field] else ():
            value = self.flat[name]
            value = value[0] if isinstance(value, list) and len(value) == 1 else value
            # "published": true is no date.
            is_flag = field == "date" and isinstance(value, bool)
            if not (is_gap(value) or is_flag or str(value).strip() in ("", "[]")):
                found.setdefault(str(value), (name, value))
        return dict(found.values())

    def words(self, name: str) -> str:
        """Return a string, or a list of paragraphs as one. Any other value has no words."""
        value = self.flat[name]
        if isinstance(value, list):
            value = _joined(value)
        if not isinstance(value, str) or not value.strip():
            return ""
        is_placeholder = len(value) < 50 and value.strip().lower() in PLACEHOLDERS
        return "" if is_placeholder and self.names("title", "description") else value

    def text_name(self, warn: Warn) -> str | None:
        """Return the name of the best text that has words."""
        # Given mentions count the best text alone.
        groups = self.matches["text"][: 1 if self.mentions_name() else None]
        for rank, group in enumerate(groups):
            if self._is_failure() or (rank and plain_name(group[0]) in VAGUE_TEXT_NAMES):
                continue
            texts = {self.words(name): name for name in reversed(group)}
            found = [name for name in group if name in texts.values() and name != texts.get("")]
            # "text" is the key of our own format, so there a second text is only worth a word.
            if "text" in found and len(found) > 1:
                others = " or ".join(quote(name) for name in found if name != "text")
                warn(
                    f"the text is read from 'text', not from {others}. --text-column changes that."
                )
                return "text"
            if found:
                return only_name("text", found)
        return None

    def stand_in(self) -> str | None:
        """Return the name of the description or else of the title, where one may be read."""
        is_misnamed = self.columns.text is not None and not self.matches["text"]
        if is_misnamed or self.mentions_name():
            return None
        return next(filter(self.words, self.names("description", "title")), None)

    def empty_text_name(self) -> str | None:
        """Return the name of a text that is written as empty. What is no document is an error."""
        for name in self.matches["text"][0] if self.matches["text"] else ():
            value = self.flat[name]
            if isinstance(value, str) and not value.strip():
                return name
            if not (is_gap(value) or isinstance(value, str) or str(value) == "[]"):
                raise EventCorefError(f'expected a string in "{name}". Write "" for an empty text.')
        is_document = any(self.matches.values()) or "url" in map(plain_name, self.fields)
        if not is_document and any(isinstance(value, str) for value in self.fields.values()):
            raise EventCorefError(self.why_without_text())
        return None

    def why_without_text(self) -> str:
        if self._is_failure():
            return f"it is a service's error message, {quote(str(self.fields['message']))}."
        if self.matches["text"]:
            return "it has no text, description or title."
        names = [name for name, value in self.flat.items() if isinstance(value, str)]
        return self.columns.missing("text", names or list(self.flat))

    def advice_on(self, stand_in: str) -> str:
        """Return advice if there is no text, and another field has more words than its stand-in."""
        known = self.names(*self.matches)
        counts = {name: self.words(name).count(" ") for name in self.flat if name not in known}
        longest = max(counts, key=counts.__getitem__, default="")
        if self.matches["text"] or counts.get(longest, 0) <= self.words(stand_in).count(" "):
            return ""
        return f" If {quote(longest)} is the text, give --text-column {shlex.quote(longest)}"

    def mentions_name(self) -> str | None:
        """Return the key of the given mentions. A post's "mentions" are accounts."""
        names = {name: plain_name(name) for name in self.fields}
        name = only_name("mentions", [name for name in names if names[name] == "mentions"])
        if name is None or is_gap(given := self.fields[name]):
            return None
        first = given[0] if isinstance(given, list) and given else None
        has_offsets = isinstance(first, dict) and "start" in first and "username" not in first
        return name if has_offsets or POST_KEYS.isdisjoint(names.values()) else None

    def _is_failure(self) -> bool:
        return self.names("text") == ["message"] and self.fields.get("status") == "error"


def _joined(parts: list[Any]) -> str | None:
    """Return as one text its paragraphs, the Guardian's blocks, or a message's styled pieces."""
    objects = [part for part in parts if not isinstance(part, str)]
    if all(isinstance(each, dict) for each in objects):
        if all("bodyTextSummary" in each for each in objects):
            return "\n\n".join(
                p if isinstance(p, str) else str(p["bodyTextSummary"]) for p in parts
            )
        if len(objects) < len(parts) and all({"type", "text"} <= set(each) for each in objects):
            return "".join(p if isinstance(p, str) else str(p["text"]) for p in parts)
    return None
