import pytest
import spacy
from conftest import mention
from spacy.tokens import Doc

from spacy_eventcoref import EventCorefError
from spacy_eventcoref.annotate.words.lexicon import shipped_lexicon
from spacy_eventcoref.feature_types import expand

S9 = (
    "If the deal is completed, it would be HP's biggest acquisition since it bought Compaq "
    "Computer Corp. for $19 billion in 2002. Hewlett-Packard will acquire Electronic Data Systems."
)


def with_mentions(nlp, text, *words):
    doc = nlp.make_doc(text)
    doc.spans["events"] = [doc.char_span(text.index(w), text.index(w) + len(w)) for w in words]
    return nlp(doc)


def test_the_papers_example(nlp):
    # Not in text order: the neighbouring mentions must not depend on the group's order.
    doc = with_mentions(nlp, S9, "acquire", "bought", "deal", "acquisition")
    assert mention(doc, "bought")._.event_features == {
        "HW": "bought",
        "HL": "buy",
        "LHL": "it",
        "RHL": "compaq",
        "LHE": "acquisition",
        "RHE": "acquire",
        "POS": "VBD",
        "HWC": "VERB",
        "EC": "OCCURRENCE",
        "WNS": "buy",
        "WNL": "verb.possession",
        "HV": "buy",
        "HVS": "buy",
        "ARG0": "it",
        "ARG1": "compaq computer corp.",
        "ARG3": "for $19 billion",
        "ARGTMP": "in 2002",
        "FR": "Commerce_buy",
        "FEA0": "Buyer",
        "FEA1": "Goods",
        "FEA3": "Money",
        "FEATMP": "Time",
        **{"AH0": "it", "AH1": "compaq", "AH3": "billion", "AHTMP": "2002"},
        **{"WSA0": "it", "WSA1": "compaq", "WSA3": "billion", "WSATMP": "2002"},
    }
    assert mention(doc, "acquisition")._.event_features["HV"] == "acquire"
    assert mention(doc, "acquisition")._.event_features["HWC"] == "NOUN"
    assert "LHE" not in mention(doc, "deal")._.event_features
    assert "RHE" not in mention(doc, "acquire")._.event_features


@pytest.mark.parametrize(
    ("noun", "verb"),
    [("deaths", "die"), ("explosion", "explode"), ("sale", "sell"), ("earthquake", "")],
)
def test_the_verb_behind_a_noun(noun, verb):
    assert shipped_lexicon().find(noun, "n").verb == verb


def test_first_senses_keep_meanings_apart_that_the_full_closure_joins():
    buy, purchase, kill, say = (
        shipped_lexicon().get(w, "v") for w in ("buy", "purchase", "kill", "say")
    )
    assert buy.first_sense_cluster == purchase.first_sense_cluster
    assert len({entry.first_sense_cluster for entry in (buy, kill, say)}) == 3
    assert len({entry.all_senses_cluster for entry in (buy, kill, say)}) == 1


def test_an_unknown_word_is_its_own_cluster(nlp):
    features = mention(
        with_mentions(nlp, "The zorbing ended.", "zorbing"), "zorbing"
    )._.event_features
    assert features["WNS"] == features["WNL"] == features["HL"]


def test_neighbours_skip_white_space_and_stop_at_the_ends(nlp):
    doc = with_mentions(nlp, "Floods\n   destroyed", "Floods", "destroyed")
    first, second = (span._.event_features for span in doc.spans["events"])
    assert (first.get("LHL"), first["RHL"]) == (None, "destroy")
    assert (second["LHL"], second.get("RHL")) == ("flood", None)


def test_the_head_of_a_prepositional_mention_is_its_noun(nlp):
    doc = with_mentions(nlp, "The man is in custody.", "in custody")
    assert doc.spans["events"][0]._.event_features["HL"] == "custody"


def test_features_are_chosen_in_config(make_nlp):
    nlp = make_nlp(["event_features"], event_features={"features": ["HL", "WNS_ALL"]})
    doc = with_mentions(nlp, S9, "bought")
    assert set(mention(doc, "bought")._.event_features) == {"HL", "WNS_ALL"}
    with pytest.raises(EventCorefError, match="no feature type XY"):
        make_nlp(["event_features"], event_features={"features": ["XY"]})


