"""A list of byte strings in a temporary file, so that a collection need not fit in memory."""

import tempfile
import weakref
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from ..io.writing import temporary_space

T = TypeVar("T")


class Spool(Sequence[T]):
    """Byte strings in a file without a name, so that a killed process leaves no text behind.

    They come back through `unpack`.
    """

    def __init__(self, unpack: Callable[[bytes], T]) -> None:
        self._unpack = unpack
        # Unbuffered, so that no forked process inherits bytes that are still to be written.
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._ends = array("q", [0])
        weakref.finalize(self, self._file.close)

    def extend(self, items: Iterable[bytes]) -> None:
        for item in items:
            self._file.seek(self._ends[-1])
            written = 0
            with temporary_space():
                while written < len(item):
                    written += self._file.write(item[written:])
            self._ends.append(self._ends[-1] + written)

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, number: int) -> T:  # type: ignore[override]
        return self._unpack(self.packed(number))

    def packed(self, number: int) -> bytes:
        self._file.seek(self._ends[number])
        return self._file.read(self._ends[number + 1] - self._ends[number])

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))
