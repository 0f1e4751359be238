"""hdp-struct, ifhmm-ihmm and the event hierarchy, as users reach them."""

import json

import pytest
import spacy
from conftest import NEWS, mention

from spacy_eventcoref import (
    DocumentRecord,
    EventCorefError,
    EventStore,
    MentionRecord,
    event_hierarchy,
)
from spacy_eventcoref.coref.bayesian.dependencies import parse_dependencies
from spacy_eventcoref.coref.registry import find_model

DEALS = ["AMD bought ATI for $5.4 billion on Monday.", "On Monday AMD bought ATI for $5.4 billion."]


def cluster(model, features, known=None):
    documents = [
        DocumentRecord(str(i), None, {}, (MentionRecord(0, 1, "", "", values),))
        for i, values in enumerate(features)
    ]
    return model.cluster(documents, known=known or [-1] * len(features), seed=0)


def test_a_dependency_parts_the_senses_of_one_lemma():
    features = [{"HL": "fire", "FR": frame} for frame in ("Firing", "Use_firearm") * 4]
    settings = {"smoothing": {"HL": 1e-4, "FR": 10}}
    flat = cluster(find_model("hdp-flat", settings), features).labels
    struct = cluster(
        find_model("hdp-struct", {**settings, "dependency_smoothing": 1e-4}), features
    ).labels
    assert len(set(flat)) == 1
    assert len(set(struct[::2])) == len(set(struct[1::2])) == 1
    assert struct[0] != struct[1]


def test_dependencies_are_declared_as_chains():
    assert parse_dependencies(["HL+POS -> FR -> FEA0", "FR -> FEA0"]) == (
        ("FR", "FEA0"),
        ("HL+POS", "FR"),
    )
    assert len(parse_dependencies("HL -> FR -> FEA")) == 8


@pytest.mark.parametrize(
    ("model", "settings", "message"),
    [
        ("hdp-struct", {"dependencies": "HL"}, "no dependency"),
        ("hdp-struct", {"dependencies": "HL -> "}, "no dependency"),
        ("hdp-struct", {"dependencies": "HL -> FR -> HL"}, "circle"),
        ("hdp-struct", {"dependencies": "HL+FR -> FR"}, "circle"),
        ("hdp-struct", {"dependencies": "HL -> FR; POS -> FR"}, "one parent"),
        ("hdp-struct", {"dependency_smoothing": 0}, "above 0"),
        ("ifhmm-ihmm", {"scheme": "some"}, "unfiltered"),
        ("ifhmm-ihmm", {"alpha_prime": -1}, "alpha_prime"),
        ("ifhmm-ihmm", {"alpha_prime": 1e30}, "alpha_prime"),
        ("ifhmm-ihmm", {"smoothing": 1e308}, "above 0"),
        ("ifhmm-ihmm", {"smoothing": 1e-320}, "above 0"),
        ("hdp-flat", {"smoothing": ".1"}, "above 0"),
        ("hdp-flat", {"sampler": {"burn_in": 3_000_000_000}}, "burn_in"),
        ("hdp-struct", {"dependency_smoothing": {"SAID": 0}}, "above 0"),
        ("ifhmm-ihmm", {"min_cohesion": 2}, "0 to 1"),
        ("ifhmm-ihmm", {"features": []}, "feature type"),
        ("ifhmm-ihmm", {"alpha": 1}, "It has features"),
    ],
)
def test_wrong_settings_are_refused(model, settings, message):
    with pytest.raises(EventCorefError, match=message):
        find_model(model, settings)


def test_the_narrower_smoothing_key_wins():
    model = find_model("hdp-flat", {"smoothing": {"HL": 0.5, "LF": 2, "FR+ARG0": 3}})
    assert (model.smoothing["HL"], model.smoothing["HW"], model.smoothing["FR+ARG0"]) == (0.5, 2, 3)
    assert find_model("hdp-flat", {"features": "WF", "smoothing": 2}).smoothing == {
        "WNS": 2,
        "WNL": 2,
    }


