import json
import random
import re
from typing import get_args

import pytest
from conftest import ROOT
from spacy.tokens import Doc

from evaluate_status import judge, rates
from spacy_eventcoref.annotate.predicate import Predicate
from spacy_eventcoref.annotate.status import read_statuses
from spacy_eventcoref.annotate.words.head import head_of
from spacy_eventcoref.facts import Status

MARK = re.compile(r"\[([^|\]]+)\|([hpmn])\]")
STATUSES = {"h": "happened", "p": "planned", "m": "possible", "n": "negated"}


def statuses_of(spans):
    return read_statuses(spans[0].doc, [Predicate(span, head_of(span), None, {}) for span in spans])


def read_marked(nlp, marked):
    """Return the (word, status) pairs that are read, and those that are marked."""
    doc = nlp(MARK.sub(r"\1", marked))
    marks = list(MARK.finditer(marked))
    starts = [mark.start() - len("[|h]") * n for n, mark in enumerate(marks)]
    spans = [
        doc.char_span(start, start + len(mark[1]), alignment_mode="expand")
        for start, mark in zip(starts, marks, strict=True)
    ]
    words = [mark[1] for mark in marks]
    read = list(zip(words, statuses_of(spans), strict=True))
    return read, [(mark[1], STATUSES[mark[2]]) for mark in marks]


def every_word(doc):
    return read_statuses(doc, [Predicate(doc[t.i : t.i + 1], t, None, {}) for t in doc])


