"""What a release stored must open in every later one. Never rewrite the files in stored/."""

import spacy
from conftest import ROOT
from spacy.tokens import DocBin

STORED = ROOT / "tests" / "stored"


def test_docs_of_format_1(nlp, make_nlp):
    docs = list(DocBin().from_disk(STORED / "docs-format-1.spacy").get_docs(nlp.vocab))
    (first,), (second,) = (doc._.events for doc in docs)
    assert first.id == second.id
    assert [(m.doc_id, m.start, m.text) for m in first.mentions] == [("a", 4, "bought")]
    assert docs[1]._.date == "2006-07-24"
    # They have neither arguments nor frames, and the default model still takes them.
    assert sum(len(event.mentions) for event in nlp.get_pipe("event_coref").resolve(docs)) == 2
    (event,) = make_nlp(event_coref={"model": "hdp-flat"}).get_pipe("event_coref").resolve(docs)
    assert sorted(mention.text for mention in event.mentions) == ["bought", "purchased"]


def test_a_pipeline_of_format_1(base):
    config = spacy.util.load_config(STORED / "pipeline-format-1.cfg")
    nlp = spacy.util.load_model_from_config(config, vocab=base.vocab)
    weights = (STORED / "detector-format-1.msgpack.gz").read_bytes()
    nlp.get_pipe("event_detector").from_bytes(weights)
    # These weights were taught to mark the object, which the shipped ones never would.
    (event,) = nlp(base("AMD bought ATI."))._.events
    assert [(mention.text, mention.label) for mention in event.mentions] == [("ATI", "STATE")]
