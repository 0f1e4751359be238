"""Exact posteriors over the partitions of a few mentions, to check the samplers against."""

import math
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
from scipy import integrate, stats

ALPHA, GAMMA = 1.5, 2.0
TOLERANCE = 0.02


def canonical(labels):
    seen = {}
    return tuple(seen.setdefault(label, len(seen)) for label in labels)


@cache
def stirling(n, m):
    """The number of ways to seat n customers at m tables."""
    return int(n == m) if 0 in (n, m) else stirling(n - 1, m - 1) + (n - 1) * stirling(n - 1, m)


def rising(base, n):
    return math.prod(base + i for i in range(n))


@cache
def restaurants(tables, sizes, value, prior):
    """c^tables / prod rising(c, size), at the concentration c or averaged over its prior."""

    def at(c):
        return c**tables / math.prod(rising(c, size) for size in sizes)

    if prior is None:
        return at(value)
    density = stats.gamma(prior[0], scale=1 / prior[1]).pdf
    return integrate.quad(lambda c: at(c) * density(c), 0, np.inf)[0]


def franchise_prior(partition, restaurant_of, alpha_prior, gamma_prior):
    cells = Counter(zip(restaurant_of, partition, strict=True))
    sizes = tuple(Counter(restaurant_of).values())
    total = 0
    for tables in product(*(range(1, n + 1) for n in cells.values())):
        by_event = Counter()
        for (_, event), m in zip(cells, tables, strict=True):
            by_event[event] += m
        total += (
            math.prod(map(stirling, cells.values(), tables))
            * restaurants(sum(tables), sizes, ALPHA, alpha_prior)
            * math.prod(math.factorial(m - 1) for m in by_event.values())
            * restaurants(len(by_event), (sum(tables),), GAMMA, gamma_prior)
        )
    return total


def normalised_over_partitions(weight, n_mentions, keep=None):
    labellings = product(*(range(i + 1) for i in range(n_mentions)))
    weights = {p: weight(p) for p in filter(keep, set(map(canonical, labellings)))}
    total = sum(weights.values())
    return {partition: value / total for partition, value in weights.items()}


def distance(samples, exact):
    """The total variation between the chain's frequencies and a posterior."""
    counts = Counter()
    for labels, count in Counter(map(tuple, samples.tolist())).items():
        counts[canonical(labels)] += count
    return sum(abs(counts[p] / len(samples) - exact.get(p, 0)) for p in {*counts, *exact}) / 2