def test_another_language_works_without_wordnet():
    with pytest.raises(EventCorefError, match="English WordNet"):
        spacy.blank("de").add_pipe("event_features")
    nlp = spacy.blank("de")
    nlp.add_pipe("event_features", config={"features": ["HL"]})
    doc = Doc(nlp.vocab, words=["Sie", "kaufte"], lemmas=["sie", "kaufen"])
    doc.spans["events"] = [doc[1:]]
    assert nlp(doc).spans["events"][0]._.event_features == {"HL": "kaufen"}


def test_a_combination_needs_all_its_parts(make_nlp):
    nlp = make_nlp(["event_features"], event_features={"features": ["HL+FR", "FR+ARG"]})
    doc = with_mentions(nlp, "AMD bought ATI.", "bought")
    assert mention(doc, "bought")._.event_features == {
        "HL+FR": "buy|Commerce_buy",
        "FR+ARG0": "Commerce_buy|amd",
        "FR+ARG1": "Commerce_buy|ati",
    }


@pytest.mark.parametrize(
    ("preset", "size"), [("LF", 6), ("LF CF WF SF", 33), ("basic", 42), ("full", 132)]
)
def test_presets_keep_their_size(make_nlp, preset, size):
    assert len(expand(preset)) == size
    nlp = make_nlp(["event_features"], event_features={"features": preset})
    assert len(with_mentions(nlp, S9, "bought")._.eventcoref["features"]) == size


@pytest.mark.parametrize("name", ["HL+", "+", "HL+XY"])
def test_a_wrong_combination_is_refused(make_nlp, name):
    with pytest.raises(EventCorefError, match="no feature type"):
        make_nlp(["event_features"], event_features={"features": [name]})


@spacy.registry.misc("test.Shouting.v1")
def make_shouting(role: str = "ARG0", broken: bool = False):
    def shouting(span, arguments):
        return 1 if broken else arguments[role].text.upper() if role in arguments else None

    return shouting


def test_a_custom_feature_is_combined_used_and_saved(make_nlp, tmp_path):
    nlp = make_nlp(
        event_features={"features": ["HL+WHO"], "custom": {"WHO": {"@misc": "test.Shouting.v1"}}},
        event_coref={"model": {"@misc": "spacy_eventcoref.SameLemma.v1", "feature": "HL+WHO"}},
    )
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("Norvale bought ATI. Quillon bought EDS. Norvale bought it.")
    first, second, third = doc.spans["events"]
    assert first._.event_features == {"HL+WHO": "buy|NORVALE", "WHO": "NORVALE"}
    assert first._.event_id == third._.event_id != second._.event_id


@pytest.mark.parametrize(
    ("name", "broken", "message"),
    [
        ("HL", False, "named"),
        ("LF", False, "named"),
        ("A+B", False, "named"),
        ("X", True, "string"),
    ],
)
def test_a_wrong_custom_feature_is_refused(make_nlp, name, broken, message):
    custom = {name: {"@misc": "test.Shouting.v1", "broken": broken}}
    with pytest.raises(EventCorefError, match=message):
        make_nlp(event_features={"custom": custom})("AMD bought ATI.")


def test_phrase_categories_are_those_of_the_pipelines_labeler(make_nlp):
    nlp = make_nlp(
        ["event_features", "phrase_labeler"],
        event_features={"features": ["PC", "PCA"]},
        phrase_labeler={"suggester": "events"},
    )

    def categories():
        doc = with_mentions(nlp, "AMD bought the chip maker.", "bought")
        labels = {span.text: span.label_ for span in doc.spans["phrases"]}
        expected = {"PC": labels["bought"], "PCA0": labels["AMD"], "PCA1": labels["the chip maker"]}
        assert mention(doc, "bought")._.event_features == expected
        return doc, set(expected.values())

    doc, shipped = categories()
    assert len(shipped) > 1
    nlp.get_pipe("phrase_labeler").train([doc], tags=1)
    assert categories()[1] == {"0"}


def test_phrase_categories_need_a_model_outside_english():
    nlp = spacy.blank("de")
    nlp.add_pipe("event_features", config={"features": ["PC"]})
    with pytest.raises(EventCorefError, match="trained phrase_labeler"):
        with_mentions(nlp, "Sie kaufte", "kaufte")
