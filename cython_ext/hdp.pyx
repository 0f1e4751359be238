"""Direct-assignment Gibbs sampling for the HDP mixture (Teh et al. 2006, section 5.3).

Mention i of document d joins event k with weight

    (n_dk + alpha * beta_k) * prod_f (n_kx + lambda_f) / (n_kf + lambda_f * V_f)

over the feature types f that it has, x being its value of f, and opens an event with weight
alpha * beta_new * prod_f 1 / V_f. Below, every likelihood is divided by that last product.

A dependency of one feature on another adds the factor (n_kpx + lambda * P(x | p)) / (n_kp + lambda)
for a mention whose parent feature has the value p, and P(x | p) for a new event. Their ratio is
(1 + n_kpx / (lambda * P(x | p))) / (1 + n_kp / lambda): two more counters, each with its own mass.
"""

from libcpp.algorithm cimport upper_bound

include "franchise.pxi"

cdef enum:
    NEW_EVENT = -2
    REJECTED = -3
    STEPS_PER_NAT = 16
    N_CEILINGS = 32 * STEPS_PER_NAT

# CEILINGS[int(x * STEPS_PER_NAT)] is at least exp(-x), and so is the last for any greater x.
cdef vector[double] CEILINGS = np.exp(-np.arange(N_CEILINGS) / <double> STEPS_PER_NAT)


def sample_chain(
    const int[:, ::1] values,
    doc_starts,
    known,
    const double[::1] smoothing,
    const double[::1] vocabulary_sizes,
    const int[:, ::1] counters,
    const double[::1] masses,
    **settings,
):
    """Run one chain and return (samples, trace).

    values: (mentions, feature types) ids, -1 where missing. No two types share an id.
    doc_starts: each document's first mention, then the number of mentions.
    known: for each mention an event from 0 up that it keeps, or -1 to have it sampled.
    smoothing, vocabulary_sizes: lambda and V of each feature type.
    counters: (mentions, 2 * dependencies) ids of the counters n_kp and n_kpx, or -1 for both.
    masses: by counter id, lambda for an n_kp and lambda * P(x | p) for an n_kpx.
    alpha, gamma: the concentrations, or their first values.
    alpha_prior, gamma_prior: the (shape, rate) of a Gamma prior, or None to keep it fixed.
    bit_generator: a NumPy bit generator that nothing else uses during the call.

    The `samples` have a row for every `thinning`-th sweep after the `burn_in`, in which an
    event's label is its first mention. The trace has a row for every sweep: K,
    log p(features | events), alpha and gamma.
    """
    check_fit(
        counters.shape[0] == values.shape[0]
        and counters.shape[1] % 2 == 0
        and np.all((np.asarray(counters) >= MISSING) & (np.asarray(counters) < masses.shape[0]))
        and smoothing.shape[0] == vocabulary_sizes.shape[0] == values.shape[1]
    )
    cdef Chain chain = Chain(values, doc_starts, known, **settings)
    chain.counters, chain.masses = Counts(counters), masses
    chain.tabulate_matches(smoothing)
    chain.tabulate_mismatches(np.asarray(values) != MISSING, smoothing, vocabulary_sizes)
    return chain.run()


