"""The quick ways give what the plain ones do."""

import gc
from collections import Counter
from random import Random

import numpy as np
import pytest
from spacy.strings import get_string_id

from spacy_eventcoref.annotate.learning.word_table import shipped_word_table
from spacy_eventcoref.coref.links.bags import read_bags, stack_bags
from spacy_eventcoref.coref.online.window import Entry, Limits, Window, hashed_terms
from spacy_eventcoref.coref.stories.products import Products
from spacy_eventcoref.coref.term_weights import cosines
from spacy_eventcoref.pipeline.collector import without_collector
from spacy_eventcoref.records import DocumentRecord


def test_stacked_bags_are_those_read_at_once():
    first = {"a": [("ship", "sink"), ()], "b": [("port", "ship")]}
    second = {"a": [("crew", "port")], "b": [(), ("sink", "storm")]}
    whole = read_bags({name: first[name] + second[name] for name in first})
    stacked = stack_bags([read_bags(first), read_bags({"a": [], "b": []}), read_bags(second)])
    for own, expected in zip(stacked, whole, strict=True):
        np.testing.assert_array_equal(own, expected)


def test_a_word_has_its_unit_vector_and_an_unknown_one_has_zeros():
    table = shipped_word_table()
    ship, unknown, _ = read_bags({"a": [("ship", "qzxv")]}).vectors()
    (row,) = table["vectors"][table["keys"] == get_string_id("ship"), : len(ship)]
    assert ship == pytest.approx(row / np.linalg.norm(row))
    assert not unknown.any()


def test_one_query_has_the_products_that_it_has_among_others():
    query, documents = {"a": 0.1, "b": 0.7}, [{"b": 0.3, "c": 1.0, "a": 0.2}, {}, {"c": 1.0}]
    for queries in ([query], [query, {"c": 1.0}]):
        assert Products(queries, documents).row(0) == pytest.approx([0.23, 0, 0])


def test_the_collector_is_left_as_it_was_found():
    with pytest.raises(KeyError), without_collector():
        with without_collector():
            pass
        assert not gc.isenabled()
        raise KeyError
    assert gc.isenabled()


def test_a_window_has_the_cosines_of_its_documents_as_they_come_and_go():
    random, window, live = Random(0), Window(Limits(6)), {}
    records = [
        DocumentRecord("", None, Counter(random.choices("abcdefgh", k=random.randrange(6))), ())
        for _ in range(60)
    ]
    for serial, record in enumerate(records):
        found = window.compare(record)
        expected = cosines(record.terms, (each.terms for each in reversed(live.values())))
        assert found.cosines == pytest.approx(expected, abs=1e-6)
        assert found.latest(9) == list(reversed(live))
        window.extend([Entry(serial, "s", None, hashed_terms(record))])
        live = dict([*live.items(), (serial, record)][-6:])
        if serial % 4 == 0:
            window.remove([gone := random.choice(list(live))])
            del live[gone]


def test_the_nearest_are_without_older_copies_and_the_newer_wins_a_tie():
    texts = ["ship", "ship port", "port ship", "ship", "crew"]
    records = [DocumentRecord("", None, Counter(text.split()), ()) for text in texts]
    window = Window(Limits())
    window.extend([Entry(n, "s", None, hashed_terms(each)) for n, each in enumerate(records)])
    found = window.compare(records[0])
    assert (found.nearest(2), found.nearest(9)) == ([3, 2], [3, 2, 1])
