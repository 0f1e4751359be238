"""Training on a store's corrections, on top of the shipped weights."""

import json

import numpy as np
from conftest import NEWS

from spacy_eventcoref import EventStore
from spacy_eventcoref.coref.links.model import Links
from spacy_eventcoref.coref.links.scorer import read_scorer, shipped_scorer
from spacy_eventcoref.store.lessons import read_lessons


def test_a_correction_moves_its_pairs_and_the_store_takes_the_weights(eventcoref, tmp_path):
    path, weights = tmp_path / "events.db", tmp_path / "own.msgpack.gz"
    eventcoref("stream", NEWS, "--store", path)
    train = "train", "--store", path, "-o", weights
    assert "no correction" in eventcoref(*train)[2]
    assert "both input and output" in eventcoref("train", "--store", path, "-o", path)[2]
    with EventStore(path) as store:
        last = store.find(word="buy")[0].mentions[-1]
        store.detach(last.doc_id, last.start)
    assert eventcoref(*train)[0] == 0

    ((documents, events, ((others, (detached,)),)),) = read_lessons(path)
    before, after = (
        np.mean([Links(0.5, scorer).weigh(documents, other, detached)[0] for other in others])
        for scorer in (shipped_scorer(), read_scorer(weights))
    )
    assert events.count(events[detached]) == 1 and after < before - 0.02

    (tmp_path / "next.jsonl").write_text(json.dumps({"text": "Norvale bought Quillon."}))
    own = "--model", "links", "--set", f"weights={weights}"
    assert eventcoref("stream", tmp_path / "next.jsonl", "--store", path, *own)[0] == 0
    weights.unlink()
    assert "own.msgpack.gz" in eventcoref("refine", "--store", path)[2]
