"""The text of a Word document, in which archives export their articles."""

import io
import zipfile
import zlib

from ..io import limits
from ..io.messages import at
from .fields import PassedOverError
from .xml import parse_xml

_BODY = "word/document.xml"
_WRITTEN_AS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
# Settings, words that were moved away, and a second copy of a text box for older programs.
_UNSHOWN = ("pPr", "moveFrom", "Fallback")


def word_text(data: bytes, source: str) -> str:
    """Return the body with a line for each paragraph, since some exports wrap their text so."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = archive.getinfo(_BODY).file_size
            body = archive.read(_BODY) if size <= limits.FILE_BYTES else b""
    except (EOFError, KeyError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error):
        raise PassedOverError(f"{source}: cannot read it as Word's. Save it as text.") from None
    with at(source):
        limits.check_file_size(size)
    pieces, waiting = [], [parse_xml(body, source)]
    while waiting:
        element = waiting.pop()
        name = element.tag.rpartition("}")[2]
        if name not in _UNSHOWN:
            pieces.append((element.text or "") if name == "t" else _WRITTEN_AS.get(name, ""))
            waiting.extend(reversed(element))
    return "".join(pieces).strip()
