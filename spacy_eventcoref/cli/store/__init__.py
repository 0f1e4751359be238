"""The commands that work on an event store."""

from .changes import changes
from .delete import delete
from .export import export
from .find import find
from .lookup import lookup
from .refine import refine
from .stream import stream

COMMANDS = (stream, refine, export, find, lookup, changes, delete)
