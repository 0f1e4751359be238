"""RSS and Atom, one document an item."""

import io
import re
from collections.abc import Iterator
from typing import Any

from ..errors import EventCorefError
from ..io.messages import Warn
from ..text.dates import is_ambiguous, read_stored_date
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
        fields = _fields(item, feed.feed.get("title"), warn)
        # Some feeds give every item the site's address, or list an item twice.
        if fields.get("id") in ids:
            del fields["id"]
        ids.add(fields.get("id", ""))
        entries.append(Entry(f"{source}, item {number}", fields))
    return build_documents(entries, columns, warn)


def _fields(item: Any, channel: str | None, warn: Warn) -> dict[str, Any]:
    source = item.get("source", {}).get("title") or channel
    description = _plain(item.get("summary_detail") or {"value": item.get("summary", "")})
    # An aggregator's description is the headline, with the publisher's name set off after it.
    description = description.removesuffix(f"\xa0{source}").rstrip()
    contents = map(_plain, item.get("content", ()))
    fields = {
        "id": item.get("id") or item.get("link"),
        "date": _date(item, warn),
        "title": item.get("title"),
        "description": description,
        # Without a link, the library takes the id for one.
        "url": item.get("link") if "/" in item.get("link", "") else None,
        "author": item.get("author"),
        "source": source,
        "tags": [tag["term"] for tag in item.get("tags", ()) if tag.get("term")],
    }
    text = max([*contents, description], key=len)
    return {"text": text or None} | {name: value for name, value in fields.items() if value}


def _plain(content: Any) -> str:
    value: str = content.get("value") or ""
    return without_markup(value) if content.get("type") != "text/plain" else value.strip()


def _date(item: Any, warn: Warn) -> str | None:
    """Return the date as written. The library's own reading loses the zone, and so the day."""
    dates = (item[name] for name in ("published", "created", "updated") if name in item)
    written: str | None = next(filter(None, dates), None)
    if written is None or is_ambiguous(written) or read_stored_date(written):
        return written
    # The user cannot mend another's feed.
    warn("some items have a date that cannot be read, and are taken as undated.")
    return None