@cython.final
cdef class Chain(Franchise):
    cdef const double[::1] masses
    # The odd columns are numerators, and the even ones denominators.
    cdef Counts counters
    # By event: n_dk of the present document, and n_kf by group.
    cdef vector[int] in_document, group_totals

    # Types that the same mentions lack have the same n_kf, and are weighed as one group.
    cdef int n_groups
    # The groups of mention i are those from first_group[i] to first_group[i + 1].
    cdef vector[int] groups, first_group
    # The greatest mismatch of any event: n_kf >= 1 for the types that no mention lacks.
    cdef double best_mismatch
    # By group and then count: the mismatch, and its sum over all lower counts.
    cdef vector[vector[double]] mismatches, mismatch_sums
    # The log-likelihood if every mention were an event of its own.
    cdef double log_likelihood_apart

    # To draw an event by its beta: every event since the sweep began, and the running sum of their
    # betas. By event, `listed_at` has its one place that is not out of date.
    cdef vector[int] listed, listed_at
    cdef vector[double] listed_beta
    # Scratch space of one draw, by place among the candidates.
    cdef vector[double] weights

    # V (n_kx + lambda) / (n_kf + lambda V) = (1 + n_kx / lambda) / (1 + n_kf / (lambda V)).
    # A match is the log of the first factor and a mismatch that of the second.

    cdef tabulate_mismatches(self, present, smoothing, vocabulary_sizes):
        prior_masses, by_pattern = np.multiply(smoothing, vocabulary_sizes), {}
        for f, column in enumerate(present.T):
            by_pattern.setdefault(column.tobytes(), []).append(f)
        for types in by_pattern.values():
            counts = np.arange(present[:, types[0]].sum() + 1)
            table = -sum([np.log1p(counts / prior_masses[f]) for f in types])
            self.mismatches.push_back(table.tolist())
            self.mismatch_sums.push_back(sums_before(self.mismatches.back()))
        self.n_groups = len(by_pattern)
        has_group = present[:, [types[0] for types in by_pattern.values()]]
        self.groups = has_group.nonzero()[1].tolist()
        self.first_group = [0, *has_group.sum(axis=1).cumsum().tolist()]
        self.best_mismatch = np.prod(1 / (1 + 1 / prior_masses[present.all(axis=0)]))
        self.log_likelihood_apart = -(present.sum(axis=0) * np.log(vocabulary_sizes)).sum()

    cdef inline double mismatch(self, int i, int k) noexcept nogil:
        cdef int g
        cdef const int *totals = self.group_totals.data() + <size_t> k * self.n_groups
        cdef double total = 0
        for g in range(self.first_group[i], self.first_group[i + 1]):
            total += self.mismatches[self.groups[g]][totals[self.groups[g]]]
        return total

    cdef inline double prior(self, int k) noexcept nogil:
        return self.in_document[k] + self.alpha * self.beta[k]

    cdef int add_event(self) except -1 nogil:
        self.in_document.push_back(0)
        self.listed_at.push_back(MISSING)
        self.group_totals.resize(self.group_totals.size() + self.n_groups)
        self.weights.push_back(0)
        return Franchise.add_event(self)

    cdef int list_event(self, int k) except -1 nogil:
        self.listed_at[k] = self.listed.size()
        self.listed.push_back(k)
        self.listed_beta.push_back(self.listed_beta.back() + self.beta[k])
        return 0

    cdef inline int count(self, int i, int k, int change) except -1 nogil:
        """Add mention i to event k (change = 1) or take it out (change = -1)."""
        cdef int g
        self.size[k] += change
        for g in range(self.first_group[i], self.first_group[i + 1]):
            self.group_totals[<size_t> k * self.n_groups + self.groups[g]] += change
        self.counts.change(i, k, change)
        self.counters.change(i, k, change)
        if self.size[k] == 0:
            self.beta_new += self.beta[k]
            self.beta[k] = 0
            self.listed_at[k] = MISSING
            self.unused.push_back(k)
        return 0

    cdef int seat_mentions(self) except -1 nogil:
        """Only the known ones. The first sweep seats the others in turn."""
        cdef int i
        for i in range(self.known.shape[0]):
            if self.known[i] != MISSING:
                while <int> self.size.size() <= self.known[i]:
                    self.break_stick()
                self.event_of[i] = self.known[i]
                self.count(i, self.known[i], 1)
        return self.resample_tables()

    cdef inline double find_candidates(self, int i) noexcept nogil:
        """Score the events that share a value or a counter with i. Returns the best score, or 0."""
        cdef int e, p, c, k
        cdef double best = 0
        cdef Entry entry
        cdef Range run
        cdef Posting posting
        self.nominate_matches(i)
        for e in range(self.counters.firsts[i], self.counters.firsts[i + 1]):
            entry = self.counters.entries[e]
            run = self.counters.runs[entry.value]
            for p in range(run.start, run.end):
                posting = self.counters.postings[p]
                self.nominate(posting.event)
                self.log_ratio[posting.event] += sign_of(entry.column) * log(
                    1 + posting.count / self.masses[entry.value]
                )
        for c in range(self.n_candidates):
            k = self.candidates[c]
            self.log_ratio[k] += self.mismatch(i, k)
            best = max(best, self.log_ratio[k])
        return best

    cdef int draw(self, int i, int d) except? -1 nogil:
        """Draw an event for mention i of document d, which is in none, by rejection.

        A candidate is proposed by its prior times a tabulated ceiling of its likelihood, which
        saves the exponentials. Any other event is proposed by its prior times the best mismatch,
        which takes no pass over those events. Accepting by the true weight's share of the proposed
        one makes the draw exact.
        """
        cdef int c, k, chosen = REJECTED
        cdef double target, shift = self.find_candidates(i), scale = exp(-shift)
        cdef double new = self.alpha * self.beta_new * scale, near = 0
        cdef double far = scale * self.best_mismatch * self.prior_of_all(d)
        for c in range(self.n_candidates):
            k = self.candidates[c]
            near += self.prior(k) * ceiling(shift - self.log_ratio[k])
            self.weights[c] = near
        # So many tries cost about as much as weighing every event.
        for _ in range(2 + self.size.size() // 4):
            target = self.uniform() * (near + new + far)
            if target < near:
                c = 0
                while self.weights[c] <= target:
                    c += 1
                chosen = self.try_candidate(self.candidates[c], shift)
            elif target < near + new:
                chosen = NEW_EVENT
            else:
                chosen = self.try_other_event(i, d)
            if chosen != REJECTED:
                break
        else:
            chosen = self.draw_from_all(i, shift, new)
        self.dismiss_candidates()
        if chosen == NEW_EVENT:
            chosen = self.break_stick()
            self.list_event(chosen)
        return chosen

    cdef inline int try_candidate(self, int k, double shift) noexcept nogil:
        cdef double below = shift - self.log_ratio[k]
        return k if below == 0 or self.uniform() * ceiling(below) < exp(-below) else REJECTED

    cdef inline double prior_of_all(self, int d) noexcept nogil:
        """One for each mention of the document, and alpha for each unit of listed beta."""
        return self.doc_starts[d + 1] - self.doc_starts[d] + self.alpha * self.listed_beta.back()

    cdef int try_other_event(self, int i, int d) noexcept nogil:
        cdef int place, k, length = self.doc_starts[d + 1] - self.doc_starts[d]
        cdef double target = self.uniform() * self.prior_of_all(d)
        if target < length:
            k = self.event_of[self.doc_starts[d] + <int> target]
        else:
            place = upper_bound(
                self.listed_beta.begin(), self.listed_beta.end(), (target - length) / self.alpha
            ) - self.listed_beta.begin() - 1
            if place == <int> self.listed.size() or self.listed_at[self.listed[place]] != place:
                return REJECTED
            k = self.listed[place]
        if k == MISSING or self.is_candidate[k]:
            return REJECTED
        return k if self.uniform() * self.best_mismatch < exp(self.mismatch(i, k)) else REJECTED

    cdef int draw_from_all(self, int i, double shift, double new) except? -1 nogil:
        cdef int k, n_slots = self.size.size()
        for k in range(n_slots):
            if not self.is_candidate[k]:
                self.weights[k] = self.prior(k) * exp(self.mismatch(i, k) - shift)
            else:
                self.weights[k] = self.prior(k) * exp(self.log_ratio[k] - shift)
        self.weights.push_back(new)
        k = self.choose(self.weights)
        self.weights.pop_back()
        return NEW_EVENT if k == n_slots else k

    cdef int sweep(self) except -1 nogil:
        """Draw every mention's event, then the weights."""
        cdef int d, i, k
        self.listed.clear()
        self.listed_beta.assign(1, 0)
        for k in range(<int> self.size.size()):
            if self.size[k] > 0:
                self.list_event(k)
        for d in range(self.doc_starts.shape[0] - 1):
            for i in range(self.doc_starts[d], self.doc_starts[d + 1]):
                if self.event_of[i] != MISSING:
                    self.in_document[self.event_of[i]] += 1
            for i in range(self.doc_starts[d], self.doc_starts[d + 1]):
                if self.known[i] != MISSING:
                    continue
                k, self.event_of[i] = self.event_of[i], MISSING
                if k != MISSING:
                    self.in_document[k] -= 1
                    self.count(i, k, -1)
                k = self.event_of[i] = self.draw(i, d)
                self.in_document[k] += 1
                self.count(i, k, 1)
            self.leave_document(d)
        self.counters.tidy()
        return self.resample_tables()

    cdef inline void leave_document(self, int d) noexcept nogil:
        cdef int i
        for i in range(self.doc_starts[d], self.doc_starts[d + 1]):
            if self.event_of[i] != MISSING:
                self.in_document[self.event_of[i]] = 0

    cdef int resample_tables(self) except -1 nogil:
        """Seat each document's mentions of event k by a restaurant process with alpha * beta_k."""
        cdef int d, i, k
        cdef vector[int] customers
        customers.resize(self.doc_starts.shape[0] - 1)
        for d in range(self.doc_starts.shape[0] - 1):
            for i in range(self.doc_starts[d], self.doc_starts[d + 1]):
                k = self.event_of[i]
                if k != MISSING:
                    self.tables[k] += self.uniform() * self.prior(k) >= self.in_document[k]
                    self.in_document[k] += 1
                    customers[d] += 1
            self.leave_document(d)
        return self.resample_weights(customers)

    cdef double log_likelihood(self) except? -1 nogil:
        cdef int p, group
        cdef size_t x, k
        cdef double total = self.log_likelihood_apart + self.sum_matches()
        for k in range(self.size.size()):
            for group in range(self.n_groups):
                total += self.mismatch_sums[group][self.group_totals[k * self.n_groups + group]]
        for x in range(self.counters.runs.size()):
            for p in range(self.counters.runs[x].start, self.counters.runs[x].end):
                total += sign_of(self.counters.column_of[x]) * (
                    lgamma(self.masses[x] + self.counters.postings[p].count)
                    - lgamma(self.masses[x])
                )
        return total


cdef inline int sign_of(int column) noexcept nogil:
    return 2 * (column % 2) - 1


cdef inline double ceiling(double x) noexcept nogil:
    """At least exp(-x), for x >= 0."""
    return CEILINGS[min(<long long> (x * STEPS_PER_NAT), N_CEILINGS - 1)]
