"""What passes between the driver and the workers, as bytes. None of it outlives the run."""

from ..coref.joining import Outcome
from ..formats.conll import ConllDocument
from ..io.packing import pack, unpack
from ..records import InputDocument


def pack_input(document: InputDocument) -> bytes:
    """Return the document after a byte for its class: one from CoNLL must keep its rows."""
    return bytes([isinstance(document, ConllDocument)]) + pack(document)


def unpack_input(data: bytes) -> InputDocument:
    return unpack(data[1:], ConllDocument if data[0] else InputDocument)


def pack_outcome(outcome: Outcome) -> bytes:
    return pack(outcome)


def unpack_outcome(data: bytes) -> Outcome:
    return unpack(data, Outcome)