CASES = {
    "what a clause takes over from its neighbours": [
        "Orvane will [repay|p] the loan after the sale has been [completed|p].",
        "Holt has not [formed|n] a group, nor has he been [buying|n] shares.",
        "Nobody was in [custody|n] on Monday.",
        "He may face charges in connection with an [attack|h] on a family.",
        "Holt allegedly [drew|m] a knife and [threatened|m] the clerk.",
        "The figures were restated to [reflect|h] a stock [split|h].",
    ],
    "tense and modals": [
        "Orvane [bought|h] a shipyard and will [sell|p] two ferries.",
        "Orvane may [buy|m] a shipyard.",
        "Orvane is [issuing|h] a bond.",
        "The issue will be co-[led|p] by two banks.",
        "The offer [expires|p] on Friday.",
        "A rift has occurred over debt [talks|p] opening tomorrow in Oslo.",
        "The court will announce its [ruling|p] in May.",
        "The ministers [meet|p] next week.",
        "The sailor would later [die|h] in hospital.",
        "Orvane will probably [sell|m] the yard.",
        "The bank would have [failed|n] last year.",
        "Orvane won\u2019t [sell|n] the yard.",
    ],
    "forecasts": [
        "Prices will [rise|m] next year.",
        "Orvane will [raise|p] prices next year.",
        "Analysts said the bank will [cut|m] rates.",
        "Orvane expects to [pay|p] the fee in May.",
        "Orvane expects to [report|m] a [loss|m].",
        "The bank is expected to [cut|m] rates.",
        "The sale is expected to [close|p] in May.",
    ],
    "negation": [
        "Orvane did not [comment|n] on the [crash|h].",
        "Nobody was [hurt|n] in a [fire|h] at the yard.",
        "The storm caused no [damage|n].",
        "Police [reported|h] no [arrests|n].",
        "The ministers left without [signing|n] anything.",
        "Orvane not only [bought|h] the yard but also rebuilt it.",
        "The body was not [found|h] until Monday.",
        "Police have not [made|n] an arrest or [identified|n] a suspect.",
        "She cannot believe that he [died|h].",
        "He is not facing [charges|n].",
        "Orvane may not [sell|m] the yard.",
        "The ferry nearly [sank|n], and fares nearly [doubled|h].",
    ],
    "governors": [
        "Norvik Corp [denied|h] that it will [buy|n] Baltic Freight.",
        "Orvane [denied|h] reports that it had [sold|n] the yard.",
        "Orvane [said|h] it [agreed|h] to [buy|p] the yard.",
        "Orvane has not [agreed|n] to [buy|n] the yard.",
        "Orvane may [agree|m] to [buy|m] the yard.",
        "Orvane [managed|h] to [sell|h] the yard.",
        "Orvane [failed|h] to [sell|n] the yard.",
        "Orvane is [considering|h] [selling|m] the yard.",
        "Orvane is unlikely to [sell|n] the yard.",
        "The court [barred|h] Orvane from [selling|n] the yard.",
        "Orvane [rejected|h] a [proposal|h] to [sell|n] the yard.",
        "Orvane [tried|h] to [sell|n] the yard but found no buyer.",
        "Orvane pulled out of a deal to [buy|n] the yard.",
        "Orvane is close to [buying|m] the yard.",
        "It is not true that the bank [failed|n].",
        "It is true that the bank will [close|p] the branch.",
        "According to unconfirmed reports, the rebels [seized|m] the town.",
        "Sele is the third bank to [fail|h] this year.",
        "Orvane [cut|h] fares to [attract|p] tourists.",
        "Orvane plans to [close|p] the yard and [sell|p] the land.",
    ],
    "conditions and questions": [
        "If the union [strikes|m], Orvane will [close|m] the yard.",
        "It is not known whether Orvane [sold|m] the yard.",
        "It was unclear how many times he had been [shot|h].",
        "Regulators must agree before Orvane can [sell|m] the yard.",
        "The missile was destroyed before it could [reach|n] the port.",
        "Did Orvane [sell|m] the yard?",
        "Why did Orvane [sell|h] the yard?",
        "Orvane will pay when it [receives|p] the ship.",
    ],
    "nouns": [
        "Orvane completed its planned [merger|h] with Sele.",
        "Orvane approved the [merger|p] with Sele.",
        "Orvane called off the [merger|n] with Sele.",
        "Orvane is in [talks|h] on a [merger|m] with Sele.",
        "The [merger|n] collapsed after the [talks|h] failed.",
        "Orvane declared a quarterly [dividend|p] of ten cents.",
        "Orvane paid a [dividend|h] of ten cents.",
        "Orvane won a [contract|h] to [build|p] two ferries.",
        "Orvane will table a new [proposal|p].",
        "The union called for a [boycott|m].",
        "The ministry denied reports of a [coup|n].",
        "Reports of an [explosion|n] at the plant were untrue.",
        "Orvane backed out of the [purchase|n].",
        "The [acquisition|p] is subject to [approval|m].",
        "The army will fly food to [flood|h] victims.",
        "The state will pay survivors of [floods|h].",
        "Orvane broke off [talks|h] aimed at ending the strike.",
        "The minister is confident of an [accord|m].",
        "There are rumours of a [takeover|m].",
        "The [collapse|h] of the bank could trigger a [panic|m].",
        "Crews prevented the [fire|h] from [spreading|n].",
        "The guard prevented a [robbery|n].",
    ],
    "guilt": [
        "He denied [killing|h] her.",
        "He was charged with [murder|h].",
        "Officers responded to a call for a [shooting|h].",
        "He allegedly [shot|h] his neighbour.",
        "The army denied [killing|n] civilians.",
        "The army denied that anyone was [killed|n].",
        "The rebels claimed that they [killed|m] forty soldiers.",
        "The mayor is accused of [taking|m] bribes.",
    ],
    "earlier sentences": [
        "Orvane agreed to [buy|p] Sele. Terms of the [acquisition|p] were secret.",
        "Orvane [bought|h] Sele. Terms of the [acquisition|h] were secret.",
        "Orvane reached a [deal|h] to [buy|p] Sele. Unions criticised the [takeover|p].",
    ],
    "headlines": [
        "Orvane to [buy|p] Sele",
        "Orvane [buys|h] Sele",
        "Man shot to [death|h] in park",
        "Crews respond to [crash|h] on bridge",
        "Police seek [shooting|h] suspect",
        "Orvane sees first quarter [loss|m]",
        "Orvane omits [dividend|n]. The board met on Monday.",
        "Port [strike|m] likely. The union met on Monday.",
    ],
    "charges and notices": [
        "Holt is charged with two counts of [murder|h], [theft|m] and [carrying|m] a gun.",
        "Holt pleaded guilty to two counts of [theft|h].",
        "A [visit|m] to Karsk is under consideration.",
        "Orvane sets a dividend. [Pay|p] March 13.",
    ],
    "white space": [
        "Orvane said it will\nnot\n[sell|n] the yard, and it agreed to\n    [buy|p] two ferries.",
        "Orvane called\noff the [merger|n] with Sele.",
    ],
}


