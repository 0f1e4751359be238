"""The loops of the `links` model: products of sparse rows, and a forest of trees."""

from libc.math cimport sqrtf
from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset
from libcpp.algorithm cimport nth_element
from libcpp.utility cimport pair
from libcpp.vector cimport vector

import numpy as np


cdef check_rows(const int[::1] rows, Py_ssize_t n_rows):
    cdef Py_ssize_t i
    cdef int lowest = 0, highest = -1
    # Without an early exit, so that it vectorises.
    for i in range(rows.shape[0]):
        lowest, highest = min(lowest, rows[i]), max(highest, rows[i])
    if lowest < 0 or highest >= n_rows:
        raise ValueError("A row number is out of range.")


def sparse_products(left, right, const int[::1] a, const int[::1] b, float absent=0):
    """The products of row a[i] of `left` and row b[i] of `right`, two CSR arrays of float32.

    Where either row is empty, the result is `absent`.
    It is fastest when equal values of `a` stand together, since that row is spread out only once.
    """
    (height, width), (other_height, other_width) = left.shape, right.shape
    check_rows(a, height)
    check_rows(b, other_height)
    if a.shape[0] != b.shape[0] or width != other_width:
        raise ValueError("The arrays do not fit together.")
    cdef const int[::1] starts = left.indptr.astype(np.intc, copy=False)
    cdef const int[::1] columns = left.indices.astype(np.intc, copy=False)
    cdef const int[::1] other_starts = right.indptr.astype(np.intc, copy=False)
    cdef const int[::1] other_columns = right.indices.astype(np.intc, copy=False)
    cdef const float[::1] values = left.data, other_values = right.data
    cdef float[::1] row = np.zeros(width, dtype=np.float32)
    cdef float[::1] products = np.empty(a.shape[0], dtype=np.float32)
    cdef Py_ssize_t i
    cdef int p, spread = -1
    cdef float total
    with nogil:
        for i in range(a.shape[0]):
            if starts[a[i]] == starts[a[i] + 1] or other_starts[b[i]] == other_starts[b[i] + 1]:
                products[i] = absent
                continue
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
    return products.base


