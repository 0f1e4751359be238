import gzip
import io
import json
import re
import sys
from itertools import combinations, product

import numpy as np
import phrase_data
import pytest
import spacy
from conftest import CORPORA, ROOT, needs_corpora, run
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_eventcoref.phrases.aligned import SentencePair, aligned_spans
from spacy_eventcoref.phrases.concordance import Edge
from spacy_eventcoref.phrases.evaluation import confusion
from spacy_eventcoref.phrases.evaluation.metrics import conditional_entropy, v_measure
from spacy_eventcoref.phrases.evaluation.scoring import Confusion
from spacy_eventcoref.phrases.formats.concordance import format_concordance, read_concordance
from spacy_eventcoref.phrases.models.saving import MODEL_FILE
from spacy_eventcoref.phrases.syntax import Syntax

STORED = ROOT / "tests" / "stored"
GOOD = "a\tx <PHRASE> y ||| C=1\n"


@pytest.fixture
def phrases(eventcoref, tmp_path, monkeypatch):
    """Run a phrase command in a scratch folder. Returns its stdout, or with `fails` its message."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, fails=False):
        code, out, err = eventcoref("phrases", *arguments)
        assert bool(code) == fails, err
        return err if fails else out

    return call


def write(folder, **files):
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return [part for name in files for part in (f"--{name}", name)]


@settings(max_examples=150, deadline=None)
@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 5)), max_size=8), st.integers(1, 6))
def test_aligned_spans_match_their_definition(links, max_words):
    expected = set()
    for (a, b), (c, d) in product(combinations(range(6), 2), combinations(range(7), 2)):
        touching = [(s, t) for s, t in links if a <= s < b or c <= t < d]
        sources, targets = zip(*touching, strict=True) if touching else ([-1], [-1])
        hull = min(sources), max(sources) + 1, min(targets), max(targets) + 1
        if hull == (a, b, c, d) and max(b - a, d - c) <= max_words:
            expected.add(hull)
    found = list(aligned_spans(SentencePair("abcde", "uvwxyz", list(links)), max_words))
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ([], "dog\tbig <PHRASE> </s> ||| C=2"),
        (["--side", "source"], "chien\t<s> <PHRASE> grand ||| C=2"),
        (["--context-side", "source"], "dog\t<s> <PHRASE> grand ||| C=2"),
        (
            ["--side", "both"],
            "dog <SPLIT> chien\tbig <PHRASE> </s> <SPLIT> <s> <PHRASE> grand ||| C=2",
        ),
    ],
)
def test_either_side_gives_phrases_and_contexts(phrases, tmp_path, options, line):
    texts = {"source": "chien grand\n\n", "target": "big dog\n\n", "alignments": "0-1 1-0\n\n"}
    files = write(tmp_path, **{name: text * 2 for name, text in texts.items()})
    lines = phrases("extract", *files, "--context-words", 1, *options).splitlines()
    assert line in lines
    assert len(lines) == 3


@needs_corpora
def test_the_zh_en_corpus_gives_its_concordance(phrases):
    folder = CORPORA / "zh-en"
    names = {"source": "zh", "target": "en", "alignments": "align"}
    files = [
        part for key, name in names.items() for part in (f"--{key}", folder / f"train.{name}.gz")
    ]
    expected = gzip.decompress((folder / "concordance.txt.gz").read_bytes()).decode()
    assert phrases("extract", *files, "-q").splitlines() == expected.splitlines()


def test_words_that_look_like_the_format_or_like_line_ends_survive(phrases, tmp_path):
    words = "||| <PHRASE> <SPLIT> <s> a\u2028b c\u00a0d"
    links = " ".join(f"{i}-{i}" for i in range(6))
    files = write(tmp_path, source=words, target=words, alignments=links)
    phrases("extract", *files, "--side", "both", "-o", "out.gz")
    edges = read_concordance(tmp_path / "out.gz")
    assert len(edges) == 21
    assert {"a\u2028b <SPLIT> a\u2028b", "&lt;s&gt; <SPLIT> &lt;s&gt;"} <= set(edges.phrases)


def test_a_concordance_on_stdout_is_utf8_in_any_locale(phrases, tmp_path, monkeypatch):
    files = write(tmp_path, source="dog", target="狗", alignments="0-0")
    monkeypatch.setattr(sys, "stdout", stdout := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    phrases("extract", *files)
    stdout.flush()
    assert stdout.buffer.getvalue().decode().startswith("狗\t")


@pytest.mark.parametrize(
    ("alignments", "message"),
    [
        ("0-0\n0-2\n", "alignments, line 2: the link 0-2 points past its sentence"),
        ("0-0\n1-0\n", "alignments, line 2: the link 1-0 points past its sentence"),
        ("0-0 1:1\n0-0\n", "alignments, line 1: '1:1' is not a link"),
        ("0-0\n", "alignments, line 2: this file has 1 lines, and target has 2"),
        ("\n\n", "The input has no phrase"),
    ],
)
def test_bad_alignments_leave_the_output_as_it_was(phrases, tmp_path, alignments, message):
    files = write(tmp_path, source="a b\nc\n", target="A B\nC D\n", alignments=alignments)
    write(tmp_path, out="old")
    assert message in phrases("extract", *files, "-o", "out", fails=True)
    assert (tmp_path / "out").read_text() == "old"


def test_a_concordance_is_read_however_it_was_saved(tmp_path):
    text = (
        "\ufeffb\tx <PHRASE> y ||| C=1e+06 T=2 \r\n\r\n"
        "a\tx <PHRASE> y ||| C=2 ||| w <PHRASE> y ||| C=1\r\n"
        "a \t x <PHRASE> y  ||| C=3"
    )
    write(tmp_path, edges=text)
    edges = read_concordance(tmp_path / "edges")
    assert list(edges)[1:] == [Edge("a", "x <PHRASE> y", 5), Edge("b", "x <PHRASE> y", 10**6, 2)]
    assert list(format_concordance(edges)) == [
        "a\tw <PHRASE> y ||| C=1 ||| x <PHRASE> y ||| C=5\n",
        "b\tx <PHRASE> y ||| C=1000000 T=2\n",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("b x <PHRASE> y ||| C=1", "expected one tab"),
        ("b\tx <PHRASE> y", "has no ` ||| ` and count"),
        ("b\tx y ||| C=1", "needs one <PHRASE>"),
        ("b\t<PHRASE> <PHRASE> y ||| C=1", "needs one <PHRASE>"),
        ("b\tw x <PHRASE> y ||| C=1", "differs from the first edge"),
        ("b <SPLIT> c\tx <PHRASE> y ||| C=1", "differs from the first edge"),
        (" \tx <PHRASE> y ||| C=1", "Give one or more words"),
        *((f"b\tx <PHRASE> y ||| C={n}", "whole number") for n in ("0", "-1", "1.5", "nan", "x")),
        ("b\tx <PHRASE> y ||| 1", "expected C=count"),
        ("b\tx <PHRASE> y ||| C=1 T=25", "a tag beyond the last, 24"),
        ("b\tx <PHRASE> y ||| C=1 T=2 P=0.5", "This is a labels file"),
    ],
)
def test_a_malformed_line_is_named(phrases, tmp_path, line, message):
    write(tmp_path, edges=f"{GOOD}\n{line}\n")
    error = phrases("train", "edges", "-o", "model", "--labels", "labels", fails=True)
    assert error.startswith("Error: edges, line 3: ")
    assert message in error
    assert [path.name for path in tmp_path.iterdir()] == ["edges"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train edges -o model --labels edges", "both input and output"),
        ("train edges -o model --labels model", "named for two outputs"),
        ("train edges -o edges/model", "cannot write a model there"),
        ("train edges -o model --labels no/labels", "cannot write there"),
        (f"train edges -o model --min-count {2**64}", "Give a whole number from 1 to"),
        ("train empty -o model", "empty: the file is empty"),
        ("label edges", "edges is a concordance, not text"),
        ("label --concordance edges", "Extract it with more --context-words"),
        ("label --concordance edges --suggester ngrams -o out", "Leave out --suggester, or"),
        ("label --concordance edges --max-words 2 --pipeline x", "out --max-words, --pipeline, or"),
        ("label --concordance edges --text-column body", "Leave out --text-column, or"),
        ("label empty --pipeline blank:de", "The shipped model is for English"),
        ("label empty --pipeline blank:zz", "blank:xx is for any language"),
        ("label bad.spacy", "not a DocBin"),
        ("extract empty --source edges", "Give either text files"),
        ("extract empty --suggester verbs", "There is no suggester 'verbs'"),
        ("show .", "found no phrases.msgpack.gz"),
        ("show edges", "it is damaged"),
    ],
)
def test_mistakes_get_a_message_and_write_nothing(phrases, tmp_path, arguments, message):
    files = {"edges": GOOD, "empty": "", "bad.spacy": "text"}
    write(tmp_path, **files)
    assert message in phrases(*arguments.split(), fails=True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


PARALLEL = "--source text --target text --alignments links"


@pytest.mark.parametrize(
    ("command", "option", "message"),
    [
        (f"extract {PARALLEL}", "--id-column=", "--id-column is ignored"),
        (f"extract {PARALLEL}", "--pipeline=blank:de", "--pipeline is ignored"),
        ("label docs.spacy --pipeline blank:en", "--text-column=body", "ignored for a DocBin"),
        ("train edges -o model --tags 2", "--penalty=both", "penalty is ignored"),
        ("train edges -o model --model pr --sigma 0", "--solver=gradient", "solver is ignored"),
        (
            "expand text --like a --min-count 1 --pipeline blank:xx",
            "--label=A",
            "--label is ignored",
        ),
        ("evaluate --target text --gold gold", "--phrase=a", "--phrase is ignored"),
    ],
)
def test_an_option_without_effect_gets_a_warning(
    eventcoref, tmp_path, monkeypatch, command, option, message
):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, text="a b", links="0-0 1-1", edges=GOOD, gold="0-1-0-1:N")
    DocBin(docs=[spacy.blank("en")("a b")]).to_disk("docs.spacy")
    plain = eventcoref("phrases", *command.split())
    code, out, err = eventcoref("phrases", *command.split(), option)
    assert (code, out) == plain[:2] and code == 0
    assert message in err and "ignored" not in plain[2]


def test_from_a_parallel_corpus_to_scores_and_a_picture(phrases, tmp_path):
    files = phrase_data.write_parallel(tmp_path, count=40)
    phrases("extract", *files, "--side", "both", "--max-words", 3, "-o", "edges.gz")
    options = ["--model", "agree-language", "--tags", 8, "--sigma", 10, "--iterations", 5]
    phrases("train", "edges.gz", "-o", "model", *options, "--seed", 1, "--labels", "model/labels")
    labels = (tmp_path / "model" / "labels").read_text()
    rows = re.findall(r"(.*)\t(.*) \|\|\| C=[0-7] T=(\d+) P=[01]\.\d+\n", labels)
    edges = read_concordance(tmp_path / "edges.gz")
    assert [Edge(phrase, context, int(n)) for phrase, context, n in rows] == list(edges)
    assert phrases("label", "--concordance", "edges.gz", "--model", "model") == labels
    assert re.search(r"Phrases: .*helped <SPLIT> depleh", phrases("show", "model"))

    phrases("parse", *files, "--max-words", 3, "-o", "gold")
    assert "0-2-0-2:NP " in (tmp_path / "gold").read_text()
    scoring = ["evaluate", "model/labels", "--gold", "gold", *files[2:4]]
    assert "Give the source text" in phrases(*scoring, fails=True)
    phrases(*scoring, *files[:2], "-o", "scores.json", "--confusion", "picture.png")
    summary = json.loads((tmp_path / "scores.json").read_text())
    assert summary["scored_spans"] == summary["spans"] == edges.counts.sum()
    entropies = {row["name"]: row["entropy"] for row in summary["scores"]}
    assert entropies["model/labels"] < entropies["1 tag"] / 2
    assert (tmp_path / "picture.png").read_bytes().startswith(b"\x89PNG")


def test_scores_by_hand(phrases, tmp_path, monkeypatch):
    files = write(
        tmp_path,
        target="A b\n" * 10 + "c\n",
        gold="0-1-0-1:$x$ 1-2-1-2:N 0-2-0-2:NP\n" * 5
        + "0-1-0-1:$x$ 1-2-1-2:N 0-2-0-2:VP\n" * 5
        + "0-1-0-1:N\n",
    )
    labels = [
        ("a", "<s> <PHRASE> b", 7),
        ("b", "a <PHRASE> </s>", 7),
        ("a b", "<s> <PHRASE> </s>", 3),
    ]
    write(tmp_path, mine="".join(f"{p}\t{c} ||| C={tag} T=10 P=1\n" for p, c, tag in labels))
    arguments = ["evaluate", "mine", *files, "--phrase", "a b", "--confusion", "picture.svg"]
    lines = [" ".join(line.split()) for line in phrases(*arguments).splitlines()]
    assert lines[0] == "Scored 30 of 31 supervised spans."
    assert lines[5:9] == [
        "1 tag 1 1.918 1.000 0.000 1.000",
        "1 tag + POS 3 0.333 1.000 0.905 1.000",
        "supervised 4 0.000 0.000 1.000 1.333",
        "mine 2 1.000 1.000 0.647 1.000",
    ]
    assert lines[-1] == "a b 10 / 1"
    assert ">$x$</text>" in (tmp_path / "picture.svg").read_text()

    assert "'c' is not among the scored spans" in phrases(*arguments, "--phrase", "c", fails=True)
    write(tmp_path, gold="\n" * 10 + "0-1-0-2:N\n")
    assert "gold, line 11: the span '0-1-0-2:N'" in phrases(*arguments, fails=True)
    monkeypatch.setattr(confusion, "find_spec", lambda _: None)
    assert "pip install matplotlib" in phrases(*arguments, fails=True)


def test_metrics_and_the_order_of_the_picture():
    table = np.array([[0, 1], [2, 1]])
    assert conditional_entropy(table) == pytest.approx(0.6887, abs=1e-4)
    homogeneity, completeness = 1 - 0.6887 / 1, 1 - 0.5 / 0.8113
    expected = 2 * homogeneity * completeness / (homogeneity + completeness)
    assert v_measure(table) == pytest.approx(expected, abs=1e-4)
    tags, labels, shares = confusion.arrange(
        Confusion([4, 9], np.array([[3, 1], [0, 5]])), ["A", "B"]
    )
    assert (tags, labels, shares.tolist()) == ([9, 4], ["B", "A"], [[1, 0], [0.25, 0.75]])


def test_supervised_labels():
    doc = Doc(
        spacy.blank("en").vocab,
        words=["The", "dog", "saw", "a", "cat", "in", "town", "."],
        tags=["DT", "NN", "VBD", "DT", "NN", "IN", "NN", "."],
        pos=["DET", "NOUN", "VERB", "DET", "NOUN", "ADP", "NOUN", "PUNCT"],
        heads=[1, 2, 2, 4, 2, 2, 5, 2],
        deps=["det", "nsubj", "ROOT", "det", "dobj", "prep", "pobj", "punct"],
    )
    expected = {
        **{(2, 3): "VBD", (0, 2): "NP", (0, 7): "S", (0, 5): "S/", (1, 8): "S\\", (2, 7): "VP\\"},
        **{(2, 5): "VP\\/", (5, 8): "PP", (3, 7): "NP+PP", (0, 4): "S+XP"},
    }
    assert {span: Syntax(doc).label(*span) for span in expected} == expected
    flat = Doc(doc.vocab, list("abcd"), heads=[0] * 4, deps=["ROOT", "dep", "dep", "dep"])
    assert Syntax(flat).label(1, 4) == "FRAG"


def test_single_words_are_clamped_to_their_parts_of_speech(phrases, tmp_path):
    files = write(tmp_path, source="a b c", target="The dog barked", alignments="0-0 1-1 2-2")
    write(tmp_path, text="The dog barked")
    parallel = phrases("extract", *files, "--lowercase", "--clamp-pos")
    assert phrases("extract", "text", "--suggester", "ngrams", "--clamp-pos") == parallel
    assert dict(re.findall(r"(.*)\t.* T=(\d+)", parallel)) == {
        "the": "5",
        "dog": "7",
        "barked": "15",
    }


def test_from_plain_text_in_any_language_to_labelled_text(phrases, tmp_path):
    text = " ".join(" ".join(pair.source) for pair in phrase_data.pairs())
    write(tmp_path, text=text, new="eht rekab a renim depleh .")
    options = ["--pipeline", "blank:xx", "--suggester", "ngrams", "--max-words", 1]
    phrases("extract", "text", *options, "-o", "edges")
    phrases("train", "edges", "-o", "model", "--tags", 4)
    result = json.loads(phrases("label", "new", *options, "--model", "model"))
    categories = {found["text"]: found["category"] for found in result["phrases"]}
    assert categories["rekab"] != categories["depleh"] != categories["eht"]
    assert (result["id"], result["phrases"][1]["start"], result["phrases"][1]["end"]) == (
        "new",
        4,
        9,
    )


def test_text_is_read_without_its_markup_and_offsets_count_it_as_given(phrases, tmp_path):
    text = '<h1 class="x">Quake hits</h1>\n<p>It hurt <b>two</b> men.</p>'
    write(tmp_path, **{"a.jsonl": json.dumps({"text": text})})
    options = ["a.jsonl", "--pipeline", "blank:en", "--suggester", "ngrams", "--max-words", 1]
    found = json.loads(phrases("label", *options))["phrases"]
    words = ["Quake", "hits", "It", "hurt", "two", "men", "."]
    assert [each["text"] for each in found] == words
    assert [text[each["start"] : each["end"]] for each in found] == words
    assert "two\tit hurt <PHRASE> men . ||| C=1\n" in phrases("extract", *options)


def test_a_docbin_gives_its_span_group(phrases, tmp_path):
    doc = spacy.blank("de")("Der Hund bellt")
    doc.spans["mine"] = [doc[1:2]]
    DocBin(docs=[doc]).to_disk(tmp_path / "docs.spacy")
    options = ["--suggester", "spans:mine", "--pipeline", "blank:de", "--keep-case"]
    assert (
        phrases("extract", "docs.spacy", *options) == "Hund\t<s> Der <PHRASE> bellt </s> ||| C=1\n"
    )


def test_a_new_process_labels_a_docbin(tmp_path):
    DocBin(docs=[spacy.blank("en")("Prices rose")]).to_disk(path := tmp_path / "docs.spacy")
    command = "-m", "spacy_eventcoref", "phrases", "label", path, "--pipeline", "blank:en"
    found = json.loads(run(sys.executable, *command))["phrases"]
    assert [each["text"] for each in found] == ["Prices", "Prices rose", "rose"]


def test_a_model_of_format_1_gives_the_labels_that_it_gave(phrases):
    folder = STORED / "phrases-format-1"
    labels = phrases("label", "--concordance", folder / "concordance.txt", "--model", folder)
    assert labels == (folder / "labels.txt").read_text()


def test_a_later_format_is_refused(phrases, tmp_path):
    (tmp_path / MODEL_FILE).write_bytes(gzip.compress(b"\x81\xa6format\x63"))
    assert "Upgrade spacy-eventcoref" in phrases("show", ".", fails=True)
