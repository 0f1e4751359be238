"""The one table of extensions. What they store is plain data, so that Docs serialise."""

from typing import Any

from spacy.tokens import Doc, Span

from ..errors import EventCorefError
from .given import get_given, get_given_offsets
from .mentions import get_arguments, get_events
from .span_facts import get_facts

# Owner, name and getter. Those without a getter hold None until they are set.
_EXTENSIONS: list[tuple[type[Doc] | type[Span], str, Any]] = [
    (Doc, "doc_id", None),
    (Doc, "date", None),
    (Doc, "given", get_given),
    (Doc, "story_id", None),
    (Doc, "main_event", None),
    (Doc, "novelty", None),
    (Doc, "updates", None),
    (Doc, "events", get_events),
    (Doc, "eventcoref", None),
    (Span, "given_offsets", get_given_offsets),
    (Span, "event_features", None),
    (Span, "event_arg_offsets", None),
    (Span, "event_args", get_arguments),
    (Span, "event_status", None),
    (Span, "event_fact_data", None),
    (Span, "event_facts", get_facts),
    (Span, "event_id", None),
    (Span, "event_name", None),
    (Span, "event_generic", None),
    (Span, "event_details", None),
    (Span, "event_summary", None),
    (Span, "event_confidence", None),
    (Span, "event_selected", None),
    (Span, "event_is_new", None),
    (Span, "phrase_posterior", None),
    (Span, "phrase_name", None),
]
_SET_BY_USERS = ("doc_id", "date")


def register_extensions() -> None:
    """Define the `._` attributes, for reading saved Docs. Adding a component does it too.

    Importing the package does not: spaCy imports it for every pipeline, and a program with a
    `doc._.date` of its own must keep working when the package is merely installed.
    """
    for owner, name, getter in _EXTENSIONS:
        if not owner.has_extension(name):
            owner.set_extension(name, **({"getter": getter} if getter else {"default": None}))
        elif name not in _SET_BY_USERS and owner.get_extension(name)[2] is not getter:
            raise EventCorefError(
                f"{owner.__name__}._.{name} is already defined in another way, and "
                "spacy-eventcoref needs the name. Rename the other extension."
            )
