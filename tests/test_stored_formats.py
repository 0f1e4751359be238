"""What a release stored must open in every later one. Never rewrite the files in stored/."""

import json
import shutil

import spacy
from conftest import ROOT, mention
from spacy.tokens import DocBin

from spacy_eventcoref.store.store import read_documents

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


def test_links_weights_of_format_1_work_and_their_store_takes_other_weights(make_nlp, tmp_path):
    """These were taught that a "visit" is a "harvest"."""

    def event(nlp, word):
        doc = nlp(f"The {word} of Firm77 and Club77 ended, Ann said.")
        return mention(doc, word)._.event_id

    old, new = (make_nlp(event_coref={"store": str(tmp_path / "events.db")}) for _ in range(2))
    old.get_pipe("event_coref").from_bytes((STORED / "links-format-1.msgpack.gz").read_bytes())
    visit = event(old, "visit")
    assert event(old, "harvest") == event(new, "harvest") == visit
    new("A storm closed the port.")
    store = new.get_pipe("event_coref").store
    store.refine()
    assert (len(store), store.fate(visit).current is None) == (3, False)


def holds(found, wanted):
    """Equal, except that a later release may add keys."""
    if isinstance(wanted, dict):
        return all(holds(found[key], value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(holds, found, wanted))
    return found == wanted


def test_a_store_of_format_1_is_whole_and_goes_on(eventcoref, tmp_path):
    """Its files hold what was sent to it, and what each command answered then."""
    folder = shutil.copytree(STORED / "store-format-1", tmp_path / "store")

    def parse(lines):
        return list(map(json.loads, lines.splitlines()))

    def ask(*command):
        status, out, err = eventcoref(*command, "--store", folder / "events.db")
        assert status == 0, err
        return parse(out)

    then = {path.stem: parse(path.read_text()) for path in folder.glob("*.jsonl")}
    ids = [fate["id"] for fate in then["lookup"]]
    assert {fate["status"] for fate in then["lookup"]} == {"current", "merged", "removed"}
    # Every version is known, the replaced one too, so this changes nothing.
    assert len(ask("stream", folder / "sent.jsonl")) == len(then["export"]) + 1
    for name, *arguments in (["export"], ["changes"], ["lookup", *ids]):
        assert holds(ask(name, *arguments), then[name]), name
    texts = {document.id: document.text for document, _ in read_documents(folder / "events.db")}
    assert texts == {document["id"]: document["text"] for document in then["sent"]}

    (deal,) = ask("find", "--word", "buy", "--participant", "Quillon", "--limit", 1)
    (folder / "new.txt").write_text("Norvale will buy Quillon, a Toronto firm, for $4.2 billion.")
    (answer,) = ask("stream", folder / "new.txt")
    (buy,) = (each for each in answer["mentions"] if each["text"] == "buy")
    assert (buy["event"], buy["new"]) == (deal["id"], False)
    ask("refine")
    was_removed = [fate["current"] is None for fate in then["lookup"]]
    assert [fate["current"] is None for fate in ask("lookup", *ids)] == was_removed
