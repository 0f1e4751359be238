"""The report: one HTML page that holds its own data, styles and script."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from ..records import InputDocument, ResolvedDocument
from .page_data import page_data

_STYLES = ("frame.css", "list.css", "figures.css", "detail.css", "media.css")
# They are joined in this order, and share one scope.
_SCRIPTS = (
    "dom.js",
    "groups.js",
    "dates.js",
    "collection.js",
    "address.js",
    "query.js",
    "search.js",
    "paging.js",
    "facts.js",
    "rows.js",
    "chart.js",
    "timeline.js",
    "map.js",
    "list.js",
    "paragraphs.js",
    "passages.js",
    "sources.js",
    "detail.js",
    "story.js",
    "party.js",
    "pane.js",
    "main.js",
    "keyboard.js",
)


def render_report(documents: Sequence[InputDocument], resolved: Sequence[ResolvedDocument]) -> str:
    """Return the page for these documents and their results, which are in the same order."""
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, keep_trailing_newline=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    style, script = ("\n".join(map(_source, names)) for names in (_STYLES, _SCRIPTS))
    return environment.from_string(_source("report.html")).render(
        data=page_data(documents, resolved),
        style=style,
        style_hash=_policy_hash(style),
        script=script,
        script_hash=_policy_hash(script),
    )


def _source(name: str) -> str:
    return (files(__package__) / "page" / name).read_text(encoding="utf-8")


def _policy_hash(source: str) -> str:
    """Return the hash by which the page's content security policy admits this source alone."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
