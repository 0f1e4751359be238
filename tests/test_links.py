"""The default model, as users meet it."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
import spacy
from conftest import CORPORA, NEWS, mention, needs_corpora

from spacy_eventcoref import EventCorefError
from spacy_eventcoref.coref.calibration import calibration_error, true_confidences
from spacy_eventcoref.coref.links.candidates import PER_MENTION, find_candidates
from spacy_eventcoref.coref.links.conflicts import Conflicts
from spacy_eventcoref.coref.links.forest import contributions, forest, mean_forest
from spacy_eventcoref.coref.links.linkage import link
from spacy_eventcoref.coref.links.table import MentionTable

# The sentences of Example 1 in Bejan and Harabagiu (2010).
EXAMPLE_1 = [
    "AMD agreed to buy Markham, Ontario-based ATI for around $5.4 billion in cash and stock, the "
    "companies announced Monday. The acquisition would turn AMD into one of the world's largest "
    "providers of graphics chips.",
    "Hewlett-Packard is negotiating to buy technology services provider Electronic Data Systems. "
    "With a market value of about $115 billion, HP could easily use its own stock to finance the "
    "purchase. If the deal is completed, it would be HP's biggest acquisition since it bought "
    "Compaq Computer Corp. for $19 billion in 2002.",
    "Industry sources have confirmed to eWEEK that Hewlett-Packard will acquire Electronic Data "
    "Systems for about $13 billion.",
]


def links(**settings):
    return {"model": {"@misc": "spacy_eventcoref.Links.v1", **settings}}


def resolve(nlp, texts):
    docs = list(nlp.pipe(texts))
    return docs, nlp.get_pipe("event_coref").resolve(docs)


def event_of(doc, text):
    return next(e for e in doc._.events if e.id == mention(doc, text)._.event_id)


def test_the_papers_example_has_three_purchases(nlp):
    (amd, hp, eweek), _ = resolve(nlp, EXAMPLE_1)
    ati, eds, compaq = (
        mention(doc, word)._.event_id for doc, word in ((amd, "buy"), (hp, "buy"), (hp, "bought"))
    )
    assert len({ati, eds, compaq}) == 3
    assert mention(hp, "acquisition")._.event_id == mention(eweek, "acquire")._.event_id == eds
    assert mention(amd, "acquisition")._.event_id == ati
    assert mention(hp, "purchase")._.event_id == eds
    assert event_of(hp, "buy").participants[:2] == ("Hewlett-Packard", "Electronic Data Systems")
    assert event_of(hp, "bought").time == "2002"


def test_an_event_merges_what_its_mentions_say(nlp):
    first = nlp.make_doc("Police arrested Dana Whitlock on Monday for the museum theft.")
    first._.date = "2024-05-01"
    second = "In Lisbon, police arrested Dana Whitlock for the museum theft."
    _, events = resolve(nlp, [first, second])
    arrest = next(event for event in events if event.name == "arrested")
    assert (len(arrest.mentions), arrest.time, arrest.place) == (2, "2024-04-29", "Lisbon")
    assert arrest.participants[:2] == ("police", "Dana Whitlock")


def test_a_passing_mention_in_another_story_links(nlp, news):
    report = "The 2011 Varda Bay earthquake destroyed the harbour and killed forty fishermen."
    aside = news["museum-1"] + " The curator moved here after the 2011 Varda Bay earthquake."
    (first, second, *_), _ = resolve(nlp, [report, aside, news["museum-2"]])
    assert first._.story_id != second._.story_id
    assert mention(first, "earthquake")._.event_id == mention(second, "earthquake")._.event_id


def test_said_does_not_become_one_event(nlp, news):
    remarks = [
        "An analyst said the price was too high. A union leader said jobs were at risk.",
        "The mayor said Toronto would gain. Investors said they expected a rival bid.",
        "A lawyer said the review could drag on. The minister said he had no opinion.",
    ]
    texts = [f"{news[f'chip-deal-{n}']} {remark}" for n, remark in enumerate(remarks, start=1)]
    counts = [sum(m.text == "said" for m in event.mentions) for event in resolve(nlp, texts)[1]]
    assert (sum(counts), max(counts)) == (6, 1)


def test_reprints_join_their_original_and_change_nothing_else(nlp, news):
    def partition(docs):
        ids = [span._.event_id for doc in docs for span in doc.spans["events"]]
        return [ids.index(event) for event in ids]

    texts = [news[f"chip-deal-{n}"] for n in (1, 2, 3)]
    alone, _ = resolve(nlp, texts)
    docs, _ = resolve(nlp, texts + [f"{texts[0]}\n\nWire {n}" for n in range(40)])
    assert partition(docs[:3]) == partition(alone)
    assert {doc.spans["events"][0]._.event_id for doc in docs[3:]} == {
        docs[0].spans["events"][0]._.event_id
    }


def test_each_mention_has_a_bounded_number_of_candidates(nlp):
    coref = nlp.get_pipe("event_coref")
    texts = [f"Plant {n} closed when its workers left, the union said." for n in range(150)]
    records = [coref.record(doc) for doc in nlp.pipe(texts, disable=["event_coref"])]
    n_mentions = sum(len(record.mentions) for record in records)
    a, _ = find_candidates(MentionTable(records, [-1] * n_mentions))
    assert n_mentions < len(a) <= n_mentions * (PER_MENTION + 20) < n_mentions**2 / 8


def test_the_threshold_trades_precision_for_recall(make_nlp, news):
    counts = [
        len(resolve(make_nlp(event_coref=links(threshold=t)), news.values())[1])
        for t in (0.1, 0.35, 0.9)
    ]
    assert counts[0] < counts[1] < counts[2]
    with pytest.raises(EventCorefError, match="threshold is 2"):
        make_nlp(event_coref=links(threshold=2))


def test_explain_gives_the_verdict_and_its_reasons(nlp, make_nlp):
    (_, hp, eweek), _ = resolve(nlp, EXAMPLE_1)
    coref = nlp.get_pipe("event_coref")
    apart = coref.explain(mention(hp, "buy"), mention(hp, "bought"))
    assert not apart.linked
    assert apart.probability < apart.threshold
    assert (apart.reasons[0].kind, apart.reasons[0].weight < 0) == ("participants", True)
    assert "compaq" in apart.reasons[0].second
    together = coref.explain(mention(hp, "buy"), mention(eweek, "acquire"))
    assert str(together).startswith("'buy' and 'acquire' are one event.")
    with pytest.raises(EventCorefError, match="two mentions"):
        coref.explain(hp[:1], hp[:1])
    lemma = make_nlp(event_coref={"model": "lemma"}).get_pipe("event_coref")
    with pytest.raises(EventCorefError, match="Only the model"):
        lemma.explain(mention(hp, "buy"), mention(hp, "bought"))


def test_the_command_line_explains(eventcoref):
    first = "quake-north-1.txt:struck"
    _, out, _ = eventcoref("explain", NEWS, "-a", first, "-b", "quake-south-1.txt:struck", "-q")
    assert out.startswith("'struck' and 'struck' are different events.")
    status, _, err = eventcoref("explain", NEWS, "-a", first, "-b", "nope.txt:3")
    assert (status, "no document has the id 'nope.txt'" in err) == (1, True)


def test_users_train_their_own_weights_and_a_pipeline_keeps_them(tmp_path, eventcoref, make_nlp):
    """In this corpus, unlike in news, a "visit" is a "harvest", and "resigned" seldom corefers."""

    def document(story, word):
        sentence = {
            "visit": f"The mayor's visit to Farm{story} was in 2019.",
            "harvest": f"Farm{story} expects a good harvest in 2031.",
        }[word]
        text = f"Ann Berg{story} resigned from Firm{story} on Monday, she said. {sentence}"
        events = {"resigned": None if story % 9 else f"r{story}", "said": None, word: f"e{story}"}
        spans = [(text.index(w), w, event) for w, event in events.items()]
        mentions = [{"start": i, "end": i + len(w), "event": event} for i, w, event in spans]
        return {"text": text, "mentions": mentions}

    def shared_events(nlp):
        docs = [nlp.make_doc(document(77, word)["text"]) for word in ("visit", "harvest")]
        for doc in docs:
            words = [token for token in doc if token.text in ("resigned", "visit", "harvest")]
            doc.spans["events"] = [doc[token.i : token.i + 1] for token in words]
        _, events = resolve(nlp, docs)
        return [sorted(m.text for m in event.mentions) for event in events if event.documents[1:]]

    gold = [json.dumps(document(n, word)) for n in range(30) for word in ("visit", "harvest")]
    (tmp_path / "gold.jsonl").write_text("\n".join(gold))
    weights = tmp_path / "links.msgpack.gz"
    assert eventcoref("train", tmp_path / "gold.jsonl", "-o", weights, "-q")[0] == 0

    make_nlp(event_coref=links(weights=str(weights))).to_disk(tmp_path / "pipeline")
    weights.unlink()
    assert shared_events(make_nlp()) == [["resigned", "resigned"]]
    assert shared_events(spacy.load(tmp_path / "pipeline")) == [["harvest", "visit"]]
    with pytest.raises(EventCorefError, match="setting `weights`"):
        make_nlp(event_coref=links(weights=str(weights)))("AMD bought ATI.")


def test_training_without_chains_gets_a_message(tmp_path, eventcoref):
    line = {"text": "AMD bought ATI and grew.", "mentions": [{"start": 4, "end": 10}]}
    (tmp_path / "gold.jsonl").write_text(json.dumps(line))
    status, _, err = eventcoref("train", tmp_path / "gold.jsonl", "-o", tmp_path / "out", "-q")
    assert (status, "mentions that corefer" in err) == (1, True)
    assert not (tmp_path / "out").exists()


@needs_corpora
@pytest.mark.slow
def test_the_shipped_weights_fit_the_code(eventcoref, tmp_path):
    eventcoref("evaluate", CORPORA / "ecbplus", "--split", "dev", "-q", "-o", tmp_path / "s.json")
    scores = json.loads((tmp_path / "s.json").read_text())
    assert scores["coreference"][0]["conll_f1"] > 77.5
    assert scores["calibration_error"] < 5
    # They have seen ECB+ dev, but not this.
    eventcoref("evaluate", CORPORA / "gvc" / "dev.conll.gz", "-q", "-o", tmp_path / "s.json")
    scores = json.loads((tmp_path / "s.json").read_text())
    assert scores["coreference"][0]["conll_f1"] > 70


def linked(known, edges, threshold=0.5):
    a, b, chances = (np.array(column) for column in zip(*edges, strict=True))
    silent = SimpleNamespace(detail=0)
    roots = link(known, a, b, chances, threshold, Conflicts([silent] * len(known))).tolist()
    return [roots.index(root) for root in roots]


def test_linkage_goes_by_the_mean_and_counts_an_unscored_pair_as_0():
    assert linked([-1] * 3, [(0, 1, 0.9), (1, 2, 0.8)]) == [0, 0, 2]
    assert linked([-1] * 3, [(0, 1, 0.9), (1, 2, 0.8), (0, 2, 0.3)]) == [0, 0, 0]


def test_linkage_keeps_known_events_together_and_apart():
    assert linked([0, 1, 0, -1], [(0, 1, 0.99), (0, 3, 0.7), (1, 3, 0.9), (2, 3, 0.7)]) == [
        0,
        1,
        0,
        1,
    ]


def test_a_forest_adds_its_leaves_and_shares_them_out():
    tree = forest(["x", "y"], [[0, 1, 1]], [[0.5, 0.5, 2.0]], [[0, -1, 1, -3, 0, 2, 5]])
    rows = np.array([[0.5, 0], [0, 1], [1, 2], [1, 3]] * 20, dtype=np.float32)
    assert tree.predict(rows).tolist() == [-3, 0, 2, 5] * 20
    assert mean_forest([tree, tree]).predict(rows).tolist() == [-3, 0, 2, 5] * 20
    assert contributions(tree, rows[3]) == {"x": 1, "y": 4}
    with pytest.raises(ValueError, match="out of range"):
        tree.predict(rows[:, :1])


def test_calibration_compares_confidence_with_the_share_of_right_links():
    truths = true_confidences(np.array([0, 0, 0, 1, 2, 3]), np.array([5, 5, 6, 6, 7, -1]))
    assert truths[:5].tolist() == [0.5, 0.5, 0, 0, 1]
    assert np.isnan(truths[5])
    confidences = np.array([0.5, 0.5, 0.5, 0.25, 1, 1], dtype=np.float32)
    assert calibration_error(confidences, truths) == pytest.approx((0.5 + 0.25) / 5)
