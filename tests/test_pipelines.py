"""Our components among other people's, saved, replaced and run in spaCy's own ways."""

import json
import sys
import warnings

import pytest
import spacy
from conftest import ROOT, mention, run
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import ignore_error
from thinc.api import NumpyOps, get_current_ops, set_current_ops

from spacy_eventcoref import EventCorefError, EventStore, make_doc
from spacy_eventcoref.annotate.semantics.roles import RoleLabeller
from spacy_eventcoref.io.tables import DATA

SOLD = "Marta Quill said that she sold the Denver bakery on Monday."
SEEN_LINKED = []


@Language.component("tests_drop_reports")
def drop_reports(doc):
    doc.spans["events"] = [span for span in doc.spans["events"] if span.label_ != "REPORTING"]
    return doc


@Language.component("tests_note_links")
def note_links(doc):
    SEEN_LINKED.extend(span._.event_id for span in doc.spans["events"])
    return doc


@spacy.registry.misc("tests.Finder.v1")
def make_finder():
    return lambda doc: [doc[t.i : t.i + 1] for t in doc if t.lower_ in ("bakery", "kauft")]


@spacy.registry.misc("tests.Roles.v1")
def make_roles(role: str = "ARG2"):
    return lambda mentions: [{role: span.doc[:2]} for span in mentions]


@spacy.registry.misc("tests.Frames.v1")
def make_frames():
    return lambda mentions: [("Baking", {"ARG2": "Baker"}) for _ in mentions]


@pytest.fixture
def ask(eventcoref, tmp_path):
    """Save a pipeline, and return a command's answers for some texts with it."""

    def call(nlp, command, texts, *options):
        if not (tmp_path / "saved").exists():
            nlp.to_disk(tmp_path / "saved")
        (tmp_path / "in.json").write_text(json.dumps(texts))
        status, out, err = eventcoref(
            command, tmp_path / "in.json", "--pipeline", tmp_path / "saved", *options
        )
        assert status == 0, err
        return [json.loads(line)["mentions"] for line in out.splitlines()]

    return call


def test_a_users_components_run_in_their_places(make_nlp, ask):
    ours = ("event_detector", "tests_drop_reports", "event_features", "event_coref")
    nlp = make_nlp([*ours, "tests_note_links"])
    for command in ("resolve", "stream"):
        (mentions,) = ask(nlp, command, [SOLD])
        assert [each["text"] for each in mentions] == ["sold"]
    assert [mentions[0]["event"]] == SEEN_LINKED


def test_given_mentions_follow_tokens_that_were_merged_before_ours(make_nlp, ask):
    nlp = make_nlp(["merge_noun_chunks"])
    start = SOLD.index("sold")
    document = {"text": SOLD, "mentions": [{"start": start, "end": start + 4}]}
    ((found,),) = ask(nlp, "resolve", [document])
    assert (found["text"], found["event_name"], found["generic_event"]) == (
        "sold",
        "sold",
        "Commerce_sell",
    )


def test_a_stream_keeps_the_saved_store_and_memory_size(make_nlp, ask, tmp_path):
    store = tmp_path / "events.db"
    nlp = make_nlp(event_coref={"store": str(store), "memory_size": 0})

    def are_new(day, *options):
        texts = [f"Norvale bought Quillon{end}" for end in (f" on {day}.", f" early on {day}.")]
        return [mentions[0]["new"] for mentions in ask(nlp, "stream", texts, *options)]

    assert are_new("Monday") == [True, True]
    assert are_new("Friday", "--memory-size", 5, "--store", tmp_path / "other.db") == [True, False]
    assert len(EventStore(store)) == len(EventStore(tmp_path / "other.db")) == 2


