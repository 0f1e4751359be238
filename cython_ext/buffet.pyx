"""The Markov Indian buffet process (Van Gael, Teh and Ghahramani 2008) over observed features.

Every feature is a binary Markov chain that steps at the mentions that have the feature. With the
transition probabilities integrated out, and c_xy its earlier steps from x to y, a chain that has
been on before comes on with probability

    c_01 / (c_00 + c_01 + 1)                       if it is off, and
    (c_11 + stay) / (c_10 + c_11 + stay + leave)   if it is on.

Mention t then turns on Poisson(alpha / t) of its features that have never been on.
"""

from cpython.pycapsule cimport PyCapsule_GetPointer
from libcpp.vector cimport vector
from numpy.random cimport bitgen_t
from numpy.random.c_distributions cimport random_poisson, random_standard_uniform

import numpy as np

cdef struct Chain:
    bint on
    int steps[2][2]


def sample_buffet(
    const int[:, ::1] features, *, double alpha, double stay, double leave, bit_generator
):
    """Return, for each of the (mentions, types) feature ids, whether its chain is on there.

    An id of -1 is a missing feature. `stay` and `leave` are the Beta prior of staying on.
    """
    cdef int t, f, n_new
    cdef size_t pick
    cdef double chance
    cdef Chain *chain
    cdef vector[Chain] chains
    cdef vector[int] untried
    cdef bitgen_t *rng = <bitgen_t *> PyCapsule_GetPointer(bit_generator.capsule, "BitGenerator")
    result = np.zeros((features.shape[0], features.shape[1]), dtype=np.uint8)
    cdef unsigned char[:, ::1] on = result
    chains.resize(np.max(features, initial=-1) + 1)
    with nogil:
        for t in range(features.shape[0]):
            untried.clear()
            for f in range(features.shape[1]):
                if features[t, f] < 0:
                    continue
                chain = &chains[features[t, f]]
                if chain.steps[0][1] == 0:
                    untried.push_back(f)
                    continue
                if chain.on:
                    chance = (chain.steps[1][1] + stay) / (
                        chain.steps[1][0] + chain.steps[1][1] + stay + leave
                    )
                else:
                    chance = chain.steps[0][1] / (chain.steps[0][0] + chain.steps[0][1] + 1.0)
                on[t, f] = random_standard_uniform(rng) < chance

            n_new = min(random_poisson(rng, alpha / (t + 1)), <long long> untried.size())
            for _ in range(n_new):
                pick = <size_t> (random_standard_uniform(rng) * untried.size())
                on[t, untried[pick]] = True
                untried[pick] = untried.back()
                untried.pop_back()

            for f in range(features.shape[1]):
                if features[t, f] >= 0:
                    chain = &chains[features[t, f]]
                    chain.steps[chain.on][on[t, f]] += 1
                    chain.on = on[t, f]
    return result.view(bool)
