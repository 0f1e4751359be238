"""Direct-assignment Gibbs sampling for the HDP mixture (Teh et al. 2006, section 5.3).

Mention i of document d joins event k with weight

    (n_dk + alpha * beta_k) * prod_f (n_kx + lambda_f) / (n_kf + lambda_f * V_f)

over the feature types f that it has, x being its value of f, and opens an event with weight
alpha * beta_new * prod_f 1 / V_f. Below, every likelihood is divided by that last product.

A dependency of one feature on another adds the factor (n_kpx + lambda * P(x | p)) / (n_kp + lambda)
for a mention whose parent feature has the value p, and P(x | p) for a new event. Their ratio is
(1 + n_kpx / (lambda * P(x | p))) / (1 + n_kp / lambda): two more counters, each with its own mass.
"""

cimport cython
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.math cimport exp

import numpy as np

include "restaurants.pxi"

cdef enum:
    MISSING = -1
    NEW_EVENT = -2
    TABULATED_COUNTS = 256


def sample_chain(
    const int[:, ::1] values,
    const int[::1] doc_starts,
    const int[::1] known,
    const double[::1] smoothing,
    const double[::1] vocabulary_sizes,
    const int[:, ::1] counters,
    const double[::1] masses,
    *,
    double alpha,
    double gamma,
    alpha_prior,
    gamma_prior,
    int burn_in,
    int samples,
    int thinning,
    bit_generator,
):
    """Run one chain and return (samples, trace).

    values: (mentions, feature types) ids, -1 where missing. No two types share an id.
    doc_starts: each document's first mention, then the number of mentions.
    known: for each mention an event from 0 up that it keeps, or -1 to have it sampled.
    smoothing, vocabulary_sizes: lambda and V of each feature type.
    counters: (mentions, 2 * dependencies) ids of the counters n_kp and n_kpx, or -1 for both.
    masses: by counter id, lambda for an n_kp and lambda * P(x | p) for an n_kpx.
    alpha_prior, gamma_prior: the (shape, rate) of a Gamma prior, or None to keep it fixed.
    bit_generator: a NumPy bit generator that nothing else uses during the call.

    The samples have a row of event labels for every `thinning`-th sweep after the burn-in.
    The trace has a row for every sweep: K, log p(features | events), alpha and gamma.
    """
    cdef int sweep, i, n_mentions = values.shape[0], sweeps = burn_in + samples * thinning
    starts = np.asarray(doc_starts)
    if not (
        known.shape[0] == counters.shape[0] == n_mentions
        and counters.shape[1] % 2 == 0
        and np.all((np.asarray(counters) >= MISSING) & (np.asarray(counters) < masses.shape[0]))
        and smoothing.shape[0] == vocabulary_sizes.shape[0] == values.shape[1]
        and starts.size > 0
        and starts[0] == 0
        and starts[starts.size - 1] == n_mentions
        and np.all(np.diff(starts) >= 0)
        and np.min(values, initial=0) >= MISSING
        and np.min(known, initial=0) >= MISSING
        and burn_in >= 0
        and thinning > 0
    ):
        raise ValueError("The sampler's arguments do not fit together.")

    cdef Chain chain = Chain(values, doc_starts, known, smoothing, vocabulary_sizes)
    chain.add_dependencies(counters, masses)
    chain.rng = <bitgen_t *> PyCapsule_GetPointer(bit_generator.capsule, "BitGenerator")
    chain.alpha, chain.gamma = alpha, gamma
    chain.alpha_prior, chain.gamma_prior = as_gamma(alpha_prior), as_gamma(gamma_prior)
    cdef int[:, ::1] kept = np.empty((samples, n_mentions), dtype=np.intc)
    cdef double[:, ::1] trace = np.empty((sweeps, 4))
    with nogil:
        chain.seat_known_mentions()
        for sweep in range(sweeps):
            chain.sweep()
            trace[sweep, 0] = chain.size.size() - chain.unused.size()
            trace[sweep, 1] = chain.log_likelihood()
            trace[sweep, 2] = chain.alpha
            trace[sweep, 3] = chain.gamma
            if sweep >= burn_in and (sweep - burn_in + 1) % thinning == 0:
                for i in range(n_mentions):
                    kept[(sweep - burn_in) // thinning, i] = chain.event_of[i]
    return np.asarray(kept), np.asarray(trace)


@cython.final
cdef class Chain:
    cdef const int[:, ::1] values, counters
    cdef const int[::1] doc_starts, known
    cdef const double[::1] smoothing, vocabulary_sizes, masses
    cdef int n_types, n_groups
    cdef bitgen_t *rng
    cdef double alpha, gamma, beta_new
    cdef Gamma alpha_prior, gamma_prior

    cdef vector[int] event_of
    # By value: its feature type, and the events that have it with their n_kx.
    cdef vector[int] type_of
    cdef vector[vector[Posting]] postings
    # By counter: 1 in a numerator and -1 in a denominator, and the events that have it.
    cdef vector[int] sign_of
    cdef vector[vector[Posting]] counter_postings
    # By event. A slot is reused once its event has no mention left.
    cdef vector[int] size, in_document, tables, unused
    cdef vector[double] beta
    cdef vector[int] group_totals  # n_kf, by event and then group

    # Types that the same mentions lack have the same n_kf, and are weighed as one group.
    cdef vector[int] group_of
    # By mention, the groups that it has.
    cdef vector[vector[int]] groups
    # The greatest mismatch of any event: n_kf >= 1 for the types that no mention lacks.
    cdef double log_best_mismatch
    # By type and then count, and by group and then count.
    cdef vector[double] match_table, mismatch_table
    # Scratch space of one draw.
    cdef vector[int] candidates
    cdef vector[char] is_candidate
    cdef vector[double] log_ratio, weight

    def __init__(self, values, doc_starts, known, smoothing, vocabulary_sizes):
        cdef int i, f, n
        present = np.asarray(values) != MISSING
        patterns = {}
        self.values, self.doc_starts, self.known = values, doc_starts, known
        self.smoothing, self.vocabulary_sizes = smoothing, vocabulary_sizes
        self.n_types = self.values.shape[1]
        self.beta_new = 1
        self.event_of.assign(self.values.shape[0], MISSING)
        self.postings.resize(np.max(values, initial=MISSING) + 1)
        self.type_of.resize(self.postings.size())
        for f in range(self.n_types):
            self.group_of.push_back(patterns.setdefault(present[:, f].tobytes(), len(patterns)))
        self.n_groups = len(patterns)
        self.groups.resize(self.values.shape[0])
        for pattern, group in patterns.items():
            for i in np.flatnonzero(np.frombuffer(pattern, dtype=bool)):
                self.groups[i].push_back(group)
        self.mismatch_table.resize(self.n_groups * TABULATED_COUNTS)
        for f in range(self.n_types):
            for i in range(self.values.shape[0]):
                if self.values[i, f] != MISSING:
                    self.type_of[self.values[i, f]] = f
            for n in range(TABULATED_COUNTS):
                self.match_table.push_back(log(1 + n / self.smoothing[f]))
                self.mismatch_table[self.group_of[f] * TABULATED_COUNTS + n] -= log(
                    1 + n / self.prior_mass(f)
                )
            if present[:, f].all():
                self.log_best_mismatch -= log(1 + 1 / self.prior_mass(f))

    cdef add_dependencies(self, counters, masses):
        cdef int i, c
        self.counters, self.masses = counters, masses
        self.counter_postings.resize(self.masses.shape[0])
        self.sign_of.resize(self.masses.shape[0])
        for i in range(self.counters.shape[0]):
            for c in range(self.counters.shape[1]):
                if self.counters[i, c] != MISSING:
                    self.sign_of[self.counters[i, c]] = 2 * (c % 2) - 1

    # V (n_kx + lambda) / (n_kf + lambda V) = (1 + n_kx / lambda) / (1 + n_kf / (lambda V)).
    # `match` is the log of the first factor and `mismatch` that of the second.

    cdef inline double prior_mass(self, int f) noexcept nogil:
        return self.smoothing[f] * self.vocabulary_sizes[f]

    cdef inline double match(self, int f, int count) noexcept nogil:
        if count < TABULATED_COUNTS:
            return self.match_table[f * TABULATED_COUNTS + count]
        return log(1 + count / self.smoothing[f])

    cdef inline double mismatch(self, int i, int k) noexcept nogil:
        cdef int f, group, count
        cdef double total = 0
        for group in self.groups[i]:
            count = self.group_totals[<size_t> k * self.n_groups + group]
            if count < TABULATED_COUNTS:
                total += self.mismatch_table[group * TABULATED_COUNTS + count]
                continue
            for f in range(self.n_types):
                if self.group_of[f] == group:
                    total -= log(1 + count / self.prior_mass(f))
        return total

    cdef inline double prior(self, int k) noexcept nogil:
        return self.in_document[k] + self.alpha * self.beta[k]

    cdef int open_event(self) except -1 nogil:
        cdef int k
        cdef double share = random_beta(self.rng, 1, self.gamma)
        if self.unused.empty():
            k = self.size.size()
            self.size.push_back(0)
            self.in_document.push_back(0)
            self.tables.push_back(0)
            self.beta.push_back(0)
            self.is_candidate.push_back(False)
            self.log_ratio.push_back(0)
            self.weight.push_back(0)
            self.group_totals.resize(self.group_totals.size() + self.n_groups)
        else:
            k = self.unused.back()
            self.unused.pop_back()
        self.beta[k] = fmax(share * self.beta_new, TINY)
        self.beta_new = fmax((1 - share) * self.beta_new, TINY)
        return k

    cdef int count(self, int i, int k, int change) except -1 nogil:
        """Add mention i to event k (change = 1) or take it out (change = -1)."""
        cdef int f, group
        self.size[k] += change
        for group in self.groups[i]:
            self.group_totals[<size_t> k * self.n_groups + group] += change
        for f in range(self.n_types):
            if self.values[i, f] != MISSING:
                change_count(self.postings[self.values[i, f]], k, change)
        for f in range(self.counters.shape[1]):
            if self.counters[i, f] != MISSING:
                change_count(self.counter_postings[self.counters[i, f]], k, change)
        if self.size[k] == 0:
            self.beta_new += self.beta[k]
            self.beta[k] = 0
            self.unused.push_back(k)
        return 0

    cdef int seat_known_mentions(self) except -1 nogil:
        cdef int i
        cdef bint any_known = False
        for i in range(self.known.shape[0]):
            if self.known[i] != MISSING:
                any_known = True
                while <int> self.size.size() <= self.known[i]:
                    self.open_event()
                self.event_of[i] = self.known[i]
                self.count(i, self.known[i], 1)
        if any_known:
            self.resample_weights()
        return 0

    cdef inline int nominate(self, int k) except -1 nogil:
        if not self.is_candidate[k]:
            self.is_candidate[k] = True
            self.log_ratio[k] = 0
            self.candidates.push_back(k)
        return 0

    cdef int draw(self, int i, int others_in_document) except -1 nogil:
        """Draw an event for mention i, which is in none.

        Only events that share a value or a counter with it are weighed. The rest have at most
        `bound`, and are visited only if a draw over `near + bound` lands in it. Whatever part
        of the bound they do not fill is drawn again over all events, so that event k comes out
        with w_k / (near + bound) * (1 + (bound - far) / (near + far)) = w_k / (near + far).
        """
        cdef int f, k, x, chosen
        cdef size_t c, n_near
        cdef double near, far, new, bound, target, shift = 0
        cdef double prior_left = others_in_document + self.alpha * (1 - self.beta_new)
        cdef vector[Posting] *postings
        for f in range(self.n_types):
            if self.values[i, f] == MISSING:
                continue
            postings = &self.postings[self.values[i, f]]
            for c in range(postings.size()):
                k = postings[0][c].event
                self.nominate(k)
                self.log_ratio[k] += self.match(f, postings[0][c].count)
        for f in range(self.counters.shape[1]):
            x = self.counters[i, f]
            if x == MISSING:
                continue
            postings = &self.counter_postings[x]
            for c in range(postings.size()):
                k = postings[0][c].event
                self.nominate(k)
                self.log_ratio[k] += self.sign_of[x] * log(
                    1 + postings[0][c].count / self.masses[x]
                )

        n_near = self.candidates.size()
        for c in range(n_near):
            k = self.candidates[c]
            self.log_ratio[k] += self.mismatch(i, k)
            shift = fmax(shift, self.log_ratio[k])
        near = new = self.alpha * self.beta_new * exp(-shift)
        for c in range(n_near):
            k = self.candidates[c]
            self.weight[k] = self.prior(k) * exp(self.log_ratio[k] - shift)
            near += self.weight[k]
            prior_left -= self.prior(k)
        bound = fmax(prior_left, 0) * exp(self.log_best_mismatch - shift)

        target = random_standard_uniform(self.rng) * (near + bound)
        if target >= near:
            far = 0
            for k in range(<int> self.size.size()):
                if self.size[k] > 0 and not self.is_candidate[k]:
                    self.nominate(k)
                    self.weight[k] = self.prior(k) * exp(self.mismatch(i, k) - shift)
                    far += self.weight[k]
            if target >= near + far:
                target = random_standard_uniform(self.rng) * (near + far)

        chosen = NEW_EVENT
        target -= new
        for c in range(self.candidates.size()):
            k = self.candidates[c]
            self.is_candidate[k] = False
            if target >= 0:
                chosen = k
                target -= self.weight[k]
        self.candidates.clear()
        return self.open_event() if chosen == NEW_EVENT else chosen

    cdef int sweep(self) except -1 nogil:
        """Draw every mention's event, then the weights. The first sweep seats them in turn."""
        cdef int d, i, seated
        for d in range(self.doc_starts.shape[0] - 1):
            seated = 0
            for i in range(self.doc_starts[d], self.doc_starts[d + 1]):
                if self.event_of[i] != MISSING:
                    self.in_document[self.event_of[i]] += 1
                    seated += 1
            for i in range(self.doc_starts[d], self.doc_starts[d + 1]):
                if self.known[i] != MISSING:
                    continue
                if self.event_of[i] != MISSING:
                    self.in_document[self.event_of[i]] -= 1
                    self.count(i, self.event_of[i], -1)
                    seated -= 1
                self.event_of[i] = self.draw(i, seated)
                self.in_document[self.event_of[i]] += 1
                self.count(i, self.event_of[i], 1)
                seated += 1
            self.leave_document(d)
        self.resample_weights()
        return 0

    cdef inline void leave_document(self, int d) noexcept nogil:
        cdef int i
        for i in range(self.doc_starts[d], self.doc_starts[d + 1]):
            if self.event_of[i] != MISSING:
                self.in_document[self.event_of[i]] = 0

    cdef int resample_weights(self) except -1 nogil:
        """Draw the table counts, the concentrations given those, and then beta."""
        cdef int d, i, n_tables = self.resample_tables()
        cdef vector[int] customers
        if n_tables == 0:
            return 0
        for d in range(self.doc_starts.shape[0] - 1):
            customers.push_back(0)
            for i in range(self.doc_starts[d], self.doc_starts[d + 1]):
                customers[d] += self.event_of[i] != MISSING
        self.alpha = resample_concentration(
            self.rng, self.alpha, self.alpha_prior, n_tables, customers
        )
        # The tables are the customers of one restaurant, and the events its tables.
        customers.assign(1, n_tables)
        self.gamma = resample_concentration(
            self.rng, self.gamma, self.gamma_prior, self.size.size() - self.unused.size(), customers
        )
        self.beta_new = resample_beta(self.rng, self.beta, self.tables, self.gamma)
        return 0

    cdef int resample_tables(self) noexcept nogil:
        """Seat each document's mentions of event k by a restaurant process with alpha * beta_k."""
        cdef int d, i, k, n_tables = 0
        for k in range(<int> self.size.size()):
            self.tables[k] = 0
        for d in range(self.doc_starts.shape[0] - 1):
            for i in range(self.doc_starts[d], self.doc_starts[d + 1]):
                k = self.event_of[i]
                if k == MISSING:
                    continue
                if self.in_document[k] == 0 or (
                    random_standard_uniform(self.rng) * self.prior(k) >= self.in_document[k]
                ):
                    self.tables[k] += 1
                    n_tables += 1
                self.in_document[k] += 1
            self.leave_document(d)
        return n_tables

    cdef double log_likelihood(self) noexcept nogil:
        """log p(features | events), with each event's multinomials integrated out."""
        cdef int f
        cdef size_t x, p
        cdef double total = 0
        for x in range(self.postings.size()):
            for p in range(self.postings[x].size()):
                total += log_rising(self.smoothing[self.type_of[x]], self.postings[x][p].count)
        for p in range(self.size.size()):
            for f in range(self.n_types):
                total -= log_rising(
                    self.prior_mass(f), self.group_totals[p * self.n_groups + self.group_of[f]]
                )
        for x in range(self.counter_postings.size()):
            for p in range(self.counter_postings[x].size()):
                total += self.sign_of[x] * log_rising(
                    self.masses[x], self.counter_postings[x][p].count
                )
        return total