@pytest.mark.parametrize("text", [SOLD, "The old Denver bakery closed."])
def test_merging_tokens_after_our_components_gets_a_message(make_nlp, text):
    nlp = make_nlp()
    nlp.add_pipe("merge_noun_chunks")
    doc = nlp(text)
    for use in (lambda: doc._.events, lambda: nlp.get_pipe("event_coref").resolve([doc])):
        with pytest.raises(EventCorefError, match="Merge tokens before our components"):
            use()
    nlp.remove_pipe("merge_noun_chunks")
    nlp.add_pipe("merge_noun_chunks", before="event_detector")
    assert {"sold", "closed"} & {event.name for event in nlp(text)._.events}


def test_an_id_given_after_storing_gets_a_warning_whose_advice_works(make_nlp, tmp_path):
    pairs = [("Harlow bought Pinecrest.", "a"), ("Harlow has bought Pinecrest.", "b")]
    late, early = (make_nlp(event_coref={"store": str(tmp_path / name)}) for name in "ab")
    docs = []
    for doc, name in late.pipe(pairs, as_tuples=True):
        doc._.doc_id = name
        docs.append(doc)
    with pytest.warns(UserWarning, match="has it twice"):
        late.get_pipe("event_coref").resolve(docs)
    coref = early.get_pipe("event_coref")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        coref.resolve(early.pipe(make_doc(early, text, id=name) for text, name in pairs))
    assert len(coref.store) == 2


def test_a_parse_in_universal_dependencies_gets_a_warning(base, make_nlp):
    doc = base("Norvale bought Quillon.")
    doc[2].dep_ = "obj"
    with pytest.warns(UserWarning, match="Universal Dependencies"):
        make_nlp().get_pipe("event_detector")(doc)


class DeviceOps(NumpyOps):
    """Stands in for CuPy's, which cannot take NumPy's arrays."""

    def gemm(self, *_, **__):
        raise TypeError("Unsupported type <class 'numpy.ndarray'>")


def test_our_networks_stay_on_numpy_when_a_gpu_is_preferred(base, make_nlp):
    expected, parsed, usual = make_nlp()(SOLD), base(SOLD), get_current_ops()
    RoleLabeller.load.cache_clear()
    set_current_ops(DeviceOps())
    try:
        doc = make_nlp()(parsed, disable=base.pipe_names)
    finally:
        set_current_ops(usual)
    assert doc._.events == expected._.events != []


def test_weights_that_are_overridden_on_loading_hold(base, tmp_path):
    def weights_of(nlp):
        return nlp.get_pipe("event_coref").resolver.model.scorer.affinities.keys.tolist()

    own, nlp = ROOT / "tests" / "stored" / "links-format-1.msgpack.gz", spacy.blank("en")
    model = {"@misc": "spacy_eventcoref.Links.v1", "weights": str(tmp_path / "first")}
    (tmp_path / "first").write_bytes(own.read_bytes())
    nlp.add_pipe("event_coref", config={"model": model})
    nlp.to_disk(tmp_path / "saved")
    # The saved pipeline has its own copy.
    (tmp_path / "first").unlink()
    assert weights_of(spacy.load(tmp_path / "saved")) == weights_of(nlp)
    override = {"components.event_coref.model.weights": str(DATA / "links.msgpack.gz")}
    shipped = spacy.blank("en")
    shipped.add_pipe("event_coref")
    loaded = spacy.load(tmp_path / "saved", config=override)
    assert weights_of(loaded) == weights_of(shipped) != weights_of(nlp)


def test_evaluating_leaves_the_store_untouched(make_nlp, tmp_path):
    nlp = make_nlp(event_coref={"store": str(tmp_path / "events.db")})
    gold = nlp.make_doc("Norvale bought Quillon.")
    gold.spans["events"] = [gold[1:2]]
    assert nlp.evaluate([Example(nlp.make_doc(gold.text), gold)])["events_exact_f"] == 1
    store = nlp.get_pipe("event_coref").store
    assert len(store) == 0
    list(nlp.pipe([gold.text]))
    assert len(store) == 1


