"""A long document is read in pieces, to the same result in less memory."""

import tracemalloc

import numpy as np
import pytest
import spacy
from conftest import NEWS

from spacy_eventcoref import make_doc, run_in_pieces
from spacy_eventcoref.coref.links import candidates
from spacy_eventcoref.coref.links.table import MentionTable
from spacy_eventcoref.coref.model import UNKNOWN
from spacy_eventcoref.io import packing
from spacy_eventcoref.pipeline import detector
from spacy_eventcoref.records import InputDocument
from spacy_eventcoref.run import job, long_docs

TEXT = "\n\n".join(path.read_text() for path in sorted(NEWS.glob("*.txt")))
ATTRIBUTES = ["HEAD", "DEP", "TAG", "POS", "MORPH", "LEMMA", "SENT_START", "ENT_IOB", "ENT_TYPE"]


@pytest.fixture(scope="module")
def full():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("event_detector")
    return nlp


def use_small_pieces(monkeypatch):
    for module in (long_docs, job):
        monkeypatch.setattr(module, "LONG_TOKENS", 300)
    monkeypatch.setattr(long_docs, "_PIECE_TOKENS", 300)
    monkeypatch.setattr(long_docs, "_MARGIN", 50)
    monkeypatch.setattr(detector, "_TOKENS_AT_ONCE", 70)


def with_peak(function):
    tracemalloc.start()
    try:
        return function(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_pieces_give_the_same_doc_in_less_memory(full, monkeypatch):
    full("A ferry sank.")
    whole, much = with_peak(lambda: full(make_doc(full, TEXT * 2)))
    use_small_pieces(monkeypatch)
    pieced, little = with_peak(lambda: run_in_pieces(full, make_doc(full, TEXT * 2)))
    assert np.array_equal(pieced.to_array(ATTRIBUTES), whole.to_array(ATTRIBUTES))
    assert np.allclose(pieced.tensor, whole.tensor, atol=1e-4)
    found, expected = (
        [(s.start, s.end, s.label_) for s in d.spans["events"]] for d in (pieced, whole)
    )
    assert found == expected != []
    assert little < much / 2


def test_a_sentence_longer_than_a_piece_is_cut_into_sound_trees(full, monkeypatch):
    use_small_pieces(monkeypatch)
    doc = full.make_doc("The United Bank of New York bought a ship and " * 90)
    for token in doc[1:]:
        token.is_sent_start = False
    sentences = list(run_in_pieces(full, doc).sents)
    assert len(sentences) > 1
    assert all(token.head in sentence for sentence in sentences for token in sentence)
    assert "ROOT" in {token.dep_ for token in doc[300:]}
    assert {"bought"} == {span.text for span in doc.spans["events"]}


def test_a_command_reads_long_and_short_documents_in_order(monkeypatch):
    documents = [InputDocument(str(i), t) for i, t in enumerate(("A ship sank.", TEXT, "He fled."))]
    work = job.Job("en_core_web_sm")
    expected = work.annotate(documents, progress=False)
    use_small_pieces(monkeypatch)
    lengths, parse = [], long_docs._parse
    monkeypatch.setattr(long_docs, "_parse", lambda *a: (lengths.append(len(a[1])), parse(*a)))
    assert work.annotate(documents, progress=False) == expected
    assert len(lengths) == 1


def test_a_mention_of_a_very_long_document_is_compared_with_its_surroundings(monkeypatch):
    (record,) = job.Job("en_core_web_sm").annotate([InputDocument("a", TEXT)], progress=False)
    table = MentionTable([record], [UNKNOWN] * len(record.mentions))
    monkeypatch.setattr(candidates, "_REACH", 20)
    monkeypatch.setattr(candidates, "_BLOCK_ROWS", 4)
    a, b = map(np.concatenate, zip(*candidates._in_related_documents(table), strict=True))
    assert len(table.mentions) > 60
    assert abs(a - b).max() < 20
    assert {(i, i + 1) for i in range(len(table.mentions) - 1)} <= set(zip(a, b, strict=True))


def test_copies_of_a_span_are_compared_as_one(nlp):
    text, given = "AMD bought ATI and bought Xilinx.", [(4, 10), (19, 25)] * 50
    doc = make_doc(nlp, text, mentions=[{"start": start, "end": end} for start, end in given])
    record = nlp.get_pipe("event_coref").record(nlp(doc))
    assert MentionTable([record], [UNKNOWN] * 100).row_of.tolist() == [0, 1] * 50


def test_a_long_record_is_unpacked_whole_with_each_word_once(nlp, monkeypatch):
    record = nlp.get_pipe("event_coref").record(nlp("Police arrested him. Police charged him."))
    monkeypatch.setattr(packing, "_MANY_MENTIONS", 1)
    unpacked = packing.unpack_record(packing.pack_record(record))
    words = [word for m in unpacked.mentions for bag in m.bags.values() for word in bag]
    assert unpacked == record
    assert len(set(map(id, words))) == len(set(words)) < len(words)
