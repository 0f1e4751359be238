"""The commands that work on an event store."""

from .changes import changes
from .corrections import corrections, detach, merge, undo
from .delete import delete
from .document import document
from .export import export
from .find import find
from .lookup import lookup
from .provenance import provenance
from .reannotate import reannotate
from .refine import refine
from .stream import stream

COMMANDS = (
    *(stream, refine, reannotate, export, find, lookup, document, changes, provenance),
    *(merge, detach, corrections, undo, delete),
)
