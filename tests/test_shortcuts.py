import spacy

from spacy_eventcoref.run.shortcuts import take_shortcuts

ODD = ["There is nothin' y'all gotta do, so let's go.\n\n I ain't gonna.  Saw it? Got", "", " "]
ATTRIBUTES = ["TAG", "POS", "MORPH", "LEMMA", "DEP"]


def test_the_base_model_gives_the_same_annotations(base, news):
    quick = spacy.load("en_core_web_sm", exclude=["ner"])
    take_shortcuts(quick)
    assert not isinstance(quick.get_pipe("attribute_ruler").matcher, spacy.matcher.Matcher)
    for text in (*ODD, *news.values()):
        assert quick(text).to_array(ATTRIBUTES).tolist() == base(text).to_array(ATTRIBUTES).tolist()


def test_rules_of_another_kind_are_left_to_spacy():
    nlp = spacy.blank("en")
    pattern = [{"LOWER": "a", "OP": "?"}, {"ORTH": "B"}]
    nlp.add_pipe("attribute_ruler").add([pattern], {"LEMMA": "found"}, index=-1)
    take_shortcuts(nlp)
    assert [token.lemma_ for token in nlp("B b")] == ["found", ""]
