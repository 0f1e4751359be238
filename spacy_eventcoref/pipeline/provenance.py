"""Which pipeline and weights annotated a document, for a store to record."""

import hashlib
import json
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from .. import __version__
from ..io.tables import DATA
from .stamp import read_stamp, write_stamp

# They annotate nothing that a record holds.
_UNREAD = ("ner", "event_coref")
_OWN = ("event_detector", "event_features")


def describe_annotator(nlp: Language) -> str:
    """Return canonical JSON of the release, the pipeline, our settings and the weights' digests."""
    factories = {name: nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
    description: dict[str, Any] = {
        "release": __version__,
        "pipeline": "{lang}_{name} {version}".format_map(nlp.meta),
        "components": [name for name, factory in factories.items() if factory not in _UNREAD],
        "shipped": {path.name: file_digest(path) for path in DATA.glob("*.msgpack.gz")},
    }
    for name, factory in factories.items():
        if factory in _OWN:
            component: Any = nlp.get_pipe(name)
            description[factory] = {**nlp.get_pipe_config(name), **component.describe()}
    return json.dumps(description, sort_keys=True, default=str)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


@cache
def file_digest(path: Path) -> str:
    return digest_of(path.read_bytes())


def mark_detected(doc: Doc, spans_key: str) -> None:
    """Note that the Doc's present mentions are the detector's."""
    write_stamp(doc, detected=_checksum(doc, spans_key))


def is_detected(doc: Doc, spans_key: str) -> bool:
    """Return whether the mentions are still as the detector found them."""
    return read_stamp(doc).get("detected") == _checksum(doc, spans_key)


def _checksum(doc: Doc, spans_key: str) -> int:
    return zlib.crc32(str([(span.start, span.end) for span in doc.spans[spans_key]]).encode())
