"""The loops over the words of many documents, which a stream runs for each new one."""

from libc.math cimport sqrtf
from libc.stdint cimport int8_t, int64_t, uint32_t, uint64_t

import numpy as np


cdef check_range(const int[::1] values, Py_ssize_t end):
    cdef Py_ssize_t i
    for i in range(values.shape[0]):
        if not 0 <= values[i] < end:
            raise ValueError("A number is out of range.")


def join_runs(
    const int[::1] starts,
    const int[::1] ends,
    const int[::1] numbers,
    const float[::1] weights,
    const uint64_t[::1] keys,
):
    """Return runs of words one after the other: their numbers, their weights, and the keys.

    `numbers` says where in `keys` each word is, and a key may stand there several times. In the
    result it stands once, and the words are numbered as they first occur.
    """
    if starts.shape[0] != ends.shape[0] or numbers.shape[0] != weights.shape[0]:
        raise ValueError("The arrays do not fit together.")
    check_range(starts, numbers.shape[0] + 1)
    check_range(ends, numbers.shape[0] + 1)
    check_range(numbers, keys.shape[0])
    total = np.subtract(ends, starts).clip(min=0).sum()
    cdef int[::1] new_numbers = np.empty(total, dtype=np.intc)
    cdef float[::1] new_weights = np.empty(total, dtype=np.float32)
    cdef uint64_t[::1] distinct = np.empty(keys.shape[0], dtype=np.uint64)
    cdef int[::1] number_of = np.full(keys.shape[0], -1, dtype=np.intc)
    # A hash table that is at most half full. The keys are hashes already.
    cdef int[::1] slots = np.full(2 << int(keys.shape[0]).bit_length(), -1, dtype=np.intc)
    cdef uint64_t slot, mask = slots.shape[0] - 1
    cdef Py_ssize_t run, p, size = 0
    cdef int old, count = 0
    with nogil:
        for run in range(starts.shape[0]):
            for p in range(starts[run], ends[run]):
                old = numbers[p]
                if number_of[old] < 0:
                    slot = keys[old] & mask
                    while slots[slot] >= 0 and distinct[slots[slot]] != keys[old]:
                        slot = (slot + 1) & mask
                    if slots[slot] < 0:
                        slots[slot], distinct[count] = count, keys[old]
                        count += 1
                    number_of[old] = slots[slot]
                new_numbers[size], new_weights[size] = number_of[old], weights[p]
                size += 1
    return np.asarray(new_numbers), np.asarray(new_weights), np.asarray(distinct)[:count]


def look_up_vectors(
    const uint64_t[::1] keys, const uint64_t[::1] known, const int8_t[:, ::1] table, int width
):
    """Return the first `width` values of each key's row at length 1, or zeros if it has no row.

    `known` has the rows' keys in rising order.
    """
    if not (0 < known.shape[0] == table.shape[0] and 0 < width <= table.shape[1]):
        raise ValueError("The arrays do not fit together.")
    cdef float[:, ::1] vectors = np.zeros((keys.shape[0], width), dtype=np.float32)
    cdef const int8_t *row
    cdef float *vector
    cdef Py_ssize_t i, j, low, size
    cdef int squares
    cdef float length
    with nogil:
        for i in range(keys.shape[0]):
            low, size = 0, known.shape[0]
            while size > 1:
                low += (known[low + size // 2] <= keys[i]) * (size // 2)
                size -= size // 2
            if known[low] != keys[i]:
                continue
            row, vector, squares = &table[low, 0], &vectors[i, 0], 0
            for j in range(width):
                squares += row[j] * row[j]
            length = sqrtf(squares) if squares else 1
            for j in range(width):
                vector[j] = <float> row[j] / length
    return np.asarray(vectors)


def run_products(
    const uint32_t[::1] own_terms,
    const float[:] own_weights,
    const uint32_t[:] terms,
    const float[:] weights,
    const int64_t[:] lengths,
):
    """Return the product of one sparse vector with each of others, which stand in runs.

    Of a term that the one has twice, the last weight counts.
    """
    if own_terms.shape[0] != own_weights.shape[0] or np.min(lengths, initial=0) < 0:
        raise ValueError("The arrays do not fit together.")
    if not terms.shape[0] == weights.shape[0] == np.sum(lengths):
        raise ValueError("The arrays do not fit together.")
    # A hash table that is nearly empty, as most terms are not in it.
    cdef int[::1] slots = np.full(32 << int(own_terms.shape[0]).bit_length(), -1, dtype=np.intc)
    cdef double[::1] products = np.zeros(lengths.shape[0])
    cdef Py_ssize_t i, p, start = 0
    cdef size_t mask = slots.shape[0] - 1
    cdef const uint32_t *own = &own_terms[0] if own_terms.shape[0] else NULL
    cdef int place
    with nogil:
        for i in range(own_terms.shape[0]):
            slots[slot_of(own_terms[i], own, &slots[0], mask)] = i
        for i in range(lengths.shape[0]):
            for p in range(start, start + lengths[i]):
                place = slots[slot_of(terms[p], own, &slots[0], mask)]
                if place >= 0:
                    products[i] += <float> (own_weights[place] * weights[p])
            start += lengths[i]
    return np.asarray(products)


cdef inline size_t slot_of(
    uint32_t term, const uint32_t *terms, const int *slots, size_t mask
) noexcept nogil:
    """Return the slot that has a term's place in `terms`, or the free one that it would take."""
    cdef size_t slot = term & mask
    while slots[slot] >= 0 and terms[slots[slot]] != term:
        slot = (slot + 1) & mask
    return slot
