import numpy as np
import pytest
import spacy
from conftest import mention
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import fix_random_seed

from spacy_eventcoref import EventCorefError
from spacy_eventcoref.annotate.detection import tagging
from spacy_eventcoref.annotate.detection.tokens import read_tokens
from spacy_eventcoref.io.tables import pack_table

TEXT = "Police said that rebels took over the town after the explosion, and four people are dead."


@pytest.fixture
def nlp(make_nlp):
    return make_nlp(["event_detector"])


def found(doc):
    return [(span.text, span.label_) for span in doc.spans["events"]]


def test_verbal_multiword_nominal_and_adjectival_mentions(nlp):
    doc = nlp(TEXT)
    assert [text for text, _ in found(doc)] == ["said", "took over", "explosion", "dead"]
    assert mention(doc, "said").label_ == "REPORTING"
    assert mention(doc, "explosion").label_ == "OCCURRENCE"


def test_timeml_classes(nlp):
    doc = nlp("She believes that they saw the ship. He began running and tried to escape.")
    assert {
        ("believes", "I_STATE"),
        ("saw", "PERCEPTION"),
        ("began", "ASPECTUAL"),
        ("tried", "I_ACTION"),
    } <= set(found(doc))


def test_a_mention_takes_a_hyphenated_word_whole(nlp):
    assert [text for text, _ in found(nlp("They re-elected him after the break-in."))] == [
        "re-elected",
        "break-in",
    ]


@pytest.mark.parametrize(
    ("text", "is_event"),
    [
        *(
            (text, False)
            for text in ("26-feb-1987", "3-MAR-1987", "end-1990", "4.5p", "mths", "to", "करना")
        ),
        *((text, True) for text in ("march", "end", "break-in", "3-1 win", "G7", "led to")),
    ],
)
def test_figures_dates_and_units_are_no_events_whatever_their_scores(base, text, is_event):
    doc = base.make_doc(text)
    scores = np.zeros((len(doc), tagging.N_OUTPUTS))
    scores[:, 2] = 9
    assert [span.text for span in tagging.find_mentions(doc, scores, 0.5)] == [text] * is_event


@pytest.mark.parametrize(
    ("text", "events"),
    [
        ("Orvane said it won a $9 million contract.", ["said", "won", "contract"]),
        ("The board declared a dividend of 8 cents.", ["declared", "dividend"]),
        ("The scandal delayed the accord.", ["scandal", "delayed", "accord"]),
        ("Shr loss 7 cts vs loss 31 cts. Nine mths. Net loss 95,000 vs profit 12,000.", []),
        ("Qtly div 9 cts vs 9 cts prior. Pay April 3. Record March 20.", []),
    ],
)
def test_the_nouns_of_business_news_are_events_and_its_tables_have_none(nlp, text, events):
    assert [text for text, _ in found(nlp(text))] == events


@pytest.mark.parametrize(
    ("text", "events"),
    [
        ("Shares in Norvik Shipping rose.", ["rose"]),
        ("Norvik Shipping to buy Baltic Ferries for $310 million", ["buy"]),
        ("The shares were sold to PC Acquisition Inc.", ["sold"]),
        ("Trading resumed after the Gulf War.", ["Trading", "resumed", "War"]),
    ],
)
def test_a_word_of_a_companys_name_is_no_event(nlp, text, events):
    assert [text for text, _ in found(nlp(text))] == events


@pytest.mark.parametrize("recase", [str.upper, str.title, str.lower])
def test_a_plain_call_copes_with_any_case(nlp, recase):
    doc = nlp(recase("Tervane bought Oskill for $2 billion on Monday."))
    assert [text for text, _ in found(doc)] == [recase("bought")]


def test_hard_wrapping_changes_nothing(nlp):
    assert found(nlp(TEXT.replace("the ", "the\n  "))) == found(nlp(TEXT))


def test_own_mentions_stay_and_get_a_class_where_they_have_none(nlp, make_nlp):
    def given(nlp):
        doc = nlp.make_doc(TEXT)
        doc.spans["events"] = [doc[1:2], Span(doc, 0, 2, "MINE")]
        return nlp(doc)

    assert found(given(nlp)) == [("said", "REPORTING"), ("Police said", "MINE")]
    overwriting = make_nlp(["event_detector"], event_detector={"overwrite": True})
    assert found(given(overwriting)) == found(nlp(TEXT))


