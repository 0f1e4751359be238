import gzip
import math
import re
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_eventcoref.phrases.aligned import SentencePair, SpanPair, aligned_spans
from spacy_eventcoref.phrases.translation.grammar import FEATURES, Grammar
from spacy_eventcoref.phrases.translation.grammar_file import escape_word
from spacy_eventcoref.phrases.translation.rule_filter import RuleFilter

CORPUS = {
    "source": "chien noir\nchat noir\nchien\n",
    "target": "black dog\nblack cat\nhound\n",
    "alignments": "0-1 1-0\n0-1 1-0\n0-0\n",
}
SPAN_LABELS = "0-1-1-2:NN 1-2-0-1:JJ 0-2-0-2:NP\n0-1-1-2:NN 1-2-0-1:JJ 0-2-0-2:S\n0-1-0-1:NN\n"
# As in cdec's rule_lexer.ll.
SYMBOL = r"[^\t \n\r\[\],]+"


@st.composite
def sentence_pairs(draw):
    """Mostly one to one, since random links would leave few spans."""
    source = draw(st.lists(st.sampled_from("abc"), min_size=1, max_size=8))
    target = draw(st.lists(st.sampled_from("xyz"), min_size=len(source), max_size=len(source) + 1))
    order = draw(st.just(range(len(target))) | st.permutations(range(len(target))))
    link = st.tuples(st.integers(0, len(source) - 1), st.integers(0, len(target) - 1))
    unlinked = draw(st.sets(st.integers(0, len(source) - 1), max_size=2))
    links = {(i, order[i]) for i in range(len(source)) if i not in unlinked}
    return SentencePair(source, target, sorted(links | draw(st.sets(link, max_size=1))))


def label_of(number, span):
    return "ABC"[(number + span.source_start + 2 * span.target_end) % 3]


def brute_force_spans(pair, max_words):
    bounds = (combinations(range(len(side) + 1), 2) for side in (pair.source, pair.target))
    for (a, b), (c, d) in product(*bounds):
        inside = [(s, t) for s, t in pair.links if a <= s < b and c <= t < d]
        touching = [(s, t) for s, t in pair.links if a <= s < b or c <= t < d]
        is_tight = {a, b - 1} <= {s for s, _ in inside} and {c, d - 1} <= {t for _, t in inside}
        if inside == touching and is_tight and max(b - a, d - c) <= max_words:
            yield SpanPair(a, b, c, d)


def cut_out(whole, gaps):
    """Positions as 1-tuples and gaps as numbers, or None unless the gaps lie apart inside."""
    symbols = [(i,) for i in range(*whole)]
    for number, (start, end) in enumerate(gaps, start=1):
        if not all((i,) in symbols for i in range(start, end)):
            return None
        at = symbols.index((start,))
        symbols[at : at + end - start] = [number]
    return symbols


def brute_force_grammar(pairs, max_words):
    """Tries every set of up to two gaps, and scores each rule word by word."""

    def partners(pair, side, position):
        return [pair[1 - side][link[1 - side]] for link in pair.links if link[side] == position]

    tables = [defaultdict(Counter), defaultdict(Counter)]
    for pair, side in product(pairs, (0, 1)):
        for position, word in enumerate(pair[side]):
            for partner in partners(pair, side, position) or [None]:
                tables[side][partner][word] += 1

    def weight(pair, side, position):
        rows = [tables[side][partner] for partner in partners(pair, side, position) or [None]]
        return sum(row[pair[side][position]] / row.total() for row in rows) / len(rows)

    found, lexical = [], defaultdict(lambda: [0.0, 0.0])
    for number, pair in enumerate(pairs):
        spans = sorted(brute_force_spans(pair, max_words))
        for whole, gaps in product(spans, [g for n in range(3) for g in combinations(spans, n)]):
            sides = [cut_out(whole[i : i + 2], [gap[i : i + 2] for gap in gaps]) for i in (0, 2)]
            if None in sides or len(sides[0]) > 5:
                continue
            if len(gaps) == 2 and gaps[0].source_end == gaps[1].source_start:
                continue
            if not any((s,) in sides[0] and (t,) in sides[1] for s, t in pair.links):
                continue
            rule = tuple(
                tuple(s if s in (1, 2) else pair[side][s[0]] for s in sides[side])
                for side in (0, 1)
            )
            found.append((tuple(label_of(number, span) for span in (whole, *gaps)), *rule))
            for side in (0, 1):
                total = math.prod(weight(pair, side, s[0]) for s in sides[side] if s not in (1, 2))
                lexical[rule][side] = max(lexical[rule][side], total)

    rules = Counter(item[1:] for item in found)
    sources, targets = (Counter(item[side] for item in found) for side in (1, 2))
    return {
        (labels, f, e): {
            "EgivenF": -math.log(rules[f, e] / sources[f]),
            "FgivenE": -math.log(rules[f, e] / targets[e]),
            "LexEgivenF": -math.log(lexical[f, e][1]),
            "LexFgivenE": -math.log(lexical[f, e][0]),
            "SingletonF": float(sources[f] == 1),
            "SingletonEF": float(rules[f, e] == 1),
            "Rule": 1,
            "LabelsGivenEF": -math.log(count / rules[f, e]),
        }
        for (labels, f, e), count in Counter(found).items()
    }


