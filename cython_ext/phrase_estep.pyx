"""The E-step of every phrase model that is a product of factors.

Edge e scores tag z as prod_f table[rows[e, f], z]. No sum here crosses the slice that a call is
given, so callers may spread slices over threads without changing the result.
"""

from libc.math cimport log
from libcpp.vector cimport vector

cdef enum:
    # Tables hold nothing under 1e-30, so this many factors cannot underflow a double.
    FACTORS_PER_RESCALING = 8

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
    cdef Py_ssize_t e, f, z, n_tags = table.shape[1], n_factors = rows.shape[1]
    if not (
        rows.shape[0] == counts.shape[0] == clamps.shape[0] == posteriors.shape[0]
        and posteriors.shape[1] == n_tags
    ):
        raise ValueError("The E-step's arguments do not fit together.")
    cdef vector[double] buffer = vector[double](n_tags)
    cdef double *scores = buffer.data()
    cdef const double *row
    cdef double likelihood = 0
    with nogil:
        for e in range(rows.shape[0]):
            for z in range(n_tags):
                scores[z] = clamps[e] < 0 or clamps[e] == z
            for f in range(n_factors):
                row = &table[rows[e, f], 0]
                for z in range(n_tags):
                    scores[z] *= row[z]
                if (f + 1) % FACTORS_PER_RESCALING == 0 or f + 1 == n_factors:
                    likelihood += counts[e] * log(normalise(scores, n_tags))
            for z in range(n_tags):
                posteriors[e, z] = scores[z] if scores[z] > FLOOR else FLOOR
    return likelihood


def add_counts(
    const float[:, ::1] posteriors,
    const double[::1] counts,
    const int[:, :] rows,
    double[:, ::1] table,
):
    """Add counts[e] * posteriors[e] to each of the rows rows[e] of the table, in edge order."""
    cdef Py_ssize_t e, f, z, n_tags = table.shape[1]
    if not (
        rows.shape[0] == counts.shape[0] == posteriors.shape[0] and posteriors.shape[1] == n_tags
    ):
        raise ValueError("The E-step's arguments do not fit together.")
    cdef vector[double] buffer = vector[double](n_tags)
    cdef double *expected = buffer.data()
    cdef double *row
    with nogil:
        for e in range(rows.shape[0]):
            for z in range(n_tags):
                expected[z] = counts[e] * posteriors[e, z]
            for f in range(rows.shape[1]):
                row = &table[rows[e, f], 0]
                for z in range(n_tags):
                    row[z] += expected[z]


cdef inline double normalise(double *scores, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t z
    cdef double total = 0, scale
    for z in range(size):
        total += scores[z]
    scale = 1 / total
    for z in range(size):
        scores[z] *= scale
    return total