@pytest.mark.parametrize(
    "model",
    [
        {"@misc": "spacy_eventcoref.HDPStruct.v1", "smoothing": {"HL": 1e-4, "FR+ARG1": 1e-3}},
        {"@misc": "spacy_eventcoref.HDPFlat.v1", "features": ["full"]},
        {"@misc": "spacy_eventcoref.HDPStruct.v2", "dependency_smoothing": {"FEA": 1}},
        {"@misc": "spacy_eventcoref.IFHMM.v2", "scheme": "median"},
        *(
            {"@misc": "spacy_eventcoref.IFHMM.v1", "scheme": scheme}
            for scheme in ("all", "unfiltered", "discrete", "median", "uniform")
        ),
    ],
    ids=str,
)
def test_a_saved_model_links_on_arrival_and_jointly(make_nlp, model):
    saved = spacy.util.load_config_from_str(make_nlp(event_coref={"model": model}).config.to_str())
    nlp = make_nlp(event_coref={"model": saved["components"]["event_coref"]["model"]})
    docs = list(nlp.pipe(DEALS))
    assert len({mention(doc, "bought")._.event_id for doc in docs}) == 1
    assert len(nlp.get_pipe("event_coref").resolve(docs)) == 1


def test_alpha_prime_sets_how_many_features_are_selected(make_nlp, news):
    def selected(**settings):
        nlp = make_nlp(event_coref={"model": {"@misc": "spacy_eventcoref.IFHMM.v1", **settings}})
        docs = list(nlp.pipe([news["chip-deal-1"]]))
        return [span._.event_selected for span in docs[0].spans["events"]]

    few, many, every = selected(alpha_prime=20), selected(alpha_prime=5000), selected(scheme="all")
    assert sum(map(len, few)) < sum(map(len, many)) / 2
    assert all(some.items() <= all_.items() for some, all_ in zip(many, every, strict=True))
    assert all("|" in features["HL+POS"] for features in every)


def test_a_mention_with_no_selected_feature_stays_alone():
    model = find_model("ifhmm-ihmm", {"features": "HL", "alpha_prime": 1e-9})
    result = cluster(model, [{"HL": "buy"}] * 4, known=[0, 0, -1, -1])
    assert result.labels[:2] == [0, 0]
    assert len(set(result.labels)) == 3
    assert result.selected == [()] * 4
    assert len(set(cluster(model, [{"HL": "buy"}] * 4).labels)) == 4


def test_a_beam_that_would_fill_the_memory_stops_with_a_message():
    model = find_model("ifhmm-ihmm", {"sampler": {"gamma": 1e9, "gamma_prior": None}})
    with pytest.raises(EventCorefError, match="million states"):
        cluster(model, [{"HL": "buy"}] * 2)


def test_the_first_version_keeps_every_trigger_of_a_long_story():
    features = [{"HL": f"verb{i}", "HW": f"verbs{i}", "HWC": "VERB"} for i in range(1000)]
    model = find_model(
        "spacy_eventcoref.IFHMM.v1", {"sampler": {"chains": 1, "burn_in": 0, "samples": 1}}
    )
    assert all("HL" in types for types in cluster(model, features).selected)


@pytest.mark.parametrize("scheme", ["discrete", "median", "uniform"])
def test_cohesion_keeps_the_schemes_from_merging_by_word_class(scheme):
    verbs = [i % 20 for i in range(200)]
    features = [
        {"HL": f"v{verb}", "HV": f"v{verb}", "HWC": "VERB", "POS": "VBD", "EC": "OCCURRENCE"}
        | {"HVS": f"v{verb}", "LHL": f"left{i}", "RHL": f"right{i}"}
        for i, verb in enumerate(verbs)
    ]
    settings = {"scheme": scheme, "features": "HL HV HVS HWC POS EC LHL RHL"}

    def verbs_per_event(**changes):
        labels = cluster(find_model("ifhmm-ihmm", settings | changes), features).labels
        return len(set(zip(labels, verbs, strict=True))) / len(set(labels)), len(set(labels))

    assert verbs_per_event()[0] > 1.5
    assert verbs_per_event(min_cohesion=0.5) == (1, 20)


@pytest.mark.parametrize(
    ("name", "registered"),
    [("hdp-flat", "HDPFlat"), ("hdp-struct", "HDPStruct"), ("ifhmm-ihmm", "IFHMM")],
)
def test_with_the_papers_types_given_both_versions_are_one_model(name, registered):
    first, second = (
        find_model(each, {"features": "LF FR"})
        for each in (f"spacy_eventcoref.{registered}.v1", name)
    )
    features = [{"HL": f"v{i % 3}", "FR": f"f{i % 2}", "RHL": f"w{i % 5}"} for i in range(30)]
    results = cluster(first, features), cluster(second, features)
    assert results[0].labels == results[1].labels
    assert (results[0].trace.log_likelihood == results[1].trace.log_likelihood).all()