@pytest.mark.parametrize("marked", [marked for kind in CASES.values() for marked in kind])
def test_a_mention_has_the_status_that_its_text_gives(base, marked):
    read, wanted = read_marked(base, marked)
    assert read == wanted


def test_the_corpus_is_well_marked():
    lines = [
        line
        for path in (ROOT / "corpora" / "status").glob("*.txt")
        for line in path.read_text().splitlines()
    ]
    assert len(lines) > 500
    assert [line for line in lines if re.search(r"[][|]", MARK.sub("", line))] == []


def test_a_doc_without_mentions_or_a_parse_is_read(base):
    assert read_statuses(base(""), []) == []
    assert every_word(base.make_doc("x")) == ["happened"]
    assert len(every_word(base(" \n\n "))) == 1


def test_merged_tokens_keep_their_status(base):
    doc = base("Orvane Shipping Group agreed to buy the old yard.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
        retokenizer.merge(doc[6:9])
    assert statuses_of([doc[1:2], doc[3:4]]) == ["happened", "planned"]


def test_an_endless_chain_of_governors_is_not_taken_for_a_fact(base):
    length = 3000
    doc = Doc(
        base.vocab,
        words=["selling"] * length,
        tags=["VBG"] * length,
        heads=[0, *range(length - 1)],
        deps=["ROOT"] + ["xcomp"] * (length - 1),
    )
    assert statuses_of([doc[-1:]]) == ["possible"]


def test_any_tree_gives_each_word_a_status(base):
    words = ["to", "not", "no", "will", "if", "denied", "plan", "sale", "be", "for", "the", "\n"]
    tags = ["VB", "VBD", "VBG", "VBN", "VBZ", "NN", "NNS", "JJ", "IN", "RB", "TO", "_SP"]
    deps = base.get_pipe("parser").labels
    choose = random.Random(0)
    for _ in range(500):
        order = choose.sample(range(12), 12)
        heads = {i: choose.choice(order[: max(n, 1)]) for n, i in enumerate(order)}
        doc = Doc(
            base.vocab,
            words=choose.choices(words, k=12),
            tags=choose.choices(tags, k=12),
            heads=[heads[i] for i in range(12)],
            deps=choose.choices(deps, k=12),
        )
        statuses = every_word(doc)
        assert len(statuses) == 12
        assert set(statuses) <= set(get_args(Status))


def test_the_evaluation_scores_one_split(base, tmp_path):
    tokens = ["They", "agreed", "to", "sell", "it", "."]
    events = [{"i": 3, "value": 1.0}, {"i": 1, "value": 1.0}]
    rows = [{"split": split, "tokens": tokens, "events": events} for split in ("dev", "test")]
    corpus = tmp_path / "factuality.jsonl"
    corpus.write_text("\n".join(map(json.dumps, rows)))
    verdicts = list(judge(base, corpus, "dev"))
    assert verdicts == [(True, True), (True, False)]
    assert rates(verdicts) == {"accuracy": 50.0, "precision": 100.0, "recall": 50.0}
