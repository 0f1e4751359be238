"""Word classes by the exchange algorithm (Kneser and Ney 1993).

With N_ab the count of a word of class a before one of class b, and f(x) = x log x, the
log-likelihood of a class bigram model is, up to a constant,

    sum_ab f(N_ab) - sum_a f(N_a.) - sum_b f(N_.b).
"""

from libc.math cimport INFINITY, log
from libcpp.vector cimport vector

import numpy as np


def exchange_words(
    const int[::1] starts,
    const int[::1] neighbours,
    const double[::1] after,
    const double[::1] before,
    int[::1] classes,
    int n_classes,
    int max_sweeps,
):
    """Move each word in turn to its best class, in place, until no word moves.

    Entries starts[w] to starts[w + 1] describe word w: a neighbouring word, how often that
    comes after w, and how often before it.
    """
    if not (
        starts.shape[0] == classes.shape[0] + 1
        and neighbours.shape[0] == after.shape[0] == before.shape[0] == starts[classes.shape[0]]
        and np.max(classes, initial=0) < n_classes
    ):
        raise ValueError("The exchange's arguments do not fit together.")
    cdef double[:, ::1] pairs = np.zeros((n_classes, n_classes))
    cdef double[::1] as_first = np.zeros(n_classes), as_second = np.zeros(n_classes)
    # The word's counts by the neighbour's class, and the classes in which it has any.
    cdef double[::1] following = np.zeros(n_classes), preceding = np.zeros(n_classes)
    cdef vector[int] touched
    cdef double doubled, first, second, own, gain, best_gain
    cdef int word, i, a, b, best, moves
    with nogil:
        for word in range(classes.shape[0]):
            for i in range(starts[word], starts[word + 1]):
                a, b = classes[word], classes[neighbours[i]]
                pairs[a, b] += after[i]
                as_first[a] += after[i]
                as_second[b] += after[i]
        for _ in range(max_sweeps):
            moves = 0
            for word in range(classes.shape[0]):
                touched.clear()
                doubled = first = second = 0
                for i in range(starts[word], starts[word + 1]):
                    first += after[i]
                    second += before[i]
                    if neighbours[i] == word:
                        doubled = after[i]
                        continue
                    b = classes[neighbours[i]]
                    if following[b] == 0 and preceding[b] == 0:
                        touched.push_back(b)
                    following[b] += after[i]
                    preceding[b] += before[i]

                a = classes[word]
                for b in touched:
                    pairs[a, b] -= following[b]
                    pairs[b, a] -= preceding[b]
                pairs[a, a] -= doubled
                as_first[a] -= first
                as_second[a] -= second

                best, best_gain = a, -INFINITY
                for a in range(n_classes):
                    own = following[a] + preceding[a] + doubled
                    gain = growth(pairs[a, a], own)
                    gain -= growth(as_first[a], first) + growth(as_second[a], second)
                    for b in touched:
                        if b != a:
                            gain += growth(pairs[a, b], following[b])
                            gain += growth(pairs[b, a], preceding[b])
                    if gain > best_gain:
                        best, best_gain = a, gain

                moves += best != classes[word]
                classes[word] = best
                for b in touched:
                    pairs[best, b] += following[b]
                    pairs[b, best] += preceding[b]
                    following[b] = preceding[b] = 0
                pairs[best, best] += doubled
                as_first[best] += first
                as_second[best] += second
            if moves == 0:
                break


cdef inline double growth(double count, double added) noexcept nogil:
    """f(count + added) - f(count)."""
    if added == 0:
        return 0
    return (count + added) * log(count + added) - (count * log(count) if count > 0 else 0)
