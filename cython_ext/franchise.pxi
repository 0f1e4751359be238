# What the HDP's and the iHMM's chains share: restaurants that draw their events from one set of
# global weights, the updates of those weights, and the schedule of sweeps.
#
# Never assign `a if c else b` to a vector's element: Cython 3.3 stores a dangling reference.

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.math cimport exp, expm1, lgamma, log
from numpy.random cimport bitgen_t
from numpy.random.c_distributions cimport (
    random_beta,
    random_standard_exponential,
    random_standard_gamma,
)

include "counts.pxi"

# Gamma draws with a small shape can round to zero, and a chain never leaves a zero weight.
cdef double TINY = 1e-100

# A Gamma distribution. A shape of 0 stands for a concentration that stays fixed.
cdef struct Gamma:
    double shape
    double rate


cdef class Franchise:
    cdef const int[::1] doc_starts, known
    cdef Counts counts
    cdef object bit_generator
    cdef bitgen_t *rng
    cdef double alpha, gamma, beta_new
    cdef Gamma alpha_prior, gamma_prior
    cdef int burn_in, samples, thinning

    cdef vector[int] event_of
    # By event: its mentions, its tables and its global weight.
    cdef vector[int] size, tables
    cdef vector[double] beta
    # Numbers that no event has at present.
    cdef vector[int] unused
    # The events that the draw under way looks at, and by event whether it is among them.
    cdef vector[int] candidates, is_candidate
    cdef int n_candidates
    # By candidate event: the log of its likelihood over a new event's.
    cdef vector[double] log_ratio
    # By column of the values and then by count: log(1 + n / lambda), and its sum over all lower n.
    cdef vector[vector[double]] matches, match_sums

    def __init__(
        self,
        values,
        doc_starts,
        known,
        *,
        alpha,
        gamma,
        alpha_prior,
        gamma_prior,
        burn_in,
        samples,
        thinning,
        bit_generator,
    ):
        starts, labels = np.asarray(doc_starts), np.asarray(known)
        check_fit(
            len(labels) == len(values)
            and list(starts[:1]) == [0]
            and starts[len(starts) - 1] == len(values)
            and np.all(np.diff(starts) >= 0)
            and np.min(values, initial=0) >= MISSING
            and np.all((labels >= MISSING) & (labels < len(values)))
            and burn_in >= 0
            and thinning > 0
        )
        self.doc_starts, self.known, self.counts = doc_starts, known, Counts(values)
        self.bit_generator = bit_generator
        self.rng = <bitgen_t *> PyCapsule_GetPointer(bit_generator.capsule, "BitGenerator")
        self.alpha, self.gamma, self.beta_new = alpha, gamma, 1
        self.alpha_prior, self.gamma_prior = as_gamma(alpha_prior), as_gamma(gamma_prior)
        self.burn_in, self.samples, self.thinning = burn_in, samples, thinning
        self.event_of.assign(len(values), MISSING)
        # `nominate_matches` writes one place beyond the candidates.
        self.candidates.push_back(0)

    # What each model defines.

    cdef int seat_mentions(self) except -1 nogil:
        raise NotImplementedError

    cdef int sweep(self) except -1 nogil:
        raise NotImplementedError

    cdef double log_likelihood(self) except? -1 nogil:
        """log p(features | events), with each event's multinomials integrated out."""
        raise NotImplementedError

    cdef tuple run(self):
        cdef int i, sweep, after, sweeps = self.burn_in + self.samples * self.thinning
        cdef int[:, ::1] kept = np.empty((self.samples, self.event_of.size()), dtype=np.intc)
        cdef double[:, ::1] trace = np.empty((sweeps, 4))
        cdef vector[int] first
        with nogil:
            self.seat_mentions()
            for sweep in range(sweeps):
                self.sweep()
                self.counts.tidy()
                trace[sweep, 0] = self.n_events()
                trace[sweep, 1] = self.log_likelihood()
                trace[sweep, 2] = self.alpha
                trace[sweep, 3] = self.gamma
                after = sweep - self.burn_in
                if after >= 0 and (after + 1) % self.thinning == 0:
                    first.assign(self.size.size(), MISSING)
                    for i in range(kept.shape[1]):
                        if first[self.event_of[i]] == MISSING:
                            first[self.event_of[i]] = i
                        kept[after // self.thinning, i] = first[self.event_of[i]]
        return np.asarray(kept), np.asarray(trace)

    cdef tabulate_matches(self, const double[::1] smoothing):
        cdef int f, n
        self.matches.resize(smoothing.shape[0])
        self.match_sums.resize(smoothing.shape[0])
        for f in range(smoothing.shape[0]):
            for n in range(self.counts.highest[f] + 1):
                self.matches[f].push_back(log(1 + n / smoothing[f]))
            self.match_sums[f] = sums_before(self.matches[f])

    @cython.final
    cdef double sum_matches(self) noexcept nogil:
        """What sharing values adds to the log-likelihood."""
        cdef size_t x
        cdef int p
        cdef double total = 0
        cdef const double *sums
        for x in range(self.counts.runs.size()):
            sums = self.match_sums[self.counts.column_of[x]].data()
            for p in range(self.counts.runs[x].start, self.counts.runs[x].end):
                total += sums[self.counts.postings[p].count]
        return total

    cdef int add_event(self) except -1 nogil:
        """Returns the number of a new event, which has no mention and no weight."""
        self.size.push_back(0)
        self.tables.push_back(0)
        self.beta.push_back(0)
        self.candidates.push_back(0)
        self.is_candidate.push_back(False)
        self.log_ratio.push_back(0)
        return self.size.size() - 1

    @cython.final
    cdef int break_stick(self) except -1 nogil:
        """Returns an event without mentions, which takes a Beta(1, gamma) share of beta_new."""
        cdef int k
        cdef double share = -expm1(-random_standard_exponential(self.rng) / self.gamma)
        if self.unused.empty():
            k = self.add_event()
        else:
            k = self.unused.back()
            self.unused.pop_back()
        self.beta[k] = max(share * self.beta_new, TINY)
        self.beta_new = max((1 - share) * self.beta_new, TINY)
        return k

    @cython.final
    cdef int n_events(self) noexcept nogil:
        cdef int size, total = 0
        for size in self.size:
            total += size > 0
        return total

    @cython.final
    cdef inline double uniform(self) noexcept nogil:
        return self.rng.next_double(self.rng.state)

    @cython.final
    cdef inline void nominate(self, int k) noexcept nogil:
        if not self.is_candidate[k]:
            self.is_candidate[k] = True
            self.candidates[self.n_candidates] = k
            self.n_candidates += 1

    @cython.final
    cdef void nominate_matches(self, int i) noexcept nogil:
        """Start a draw with the events that share a value with mention i, and what each gains."""
        cdef int e, p, n = 0
        cdef int *candidates = self.candidates.data()
        cdef int *is_candidate = self.is_candidate.data()
        cdef double *log_ratio = self.log_ratio.data()
        cdef const double *match
        cdef Range run
        cdef Posting posting
        for e in range(self.counts.firsts[i], self.counts.firsts[i + 1]):
            match = self.matches[self.counts.entries[e].column].data()
            run = self.counts.runs[self.counts.entries[e].value]
            for p in range(run.start, run.end):
                posting = self.counts.postings[p]
                log_ratio[posting.event] += match[posting.count]
                # `nominate` without its branch, which could not be predicted.
                candidates[n] = posting.event
                n += 1 - is_candidate[posting.event]
                is_candidate[posting.event] = True
        self.n_candidates = n

    @cython.final
    cdef inline void dismiss_candidates(self) noexcept nogil:
        cdef int c, k
        for c in range(self.n_candidates):
            k = self.candidates[c]
            self.is_candidate[k], self.log_ratio[k] = False, 0
        self.n_candidates = 0

    @cython.final
    cdef int resample_weights(self, const vector[int] &customers) except -1 nogil:
        """Given the tables, and each restaurant's customers, draw alpha, gamma and then beta."""
        cdef size_t k
        cdef int n_tables = 0
        cdef double total
        cdef vector[int] at_the_top
        for k in range(self.tables.size()):
            n_tables += self.tables[k]
        if n_tables == 0:
            return 0
        self.alpha = self.resample_concentration(self.alpha, self.alpha_prior, n_tables, customers)
        # The tables are the customers of one restaurant, and the events its tables.
        at_the_top.push_back(n_tables)
        self.gamma = self.resample_concentration(
            self.gamma, self.gamma_prior, self.n_events(), at_the_top
        )
        # Dirichlet(tables, gamma).
        total = self.beta_new = max(random_standard_gamma(self.rng, self.gamma), TINY)
        for k in range(self.beta.size()):
            self.beta[k] = random_standard_gamma(self.rng, self.tables[k])
            total += self.beta[k]
            self.tables[k] = 0
        for k in range(self.beta.size()):
            self.beta[k] /= total
        self.beta_new /= total
        return 0

    @cython.final
    cdef double resample_concentration(
        self, double current, Gamma prior, int n_tables, const vector[int] &customers
    ) noexcept nogil:
        """The auxiliary variable step of Teh et al. 2006, appendix A."""
        cdef double shape = prior.shape + n_tables, rate = prior.rate
        cdef size_t r
        if prior.shape == 0:
            return current
        for r in range(customers.size()):
            if customers[r] > 0:
                rate -= log(random_beta(self.rng, current + 1, customers[r]))
                shape -= self.uniform() * (customers[r] + current) < customers[r]
        return max(random_standard_gamma(self.rng, shape) / rate, TINY)

    @cython.final
    cdef int choose(self, const vector[double] &weights) noexcept nogil:
        """An index in proportion to its weight, and never one whose weight is 0."""
        cdef size_t i, chosen = 0
        cdef double target = 0
        for i in range(weights.size()):
            target += weights[i]
        target *= self.uniform()
        for i in range(weights.size()):
            if weights[i] > 0:
                chosen = i
                target -= weights[i]
                if target < 0:
                    break
        return chosen


cdef vector[double] sums_before(const vector[double] &terms) except *:
    cdef size_t n
    cdef vector[double] sums = vector[double](terms.size())
    for n in range(1, terms.size()):
        sums[n] = sums[n - 1] + terms[n - 1]
    return sums


cdef check_fit(bint fits):
    if not fits:
        raise ValueError("The sampler's arguments do not fit together.")


cdef Gamma as_gamma(prior):
    shape, rate = prior or (0, 0)
    return Gamma(shape, rate)
