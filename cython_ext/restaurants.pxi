# What the HDP's and the iHMM's samplers share: sparse counts, and the concentrations' updates.
#
# Never assign `a if c else b` to a vector's element: Cython 3.3 stores a dangling reference.

from libc.math cimport fmax, lgamma, log
from libcpp.vector cimport vector
from numpy.random cimport bitgen_t
from numpy.random.c_distributions cimport (
    random_beta,
    random_standard_gamma,
    random_standard_uniform,
)

# Gamma draws with a small shape can round to zero, and a chain never leaves a zero weight.
cdef double TINY = 1e-100

cdef struct Posting:
    int event
    int count

# A Gamma distribution. A shape of 0 stands for a concentration that stays fixed.
cdef struct Gamma:
    double shape
    double rate


cdef inline int change_count(vector[Posting] &postings, int event, int change) except -1 nogil:
    """Returns the count before the change. An event whose count falls to 0 leaves the list."""
    cdef size_t p = 0
    while p < postings.size() and postings[p].event != event:
        p += 1
    if p == postings.size():
        postings.push_back(Posting(event, 0))
    cdef int before = postings[p].count
    postings[p].count += change
    if postings[p].count == 0:
        postings[p] = postings.back()
        postings.pop_back()
    return before


cdef inline double log_rising(double base, int n) noexcept nogil:
    """log(base * (base + 1) * ... * (base + n - 1))"""
    if n <= 1:
        return log(base) if n == 1 else 0
    return lgamma(base + n) - lgamma(base)


cdef Gamma as_gamma(prior):
    shape, rate = prior or (0, 0)
    return Gamma(shape, rate)


cdef double resample_concentration(
    bitgen_t *rng, double current, Gamma prior, int n_tables, const vector[int] &customers
) noexcept nogil:
    """The auxiliary variable step of Teh et al. 2006, appendix A, for some restaurants."""
    cdef double shape = prior.shape + n_tables, rate = prior.rate
    cdef size_t r
    if prior.shape == 0:
        return current
    for r in range(customers.size()):
        if customers[r] > 0:
            rate -= log(random_beta(rng, current + 1, customers[r]))
            shape -= random_standard_uniform(rng) * (customers[r] + current) < customers[r]
    return fmax(random_standard_gamma(rng, shape) / rate, TINY)


cdef double resample_beta(
    bitgen_t *rng, vector[double] &beta, const vector[int] &tables, double gamma
) noexcept nogil:
    """Draw the global weights from Dirichlet(tables, gamma). Returns that of unused events."""
    cdef size_t k
    cdef double rest = fmax(random_standard_gamma(rng, gamma), TINY), total = rest
    for k in range(beta.size()):
        beta[k] = random_standard_gamma(rng, tables[k])
        total += beta[k]
    for k in range(beta.size()):
        beta[k] /= total
    return rest / total
