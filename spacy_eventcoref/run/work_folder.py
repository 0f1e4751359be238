"""Finished tasks in a folder, so that a run that was killed need not do them again."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from ..errors import EventCorefError, check_format
from ..io.messages import Warn
from ..io.writing import open_output
from .workers import Map

FORMAT = 1
# An empty file whose name ends in the format, so that no crash can leave it half written.
_MARK = "eventcoref-work-format-"
_CHECKSUM_BYTES = hashlib.sha256().digest_size

# Takes plain data. Its result must depend on that and on the run's fingerprint alone.
Task = Callable[[Any], list[bytes]]


class WorkFolder:
    """Results in files that are named after the digests of their tasks' arguments.

    So a result is never taken for that of other input. Each fingerprint has its own subfolder.
    """

    def __init__(self, path: Path, warn: Warn) -> None:
        self._path, self._warn = path, warn
        if path.exists() and not path.is_dir():
            raise EventCorefError(f"{path} is a file. Name a folder to keep the work in.")
        with self._explaining():
            path.mkdir(parents=True, exist_ok=True)
            marks = [mark.name.removeprefix(_MARK) for mark in path.glob(f"{_MARK}*")]
            if not marks and any(path.iterdir()):
                raise EventCorefError(
                    f"{path} holds other files. Name a new or empty folder to keep the work in."
                )
            for mark in filter(str.isdecimal, marks):
                check_format(int(mark), FORMAT, str(path))
            (path / f"{_MARK}{FORMAT}").touch()

    def keeping(self, run_all: Map, fingerprint: str) -> Map:
        """Return a map like `run_all` that keeps each result, and runs no task whose it has."""
        own = self._path / fingerprint
        with self._explaining():
            if own.is_dir():
                self._warn(f"Going on from the work in {self._path}, as far as it fits the input.")
            elif any(each.is_dir() for each in self._path.iterdir()):
                self._warn(
                    f"The work in {self._path} is from other settings, weights or code. "
                    "It is not used."
                )
            own.mkdir(exist_ok=True)
        return lambda task, arguments: self._map(run_all, own, task, arguments)

    def _map(
        self, run_all: Map, folder: Path, task: Task, arguments: Iterable[Any]
    ) -> Iterator[list[bytes]]:
        # Each task that is not yet answered, and whether its file has the answer.
        waiting: deque[tuple[Path, bool]] = deque()

        def unfinished() -> Iterator[Any]:
            for argument in arguments:
                name = hashlib.sha256(msgspec.msgpack.encode(argument)).hexdigest()[:32]
                file = folder / f"{name}.part"
                waiting.append((file, is_kept := self._is_whole(file)))
                if not is_kept:
                    yield argument

        def kept() -> Iterator[list[bytes]]:
            while waiting and waiting[0][1]:
                with self._explaining():
                    data = waiting.popleft()[0].read_bytes()
                yield msgspec.msgpack.decode(data[_CHECKSUM_BYTES:], type=list[bytes])

        for result in run_all(task, unfinished()):
            yield from kept()
            data = msgspec.msgpack.encode(result)
            with self._explaining(), open_output(waiting.popleft()[0], binary=True) as file:
                file.write(hashlib.sha256(data).digest() + data)
            yield result
        yield from kept()

    def _is_whole(self, file: Path) -> bool:
        """Return whether a result is there and undamaged. A power cut can leave half of one."""
        with self._explaining():
            data = file.read_bytes() if file.exists() else b""
        return hashlib.sha256(data[_CHECKSUM_BYTES:]).digest() == data[:_CHECKSUM_BYTES]

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise EventCorefError(
                f"Cannot keep the work in {self._path} ({error.strerror}). "
                "Make room there, or name another folder."
            ) from None
