"""Event detection and cross-document event coreference for spaCy.

The names below, the factories and registered functions in docs/, and the command line are the
public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .coref.explanation import Explanation as Explanation
    from .coref.filters import Filter as Filter
    from .coref.model import Clustering as Clustering
    from .coref.model import CorefModel as CorefModel
    from .coref.model import Trace as Trace
    from .errors import BadInputError as BadInputError
    from .errors import BusyError as BusyError
    from .errors import DamagedError as DamagedError
    from .errors import EventCorefError as EventCorefError
    from .errors import NoSpaceError as NoSpaceError
    from .errors import NotFoundError as NotFoundError
    from .facts import Facts as Facts
    from .facts import Interval as Interval
    from .facts import Location as Location
    from .facts import Party as Party
    from .facts import Quantity as Quantity
    from .formats.rows import to_dataframe as to_dataframe
    from .phrases.lists.index import PhraseIndex as PhraseIndex
    from .phrases.lists.index import SimilarPhrase as SimilarPhrase
    from .pipeline.extensions import register_extensions as register_extensions
    from .records import DocumentRecord as DocumentRecord
    from .records import Event as Event
    from .records import InputDocument as InputDocument
    from .records import Mention as Mention
    from .records import MentionRecord as MentionRecord
    from .records import Story as Story
    from .records import event_hierarchy as event_hierarchy
    from .report.displacy import render_mentions as render_mentions
    from .run.api import resolve_documents as resolve_documents
    from .run.docs import make_doc as make_doc
    from .run.long_docs import run_in_pieces as run_in_pieces
    from .run.stream import EventStream as EventStream
    from .store.corrections import Correction as Correction
    from .store.history import Change as Change
    from .store.history import Fate as Fate
    from .store.provenance import Provenance as Provenance
    from .store.store import EventStore as EventStore

__version__ = "0.2.0"
# spaCy imports this package for every pipeline, so each name is imported when it is asked for.
_MODULES = {
    "Change": ".store.history",
    "Clustering": ".coref.model",
    "CorefModel": ".coref.model",
    "Correction": ".store.corrections",
    "DocumentRecord": ".records",
    "Event": ".records",
    "EventCorefError": ".errors",
    "BadInputError": ".errors",
    "BusyError": ".errors",
    "DamagedError": ".errors",
    "NoSpaceError": ".errors",
    "NotFoundError": ".errors",
    "EventStore": ".store.store",
    "EventStream": ".run.stream",
    "Explanation": ".coref.explanation",
    "Facts": ".facts",
    "Filter": ".coref.filters",
    "InputDocument": ".records",
    "Interval": ".facts",
    "Location": ".facts",
    "Party": ".facts",
    "Quantity": ".facts",
    "Fate": ".store.history",
    "Mention": ".records",
    "MentionRecord": ".records",
    "PhraseIndex": ".phrases.lists.index",
    "SimilarPhrase": ".phrases.lists.index",
    "Provenance": ".store.provenance",
    "Story": ".records",
    "Trace": ".coref.model",
    "event_hierarchy": ".records",
    "make_doc": ".run.docs",
    "register_extensions": ".pipeline.extensions",
    "render_mentions": ".report.displacy",
    "resolve_documents": ".run.api",
    "run_in_pieces": ".run.long_docs",
    "to_dataframe": ".formats.rows",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(_MODULES[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *_MODULES]
