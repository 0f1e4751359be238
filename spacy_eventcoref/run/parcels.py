"""What passes between the driver and the workers, as bytes."""

import msgspec
import numpy as np

from ..coref.errands import Outcome
from ..coref.sketches import Sketch
from ..formats.conll import ConllDocument
from ..io.packing import pack, unpack, unpack_record
from ..records import InputDocument, ResolvedDocument


def pack_input(document: InputDocument) -> bytes:
    """Return the document after a byte for its class: one from CoNLL must keep its rows."""
    return bytes([isinstance(document, ConllDocument)]) + pack(document)


def unpack_input(data: bytes) -> InputDocument:
    return unpack(data[1:], ConllDocument if data[0] else InputDocument)


def pack_sketch(sketch: Sketch) -> bytes:
    arrays = sketch.words.tobytes(), sketch.weights.tobytes(), sketch.sentences.tolist()
    return msgspec.msgpack.encode((*sketch[:3], *arrays))


def unpack_sketch(data: bytes) -> Sketch:
    digest, version, size, words, weights, sentences = msgspec.msgpack.decode(data)
    arrays = np.frombuffer(words, np.uint64), np.frombuffer(weights, np.float32)
    return Sketch(digest, version, size, *arrays, np.array(sentences, np.bytes_))


def pack_outcome(outcome: Outcome) -> bytes:
    return pack(outcome)


def unpack_outcome(data: bytes) -> Outcome:
    return unpack(data, Outcome)


def unpack_result(
    given: bytes, record: bytes, outcome: bytes
) -> tuple[InputDocument, ResolvedDocument]:
    return unpack_input(given), ResolvedDocument(unpack_record(record), *unpack_outcome(outcome))