def check_against_brute_force(pairs, max_words):
    spans = [list(aligned_spans(pair, max_words)) for pair in pairs]
    labels = [label_of(number, span) for number, found in enumerate(spans) for span in found]
    rules = list(Grammar(pairs, spans, labels))
    expected = brute_force_grammar(pairs, max_words)
    assert Counter(rule[:3] for rule in rules) == Counter(list(expected))
    for rule in rules:
        features = dict(zip(FEATURES, rule.values, strict=True))
        assert features == pytest.approx(expected[rule[:3]], abs=1e-6)
    return rules


@settings(max_examples=40, deadline=None)
@given(st.lists(sentence_pairs(), min_size=1, max_size=3), st.integers(2, 9))
def test_rules_and_features_match_brute_force(pairs, max_words):
    check_against_brute_force(pairs, max_words)


def test_a_long_pair_with_reordering_matches_brute_force():
    links = [(0, 0), (1, 1), (3, 6), (3, 7), (4, 5), (5, 3), (6, 4), (7, 8)]
    rules = check_against_brute_force([SentencePair("abcdefgh", "rstuvwxyz", links)], 9)
    assert ((1, "e", 2), (2, "w", 1)) in {rule[1:3] for rule in rules}
    assert max(len(rule.source) for rule in rules) == 5


@settings(max_examples=25, deadline=None)
@given(st.lists(st.text("ab", max_size=7), max_size=3))
def test_the_filter_matches_a_regular_expression(sentences):
    matches = RuleFilter(sentences).matches
    for side in (s for n in range(1, 6) for s in product(("a", "b", 1), repeat=n)):
        pattern = "".join(".+" if symbol == 1 else symbol for symbol in side)
        if ".+.+" not in pattern and pattern != ".+":
            assert matches(side) == any(re.search(pattern, text) for text in sentences), side


@pytest.fixture
def grammar(eventcoref, tmp_path, monkeypatch):
    """Run the command on files, given by their options. Returns the rules, or the message."""
    monkeypatch.chdir(tmp_path)

    def call(*options, fails=False, **files):
        for name, text in (CORPUS | files).items():
            (tmp_path / name).write_bytes(text.encode())
            options += (f"--{name.replace('_', '-')}", name)
        code, _, err = eventcoref("phrases", "grammar", "-o", "rules.gz", *options)
        assert bool(code) == fails, err
        assert (tmp_path / "rules.gz").exists() != fails
        if fails:
            return err
        lines = gzip.decompress((tmp_path / "rules.gz").read_bytes()).decode().split("\n")[:-1]
        fields = [line.split(" ||| ") for line in lines]
        assert {len(row) for row in fields} <= {3, 4}
        return {" / ".join(row[:3]): "".join(row[3:]) for row in fields}

    return call


def test_without_labels_it_is_plain_hiero(grammar):
    rules = grammar()
    assert set(rules) == {
        *("[S] / [X,1] / [1]", "[S] / [S,1] [X,2] / [1] [2]"),
        *("[X] / chien / dog", "[X] / chien / hound", "[X] / chat / cat", "[X] / noir / black"),
        *("[X] / chien noir / black dog", "[X] / chat noir / black cat"),
        *("[X] / chien [X,1] / [1] dog", "[X] / chat [X,1] / [1] cat"),
        "[X] / [X,1] noir / black [1]",
    }
    assert rules["[X] / chien / dog"] == "EgivenF=0.69315 LexEgivenF=0.69315 SingletonEF=1 Rule=1"
    assert rules["[S] / [S,1] [X,2] / [1] [2]"] == "Glue=1"


def test_supervised_labels_mark_left_sides_and_gaps(grammar):
    rules = grammar(span_labels=SPAN_LABELS)
    assert rules["[X_NP] / [X_NN,1] noir / black [1]"] == "Rule=1 LabelsGivenEF=0.69315"
    assert "[X_S] / chat [X_JJ,1] / [1] cat" in rules
    glue = {rule for rule in rules if rule.startswith("[X] ")}
    assert glue == {f"[X] / [X_{label},1] / [1]" for label in ("NN", "JJ", "NP", "S")}


def test_induced_labels_go_by_context_and_missing_ones_are_x(grammar):
    rules = grammar(
        labels="black\t<s> <PHRASE> dog ||| C=3 T=1 P=1\nblack\t<s> <PHRASE> cat ||| C=4 T=1 P=1\n"
        "black dog\t<s> <PHRASE> </s> ||| C=0 T=1 P=1\n"
    )
    assert {"[X_0] / chien [X_3,1] / [1] dog", "[X] / chat [X_4,1] / [1] cat"} < set(rules)
    assert "[X_0] / [X,1] noir / black [1]" in rules


