import tracemalloc

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from spacy_eventcoref.coref.stories.linkage import group_stories
from spacy_eventcoref.coref.term_weights import term_vector


@pytest.mark.parametrize("threshold", [0.1, 0.25, 0.4])
@pytest.mark.parametrize("seed", range(3))
def test_stories_equal_dense_average_linkage(seed, threshold):
    rng = np.random.default_rng(seed)
    dense = rng.random((80, 40)) * (rng.random((80, 40)) < 0.2)
    dense /= np.linalg.norm(dense, axis=1, keepdims=True)
    labels = fcluster(linkage(dense, "average", "cosine"), 1 - threshold, "distance")
    expected = sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))
    vectors = [{str(j): x for j, x in enumerate(row) if x} for row in dense]
    assert group_stories(vectors, threshold) == expected


def test_tiny_and_empty_collections():
    a, b = term_vector({"quillon": 2, "buy": 1}), term_vector({"hokkaido": 2, "quake": 1})
    assert group_stories([], 0.2) == []
    assert group_stories([{}], 0.2) == [[0]]
    assert group_stories([a, a], 0.2) == [[0, 1]]
    assert group_stories([a, {}, b, {}], 0.2) == [[0], [1], [2], [3]]
    assert group_stories([a, {}, b], 0) == [[0, 1, 2]]


def test_common_words_weigh_less_than_names():
    vector = term_vector({"say": 1, "quillon": 1})
    assert vector["quillon"] > 5 * vector["say"]


def test_many_documents_full_of_ties_need_no_matrix_of_pairs():
    vectors = [term_vector({"say": 1, f"story{i // 10}": 4, f"own{i}": 1}) for i in range(2000)]
    tracemalloc.start()
    stories = group_stories(vectors, 0.24)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert stories == [list(range(first, first + 10)) for first in range(0, 2000, 10)]
    # Even a byte for each pair would be 4 MB.
    assert peak < 2e6