@pytest.mark.parametrize("name", ["event_detector", "event_features"])
def test_pipe_predicts_for_a_batch_at_once_and_waits_for_no_more(make_nlp, monkeypatch, name):
    nlp, sizes, taken = make_nlp(), [], []
    component = nlp.get_pipe(name)
    predict = component.predict
    monkeypatch.setattr(component, "predict", lambda docs: sizes.append(len(docs)) or predict(docs))
    texts = (taken.append(n) or f"{n} ships sank." for n in range(5))
    docs = nlp.pipe(texts, batch_size=3)
    assert mention(next(docs), "sank")._.event_id
    assert (len(taken), len(list(docs)), sizes) == (3, 4, [3, 2])


def test_a_bad_doc_costs_its_batch_nothing():
    nlp = spacy.blank("de")
    nlp.add_pipe("event_features", config={"features": ["LF"]})
    nlp.add_pipe("event_coref", config={"model": "lemma"})
    nlp.set_error_handler(ignore_error)
    docs = [nlp.make_doc("Ships sank.") for _ in range(4)]
    for doc in docs[1:]:
        doc.spans["events"] = [doc[1:2]]
    docs[2]._.date = "nonsense"
    assert list(nlp.pipe(docs)) == [docs[1], docs[3]]


def test_the_detector_and_the_labellers_can_be_replaced(make_nlp, ask):
    nlp = make_nlp(
        event_detector={"finder": {"@misc": "tests.Finder.v1"}},
        event_features={
            "role_labeller": {"@misc": "tests.Roles.v1"},
            "frame_labeller": {"@misc": "tests.Frames.v1"},
        },
    )
    assert mention(nlp(SOLD), "bakery")._.event_features["FEA2"] == "Baker"
    ((found,),) = ask(nlp, "resolve", [SOLD])
    assert (found["text"], found["generic_event"]) == ("bakery", "Baking")
    assert found["class"]
    assert found["arguments"] == {"ARG2": {"start": 0, "end": 11, "text": "Marta Quill"}}


def test_a_finder_detects_in_any_language(ask):
    nlp = spacy.blank("de")
    nlp.add_pipe("event_detector", config={"finder": {"@misc": "tests.Finder.v1"}})
    ((found,),) = ask(nlp, "resolve", ["Norvale kauft Quillon."])
    assert found["text"] == "kauft"


@pytest.mark.parametrize(
    ("labeller", "message"),
    [
        ({"@misc": "tests.Roles.v1", "role": "buyer"}, "Give roles among"),
        ({"@misc": "spacy_eventcoref.RoleLabeller.v1", "weights": "missing"}, "no such file"),
    ],
)
def test_a_bad_labeller_gets_a_message(make_nlp, labeller, message):
    with pytest.raises(EventCorefError, match=message):
        make_nlp(event_features={"role_labeller": labeller})(SOLD)


@pytest.mark.slow
def test_a_pipeline_without_our_components_imports_only_their_factories():
    program = "import sys, spacy; spacy.blank('en'); print(*sys.modules)"
    modules = run(sys.executable, "-c", program).split()
    ours = {name.partition(".")[2] for name in modules if name.startswith("spacy_eventcoref")}
    assert ours == {"", "pipeline", "pipeline.factories", "pipeline.phrase_factory"}
    assert "sqlite3" not in modules


def german_pipeline(**coref):
    nlp = spacy.blank("de")
    nlp.add_pipe("event_features", config={"features": ["LF"]})
    nlp.add_pipe("event_coref", config={"model": "lemma", **coref})
    return nlp


def with_mention(nlp, text):
    return make_doc(nlp, text, mentions=[{"start": 0, "end": 4}])


