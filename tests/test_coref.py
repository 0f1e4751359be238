import pickle
import random
import sys

import pytest
import spacy
from conftest import COMPONENTS, mention, run
from spacy.tokens import Doc, DocBin
from spacy.tokens.underscore import Underscore

from spacy_eventcoref import Clustering, EventCorefError

AMD = [
    "AMD agreed to buy ATI for $5.4 billion. The purchase makes AMD a graphics chip maker.",
    "AMD has bought ATI, the graphics chip maker, for $5.4 billion.",
]
HP = "Hewlett-Packard will buy Electronic Data Systems, a technology services provider."


def annotate(nlp, texts):
    docs = dict(zip(texts, nlp.pipe(texts.values()), strict=True))
    for name, doc in docs.items():
        doc._.doc_id = name
    return docs


def links(doc):
    return [
        (s.start, s.end, s.label_, s._.event_id, s._.event_name, s._.event_confidence)
        for s in doc.spans["events"]
    ]


def event(doc, text):
    return mention(doc, text)._.event_id


@pytest.mark.parametrize("model", ["hdp-flat", "hdp-1f", "lemma", "syn"])
def test_two_alike_stories_stay_apart(make_nlp, news, model):
    nlp = make_nlp(event_coref={"model": model})
    docs = annotate(nlp, news)
    nlp.get_pipe("event_coref").resolve(docs.values())
    north, south = (
        [event(docs[f"quake-{s}-{n}"], "struck") for n in (1, 2)] for s in ("north", "south")
    )
    assert north[0] == north[1] != south[0] == south[1]
    assert len({doc._.story_id for doc in docs.values()}) == 4


def test_the_baselines_group_by_their_feature(make_nlp):
    def groups(model):
        nlp = make_nlp(event_coref={"model": model})
        doc = nlp(
            "AMD bought ATI and purchased a plant. It sold a yard and bought a firm, police said."
        )
        return sorted([m.text for m in event.mentions] for event in doc._.events)

    assert groups("lemma") == [["bought", "bought"], ["purchased"], ["said"], ["sold"]]
    assert groups("syn") == [["bought", "purchased", "bought"], ["said"], ["sold"]]
    assert groups("eclass") == [["bought", "purchased", "sold", "bought"], ["said"]]


def test_two_documents_are_enough(nlp):
    docs = annotate(nlp, dict(zip("ab", AMD, strict=True)))
    first, *_ = nlp.get_pipe("event_coref").resolve(iter(docs.values()))
    assert first.documents in (("a", "b"), ("b", "a"))
    assert {"buy", "bought"} <= {m.text for m in first.mentions}
    assert first.id == event(docs["a"], "buy") == event(docs["b"], "bought")
    assert all(0 < m.confidence <= 1 for m in first.mentions)
    assert max(m.confidence for m in first.mentions) > 0.5
    (seen_from_b,) = [e for e in docs["b"]._.events if e.id == first.id]
    assert (seen_from_b.name, seen_from_b.documents) == (first.name, ("b",))


@pytest.mark.parametrize("model", ["links", "hdp-flat"])
def test_order_and_ids_do_not_matter(make_nlp, news, model):
    def resolve(texts):
        nlp = make_nlp(event_coref={"model": model})
        docs = annotate(nlp, texts).values()
        nlp.get_pipe("event_coref").resolve(docs)
        return {doc.text: links(doc) for doc in docs}

    shuffled = random.Random(1).sample(list(news.values()), len(news))
    expected = resolve(news)
    assert resolve(dict(enumerate(shuffled))) == expected
    if model != "links":
        alone = resolve({name: text for name, text in news.items() if "museum" in name})
        assert alone.items() <= expected.items()


def test_the_trace_has_every_chain_and_sweep_and_follows_the_seed(make_nlp, news):
    def trace(seed):
        sampler = {"chains": 3, "burn_in": 5, "samples": 4, "thinning": 2}
        model = {"@misc": "spacy_eventcoref.HDPFlat.v1", "sampler": sampler}
        nlp = make_nlp(event_coref={"model": model, "seed": seed})
        events = nlp.get_pipe("event_coref").resolve(nlp.pipe(news.values()))
        trace = nlp.get_pipe("event_coref").trace
        assert trace.n_events.shape == trace.log_likelihood.shape == (3, 13)
        assert trace.n_events[:, -1] == pytest.approx(len(events), abs=5)
        return trace.log_likelihood.tolist()

    assert trace(1) == trace(1) != trace(2)


