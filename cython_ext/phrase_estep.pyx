"""The E-step of every phrase model that is a product of factors.

Edge e scores tag z as prod_f table[rows[e, f], z]. No sum here crosses the slice that a call is
given, so callers may spread slices over threads without changing the result. Every inner loop
runs over a row's tags, which are contiguous, and has no branch, so that compilers vectorise it.
"""

from libc.math cimport log
from libcpp.vector cimport vector

include "processor.pxi"

cdef enum:
    # Tables hold nothing under 1e-30, so this many more factors cannot underflow a double.
    FACTORS_PER_RESCALING = 8
    # The words' tables outgrow the nearer caches, so their rows are fetched this many edges early.
    LOOKAHEAD = 6

# Keeps single precision clear of denormal numbers, and every logarithm finite.
cdef double FLOOR = 1e-30


def fill_posteriors(
    const double[:, ::1] table,
    const int[:, ::1] rows,
    const double[::1] counts,
    const int[::1] clamps,
    float[:, ::1] posteriors,
):
    """Write each edge's normalised scores, and return sum_e counts[e] * log(sum of scores).

    table: (values of all factors, tags), each between 1e-30 and 1.
    rows: (edges, factors) rows of the table.
    clamps: for each edge the only tag that it may have, or -1.
    """
    if not (
        rows.shape[0] == counts.shape[0] == clamps.shape[0] == posteriors.shape[0]
        and posteriors.shape[1] == table.shape[1]
        and rows.shape[1] > 0
    ):
        raise ValueError("The E-step's arguments do not fit together.")
    cdef vector[double] scratch = vector[double](2 * table.shape[1], 1)
    cdef double likelihood
    with nogil:
        likelihood = with_wide_vectors(
            score_edges(table, rows, counts, clamps, posteriors, scratch.data())
        )
    return likelihood


def add_counts(
    const float[:, ::1] posteriors,
    const double[::1] counts,
    const int[:, :] rows,
    double[:, ::1] table,
):
    """Add each edge's expected counts to its rows of the table."""
    if not (
        rows.shape[0] == counts.shape[0] == posteriors.shape[0]
        and posteriors.shape[1] == table.shape[1]
    ):
        raise ValueError("The E-step's arguments do not fit together.")
    cdef vector[double] scratch = vector[double](table.shape[1])
    with nogil:
        with_wide_vectors(count_edges(posteriors, counts, rows, table, scratch.data()))


def normalise_rows(double[:, ::1] table, double smoothing):
    """Add `smoothing` to every count and scale each row to sum to 1, in one pass over memory."""
    with nogil:
        with_wide_vectors(smooth_rows(table, smoothing))


cdef inline double score_edges(
    const double[:, ::1] table,
    const int[:, ::1] rows,
    const double[::1] counts,
    const int[::1] clamps,
    float[:, ::1] posteriors,
    double *scores,
) noexcept nogil:
    """`scores` has room for a row, and a row of ones after that."""
    cdef Py_ssize_t e, f, i, z, n_tags = table.shape[1], n_factors = rows.shape[1]
    cdef const double *ones = scores + n_tags
    cdef const double *product
    # Four rows in one loop save storing the product after each.
    cdef const double *row[4]
    cdef float *posterior
    cdef double total, scale, likelihood = 0, floor = FLOOR
    for e in range(rows.shape[0]):
        if e + LOOKAHEAD < rows.shape[0]:
            for f in range(n_factors):
                prefetch(&table[rows[e + LOOKAHEAD, f], 0], n_tags * sizeof(double))
        product = &table[rows[e, 0], 0]
        if clamps[e] >= 0:
            for z in range(n_tags):
                scores[z] = product[z] * (clamps[e] == z)
            product = scores
        for f in range(1, n_factors, 4):
            if f > 1 and f % FACTORS_PER_RESCALING == 1:
                total = add_up(scores, n_tags)
                likelihood += counts[e] * log(total)
                rescale(scores, n_tags, 0, 1 / total)
            for i in range(4):
                row[i] = &table[rows[e, f + i], 0] if f + i < n_factors else ones
            for z in range(n_tags):
                scores[z] = product[z] * (row[0][z] * row[1][z]) * (row[2][z] * row[3][z])
            product = scores
        total = add_up(product, n_tags)
        likelihood += counts[e] * log(total)
        posterior, scale = &posteriors[e, 0], 1 / total
        for z in range(n_tags):
            posterior[z] = <float> (product[z] * scale + floor)
    return likelihood


cdef inline double count_edges(
    const float[:, ::1] posteriors,
    const double[::1] counts,
    const int[:, :] rows,
    double[:, ::1] table,
    double *expected,
) noexcept nogil:
    cdef Py_ssize_t e, f, z, n_tags = table.shape[1]
    cdef const float *posterior
    cdef double *row
    cdef double count
    for e in range(rows.shape[0]):
        posterior, count = &posteriors[e, 0], counts[e]
        for z in range(n_tags):
            expected[z] = count * posterior[z]
        for f in range(rows.shape[1]):
            if e + LOOKAHEAD < rows.shape[0]:
                prefetch(&table[rows[e + LOOKAHEAD, f], 0], n_tags * sizeof(double))
            row = &table[rows[e, f], 0]
            for z in range(n_tags):
                row[z] += expected[z]
    return 0


cdef inline double smooth_rows(double[:, ::1] table, double smoothing) noexcept nogil:
    cdef Py_ssize_t v, n_tags = table.shape[1]
    cdef double total
    for v in range(table.shape[0]):
        if v + LOOKAHEAD < table.shape[0]:
            prefetch(&table[v + LOOKAHEAD, 0], n_tags * sizeof(double))
        total = add_up(&table[v, 0], n_tags) + n_tags * smoothing
        rescale(&table[v, 0], n_tags, smoothing, 1 / total)
    return 0


cdef inline void rescale(double *row, Py_ssize_t size, double offset, double scale) noexcept nogil:
    cdef Py_ssize_t z
    for z in range(size):
        row[z] = (row[z] + offset) * scale


cdef inline double add_up(const double *row, Py_ssize_t size) noexcept nogil:
    """In four sums, since a compiler may not reorder one to vectorise it."""
    cdef Py_ssize_t z
    cdef double a = 0, b = 0, c = 0, d = 0
    for z in range(size // 4):
        a += row[4 * z]
        b += row[4 * z + 1]
        c += row[4 * z + 2]
        d += row[4 * z + 3]
    for z in range(size - size % 4, size):
        a += row[z]
    return (a + c) + (b + d)
