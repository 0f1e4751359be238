import pytest
import tiny_corpora
from conftest import mention
from spacy.tokens import Doc, DocBin

from framenet_source import Annotation, FrameNet
from propbank_source import read_propbank
from role_scores import span_head
from spacy_eventcoref import EventCorefError


@pytest.fixture(scope="module")
def read(make_nlp):
    nlp = make_nlp(["event_features"])

    def call(text, word):
        doc = nlp.make_doc(text)
        doc.spans["events"] = [doc.char_span(text.index(word), text.index(word) + len(word))]
        return nlp(doc)

    return call


def roles(span):
    return {role: phrase.text for role, phrase in span._.event_args.items()}


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        (
            "ATI was bought by AMD in Toronto on Monday.",
            "bought",
            {"ARG0": "by AMD", "ARG1": "ATI", "ARGM-LOC": "in Toronto", "ARGM-TMP": "on Monday"},
        ),
        ("AMD agreed to buy ATI.", "buy", {"ARG0": "AMD", "ARG1": "ATI"}),
        ("The board persuaded AMD to buy ATI.", "buy", {"ARG0": "AMD", "ARG1": "ATI"}),
        ("The firm that bought ATI grew.", "bought", {"ARG0": "The firm", "ARG1": "ATI"}),
        ("The firm that AMD bought makes chips.", "bought", {"ARG0": "AMD", "ARG1": "The firm"}),
        ("AMD's acquisition of ATI failed.", "acquisition", {"ARG0": "AMD's", "ARG1": "of ATI"}),
        ("HP\u2019s biggest acquisition failed.", "acquisition", {"ARG0": "HP\u2019s"}),
        ("The Iraq invasion began in 2003.", "invasion", {"ARG1": "Iraq"}),
        ("Police arrested\n   the man.", "arrested", {"ARG0": "Police", "ARG1": "the man"}),
        ("He died of a heart attack.", "heart attack", {}),
        ("Run", "Run", {}),
    ],
)
def test_roles(read, text, word, expected):
    doc = read(text, word)
    assert roles(mention(doc, word)) == expected


@pytest.mark.parametrize(
    ("text", "frame", "element"),
    [
        ("The company fired its chief executive.", "Firing", "Employee"),
        ("The soldiers fired rockets at the town.", "Shoot_projectiles", "Projectile"),
    ],
)
def test_the_context_chooses_the_frame(read, text, frame, element):
    doc = read(text, "fired")
    features = mention(doc, "fired")._.event_features
    assert (features["FR"], features["FEA1"]) == (frame, element)


def test_a_word_outside_framenet_has_roles_and_no_frame(read):
    doc = read("The company zorbed its rival.", "zorbed")
    features = mention(doc, "zorbed")._.event_features
    assert features["ARG1"] == "its rival"
    assert not {"FR", "FEA1"} & set(features)


@pytest.mark.filterwarnings("ignore:.W101")
def test_arguments_survive_saving_joining_and_cutting(read):
    first, second = read("Rain fell.", "fell"), read("AMD bought ATI.", "bought")
    saved = DocBin(docs=[second], store_user_data=True).to_bytes()
    (loaded,) = DocBin().from_bytes(saved).get_docs(second.vocab)
    joined = Doc.from_docs([first, second])
    for doc in (loaded, joined):
        assert roles(mention(doc, "bought")) == {"ARG0": "AMD", "ARG1": "ATI"}
    cut = second[1:].as_doc(copy_user_data=True)
    assert roles(cut[0:1]) == {"ARG1": "ATI"}
    assert roles(second[0:1]) == {}


def test_only_semantic_features_need_a_parse(make_nlp):
    def describe(features):
        nlp = make_nlp(["event_features"], event_features={"features": features})
        doc = Doc(nlp.vocab, words=["Rain", "fell"], tags=["NN", "VBD"], lemmas=["rain", "fall"])
        doc.spans["events"] = [doc[1:]]
        return nlp.get_pipe("event_features")(doc).spans["events"][0]._.event_features

    assert describe(["HL"]) == {"HL": "fall"}
    with pytest.raises(EventCorefError, match="dependency parse"):
        describe(["HL+ARG1"])


def test_a_spans_head_is_the_top_of_its_largest_part():
    assert span_head([4, 2, 4, 2, -1], 0, 4) == 2


def test_propbank_is_joined_to_its_words(tmp_path):
    tiny_corpora.write_propbank(tmp_path)
    sentence = read_propbank(tmp_path, "dev")[0]
    assert sentence.words[:4] == ["Norvale", "did", "n't", "buy"]
    assert sentence.spaces[:3] == [True, False, True]
    assert sentence.heads[2:5] == [3, -1, 3]
    arguments = [("ARG0", 0, 1), ("ARGM-NEG", 2, 3), ("ARG1", 4, 6), ("ARGM-TMP", 6, 7)]
    assert sentence.propositions == [(3, "VB", arguments)]
    (tmp_path / "ud" / "web" / "d.xml.conllu").write_text("1\n" * 7)
    with pytest.raises(EventCorefError, match="cannot read web/00/d"):
        read_propbank(tmp_path, "dev")


def test_framenet_is_read_with_exclusive_ends(tmp_path):
    tiny_corpora.write_framenet(tmp_path / "fn.zip")
    ((sentence,),) = FrameNet(tmp_path / "fn.zip").exemplars()
    elements = [("Buyer", 0, 3), ("Money", 14, 20)]
    assert sentence.annotations == [Annotation("buy.v", "Commerce_buy", [(4, 10)], elements)]
    with pytest.raises(EventCorefError, match="no luIndex"):
        FrameNet(tmp_path)


def test_arguments_stay_in_their_paragraph(read, news):
    doc = read(news["chip-deal-1"], "buy")
    found = roles(doc.spans["events"][0])
    assert found["ARG3"] == "for $4.2 billion"
    assert all(text in doc.text.partition("\n")[0] for text in found.values())
