import pickle

import phrase_data
import pytest
import spacy
import tiny_corpora
from conftest import ROOT
from forked import run_forked
from spacy.tokens import Doc, DocBin, Span

from spacy_eventcoref import EventCorefError
from spacy_eventcoref.io.tables import DATA
from spacy_eventcoref.phrases.formats.concordance import read_concordance
from spacy_eventcoref.phrases.models.saving import MODEL_FILE
from spacy_eventcoref.phrases.spans import label_spans, span_edges

TEXT = "The company bought a rival."
WORDS = {"@misc": "spacy_eventcoref.NgramSuggester.v1", "max_words": 1}


def labelled(doc):
    return [(span.text, span.label_, span._.phrase_posterior) for span in doc.spans["phrases"]]


def blank(language="en", **config):
    nlp = spacy.blank(language)
    return nlp, nlp.add_pipe("phrase_labeler", config=config)


def test_the_shipped_model_labels_at_once(make_nlp):
    nlp = make_nlp(["phrase_labeler"])
    doc = nlp(TEXT)
    texts, labels, posteriors = zip(*labelled(doc), strict=True)
    assert texts == ("The company", "bought", "a rival")
    assert set(labels) <= set(nlp.get_pipe("phrase_labeler").labels)
    assert all(0 < posterior <= 1 for posterior in posteriors)
    docs = DocBin(docs=[doc], store_user_data=True).to_bytes()
    assert labelled(next(DocBin().from_bytes(docs).get_docs(nlp.vocab))) == labelled(doc)
    assert [labelled(nlp(text)) for text in ("", " \n ")] == [[], []]
    assert (DATA / MODEL_FILE).stat().st_size <= 3_000_000


def test_the_shipped_categories_tell_kinds_of_phrase_apart():
    nlp = spacy.blank("en")

    def category(left, phrase, right):
        doc = Doc(nlp.vocab, f"{left} {phrase} {right}".split())
        start = len(left.split())
        return label_spans(doc, [(start, start + len(phrase.split()))])[0].category

    kinds = [
        {category("Two men died", phrase, ".") for phrase in ("in Zorblat", "in Chicago")},
        {category("The police", phrase, "that he") for phrase in ("said", "announced")},
        {category("He was", phrase, "by police") for phrase in ("arrested", "zorbified")},
        {category("She bought", phrase, ".") for phrase in ("a car", "a shiny zorb")},
    ]
    assert [len(kind) for kind in kinds] == [1] * 4
    assert len(set.union(*kinds)) == 4


def test_contexts_pass_over_white_space_and_stop_at_sentences():
    words = ["A", "\n", "New York", "Cab", ".", "It", " ", "left"]
    doc = Doc(spacy.blank("en").vocab, words, sent_starts=[i in (0, 5) for i in range(8)])
    bounds = [(1, 3), (3, 4), (4, 6), (5, 8), (1, 2), (3, 3)]
    assert [edge and edge[:2] for edge in span_edges(doc, bounds, (2, 2), True)] == [
        ("new_york", "<s> a <PHRASE> cab ."),
        ("cab", "a new_york <PHRASE> . </s>"),
        (". it", "new_york cab <PHRASE> left </s>"),
        ("it left", "<s> <s> <PHRASE> </s> </s>"),
        None,
        None,
    ]
    together = label_spans(doc, bounds)
    assert together == [label_spans(doc, [span])[0] for span in bounds]
    with pytest.raises(EventCorefError, match="not in a Doc of 8 tokens"):
        label_spans(doc, [(7, 9)])


@pytest.mark.parametrize(
    ("suggester", "expected"),
    [
        ("noun-chunks", ["The company", "a rival"]),
        (WORDS, ["The", "company", "bought", "a", "rival", "."]),
        ({"@misc": "spacy.ngram_suggester.v1", "sizes": [6]}, [TEXT]),
        ("spans:events", ["bought"]),
        ("auto", ["The company", "bought", "a rival"]),
    ],
)
def test_suggesters(make_nlp, suggester, expected):
    nlp = make_nlp(["event_detector", "phrase_labeler"], phrase_labeler={"suggester": suggester})
    assert [text for text, *_ in labelled(nlp(TEXT))] == expected


def test_a_span_group_brings_its_arguments():
    suggester = {"@misc": "spacy_eventcoref.SpanGroupSuggester.v1", "arguments": "roles"}
    nlp, labeler = blank(suggester=suggester)
    doc = nlp.make_doc(TEXT)
    doc.spans["events"] = [doc[2:3], doc[2:3]]
    Span.set_extension("roles", getter=lambda span: {"A0": span.doc[:2]})
    try:
        assert [span.text for span in labeler(doc).spans["phrases"]] == ["The company", "bought"]
    finally:
        Span.remove_extension("roles")


def test_without_a_parse_the_phrases_are_ngrams():
    nlp, _ = blank(spans_key="mine")
    doc = nlp("one two three four")
    assert len(doc.spans["mine"]) == 4 + 3 + 2


@pytest.mark.parametrize(
    ("language", "suggester", "message"),
    [
        ("en", "noun-chunks", "Noun chunks need a parse"),
        ("en", "events", "Add the component that writes it"),
        ("de", "ngrams", "ships a model for English, not for 'de'"),
    ],
)
def test_what_is_missing_is_named(language, suggester, message):
    with pytest.raises(EventCorefError, match=message):
        blank(language, suggester=suggester)[0](TEXT)


def test_a_trained_labeler_survives_saving(tmp_path):
    nlp, labeler = blank("xx", suggester=WORDS)
    docs = [nlp.make_doc(" ".join(words)) for words in phrase_data.sentences()]
    assert len(labeler.train(iter(docs), model="pr", tags=6, iterations=4)) == 4
    text = "The baker praised a zebra ."
    found = labelled(nlp(text))
    assert "praised" in labeler.categories[found[2][1]].phrases
    assert "baker" in labeler.categories[found[1][1]].phrases
    assert "miner" in labeler.categories[found[4][1]].phrases

    nlp.to_disk(tmp_path)
    fresh, other = blank("xx", suggester=WORDS)
    other.from_bytes(labeler.to_bytes())
    for copy in (spacy.load(tmp_path), fresh, pickle.loads(pickle.dumps(nlp))):
        assert labelled(copy(text)) == found

    for mistake, message in [
        (lambda: labeler.train([text]), "Training takes Docs, not str"),
        (lambda: labeler.train([]), "no phrase to train on"),
        (lambda: labeler.train(docs, tag=3), "There is no setting tag"),
        (lambda: labeler.train(docs, clamp_pos=True), "Clamping needs parts of speech"),
    ]:
        with pytest.raises(EventCorefError, match=message):
            mistake()
    assert labelled(nlp(text)) == found


@pytest.mark.slow
def test_the_shipped_corpus_has_open_text_alone(tmp_path):
    tiny_corpora.write_all(tmp_path)
    phrase_data.write_open_english(tmp_path)
    script = ROOT / "scripts" / "phrases" / "build_phrase_corpus.py"
    run_forked(["python", script, tmp_path, "en_core_web_sm", tmp_path / "edges"])
    edges = read_concordance(tmp_path / "edges")
    phrases = {phrase.lower() for phrase in edges.phrases}
    assert {"bought", "in toronto", "police", "balloons", "tom", "doctors", "prices"} <= phrases
    assert not {"examiners", "a storm", "2014-06-15"} & phrases
    assert edges.counts.max() == 1
