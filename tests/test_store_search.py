"""What a store finds, and what comes with it."""

import json
import shutil
import unicodedata

import pytest
from conftest import ROOT
from store_data import arrival, open_memory, with_parties

from spacy_eventcoref import EventStore, make_doc
from spacy_eventcoref.coref.filters import Filter
from spacy_eventcoref.store import loading, search

OLD = ROOT / "tests" / "stored" / "store-format-1" / "events.db"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "events.db"


@pytest.fixture(scope="module")
def filled(tmp_path_factory, make_nlp, news):
    """A store of the examples, with their dates and addresses."""
    path = tmp_path_factory.mktemp("filled") / "events.db"
    nlp = make_nlp(event_coref={"store": str(path)})
    for day, (name, text) in enumerate(news.items(), start=1):
        given = {"date": f"2024-05-{day:02}", "title": name, "meta": {"url": f"https://a.b/{day}"}}
        nlp(make_doc(nlp, text, id=name, **given))
    return path


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("Nguyễn", "Nguyen"),
        ("Wałęsa", "walesa"),
        ("Ørsted", "Orsted"),
        ("Orsted", "Ørsted"),
        ("Müller", unicodedata.normalize("NFD", "Müller")),
        (unicodedata.normalize("NFD", "Müller"), "Müller"),
        ("Αθήνα", "αθηνα"),
        ("北京", "北京"),
    ],
)
def test_accents_do_not_count(path, stored, typed):
    memory = open_memory(path)
    memory.link(arrival("a", "said", who=stored))
    memory.link(arrival("b", "sold", who="背景"))
    assert [event.name for event in EventStore(path).find(participant=typed)] == ["said"]


@pytest.mark.parametrize(
    ("word", "found"),
    [
        ("acquire", "buy takeover"),
        ("bought", "buy takeover"),
        ("took over", "buy takeover"),
        ("Acquisitions", "buy takeover"),
        ("rose", "increase"),
        ("tornado", ""),
    ],
)
def test_a_word_finds_its_forms_and_synonyms(path, word, found):
    open_memory(path).link(arrival("a", "buy takeover sell increase fall hurricane"))
    assert [event.name for event in EventStore(path).find(word=word)] == found.split()


def test_a_party_is_found_by_a_name_that_another_document_gives_it(path):
    memory, full = open_memory(path), "Northern Ferry Lines"
    for text, name in (
        ("NFL", f"{full}=NFL"),
        ("It", f"{full}=It"),
        ("sold", full),
        ("hired", "NFL"),
        ("fell", "Northern Rail"),
    ):
        memory.link(with_parties(arrival(text, text), name))
    store = EventStore(path)
    for name in ("nfl", f"{full} Ltd"):
        assert [e.name for e in store.find(participant=name)] == ["nfl", "it", "sold", "hired"]
    assert store.find(participant="it") == []


def test_initials_find_an_organisation_and_no_person(path, make_nlp):
    nlp = make_nlp(event_coref={"store": str(path)})
    nlp(make_doc(nlp, "Gordon Macklin resigned on Monday.", id="a"))
    nlp(make_doc(nlp, "General Motors Corp closed a plant.", id="b"))
    store = EventStore(path)
    assert [event.name for event in store.find(participant="GM")] == ["closed"]
    assert [event.name for event in store.find(participant="Macklin")] == ["resigned"]


def test_pages_fit_together_and_load_nothing_else(path, monkeypatch, eventcoref):
    open_memory(path).link(arrival("a", " ".join(f"w{number}" for number in range(30))))
    store, loaded, load = EventStore(path), [], loading._load_event
    assert [
        e for offset in (0, 12, 24) for e in store.find(limit=12, offset=offset)
    ] == store.find()
    _, out, err = eventcoref("find", "--store", path, "--limit", 2, "--offset", 5)
    assert ([json.loads(line)["name"] for line in out.splitlines()], "--offset 7" in err) == (
        ["w5", "w6"],
        True,
    )
    monkeypatch.setattr(loading, "_load_event", lambda *each: loaded.append(1) or load(*each))
    assert len(store.find(limit=3, offset=20)) == len(loaded) == 3


def test_a_mention_has_its_context(filled, news):
    store = EventStore(filled)
    mentions = [mention for event in store.find() for mention in event.mentions]
    for mention in mentions:
        document = store.document(mention.doc_id)
        assert (document.text, document.title) == (news[mention.doc_id], mention.document_title)
        assert mention.meta == document.meta == {"url": f"https://a.b/{int(document.date[-2:])}"}
        assert mention.sentence[mention.start - mention.sentence_start :].startswith(mention.text)
        assert "\n\n" not in mention.sentence
        assert all(document.text[a.start : a.end] == a.text for a in mention.arguments.values())
    assert sum(bool(mention.arguments) for mention in mentions) > len(mentions) / 2


def test_so_has_one_of_format_1(path):
    store = EventStore(shutil.copy(OLD, path))
    mentions = [mention for event in store.find(word="acquire") for mention in event.mentions]
    assert mentions and all(m.text in m.sentence and m.sentence[-1] == "." for m in mentions)
    assert any("Quillon" in argument.text for m in mentions for argument in m.arguments.values())
    assert sum(len(story.documents) for story in store.stories()) == len(store)


@pytest.mark.parametrize("rare", [1, 20_000])
def test_the_indexes_find_what_the_filter_lets_pass(filled, monkeypatch, rare):
    monkeypatch.setattr(search, "_RARE", rare)
    store = EventStore(filled)
    for find in (store.find, store.stories):
        everything = find()
        asked = {("min_documents", 2), ("date", "2024-05-02/2024-05-03"), ("date", "/2024-04")}
        for each in everything:
            asked |= {("type", each.type), ("status", each.status), ("place", each.place)}
            asked |= {
                ("party", name) for p in each.parties if p.is_named for name in (p.id, p.name)
            }
            asked |= {("place", each.location and each.location.country)}
            asked |= {("date", each.time if (each.time or "").startswith("2") else None)}
        assert len(asked) > 10
        for condition in ({name: value} for name, value in asked if value):
            right = list(filter(Filter(**condition).matches, everything))
            assert find(**condition) == right, condition


def test_find_and_export_give_the_same_stories(filled, eventcoref):
    options = "--store", filled, "--type", "earthquake", "--min-documents", 2
    exported = eventcoref("export", "--format", "stories", *options)[1]
    assert eventcoref("find", "--stories", *options)[1] == exported != ""