def dense_products(const float[:, ::1] vectors, const int[::1] a, const int[::1] b):
    """The products of the rows a[i] and b[i]. Their width is a multiple of 16."""
    check_rows(a, vectors.shape[0])
    check_rows(b, vectors.shape[0])
    if a.shape[0] != b.shape[0] or vectors.shape[1] % 16:
        raise ValueError("The arrays do not fit together.")
    cdef float[::1] products = np.zeros(a.shape[0], dtype=np.float32)
    # Several sums side by side, since a compiler may not reorder one to vectorise it.
    cdef float sums[16]
    cdef const float *first
    cdef const float *second
    cdef Py_ssize_t i, part, lane
    with nogil:
        for i in range(a.shape[0]):
            first, second = &vectors[a[i], 0], &vectors[b[i], 0]
            memset(sums, 0, sizeof(sums))
            for part in range(vectors.shape[1] // 16):
                for lane in range(16):
                    sums[lane] += first[16 * part + lane] * second[16 * part + lane]
            for lane in range(4):
                products[i] += (sums[lane] + sums[lane + 4]) + (sums[lane + 8] + sums[lane + 12])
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
    cdef vector[int] touched
    cdef int i, p, q, column, size = 0
    cdef size_t n, kept, met
    cdef float weight, total
    with nogil:
        for i in range(ends.shape[0] - 1):
            met = 0
            for p in range(starts[i], starts[i + 1]):
                n = met + posting_starts[terms[p] + 1] - posting_starts[terms[p]]
                if n > touched.size():
                    touched.resize(2 * n)
                weight = weights[p]
                # Without a branch, which could not be foreseen.
                for q in range(posting_starts[terms[p]], posting_starts[terms[p] + 1]):
                    column = touched[met] = postings[q]
                    total = totals[column]
                    met += total == 0
                    totals[column] = total + weight * posting_weights[q]
            found.resize(met)
            for n in range(met):
                found[n].first, found[n].second = -totals[touched[n]], touched[n]
                totals[touched[n]] = 0
            kept = min(met, <size_t> count)
            nth_element(found.begin(), found.begin() + kept, found.end())
            for n in range(kept):
                if found[n].first < 0:
                    values[size] = -found[n].first
                    columns[size] = found[n].second
                    size += 1
            ends[i + 1] = size
    return values.base[:size].copy(), columns.base[:size].copy(), ends.base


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


cdef enum:
    # Rows that go through a tree together.
    BLOCK = 256


cdef struct Tree:
    const int *features
    const float *thresholds
    const int32_t *values
    const unsigned char *is_leaf


cdef inline int32_t choose(bint is_high, int32_t low, int32_t high) noexcept nogil:
    """On the bits of floats, since compilers turn a conditional into a branch."""
    return low ^ ((low ^ high) & -<int32_t> is_high)


cdef void descend(
    const Tree *tree, int node, const float *block, int size, int32_t *found
) noexcept nogil:
    """Both branches are evaluated for `size` rows and then chosen between, since that vectorises.

    `found` has room for a block at each level below the node.
    """
    cdef int i, left = 2 * node + 1, right = 2 * node + 2
    cdef int32_t *highs = found + BLOCK
    cdef const float *column = block + BLOCK * tree.features[node]
    cdef float threshold = tree.thresholds[node]
    cdef int32_t low = tree.values[left], high = tree.values[right]
    if tree.is_leaf[left] and tree.is_leaf[right]:
        for i in range(size):
            found[i] = choose(column[i] > threshold, low, high)
    elif tree.is_leaf[left]:
        descend(tree, right, block, size, found)
        for i in range(size):
            found[i] = choose(column[i] > threshold, low, found[i])
    elif tree.is_leaf[right]:
        descend(tree, left, block, size, found)
        for i in range(size):
            found[i] = choose(column[i] > threshold, found[i], high)
    else:
        descend(tree, left, block, size, found)
        descend(tree, right, block, size, highs)
        for i in range(size):
            found[i] = choose(column[i] > threshold, found[i], highs[i])


def forest_scores(
    const float[:, ::1] columns,
    const int[:, ::1] features,
    const float[:, ::1] thresholds,
    const float[:, ::1] values,
):
    """The sum over complete binary trees of the value of the leaf that each example reaches.

    `columns` has a row for each feature. Node n of a tree has the children 2n + 1, where its
    feature is at most its threshold, and 2n + 2. `features` and `thresholds` have the inner nodes,
    and `values` has all of them.
    """
    cdef int depth = (features.shape[1] + 1).bit_length() - 1
    check_rows(np.ravel(features), columns.shape[0])
    if not (
        0 < features.shape[1] == thresholds.shape[1] == 2 ** <object> depth - 1
        and values.shape[1] == 2 * features.shape[1] + 1
        and features.shape[0] == thresholds.shape[0] == values.shape[0]
    ):
        raise ValueError("The trees are not complete.")
    cdef float[::1] scores = np.zeros(columns.shape[1], dtype=np.float32)
    cdef float[:, ::1] block = np.zeros((columns.shape[0], BLOCK), dtype=np.float32)
    cdef float[::1] found = np.zeros(depth * BLOCK, dtype=np.float32)
    cdef int32_t[::1] found_bits = np.asarray(found).view(np.int32)
    cdef const int32_t[:, ::1] bits = np.asarray(values).view(np.int32)
    cdef unsigned char[:, ::1] is_leaf = np.ones((values.shape[0], values.shape[1]), np.uint8)
    cdef Py_ssize_t first = 0, size, i, t, node
    cdef Tree tree
    with nogil:
        # A subtree with one value throughout was a leaf before the tree was made complete.
        for t in range(features.shape[0]):
            for node in range(features.shape[1] - 1, -1, -1):
                i = 2 * node + 1
                is_leaf[t, node] = (is_leaf[t, i] & is_leaf[t, i + 1]) & (
                    (values[t, i] == values[t, node]) & (values[t, i + 1] == values[t, node])
                )
        while first < columns.shape[1]:
            size = min(<Py_ssize_t> BLOCK, columns.shape[1] - first)
            for i in range(columns.shape[0]):
                memcpy(&block[i, 0], &columns[i, first], size * sizeof(float))
            for t in range(features.shape[0]):
                tree = Tree(&features[t, 0], &thresholds[t, 0], &bits[t, 0], &is_leaf[t, 0])
                descend(&tree, 0, &block[0, 0], (size + 7) // 8 * 8, &found_bits[0])
                for i in range(size):
                    scores[first + i] += found[i]
            first += size
    return np.asarray(scores)
