"""Weights that are not finite or do not fit together, and other requests without sense."""

import sys

import numpy as np
import pytest
from conftest import NEWS, ROOT

from spacy_eventcoref import DamagedError
from spacy_eventcoref.annotate.detection.weights import SHIPPED_DETECTOR
from spacy_eventcoref.coref.links.scorer import Scorer
from spacy_eventcoref.io.tables import pack_table, read_table
from spacy_eventcoref.phrases.models.saving import load_model

STORED = ROOT / "tests" / "stored"


def spoilt(file, path, spoil):
    content = inner = read_table(STORED / file, 1)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = spoil(inner[path[-1]])
    return pack_table(1, content)


@pytest.mark.parametrize(
    ("path", "spoil"),
    [
        (("first", "values"), lambda array: array * np.nan),
        (("second", "thresholds"), lambda array: array * np.nan),
        (("confidence", "values"), lambda array: array[:, 1:]),
        (("first", "features"), lambda array: array + 1000),
        (("first", "features"), np.ravel),
        (("affinities", "values"), lambda array: array * np.nan),
        (("affinities", "keys"), lambda array: array[1:]),
    ],
)
def test_the_weights_of_links(path, spoil):
    with pytest.raises(DamagedError, match="mine is damaged"):
        Scorer.from_bytes(spoilt("links-format-1.msgpack.gz", path, spoil), "mine")


@pytest.mark.parametrize(
    ("path", "spoil"),
    [
        (("tables", 0, "scores"), lambda data: b"\xff" * len(data)),
        (("tables", 0, "rows"), lambda data: b"\x7f" * len(data)),
        (("tables", 0, "keys"), lambda keys: [*keys, "another"]),
        (("categories",), lambda categories: categories[1:]),
        (("categories",), lambda categories: [[0.5, [7], []] for _ in categories]),
        (("tables", 0, "rows"), lambda data: b"\xf0" * len(data)),
        (("tables", 0, "slot"), lambda slot: [slot[0], 2]),
        (("shape",), lambda shape: [shape[0], []]),
        (("shape",), lambda shape: [shape[0], [[2, -1]]]),
        (("settings",), list),
    ],
)
def test_a_phrase_model(path, spoil):
    with pytest.raises(DamagedError, match="mine is damaged"):
        load_model(spoilt("phrases-format-1/phrases.msgpack.gz", path, spoil), "mine")


def test_the_weights_of_the_detector(make_nlp):
    detector = make_nlp(["event_detector"]).get_pipe("event_detector")
    saved = read_table(SHIPPED_DETECTOR, 1)
    layer = next(node for node in saved["params"] if "W" in node)
    layer["W"] = layer["W"] * np.nan
    with pytest.raises(DamagedError, match="not finite"):
        detector.from_bytes(pack_table(1, saved))


@pytest.mark.parametrize(("name", "inputs"), [("stdout", [NEWS]), ("stdin", [])])
def test_a_closed_stream_gives_one_message(eventcoref, monkeypatch, name, inputs):
    with monkeypatch.context() as patch:
        patch.setattr(sys, name, None)
        status, _, err = eventcoref("stream", *inputs)
    assert status == 1 and f"{name} is closed" in err


def test_an_endless_context_is_refused(eventcoref):
    status, _, err = eventcoref("phrases", "extract", NEWS, "--context-words", 99999999999)
    assert status == 2 and "--context-words" in err
