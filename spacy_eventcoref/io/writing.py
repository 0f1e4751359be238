"""Output that appears whole or not at all."""

import gzip
import io
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import gettempdir
from typing import IO, Any

from ..errors import EventCorefError

# Under a redirect these lead to a plain file, which is not ours to replace.
_STDOUT_NAMES = (Path("-"), Path("/dev/stdout"), Path("/dev/fd/1"))


@contextmanager
def temporary_space() -> Iterator[None]:
    """Turn a failure to write in the block into an error about the temporary folder."""
    try:
        yield
    except OSError as error:
        raise EventCorefError(
            f"Cannot write a temporary file in {gettempdir()} ({error.strerror}). "
            "Make room there, or name another folder in TMPDIR."
        ) from None


def refuse_overwriting(source: Path, output: Path | None) -> None:
    if output is not None and output.is_file() and source.is_file() and output.samefile(source):
        raise EventCorefError(f"{source} is both input and output. Write the output elsewhere.")


def is_stdout(path: Path | None) -> bool:
    return path is None or path in _STDOUT_NAMES


def check_writable(path: Path | None) -> None:
    """Refuse an output that cannot be written, before the work and not after it."""
    if path is not None and not is_stdout(path) and not _is_device(path):
        _new_draft(path).unlink()


@contextmanager
def open_output(path: Path | None, *, binary: bool = False) -> Iterator[IO[Any]]:
    """Write to stdout, or to a file that replaces `path` only when the block succeeds.

    Text is compressed if the name ends in .gz, and bytes are written as they are.
    """
    if path is None or is_stdout(path):
        yield sys.stdout.buffer if binary else sys.stdout
        return
    with ExitStack() as stack:
        file: Any = stack.enter_context(path.open("wb") if _is_device(path) else _replacing(path))
        if not binary:
            if path.suffix.lower() == ".gz":
                file = stack.enter_context(compressing(file))
            file = stack.enter_context(io.TextIOWrapper(file, "utf-8", newline="\n"))
        yield file


def compressing(file: IO[bytes]) -> gzip.GzipFile:
    """Return a gzip writer without a name or a time, so that equal content gives equal bytes."""
    return gzip.GzipFile(filename="", mode="wb", fileobj=file, mtime=0)


def _is_device(path: Path) -> bool:
    """Return whether it is a device or a pipe, which must be written to and not replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _new_draft(path: Path) -> Path:
    if path.is_dir():
        raise EventCorefError(f"{path} is a folder. Name a file to write.")
    draft = path.resolve().with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        draft.touch()
    except OSError as error:
        raise EventCorefError(f"{path}: cannot write there ({error.strerror}).") from None
    return draft


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    target, draft = path.resolve(), _new_draft(path)
    try:
        with draft.open("wb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
