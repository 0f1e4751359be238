"""Event detection and cross-document event coreference for spaCy.

The names below, the factories and registered functions in docs/, and the command line are the
public interface. Every submodule is private.
"""

from .coref.explanation import Explanation
from .coref.model import Clustering, CorefModel, Trace
from .errors import EventCorefError
from .formats.rows import to_dataframe
from .pipeline.extensions import register_extensions
from .records import DocumentRecord, Event, Mention, MentionRecord, event_hierarchy

__version__ = "0.1.0"
__all__ = [
    "Clustering",
    "CorefModel",
    "DocumentRecord",
    "Event",
    "EventCorefError",
    "Explanation",
    "Mention",
    "MentionRecord",
    "Trace",
    "event_hierarchy",
    "register_extensions",
    "to_dataframe",
]