def test_a_store_of_the_first_version_goes_on_under_the_short_name(tmp_path, make_nlp):
    ids = []
    for model, text in zip(
        ({"@misc": "spacy_eventcoref.HDPFlat.v1"}, "hdp-flat"), DEALS, strict=True
    ):
        nlp = make_nlp(event_coref={"model": model, "store": str(tmp_path / "events.db")})
        ids.append(mention(nlp(text), "bought")._.event_id)
        nlp.get_pipe("event_coref").close()
        EventStore(tmp_path / "events.db").refine()
    assert ids[0] == ids[1]


def test_two_purchases_are_one_generic_event(nlp):
    texts = [*DEALS, "A farmer in Kenya purchased forty goats.", "The zorbing ended."]
    docs = list(nlp.pipe(texts))
    hierarchy = event_hierarchy(nlp.get_pipe("event_coref").resolve(docs))
    assert next(iter(hierarchy)) == "Commerce_buy"
    assert [len(event.mentions) for event in hierarchy["Commerce_buy"]] == [2, 1]
    assert mention(docs[2], "purchased")._.event_generic == "Commerce_buy"
    assert docs[2]._.events[0].generic == "Commerce_buy"
    assert mention(docs[2], "purchased")._.event_selected is None


def test_the_command_line_gives_arguments_and_selected_features(tmp_path, eventcoref):
    (tmp_path / "a.txt").write_text("😀 AMD bought ATI.", encoding="utf-8")
    options = [
        "--set",
        "features=HL,WNS_ALL,FR+ARG1",
        "--set",
        "sampler.chains=1",
        "--set",
        "smoothing=.5",
    ]
    _, out, _ = eventcoref("resolve", tmp_path, "--model", "ifhmm-ihmm", *options)
    (found,) = json.loads(out)["mentions"]
    assert found["arguments"]["ARG1"] == {"start": 13, "end": 16, "text": "ATI"}
    assert found["generic_event"] == "Commerce_buy"
    assert found["selected"] == {"HL": "buy", "WNS_ALL": "be", "FR+ARG1": "Commerce_buy|ati"}


def test_the_command_line_shows_the_hierarchy(eventcoref):
    _, out, _ = eventcoref("resolve", NEWS, "--model", "hdp-struct", "--format", "hierarchy")
    quakes = out.partition("Moving_in_place: 2 events\n")[2]
    assert quakes.index("quake-north-1.txt") and quakes.index("quake-south-1.txt")


def test_the_command_line_loads_a_users_code(tmp_path, eventcoref):
    (tmp_path / "mine.py").write_text(
        "import spacy\nspacy.registry.misc('mine.One.v1')(lambda: lambda span, arguments: 'same')\n"
    )
    (tmp_path / "a.txt").write_text("AMD bought ATI and fired its chief.")
    options = ["--code", tmp_path / "mine.py", "--feature", "ONE=mine.One.v1"]
    options += ["--model", "lemma", "--set", "feature=ONE+HWC"]
    _, out, _ = eventcoref("resolve", tmp_path / "a.txt", *options)
    first, second = json.loads(out)["mentions"]
    assert first["event"] == second["event"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--set", "scheme=all"], "--model"),
        (["--feature", "X=nope"], "TYPE=NAME"),
        (["--model", "ifhmm-ihmm", "--set", "scheme"], "NAME=VALUE"),
        (["--model", "ifhmm-ihmm", "--set", "sampler=1", "--set", "sampler.chains=1"], "once"),
        (["--model", "ifhmm-ihmm", "--set", "alpha_prime=many"], "alpha_prime: float"),
        (["--model", "hdp-flat", "--set", "features=XY"], "no feature type XY"),
    ],
)
def test_a_wrong_setting_on_the_command_line_gets_a_message(eventcoref, options, message):
    status, out, err = eventcoref("resolve", NEWS, *options)
    assert (status, out) == (1, "")
    assert message in err
