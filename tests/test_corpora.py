import json
import zipfile

import pytest
import tiny_corpora
from conftest import CORPORA, needs_corpora

from spacy_eventcoref import EventCorefError
from spacy_eventcoref.formats.cat import parse_cat
from spacy_eventcoref.formats.corpora.ecbplus import read_ecbplus
from spacy_eventcoref.formats.corpora.reading import read_corpus
from spacy_eventcoref.formats.corpora.tempeval3 import read_tempeval3


@pytest.fixture
def corpora(tmp_path):
    tiny_corpora.write_all(tmp_path)
    return tmp_path


def words(document):
    return [document.text[m.start : m.end] for m in document.mentions]


def test_ecbplus_is_whole_plain_text_with_the_listed_mentions(corpora):
    first, second = read_ecbplus(corpora / "ecbplus" / "ECB+.zip", "test")
    assert first.text == (
        "Norvale bought Quillon in Toronto .\nThe purchase surprised Toronto .\nShares rose ."
    )
    assert words(first) == ["bought", "purchase", "surprised"]
    assert len({m.event for m in first.mentions + second.mentions}) == 3
    assert first.is_annotated_at(0)
    assert not first.is_annotated_at(first.text.index("rose"))


def test_ecbplus_reads_alike_from_its_zip_and_its_folders(corpora):
    home = corpora / "ecbplus"
    expected = read_ecbplus(home / "ECB+.zip", "all")
    assert read_ecbplus(home, "all") == expected
    with zipfile.ZipFile(home / "ECB+.zip") as archive:
        archive.extractall(home)
    assert read_ecbplus(home / "ECB+", "all") == read_ecbplus(home, "all") == expected


def test_ecbplus_without_its_sentence_list_says_so(corpora):
    (corpora / "ecbplus" / "ECBplus_coreference_sentences.csv").rename(corpora / "list.csv")
    with pytest.raises(EventCorefError, match="--sentences"):
        read_ecbplus(corpora / "ecbplus", "dev")
    assert len(read_ecbplus(corpora / "ecbplus", "dev", corpora / "list.csv")) == 2


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (b"<Document><token", "broken XML"),
        (b'<!DOCTYPE d [<!ENTITY e "x">]><Document>&e;</Document>', "entities"),
        (b"<Document><token>word</token></Document>", "not CAT XML"),
    ],
)
def test_bad_xml_names_the_file(xml, message):
    with pytest.raises(EventCorefError, match=f"a.xml: .*{message}"):
        parse_cat(xml, "a", "a.xml")


def test_timeml(corpora):
    (document,) = read_tempeval3(corpora / "tempeval3.tar.gz", "test")
    assert document.text == "\nPolice said that a storm hit today.\n"
    assert words(document) == ["said", "hit"]
    assert [m.label for m in document.mentions] == ["REPORTING", "OCCURRENCE"]
    train, dev = (
        {d.id for d in read_tempeval3(corpora / "tempeval3", s)} for s in ("train", "dev")
    )
    assert len(train | dev) == len(train) + len(dev) == 12


def test_evaluate_prints_its_protocol_beside_its_figures(corpora, eventcoref):
    output = corpora / "scores.json"
    status, out, _ = eventcoref("evaluate", corpora / "ecbplus", "--model", "lemma", "-o", output)
    assert status == 0
    for part in ("ECB+ test: 2 documents, 6 mentions in 3 chains", "no topics", "lemma, seed 0"):
        assert part in out
    rows = json.loads(output.read_text())["coreference"]
    assert [(row["scope"], row["singletons"]) for row in rows] == [
        ("across", True),
        ("across", False),
        ("within", True),
        ("within", False),
    ]
    # The lemmas "buy" and "purchase" cut the chain of four in two.
    assert rows[0]["scores"]["MUC"] == {"recall": 66.67, "precision": 100.0, "f1": 80.0}
    assert all(name in out for name in ("MUC", "B3", "CEAF-e", "LEA", "pairwise", "CoNLL"))


def test_evaluate_with_predicted_mentions_scores_annotated_sentences_only(corpora, eventcoref):
    _, out, _ = eventcoref("evaluate", corpora / "ecbplus", "--mentions", "predicted")
    assert "predicted: the 6 in annotated text" in out
    assert "Mention detection" in out