def test_a_new_document_links_to_the_events_seen_so_far(nlp):
    first, other, second = map(nlp, [AMD[0], HP, AMD[1]])
    assert event(first, "buy") == event(second, "bought") != event(other, "buy")
    assert links(nlp(AMD[0])) == links(first)


def test_later_documents_link_to_resolved_ids(nlp, news):
    docs = list(nlp.pipe([news["chip-deal-1"], news["chip-deal-2"]]))
    nlp.get_pipe("event_coref").resolve(docs)
    assert event(nlp(news["chip-deal-3"]), "purchase") == event(docs[0], "purchase")


def test_the_batch_size_does_not_matter(make_nlp, news):
    one, many = ([links(d) for d in make_nlp().pipe(news.values(), batch_size=n)] for n in (1, 50))
    assert one == many


def test_the_memory_is_bounded(make_nlp):
    first, _, second = map(make_nlp(event_coref={"memory_size": 1}), [AMD[0], HP, AMD[1]])
    assert event(first, "buy") != event(second, "bought")


@pytest.mark.parametrize("text", ["", " \n ", "The blue table.", "?"])
def test_documents_without_events(nlp, text):
    doc = nlp(text)
    assert (list(doc.spans["events"]), doc._.events) == ([], [])
    (loaded,) = (
        DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    )
    assert nlp.get_pipe("event_coref").resolve([doc, loaded]) == []


def test_an_empty_collection(nlp):
    assert nlp.get_pipe("event_coref").resolve([]) == []


@pytest.mark.slow
def test_a_document_of_100_000_words(nlp, base, news):
    part = base("\n".join([*news.values(), "The table in the hall is blue. " * 50]))
    copies = 100_000 // len(part.text.split()) + 1
    doc = Doc.from_docs([part] * copies, exclude=["tensor"])
    for name in COMPONENTS:
        doc = nlp.get_pipe(name)(doc)
    assert len(doc.spans["events"]) > 10_000
    assert sum(len(event.mentions) for event in doc._.events) == len(doc.spans["events"])
    rescues = {span._.event_id for span in doc.spans["events"] if span.text == "rescued"}
    assert 0 < len(rescues - {None}) < 5


@pytest.mark.parametrize("way", ["docbin", "pickle"])
def test_docs_survive_serialisation(nlp, news, way):
    docs = list(annotate(nlp, news).values())
    events = nlp.get_pipe("event_coref").resolve(docs)
    if way == "docbin":
        data = DocBin(store_user_data=True, docs=docs).to_bytes()
        loaded = list(DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab))
    else:
        loaded = pickle.loads(pickle.dumps(docs))
    assert list(map(links, loaded)) == list(map(links, docs))
    assert [doc._.events for doc in loaded] == [doc._.events for doc in docs]
    assert nlp.get_pipe("event_coref").resolve(loaded) == events


def test_a_doc_of_a_later_format_is_refused(nlp):
    doc = nlp(HP)
    doc._.eventcoref["format"] = 99
    with pytest.raises(EventCorefError, match="format 99"):
        nlp.get_pipe("event_coref").resolve([doc])


def test_the_pipeline_survives_to_disk_in_a_process_that_imports_only_spacy(make_nlp, tmp_path):
    model = {"@misc": "spacy_eventcoref.HDPFlat.v1", "smoothing": {"WNS": 0.01, "HL": 0.02}}
    nlp = make_nlp(event_coref={"model": model, "seed": 3})
    nlp.to_disk(tmp_path)
    program = (
        "import sys, spacy; doc = spacy.load(sys.argv[1])(sys.argv[2]); print(doc._.events, end='')"
    )
    assert run(sys.executable, "-c", program, tmp_path, AMD[0]) == str(nlp(AMD[0])._.events)


