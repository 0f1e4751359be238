"""Event detection and cross-document event coreference for spaCy.

The names below, the factories and registered functions in docs/, and the command line are the
public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .coref.explanation import Explanation
from .coref.model import Clustering, CorefModel, Trace
from .errors import EventCorefError
from .formats.rows import to_dataframe
from .pipeline.extensions import register_extensions
from .records import DocumentRecord, Event, Mention, MentionRecord, event_hierarchy
from .store.history import Change, Fate

if TYPE_CHECKING:
    from .report.displacy import render_mentions
    from .run.api import resolve_documents
    from .store.store import EventStore

__version__ = "0.1.0"
__all__ = [
    "Change",
    "Clustering",
    "CorefModel",
    "DocumentRecord",
    "Event",
    "EventCorefError",
    "EventStore",
    "Explanation",
    "Fate",
    "Mention",
    "MentionRecord",
    "Trace",
    "event_hierarchy",
    "register_extensions",
    "render_mentions",
    "resolve_documents",
    "to_dataframe",
]
# spaCy imports this package for every pipeline, so these are imported when they are asked for.
_LAZY = {
    "resolve_documents": ".run.api",
    "EventStore": ".store.store",
    "render_mentions": ".report.displacy",
}


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(_LAZY[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
