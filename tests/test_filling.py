import json

import pytest
from conftest import NEWS
from store_data import arrival, dump, open_memory

from spacy_eventcoref import EventStore, resolve_documents
from spacy_eventcoref.store import filling


def given(text, **fields):
    return {"text": text, "mentions": [{"start": 0, "end": 5}], **fields}


def fill(path, *documents):
    return list(resolve_documents(documents, pipeline="blank:de", model="lemma", store=path))


def by_id(out):
    return {line["id"]: line for line in map(json.loads, out.splitlines())}


def placed(line):
    return line["story"], [(m["start"], m["event"], m["confidence"]) for m in line["mentions"]]


def exported(eventcoref, path):
    return by_id(eventcoref("export", "--store", path)[1])


def test_a_stream_goes_on_from_a_filled_store(eventcoref, tmp_path, news):
    path, name = tmp_path / "events.db", next(name for name in news if "quake" in name)
    status, out, _ = eventcoref("resolve", NEWS, "-q", "--store", path)
    resolved, stored = by_id(out), exported(eventcoref, path)
    assert (status, len(stored)) == (0, 9)
    assert {i: placed(d) for i, d in stored.items()} == {i: placed(d) for i, d in resolved.items()}

    def send(**fields):
        (tmp_path / "in.jsonl").write_text(json.dumps(fields))
        return json.loads(eventcoref("stream", tmp_path / "in.jsonl", "--store", path)[1])

    before, old = dump(path), resolved[f"{name}.txt"]
    assert placed(send(id=old["id"], text=news[name])) == placed(old)
    # Neither finds anything to do: the store has the document, as today's pipeline reads it.
    assert eventcoref("reannotate", "--store", path, "-q")[0] == 0
    assert dump(path) == before
    later = send(id="later", text=f"{news[name]} Rescuers are still searching.")
    assert (later["story"], later["main_event"]) == (old["story"], old["main_event"])


def test_documents_are_stored_by_date_and_the_first_to_report_an_event_has_it_as_new(
    eventcoref, tmp_path
):
    late = given("Beben in Peru heute", id="late", date="2024-05-02", title="Peru", url="x")
    early = given("Beben in Peru", id="early", date="2024-05-01")
    fill(tmp_path / "a.db", late, early, given("Brand in Bonn", id="undated"))
    stored = exported(eventcoref, tmp_path / "a.db")
    found = [(name, line["mentions"][0]["new"]) for name, line in stored.items()]
    assert found == [("undated", True), ("early", True), ("late", False)]
    assert (stored["late"]["title"], stored["late"]["meta"]) == ("Peru", {"url": "x"})


def test_copies_without_ids_are_one_document(tmp_path):
    first, _ = fill(tmp_path / "a.db", *[given("Beben in Peru")] * 2)
    (event,) = EventStore(tmp_path / "a.db").find()
    assert (event.id, len(event.mentions)) == (first["mentions"][0]["event"], 1)


def test_a_fill_that_breaks_off_stores_nothing_and_can_be_repeated(
    eventcoref, tmp_path, monkeypatch
):
    def put(db, arrival, resolved, real=filling.put_document):
        if arrival.id == "b":
            raise KeyboardInterrupt
        real(db, arrival, resolved)

    documents = given("Beben in Peru", id="a"), given("Brand in Bonn", id="b")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(filling, "put_document", put)
        fill(tmp_path / "a.db", *documents)
    assert not exported(eventcoref, tmp_path / "a.db")
    fill(tmp_path / "a.db", *documents)
    fill(tmp_path / "b.db", *documents)
    assert dump(tmp_path / "a.db") == dump(tmp_path / "b.db")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("used.db", "is in use"),
        ("notes.txt", "store"),
        ("out.jsonl", "another output goes there"),
        ("missing/a.db", "cannot write there"),
        ("", "is a folder"),
    ],
)
def test_a_store_that_cannot_be_filled_is_refused_before_any_input_is_read(
    eventcoref, tmp_path, name, message
):
    open_memory(tmp_path / "used.db").link(arrival("a", "quake"))
    (tmp_path / "notes.txt").write_text("My notes.")
    before = dump(tmp_path / "used.db")
    options = "--store", tmp_path / name, "-o", tmp_path / "out.jsonl"
    status, _, err = eventcoref("resolve", "unread.txt", *options)
    assert (status, message in err, "unread" in err) == (1, True, False)
    assert (dump(tmp_path / "used.db"), (tmp_path / "notes.txt").read_text()) == (
        before,
        "My notes.",
    )