def test_the_docs_before_a_bad_one_are_linked_and_yielded(tmp_path):
    nlp = german_pipeline(store=str(tmp_path / "events.db"))
    good = with_mention(nlp, "Sieg in Bonn.")
    docs = nlp.pipe([good, nlp.make_doc("Ohne Mentions.")])
    assert next(docs) is good
    with pytest.raises(EventCorefError, match="needs mentions"):
        next(docs)
    assert len(nlp.get_pipe("event_coref").store) == 1


def test_sourced_components_obey_the_error_handler_of_their_new_pipeline():
    source = german_pipeline()
    nlp = spacy.blank("de", vocab=source.vocab)
    for name in source.pipe_names:
        nlp.add_pipe(name, source=source)
    nlp.set_error_handler(ignore_error)
    docs = [nlp.make_doc("Ohne Mentions."), *(with_mention(nlp, "Sieg in Bonn.") for _ in "ab")]
    docs[1]._.date = "nonsense"
    assert list(nlp.pipe(docs)) == docs[2:]


@Language.component("tests_add_features")
def add_features(doc):
    for span in doc.spans["events"]:
        span._.event_features |= {"LENGTH": len(span), "NOTHING": None}
    return doc


@pytest.mark.parametrize("has_store", [False, True])
def test_a_users_feature_that_is_no_string_spoils_no_memory(tmp_path, has_store):
    nlp = german_pipeline(store=str(tmp_path / "events.db") if has_store else None)
    nlp.add_pipe("tests_add_features", before="event_coref")
    first, second = (nlp(with_mention(nlp, f"Sieg in Bonn{end}")) for end in ".!")
    assert first._.events[0].id == second._.events[0].id
    (recorded,) = nlp.get_pipe("event_coref").record(first).mentions
    assert (recorded.features["LENGTH"], "NOTHING" in recorded.features) == ("1", False)


def test_without_a_store_a_text_gets_what_is_detected_now(nlp):
    before = nlp(SOLD)
    nlp.get_pipe("event_detector").finder = lambda doc: [doc[8:9]]
    after = nlp(SOLD)
    assert [span.text for span in before.spans["events"]] == ["said", "sold"]
    assert [span.text for span in after.spans["events"]] == ["bakery"]


@Language.component("tests_rebuild")
def rebuild(doc):
    return Doc(doc.vocab).from_bytes(doc.to_bytes(exclude=["user_data"]))


@pytest.mark.parametrize("command", ["resolve", "stream"])
def test_a_component_that_makes_a_new_doc_loses_no_id_date_or_offset(ask, tmp_path, command):
    nlp, store = german_pipeline(), tmp_path / "events.db"
    nlp.add_pipe("tests_rebuild", first=True)
    text, given = "<p>Ein <b>Sieg</b> in Bonn.</p>", [{"start": 10, "end": 14}]
    document = {"id": "a", "date": "2024-05-01", "text": text, "mentions": given}
    options = ["--store", store] if command == "stream" else []
    ((found,),) = ask(nlp, command, [document], *options)
    assert (found["start"], found["text"]) == (10, "Sieg")
    if options:
        assert len(EventStore(store).find(document="a", date="2024-05-01")) == 1


@Language.component("tests_shorten")
def shorten(doc):
    return doc[1:].as_doc()


def test_a_component_that_changes_the_text_gets_a_message(eventcoref, tmp_path):
    nlp = german_pipeline()
    nlp.add_pipe("tests_shorten", first=True)
    nlp.to_disk(tmp_path / "saved")
    feed = ROOT / "examples" / "nachrichten.jsonl"
    status, _, err = eventcoref("resolve", feed, "--pipeline", tmp_path / "saved")
    assert (status, "has changed the text" in err) == (1, True)


def test_given_mentions_reach_each_span_group():
    nlp = german_pipeline()
    nlp.add_pipe("event_features", "other", config={"features": ["LF"], "spans_key": "other"})
    doc = nlp(with_mention(nlp, "Sieg in Bonn."))
    assert [doc.spans[key][0].text for key in ("events", "other")] == ["Sieg", "Sieg"]
