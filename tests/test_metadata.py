"""Titles and the input's other fields, on their way to each output and through a store."""

import csv
import datetime
import io
import json

import pytest
from spacy.tokens import DocBin

from spacy_eventcoref import EventCorefError, make_doc
from spacy_eventcoref.formats.meta_choice import MetaChoice
from spacy_eventcoref.records import InputDocument
from spacy_eventcoref.store.store import read_documents

META = {"url": "https://example.com/a", "source": {"name": "Courier", "rank": 3}}
LINE = {"id": "a", "title": "Otaru port shut", "text": "A storm closed the port.", **META}


@pytest.fixture
def feed(tmp_path):
    (tmp_path / "feed.jsonl").write_text(json.dumps(LINE))
    return tmp_path / "feed.jsonl"


@pytest.mark.parametrize(
    ("options", "meta"), [([], META), (["--meta", "url"], {"url": META["url"]}), (["--meta="], {})]
)
def test_every_command_gives_them_back(eventcoref, feed, tmp_path, options, meta):
    store = ["--store", tmp_path / "events.db"]
    for command in (["resolve", feed, *options], ["stream", feed, *store, *options]):
        line = json.loads(eventcoref(*command)[1])
        assert (line["title"], line["meta"]) == (LINE["title"], meta)
    assert json.loads(eventcoref("export", *store)[1]) == line
    assert [LINE["text"][m["start"] : m["end"]] for m in line["mentions"]][-1] == "closed"


def test_tables_and_docbins_have_them(eventcoref, feed, tmp_path, nlp):
    row = next(csv.DictReader(io.StringIO(eventcoref("resolve", feed, "--format", "csv")[1])))
    assert (row["document_title"], json.loads(row["meta"])) == (LINE["title"], META)
    eventcoref("resolve", feed, "-o", tmp_path / "docs.spacy")
    (doc,) = DocBin().from_disk(tmp_path / "docs.spacy").get_docs(nlp.vocab)
    assert doc._.given == {"text": LINE["text"], "title": LINE["title"], "meta": META}


def test_a_choice_takes_paths_and_names_what_it_never_found():
    choice, said = MetaChoice(["source.name", "author"]), []
    assert choice(InputDocument("a", "", meta=META)).meta == {"source": {"name": "Courier"}}
    choice.report(said.append)
    assert "author" in said[0] and "source" not in said[0]
    with pytest.raises(EventCorefError, match="names of the fields"):
        MetaChoice(7)


def test_a_title_is_evidence_and_meta_is_none(nlp):
    def record(text=LINE["text"], **given):
        return nlp.get_pipe("event_coref").record(nlp(make_doc(nlp, text, **given)))

    plain, titled = record(), record(title="Typhoon Shuts Zelmora Port")
    assert record(meta=META) == plain
    assert titled.mentions == plain.mentions
    assert titled.terms.keys() - plain.terms.keys() == {"typhoon", "shut", "zelmora"}
    assert set(titled.bags["names"]) - set(plain.bags["names"]) == {"zelmora"}
    headed = f"Typhoon shuts port\n\n{LINE['text']}"
    assert record(headed, title="Typhoon Shuts Port") == record(headed)


def test_a_store_keeps_the_latest_that_it_was_given_until_deletion(make_nlp, tmp_path):
    path = tmp_path / "events.db"
    nlp = make_nlp(event_coref={"store": str(path)})
    day = datetime.date(2024, 5, 1)
    for given in ({"title": "Xanthic", "meta": {"n": 1}}, {"meta": {"quillon": day}}, {}):
        nlp(make_doc(nlp, LINE["text"], id="a", **given))
    ((document, _),) = read_documents(path)
    assert (document.title, document.meta) == ("Xanthic", {"quillon": "2024-05-01"})
    nlp.get_pipe("event_coref").store.delete("a")
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir()).lower()
    assert b"xanthic" not in stored and b"quillon" not in stored