def test_backoff_lets_any_label_fill_any_gap_without_a_cycle(grammar):
    rules = grammar("--backoff", span_labels=SPAN_LABELS)
    assert "[X_NP] / [G_NN,1] noir / black [1]" in rules
    rewrites = defaultdict(dict)
    for rule, features in rules.items():
        if match := re.fullmatch(rf"\[({SYMBOL})\] / \[({SYMBOL}),1\] / \[1\]", rule):
            rewrites[match[1]][match[2]] = features
    TopologicalSorter(rewrites).prepare()
    assert rewrites["G_NN"] == {"X_NN": "", "X": "BackOff=1"}
    assert set(rewrites["X"]) == {"X_NN", "X_JJ", "X_NP", "X_S"}


def test_filtering_changes_no_feature(grammar):
    corpus = {"target": CORPUS["target"].replace("cat", "dog")}
    whole, filtered = grammar(**corpus), grammar(**corpus, filter="noir\nun chat gris\n")
    assert filtered.items() < whole.items()
    sources = {rule.split(" / ")[1] for rule in filtered if rule.startswith("[X]")}
    assert sources == {"noir", "chat", "chat [X,1]"}
    assert "FgivenE=0.69315" in filtered["[X] / chat / dog"]


def test_the_limit_keeps_the_commonest_translations_and_labellings(grammar):
    corpus = {
        "source": "a\n" * 4,
        "target": "x\ny\ny\ny\n",
        "alignments": "0-0\n" * 4,
        "span_labels": "0-1-0-1:A\n0-1-0-1:A\n0-1-0-1:B\n0-1-0-1:B\n",
    }
    whole, limited = grammar(**corpus), grammar("--limit", 1, **corpus)
    assert limited.items() < whole.items()
    assert set(whole) - set(limited) == {"[X_A] / a / x"}
    with_backoff = grammar("--limit", 1, "--backoff", **corpus)
    assert [rule for rule in with_backoff if " / a / " in rule] == ["[X_B] / a / y"]


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("|||", "&#124;&#124;&#124;"),
        ("a|||b", "a&#124;&#124;&#124;b"),
        ("[X]", "&#91;X&#93;"),
        ("[X,1]", "&#91;X,1&#93;"),
        ("[1]", "&#91;1&#93;"),
        ("*EPS*", "&#42;EPS&#42;"),
        ("</s>", "&lt;/s&gt;"),
        *((word, word) for word in ("[", "]", "|", "&", "<", "1", "a\xa0b")),
    ],
)
def test_words_that_look_like_marks_are_escaped(grammar, word, written):
    line = f"{word} b\n"
    rules = grammar(source=line, target=line, alignments="0-0 1-1\n", filter=line)
    assert {f"[X] / {written} / {written}", f"[X] / {written} [X,1] / {written} [1]"} < set(rules)
    assert escape_word(written) == written


def test_any_label_makes_a_symbol_of_its_own(grammar):
    labels = [",", "&#44;", "[", "S", "X", "Goal", "|||"]
    lines = {"source": "a\n", "target": "x\n", "alignments": "0-0\n"}
    rules = grammar(
        **{name: line * len(labels) for name, line in lines.items()},
        span_labels="".join(f"0-1-0-1:{label}\n" for label in labels),
    )
    matches = [re.fullmatch(rf"\[({SYMBOL})\] / a / x", rule) for rule in rules]
    assert len({match[1] for match in matches if match} - {"S", "X", "Goal"}) == len(labels)


@pytest.mark.parametrize(
    ("options", "files", "message"),
    [
        ([], {"alignments": "0-1\n0-5\n\n"}, "alignments, line 2: the link 0-5 points past"),
        ([], {"alignments": "\n\n\n"}, "alignments aligns no span"),
        ([], {"span_labels": "\n\n0-1-0-2:NN\n"}, "span_labels, line 3: the span"),
        ([], {"span_labels": "\n\n\n"}, "span_labels labels none of the aligned spans"),
        ([], {"labels": "a\tb <PHRASE> c ||| C=1 T=1 P=1\n"}, "labels labels none of the aligned"),
        ([], {"labels": "a\tb <PHRASE> c ||| C=1\n"}, "labels, line 1: expected C=tag"),
        ([], {"labels": "", "span_labels": ""}, "either --labels or --span-labels"),
        ([], {"filter": "Chien\n"}, "No rule fits filter"),
        ([], {"filter": ""}, "filter: the file is empty"),
        (["--backoff"], {}, "Give --labels or --span-labels too"),
        (["-o", "filter"], {"filter": "chien\n"}, "filter is both input and output"),
    ],
)
def test_mistakes_get_a_message_and_leave_no_file(grammar, options, files, message):
    assert message in grammar(*options, fails=True, **files)
