"""The most that is read. docs/formats.md states these figures."""

from ..errors import EventCorefError

# spaCy's own limit.
DOCUMENT_CHARACTERS = 1_000_000
LINE_CHARACTERS = 50_000_000
FILE_BYTES = 1_000_000_000


def check_document_length(text: str) -> None:
    if len(text) > DOCUMENT_CHARACTERS:
        raise EventCorefError(
            f"the document has {len(text):,} characters, and the limit is "
            f"{DOCUMENT_CHARACTERS:,}. Split it."
        )


def check_line_length(characters: int) -> None:
    if characters > LINE_CHARACTERS:
        raise EventCorefError(
            f"the line is longer than the limit of {LINE_CHARACTERS:,} characters. "
            "Write one document a line, and split long ones."
        )


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise EventCorefError(
            f"it holds more than the limit of {FILE_BYTES:,} bytes, unpacked. Split it."
        )
