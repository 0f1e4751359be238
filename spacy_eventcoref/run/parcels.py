"""What passes between the driver and the workers, as bytes. None of it outlives the run."""

from ..coref.joining import Outcome
from ..io.packing import link_rows, links_from, pack, unpack
from ..records import GivenMention, InputDocument


def pack_input(document: InputDocument) -> bytes:
    given = document.mentions and [(m.start, m.end, m.label, m.event) for m in document.mentions]
    return pack((document.id, document.text, document.date, given, document.annotated))


def unpack_input(data: bytes) -> InputDocument:
    doc_id, text, date, given, annotated = unpack(data)
    mentions = given and tuple(GivenMention(*mention) for mention in given)
    return InputDocument(doc_id, text, date, mentions, annotated)


def pack_outcome(outcome: Outcome) -> bytes:
    return pack((outcome.story, link_rows(outcome.links)))


def unpack_outcome(data: bytes) -> Outcome:
    story, rows = unpack(data)
    return Outcome(story, links_from(rows))
