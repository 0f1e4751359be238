import pytest
import spacy
from conftest import mention
from spacy.tokens import Doc

from spacy_eventcoref import EventCorefError
from spacy_eventcoref.features.lexicon import shipped_lexicon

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
