"""Bytes in and out: decoding, archives, and output that appears whole or not at all."""

import codecs
import gzip
import os
import secrets
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO, Any

from ..errors import EventCorefError

STDIN = Path("-")
# Under a redirect these lead to a plain file, which is not ours to replace.
_STDOUT_NAMES = (Path("-"), Path("/dev/stdout"), Path("/dev/fd/1"))
_DAMAGED = (gzip.BadGzipFile, EOFError, zlib.error, zipfile.BadZipFile, tarfile.TarError)


def format_suffix(path: PurePath) -> str:
    """The suffix that names the format: ".jsonl" for "News.JSONL.gz"."""
    return PurePath(path.name.lower().removesuffix(".gz")).suffix


def is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part != ".." for part in path.parts)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGED as error:
        raise EventCorefError(f"{path}: cannot unpack it ({error}). Copy it again.") from None
    except OSError as error:
        raise EventCorefError(f"{path}: {error.strerror}. Check the path.") from None


def read_text(path: Path) -> str:
    """The file's text with its line ends as they are, so that offsets refer to it."""
    with _reading(path):
        data = sys.stdin.buffer.read() if path == STDIN else path.read_bytes()
        if path.suffix.lower() == ".gz":
            data = gzip.decompress(data)
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise EventCorefError(
            f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8."
        ) from None
    if "\0" in text:
        raise EventCorefError(f"{path}: this is not text (it has NUL bytes). Save it as UTF-8.")
    return text


def folder_files(folder: Path) -> list[Path]:
    """Every file under a folder in a fixed order, hidden ones aside."""
    return sorted(_walk(folder, ancestors=()))


def _walk(folder: Path, ancestors: tuple[Path, ...]) -> Iterator[Path]:
    """Not rglob, which passes over linked and unreadable folders in silence."""
    real = folder.resolve()
    if real not in ancestors:
        with _reading(folder):
            paths = [path for path in folder.iterdir() if not is_hidden(PurePath(path.name))]
        for path in paths:
            yield from _walk(path, (*ancestors, real)) if path.is_dir() else [path]


def corpus_files(path: Path, suffix: str) -> dict[str, bytes]:
    """The files with this suffix in a folder, zip or tar archive, by their path inside it."""

    def wanted(name: str) -> bool:
        return name.endswith(suffix) and not is_hidden(PurePath(name))

    with _reading(path):
        if path.is_dir():
            names = {file.relative_to(path).as_posix(): file for file in folder_files(path)}
            files = {name: file.read_bytes() for name, file in names.items() if wanted(name)}
        elif wanted(path.name):
            files = {path.name: path.read_bytes()}
        elif path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive:
                files = {name: archive.read(name) for name in archive.namelist() if wanted(name)}
        elif tarfile.is_tarfile(path):
            with tarfile.open(path) as tar:
                members = (member for member in tar if member.isfile() and wanted(member.name))
                files = {m.name: file.read() for m in members if (file := tar.extractfile(m))}
        else:
            files = {}
    return dict(sorted(files.items()))


def refuse_overwriting(source: Path, output: Path | None) -> None:
    if output is not None and output.is_file() and source.is_file() and output.samefile(source):
        raise EventCorefError(f"{source} is both input and output. Write the output elsewhere.")


@contextmanager
def open_output(path: Path | None, *, binary: bool = False) -> Iterator[IO[Any]]:
    """Write to stdout, or to a file that replaces `path` only when the block succeeds.

    Text is compressed if the name ends in .gz, and bytes are written as they are.
    """
    if path is None or path in _STDOUT_NAMES:
        yield sys.stdout.buffer if binary else sys.stdout
        return
    if path.is_dir():
        raise EventCorefError(f"{path} is a folder. Name a file to write.")
    if path.exists() and not path.is_file():
        # A device or a pipe must be written to, not replaced.
        with path.open("wb") if binary else path.open("w", encoding="utf-8") as device:
            yield device
        return
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        file: IO[Any] = (
            draft.open("wb") if binary else opener(draft, "wt", encoding="utf-8", newline="\n")
        )
    except OSError as error:
        raise EventCorefError(f"{path}: cannot write there ({error.strerror}).") from None
    try:
        with file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
