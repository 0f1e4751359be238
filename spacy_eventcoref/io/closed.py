"""A stand-in for a standard stream that the shell has closed."""

import io
from typing import NoReturn

from ..errors import EventCorefError


class Closed(io.TextIOBase):
    """Refuses to be read or written, with a message."""

    def __init__(self, name: str) -> None:
        self._name = name

    def write(self, _: str) -> NoReturn:
        raise EventCorefError(f"{self._name} is closed. Connect it to a file or to /dev/null.")

    buffer = property(lambda self: self.write(""))
