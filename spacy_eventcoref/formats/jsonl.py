"""JSON Lines, one document a line. docs/command-line.md gives the fields."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from datetime import date, time
from pathlib import Path
from typing import Any

from ..errors import EventCorefError
from ..feature_types import selected_values
from ..records import GivenMention, InputDocument, Link, MentionRecord, ResolvedDocument, text_hash

_ISO_DATE = re.compile(
    r"(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(?:Z|[+-][\d:]+)?)?"
)
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def parse_jsonl(content: str, path: Path) -> Iterator[tuple[str, InputDocument]]:
    """Each document, with the place that messages about it should name."""
    # Not splitlines(): JSON strings may hold other line separators unescaped.
    for number, line in enumerate(re.split(r"\r\n?|\n", content), start=1):
        if line.strip():
            place = f"{path}, line {number}"
            try:
                yield place, parse_document(line)
            except EventCorefError as error:
                raise EventCorefError(f"{place}: {error}") from None


def parse_document(line: str) -> InputDocument:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too large or too deeply nested")
        raise EventCorefError(f"not JSON ({cause}). Write one JSON object a line.") from None
    if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
        raise EventCorefError('expected an object with a string in "text", one object a line.')
    _refuse_misspelt_keys(fields)
    text = _whole_characters(fields["text"], "text")
    doc_id, mentions = _name(fields, "id"), fields.get("mentions")
    if mentions is not None and not isinstance(mentions, list):
        raise EventCorefError('"mentions" must be a list. Leave it out to have them detected.')
    return InputDocument(
        id=doc_id or text_hash(text),
        text=text,
        date=_date(fields.get("date")),
        mentions=None if mentions is None else tuple(_mention(m, text) for m in mentions),
    )


def format_document(doc_id: str, document: ResolvedDocument) -> str:
    fields: dict[str, Any] = {"id": doc_id}
    if document.record.date is not None:
        fields["date"] = document.record.date
    fields["story"] = document.story
    fields["mentions"] = [_mention_fields(*linked) for linked in document.linked_mentions()]
    # ASCII survives any terminal's encoding, and readers that split on Unicode line separators.
    return json.dumps(fields)


def _mention_fields(mention: MentionRecord, link: Link) -> dict[str, Any]:
    fields = {
        "start": mention.start,
        "end": mention.end,
        "text": mention.text,
        "class": mention.label,
        "event": link.event_id,
        "event_name": link.event_name,
        "generic_event": link.generic,
        **link.details._asdict(),
        "confidence": round(link.confidence, 4),
        "arguments": {role: asdict(argument) for role, argument in mention.arguments.items()},
    }
    if link.selected is not None:
        fields["selected"] = selected_values(mention, link)
    return fields


def _refuse_misspelt_keys(fields: dict[str, Any]) -> None:
    """Other keys are the user's own business, but "ID" or "Date " would be lost in silence."""
    for key in fields:
        meant = key.strip().lower()
        if meant in ("id", "date", "mentions") and meant not in fields:
            raise EventCorefError(f'rename the key {json.dumps(key)} to "{meant}".')


def _whole_characters(value: str, key: str) -> str:
    if half := _HALF_CHARACTER.search(value):
        raise EventCorefError(
            f'"{key}" has half a character ({half[0]!a}) at offset {half.start()}. Remove it.'
        )
    return value


def _name(fields: dict[str, Any], key: str) -> str | None:
    value = fields.get(key)
    if value is not None and type(value) not in (str, int):
        raise EventCorefError(f'"{key}" must be a string or a whole number.')
    return None if value in (None, "") else _whole_characters(str(value), key)


def _date(value: object) -> str | None:
    if value is None or value == "":
        return None
    if isinstance(value, str) and (match := _ISO_DATE.fullmatch(value)):
        try:
            date.fromisoformat(match[1])
            time.fromisoformat(match[2] or "00:00")
            return value
        except ValueError:
            pass
    raise EventCorefError(f"the date {json.dumps(value)} is not ISO 8601. Write it as 2024-05-01.")


def _mention(fields: object, text: str) -> GivenMention:
    if not isinstance(fields, dict) or {type(fields.get(k)) for k in ("start", "end")} != {int}:
        raise EventCorefError('each mention needs whole numbers in "start" and "end".')
    start, end = fields["start"], fields["end"]
    if not 0 <= start < end <= len(text):
        raise EventCorefError(
            f"the mention {start}-{end} is empty or outside the text's {len(text)} characters. "
            "Count characters from 0, with the end exclusive."
        )
    if fields.get("text") not in (None, text[start:end]):
        raise EventCorefError(
            f"the mention {start}-{end} is {text[start:end]!r}, not {fields['text']!r}. "
            "Count characters (not bytes) from 0, with the end exclusive."
        )
    return GivenMention(start, end, _name(fields, "class") or "", _name(fields, "event"))