def test_the_pipeline_survives_pickling_and_to_bytes(nlp, make_nlp):
    copies = [pickle.loads(pickle.dumps(nlp)), make_nlp().from_bytes(nlp.to_bytes())]
    assert [links(copy(AMD[0])) for copy in copies] == [links(nlp(AMD[0]))] * 2


@pytest.mark.filterwarnings("ignore:event_coref runs in another process")
def test_docs_from_other_processes_resolve_as_ones_from_this(nlp, news):
    resolve = nlp.get_pipe("event_coref").resolve
    parallel = resolve(nlp.pipe(news.values(), n_process=2, batch_size=2))
    assert parallel == resolve(nlp.pipe(news.values()))


def test_linking_in_another_process_warns(nlp, monkeypatch):
    monkeypatch.setattr("os.getpid", lambda: -1)
    with pytest.warns(UserWarning, match="resolve"):
        nlp(HP)


def test_filtered_and_joined_docs_keep_their_events(nlp):
    doc = nlp("Police said that AMD bought ATI.")
    doc.spans["events"] = [span for span in doc.spans["events"] if span.label_ != "REPORTING"]
    with pytest.warns(UserWarning, match="W101"):
        joined = Doc.from_docs([doc, doc])
    for each, count in ((doc, 1), (joined, 2)):
        for events in (each._.events, nlp.get_pipe("event_coref").resolve([each])):
            assert [m.text for event in events for m in event.mentions] == ["bought"] * count


def test_installing_claims_no_extension_and_saved_docs_open_without_a_pipeline(nlp, tmp_path):
    DocBin(store_user_data=True, docs=[nlp(HP)]).to_disk(tmp_path / "docs.spacy")
    program = """
import sys, spacy, spacy_eventcoref
from spacy.tokens import Doc, DocBin
vocab = spacy.blank("en").vocab
Doc.set_extension("doc_id", default=None)
spacy_eventcoref.register_extensions()
print(next(DocBin().from_disk(sys.argv[1]).get_docs(vocab))._.events, end="")
"""
    assert run(sys.executable, "-c", program, tmp_path / "docs.spacy") == str(nlp(HP)._.events)


def test_someone_elses_events_extension_is_reported(make_nlp, monkeypatch):
    monkeypatch.setitem(Underscore.doc_extensions, "events", (None, None, None, None))
    with pytest.raises(EventCorefError, match="already defined"):
        make_nlp()


def test_another_spans_key(make_nlp):
    doc = make_nlp(**{name: {"spans_key": "mine"} for name in COMPONENTS})(HP)
    assert list(doc.spans) == ["mine"]
    assert [event.name for event in doc._.events] == ["buy"]


class AllTheSame:
    def cluster(self, documents, *, known, seed):
        return Clustering([0] * len(known), [0.25] * len(known))


def test_a_users_model_is_found_through_the_registry(make_nlp):
    spacy.registry.misc.register("tests.AllTheSame.v1", func=lambda: AllTheSame())
    (only,) = make_nlp(event_coref={"model": "tests.AllTheSame.v1"})(AMD[0])._.events
    assert len(only.mentions) > 2
    assert {m.confidence for m in only.mentions} == {0.25}


def flat(**settings):
    return {"event_coref": {"model": {"@misc": "spacy_eventcoref.HDPFlat.v1", **settings}}}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"components": ["event_coref"]}, "Add event_detector before it"),
        ({"components": ["event_detector", "event_coref"]}, "Add event_features before it"),
        ({"event_coref": {"model": "nope"}}, "hdp-flat, hdp-struct"),
        ({"event_coref": {"seed": -1}}, "seed is -1"),
        ({"event_coref": {"story_threshold": 2.0}}, "story threshold"),
        (flat(smoothing={"HL": 0.0}), "above 0"),
        (flat(smoothing={"HL+WNS_ALL": 0.1}), "reads WNS_ALL"),
        (flat(sampler={"chains": 0}), "'chains' is wrong"),
        (flat(sampler={"chain": 2}), "'chain' is wrong"),
    ],
)
def test_mistakes_get_a_remedy(make_nlp, settings, message):
    with pytest.raises(EventCorefError, match=message):
        make_nlp(**settings)(HP)