def test_annotations_are_checked_not_the_pipelines_name():
    nlp = spacy.blank("en")
    nlp.add_pipe("event_detector")
    with pytest.raises(EventCorefError, match="tags and lemmas and a dependency parse"):
        nlp("AMD bought ATI")
    doc = Doc(
        nlp.vocab,
        words=["AMD", "bought", "ATI"],
        lemmas=["AMD", "buy", "ATI"],
        tags=["NNP", "VBD", "NNP"],
        heads=[1, 1, 1],
        deps=["nsubj", "ROOT", "dobj"],
    )
    assert found(nlp(doc)) == [("bought", "OCCURRENCE")]


def test_predict_leaves_the_doc_alone(nlp, base):
    doc = base(TEXT)
    (scores,) = nlp.get_pipe("event_detector").predict([doc])
    assert scores.shape == (len(doc), tagging.N_OUTPUTS)
    assert "events" not in doc.spans


def test_a_training_batch_gives_each_doc_its_own_scores(nlp, base):
    detector = nlp.get_pipe("event_detector")
    docs = [base(TEXT), base(""), base("  It\nrained")]
    separately = np.vstack(detector.predict(docs))
    assert detector.model.predict(read_tokens(docs)) == pytest.approx(separately, abs=1e-4)


@pytest.mark.parametrize("auxiliary", [False, True])
def test_the_gradient_is_that_of_the_loss(base, auxiliary):
    doc = base("Rebels took over\nand won")
    gold = [Span(doc, 1, 3, "STATE"), doc[5:6]]
    scores = np.random.default_rng(0).normal(size=(5, tagging.N_OUTPUTS))
    loss, gradient = tagging.loss_and_gradient(doc, gold, scores, auxiliary=auxiliary)
    for index in np.ndindex(scores.shape):
        moved = scores.copy()
        moved[index] += 1e-6
        slope = (tagging.loss_and_gradient(doc, gold, moved, auxiliary=auxiliary)[0] - loss) / 1e-6
        assert gradient[index] == pytest.approx(slope, abs=1e-4)


@pytest.mark.parametrize("fine_tune", [True, False])
def test_training_learns_new_annotations_and_saving_keeps_them(base, fine_tune, tmp_path):
    fix_random_seed(0)
    gold = base(TEXT)
    gold.spans["events"] = [Span(gold, 6, 8, "STATE")]
    examples = [Example(base(TEXT), gold)]
    nlp = spacy.blank("en", vocab=base.vocab)
    nlp.add_pipe("event_detector")
    nlp.config["initialize"]["components"] = {"event_detector": {"fine_tune": fine_tune}}
    optimizer = nlp.initialize(lambda: examples)
    assert nlp.evaluate(examples)["events_exact_f"] == 0
    optimizer.learn_rate = 0.005
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    scores = nlp.evaluate(examples)
    assert scores["events_exact_f"] == scores["events_overlap_f"] == scores["events_class_acc"] == 1
    nlp.to_disk(tmp_path)
    assert found(spacy.load(tmp_path)(base(TEXT))) == [("the town", "STATE")]


def test_training_data_under_another_key_is_refused_and_none_at_all_is_not(base):
    nlp = spacy.blank("en", vocab=base.vocab)
    nlp.add_pipe("event_detector")
    gold = base(TEXT)
    gold.spans["sc"] = [gold[1:2]]
    with pytest.raises(EventCorefError, match="'sc'"):
        nlp.initialize(lambda: [Example(base(TEXT), gold)])
    nlp.initialize()
    assert found(nlp(base(TEXT)))[0] == ("said", "REPORTING")


def test_weights_that_do_not_fit_are_refused(nlp, make_nlp):
    narrow = make_nlp(["event_detector"], event_detector={"model": {"width": 8}})
    with pytest.raises(EventCorefError, match="do not fit"):
        narrow(TEXT)
    with pytest.raises(EventCorefError, match="format 2"):
        nlp.get_pipe("event_detector").from_bytes(pack_table(2, {}))
    with pytest.raises(EventCorefError, match="damaged"):
        nlp.get_pipe("event_detector").from_bytes(b"no weights")