def test_evaluate_hides_gold_classes_from_the_detector(tmp_path, eventcoref):
    gold = {"text": "Police said so.", "mentions": [{"start": 7, "end": 11, "class": "STATE"}]}
    (tmp_path / "gold.jsonl").write_text(json.dumps(gold))
    assert "matched mentions: 0.0" in eventcoref("evaluate", tmp_path / "gold.jsonl")[1]


def test_evaluate_does_not_write_over_its_corpus(corpora, eventcoref):
    corpus = corpora / "tempeval3.tar.gz"
    assert "both input and output" in eventcoref("evaluate", corpus, "-o", corpus)[2]
    assert read_tempeval3(corpus, "test")


@needs_corpora
@pytest.mark.parametrize(
    ("split", "mentions", "chains"),
    [("train", 3808, 1527), ("dev", 1245, 409), ("test", 1780, 805)],
)
def test_the_real_ecbplus_has_its_published_counts(split, mentions, chains):
    found = [
        m for doc in read_ecbplus(CORPORA / "ecbplus" / "ECB+.zip", split) for m in doc.mentions
    ]
    assert (len(found), len({m.event for m in found})) == (mentions, chains)


@needs_corpora
@pytest.mark.slow
def test_accuracy_on_ecbplus_dev_does_not_fall(tmp_path, eventcoref):
    def scores(mentions):
        output = tmp_path / "scores.json"
        eventcoref(
            "evaluate", CORPORA / "ecbplus", "--split", "dev", "--mentions", mentions, "-o", output
        )
        return json.loads(output.read_text())

    assert scores("gold")["coreference"][0]["conll_f1"] > 74
    assert scores("predicted")["detection"]["overlap"]["f1"] > 85.5


GVC = """#begin document (a); part 0
a\t0\t0\t2014-06-15\t-

a\t1\t0\tHe\t-
a\t1\t1\topened\t(x_1
a\t1\t2\tfire\tx_1)|(7)
a\t1\t3\t//n\t-
#end document
"""


def test_gvc_has_its_date_line_and_nested_mentions(tmp_path):
    (tmp_path / "a.conll").write_text(GVC.replace("\n", "\r\n"))
    _, (document,) = read_corpus(tmp_path / "a.conll", None, None)
    assert document.text == "2014-06-15\nHe opened fire"
    found = [(document.text[m.start : m.end], m.event) for m in document.mentions]
    assert found == [("opened fire", "x_1"), ("fire", "7")]


def test_wec_mentions_of_one_paragraph_share_a_document(tmp_path):
    words = ["The", "2016", "crash", "ended", "the", "tour"]
    entries = [
        {"mention_context": words, "tokens_number_context": places, "coref_chain": chain}
        for places, chain in (([5], 8), ([1, 2], "c"))
    ]
    (tmp_path / "a.json").write_text(json.dumps(entries))
    _, (document,) = read_corpus(tmp_path / "a.json", None, None)
    found = [(document.text[m.start : m.end], m.event) for m in document.mentions]
    assert found == [("2016 crash", "c"), ("tour", "8")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conll", GVC.replace("x_1)|", ""), "line 5: x_1 begins and never ends"),
        ("a.conll", GVC.replace("(x_1", "-"), "line 6: x_1 ends and never began"),
        ("a.conll", "a b c", "line 1: expected five columns"),
        ("a.json", '[{"coref_chain": 1}]', "entry 1: expected a mention"),
        ("a.json", "[]", "no mention"),
    ],
)
def test_a_broken_gvc_or_wec_file_gets_its_place_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(EventCorefError, match=message):
        read_corpus(tmp_path / name, None, None)


@needs_corpora
@pytest.mark.parametrize(
    ("path", "mentions", "chains"),
    [("gvc/dev.conll.gz", 977, 271), ("wec/dev.json.gz", 1250, 233), ("meantime.tar.gz", 998, 805)],
)
def test_the_other_corpora_have_their_sizes(path, mentions, chains):
    events = [m.event for d in read_corpus(CORPORA / path, None, None)[1] for m in d.mentions]
    assert (len(events), len(set(events))) == (mentions, chains)
