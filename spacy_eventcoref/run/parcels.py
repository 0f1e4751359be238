"""What passes between the driver and the workers, as bytes. None of it outlives the run."""

from ..coref.joining import Outcome
from ..io.packing import pack, unpack
from ..records import InputDocument


def pack_input(document: InputDocument) -> bytes:
    return pack(document)


def unpack_input(data: bytes) -> InputDocument:
    return unpack(data, InputDocument)


def pack_outcome(outcome: Outcome) -> bytes:
    return pack(outcome)


def unpack_outcome(data: bytes) -> Outcome:
    return unpack(data, Outcome)
