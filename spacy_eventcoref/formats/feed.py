"""RSS and Atom, one document an item."""

import io
import re
from collections.abc import Iterator
from typing import Any

from ..errors import EventCorefError
from ..io.messages import Warn
from ..text.markup import without_markup
from .columns import Columns
from .entries import Entry
from .fields import Found, build_documents
from .xml import entities_error

_HEADERS = {"content-type": "application/xml; charset=utf-8"}
_CDATA = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)", re.DOTALL)


def parse_feed(content: str, source: str, columns: Columns, warn: Warn) -> Iterator[Found]:
    """Return the items as documents, whose texts are without markup."""
    import feedparser

    if "<!ENTITY" in _CDATA.sub("", content):
        raise entities_error(source)
    try:
        # Given anything but a file, the library would open it as a path or an address.
        feed = feedparser.parse(io.BytesIO(content.lstrip().encode()), response_headers=_HEADERS)
    # Its lenient parser fails in many ways.
    except Exception as error:
        raise EventCorefError(f"{source}: broken feed ({error!r}). Save it again.") from None
    if feed.bozo and not feed.entries:
        raise EventCorefError(f"{source}: broken feed ({feed.bozo_exception}). Save it again.")
    if feed.bozo:
        warn(
            f"the feed is not well formed ({feed.bozo_exception}), and is read as far as it can be."
        )
    entries, ids = [], set()
    for number, item in enumerate(feed.entries, start=1):
        fields = _fields(item, feed.feed.get("title"))
        # Some feeds give every item the site's address, or list an item twice.
        if fields.get("id") in ids:
            del fields["id"]
        ids.add(fields.get("id", ""))
        entries.append(Entry(f"{source}, item {number}", fields))
    return build_documents(entries, columns, warn)


def _fields(item: Any, channel: str | None) -> dict[str, Any]:
    description = _plain(item.get("summary_detail") or {"value": item.get("summary", "")})
    contents = map(_plain, item.get("content", ()))
    fields = {
        "id": item.get("id") or item.get("link"),
        "date": _date(item),
        "title": item.get("title"),
        "description": description,
        "url": item.get("link"),
        "author": item.get("author"),
        "source": item.get("source", {}).get("title") or channel,
        "tags": [tag["term"] for tag in item.get("tags", ()) if tag.get("term")],
    }
    text = max([*contents, description], key=len)
    return {"text": text or None} | {name: value for name, value in fields.items() if value}


def _plain(content: Any) -> str:
    value: str = content.get("value", "")
    return without_markup(value) if content.get("type") != "text/plain" else value.strip()


def _date(item: Any) -> str | None:
    """Return the date as written. The library's own reading loses the zone, and so the day."""
    dates = (item[name] for name in ("published", "created", "updated") if name in item)
    return next(filter(None, dates), None)
