"""Python gives what the commands give."""

import datetime
import json
import pickle
import textwrap

import pytest
import spacy
from conftest import COMPONENTS, NEWS, mention
from spacy.tokens import DocBin

from spacy_eventcoref import EventCorefError, EventStore, EventStream, make_doc

MARKED_UP = (
    "<h1>Norvale buys Quillon</h1>\r\n<p>Norvale&nbsp;bought <b>Quillon</b> on\r\nMonday.</p>"
)


def answers(out):
    return [json.loads(line) for line in out.splitlines()]


def test_python_gives_the_commands_mentions_offsets_and_events(eventcoref, news, tmp_path):
    texts = {**news, "html": MARKED_UP, "wrapped": textwrap.fill(news["museum-1"], 40)}
    lines = [{"id": name, "text": text, "date": "1 May 2024"} for name, text in texts.items()]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    results = answers(eventcoref("resolve", tmp_path / "in.jsonl")[1])

    # As a user has it: with the named entities, and without the commands' shortcuts.
    nlp = spacy.load("en_core_web_sm")
    *_, coref = map(nlp.add_pipe, COMPONENTS)
    docs = list(nlp.pipe(make_doc(nlp, **line) for line in lines))
    found = [
        (m.doc_id, m.start, m.end, m.text, m.label, e.id, list(e.participants), e.time, e.place)
        for e in coref.resolve(docs)
        for m in e.mentions
    ]
    keys = ("start", "end", "text", "class", "event", "participants", "time", "place")
    assert sorted(found) == sorted(
        (r["id"], *map(m.get, keys)) for r in results for m in r["mentions"]
    )
    assert len(found) > 70
    for doc, result in zip(docs, results, strict=True):
        assert (doc._.story_id, doc._.date) == (result["story"], result["date"])
        for span, line in zip(doc.spans["events"], result["mentions"], strict=True):
            assert {role: a._.given_offsets for role, a in span._.event_args.items()} == {
                role: (a["start"], a["end"]) for role, a in line["arguments"].items()
            }


@pytest.mark.parametrize("way", ["docbin", "pickle"])
def test_a_saved_doc_keeps_the_text_as_given(nlp, way, eventcoref, tmp_path):
    doc = nlp(make_doc(nlp, MARKED_UP, id=7, title="A deal", meta={"url": "u"}))
    DocBin(store_user_data=True, docs=[doc]).to_disk(tmp_path / "a.spacy")
    if way == "docbin":
        (copy,) = DocBin().from_disk(tmp_path / "a.spacy").get_docs(nlp.vocab)
    else:
        copy = pickle.loads(pickle.dumps(doc))
    assert copy._.given == {"text": MARKED_UP, "title": "A deal", "meta": {"url": "u"}}
    assert copy._.events == doc._.events
    found = sorted((m.start, m.end, m.text) for event in copy._.events for m in event.mentions)
    assert (MARKED_UP.index("bought"), MARKED_UP.index(" <b>"), "bought") in found
    (result,) = answers(eventcoref("resolve", tmp_path / "a.spacy")[1])
    assert [(m["start"], m["end"], m["text"]) for m in result["mentions"]] == found


def test_a_sentence_cut_from_the_doc_counts_its_own_text(nlp):
    doc = nlp(make_doc(nlp, "<p>It rained.</p><p>Norvale bought Quillon.</p>"))
    sentence = mention(doc, "bought").sent.as_doc(copy_user_data=True)
    assert sentence._.given["text"] == sentence.text
    assert sentence[1:2]._.given_offsets == (8, 14)


def test_given_mentions_keep_their_offsets_and_order(nlp):
    start = MARKED_UP.index("bought")
    given = [{"start": start, "end": start + 3, "class": "STATE"}, {"start": 4, "end": 11}]
    record = nlp.get_pipe("event_coref").record(nlp(make_doc(nlp, MARKED_UP, mentions=given)))
    assert [m.text for m in record.mentions] == ["bou", "Norvale"]
    assert record.mentions[0].label == "STATE"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": b"It sank."}, "not bytes"),
        ({"text": "It sank.", "date": "soon"}, "ISO 8601"),
        ({"text": "It sank.", "id": 1.5}, "whole number"),
        ({"text": "It sank.", "meta": "a"}, "meta as a dict"),
        ({"text": "It sank.", "mentions": [{"start": 3, "end": 99}]}, "outside the text"),
    ],
)
def test_bad_arguments_are_named(nlp, arguments, message):
    with pytest.raises(EventCorefError, match=message):
        make_doc(nlp, **arguments)


@pytest.mark.parametrize(
    "date", ["1 May 2024", "Wed, 01 May 2024 09:30", datetime.date(2024, 5, 1)]
)
def test_a_date_on_a_plain_doc_is_read_as_the_commands_read_it(nlp, date):
    doc = nlp.make_doc("The ferry sank yesterday.")
    doc._.date = date
    assert [event.time for event in nlp(doc)._.events] == ["2024-04-30"]


@pytest.mark.parametrize("date", ["nonsense", "03/04/2024"])
def test_a_date_that_is_not_one_day_is_an_error(nlp, date):
    doc = nlp.make_doc("The ferry sank yesterday.")
    doc._.date = date
    with pytest.raises(EventCorefError, match="ISO 8601"):
        nlp(doc)


def plain_doc(nlp, text, id):
    doc = nlp.make_doc(text)
    doc._.doc_id = id
    return doc


@pytest.mark.parametrize("prepare", [make_doc, plain_doc])
def test_what_python_stored_is_known_to_the_stream(make_nlp, eventcoref, tmp_path, prepare):
    path = tmp_path / "events.db"
    nlp = make_nlp(event_coref={"store": str(path)})
    for file in sorted(NEWS.iterdir()):
        nlp(prepare(nlp, file.read_text(), id=file.as_posix()))
    with EventStore(path) as store:
        before = store.changes(), store.find()
        assert eventcoref("stream", "--store", path, NEWS)[0] == 0
        assert (store.changes(), store.find(), len(store)) == (*before, 9)


def test_a_known_document_gets_its_stored_mentions(make_nlp, tmp_path):
    store, text = {"store": str(tmp_path / "events.db")}, "Norvale bought Quillon after talks."
    first = make_nlp(event_coref=store)(text)
    again = make_nlp(event_coref=store, event_detector={"threshold": 0.0001})(text)
    assert again._.events == first._.events != []


def test_an_application_gets_the_streams_answers(eventcoref, tmp_path):
    feed = NEWS.parent / "feed.jsonl"
    expected = answers(eventcoref("stream", "--store", tmp_path / "a.db", feed)[1])
    with EventStream(tmp_path / "b.db") as stream:
        with pytest.raises(EventCorefError, match="no date"):
            stream.send({"text": "It sank.", "date": "soon"})
        assert [stream.send(json.loads(line)) for line in feed.open(encoding="utf-8")] == expected
        assert len(stream.store) == len(expected)
    assert [path.name for path in tmp_path.glob("b.*")] == ["b.db"]


@pytest.mark.parametrize(
    "text", ["la police a fermé le port de paris.", "Der Sturm Traf Die Stadt."]
)
def test_other_languages_keep_their_case(text):
    assert make_doc(spacy.blank("fr"), text).text == text
    assert make_doc(spacy.blank("en"), text).text != text
