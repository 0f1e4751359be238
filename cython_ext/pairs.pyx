"""The loops of the `links` model: products of sparse rows, and a forest of trees."""

from libc.math cimport sqrtf
from libcpp.algorithm cimport nth_element
from libcpp.utility cimport pair
from libcpp.vector cimport vector

import numpy as np


cdef check_rows(rows, Py_ssize_t n_rows):
    if np.min(rows, initial=0) < 0 or np.max(rows, initial=-1) >= n_rows:
        raise ValueError("A row number is out of range.")


def sparse_products(left, right, const int[::1] a, const int[::1] b):
    """The products of row a[i] of `left` and row b[i] of `right`, two CSR arrays of float32.

    It is fastest when equal values of `a` stand together, since that row is spread out only once.
    """
    check_rows(a, left.shape[0])
    check_rows(b, right.shape[0])
    if a.shape[0] != b.shape[0] or left.shape[1] != right.shape[1]:
        raise ValueError("The arrays do not fit together.")
    cdef const int[::1] starts = left.indptr.astype(np.intc, copy=False)
    cdef const int[::1] columns = left.indices.astype(np.intc, copy=False)
    cdef const int[::1] other_starts = right.indptr.astype(np.intc, copy=False)
    cdef const int[::1] other_columns = right.indices.astype(np.intc, copy=False)
    cdef const float[::1] values = left.data, other_values = right.data
    cdef float[::1] row = np.zeros(left.shape[1], dtype=np.float32)
    cdef float[::1] products = np.empty(a.shape[0], dtype=np.float32)
    cdef Py_ssize_t i
    cdef int p, spread = -1
    cdef float total
    with nogil:
        for i in range(a.shape[0]):
            if a[i] != spread:
                if spread >= 0:
                    for p in range(starts[spread], starts[spread + 1]):
                        row[columns[p]] = 0
                spread = a[i]
                for p in range(starts[spread], starts[spread + 1]):
                    row[columns[p]] = values[p]
            total = 0
            for p in range(other_starts[b[i]], other_starts[b[i] + 1]):
                total += row[other_columns[p]] * other_values[p]
            products[i] = total
    return np.asarray(products)


def heaviest_products(left, right, int count):
    """The `count` largest values in each row of `left @ right`, as a CSR array's three parts.

    Both are CSR arrays of positive float32. The whole product is never held, and ties go to the
    lower column.
    """
    if left.shape[1] != right.shape[0] or count < 1:
        raise ValueError("The arrays do not fit together.")
    cdef const int[::1] starts = left.indptr.astype(np.intc, copy=False)
    cdef const int[::1] terms = left.indices.astype(np.intc, copy=False)
    cdef const int[::1] posting_starts = right.indptr.astype(np.intc, copy=False)
    cdef const int[::1] postings = right.indices.astype(np.intc, copy=False)
    cdef const float[::1] weights = left.data, posting_weights = right.data
    cdef float[::1] totals = np.zeros(right.shape[1], dtype=np.float32)
    cdef int[::1] ends = np.zeros(left.shape[0] + 1, dtype=np.intc)
    cdef int[::1] columns = np.empty(left.shape[0] * count, dtype=np.intc)
    cdef float[::1] values = np.empty(left.shape[0] * count, dtype=np.float32)
    cdef vector[pair[float, int]] found
    cdef int i, p, q, size = 0
    cdef size_t n, kept
    with nogil:
        for i in range(ends.shape[0] - 1):
            found.clear()
            for p in range(starts[i], starts[i + 1]):
                for q in range(posting_starts[terms[p]], posting_starts[terms[p] + 1]):
                    if totals[postings[q]] == 0:
                        found.push_back(pair[float, int](0, postings[q]))
                    totals[postings[q]] += weights[p] * posting_weights[q]
            for n in range(found.size()):
                found[n].first = -totals[found[n].second]
                totals[found[n].second] = 0
            kept = min(found.size(), <size_t> count)
            nth_element(found.begin(), found.begin() + kept, found.end())
            for n in range(kept):
                if found[n].first < 0:
                    values[size] = -found[n].first
                    columns[size] = found[n].second
                    size += 1
            ends[i + 1] = size
    return np.array(values[:size]), np.array(columns[:size]), np.asarray(ends)


def normalise_rows(float[::1] values, const int[::1] starts):
    """Scale the rows of a CSR array to length 1, in place."""
    check_rows(starts, values.shape[0] + 1)
    cdef int i, p
    cdef float squares
    with nogil:
        for i in range(starts.shape[0] - 1):
            squares = 1e-18
            for p in range(starts[i], starts[i + 1]):
                squares += values[p] * values[p]
            for p in range(starts[i], starts[i + 1]):
                values[p] /= sqrtf(squares)


def forest_scores(
    const float[:, ::1] rows,
    const int[:, ::1] features,
    const float[:, ::1] thresholds,
    const float[:, ::1] values,
):
    """The sum over complete binary trees of the value of the leaf that each row reaches.

    Node n of a tree has the children 2n + 1, where its feature is at most its threshold, and
    2n + 2. `features` and `thresholds` have the inner nodes, and `values` has all of them.
    """
    cdef int depth = (features.shape[1] + 1).bit_length() - 1
    check_rows(features, rows.shape[1])
    if not (
        features.shape[1] == thresholds.shape[1] == 2 ** <object> depth - 1
        and values.shape[1] == 2 * features.shape[1] + 1
        and features.shape[0] == thresholds.shape[0] == values.shape[0]
    ):
        raise ValueError("The trees are not complete.")
    cdef float[::1] scores = np.zeros(rows.shape[0], dtype=np.float32)
    cdef Py_ssize_t first = 0, size, i, tree
    # The rows of a block descend in step, so that the processor can overlap their loads.
    cdef int nodes[64]
    with nogil:
        while first < rows.shape[0]:
            size = min(64, rows.shape[0] - first)
            for tree in range(features.shape[0]):
                for i in range(size):
                    nodes[i] = 0
                for _ in range(depth):
                    for i in range(size):
                        nodes[i] = 2 * nodes[i] + 1 + (
                            rows[first + i, features[tree, nodes[i]]] > thresholds[tree, nodes[i]]
                        )
                for i in range(size):
                    scores[first + i] += values[tree, nodes[i]]
            first += size
    return np.asarray(scores)
