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

# An event, and a size that it has at least for as long as the listing is its latest.
cdef struct Listing:
    int event
    int least_size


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
    if values.shape[1] == 1 and counters.shape[1] == 0 and np.min(values, initial=0) != MISSING:
        chain.gain_per_match = 1 / smoothing[0]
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
    # By n, the greatest exp(mismatch) of an event with n mentions or more. It comes from the types
    # that no mention lacks.
    cdef vector[double] best_mismatch
    # By group and then count: the mismatch, and its sum over all lower counts.
    cdef vector[vector[double]] mismatches, mismatch_sums
    # 1 / lambda if every mention has one value of the same type and nothing else, or 0.
    cdef double gain_per_match
    # The log-likelihood if every mention were an event of its own.
    cdef double log_likelihood_apart

    # To propose an event by its beta times its best mismatch: the listings since the sweep began,
    # and the running sum of those products. By event, `latest` has the listing that holds.
    cdef vector[Listing] listings
    cdef vector[double] listed_mass
    cdef vector[int] latest
    # Scratch space of one draw, with room for every event.
    cdef vector[double] weights

    # V (n_kx + lambda) / (n_kf + lambda V) = (1 + n_kx / lambda) / (1 + n_kf / (lambda V)).
    # A match is the log of the first factor and a mismatch that of the second.

    cdef tabulate_mismatches(self, present, smoothing, vocabulary_sizes):
        prior_masses, by_pattern = np.multiply(smoothing, vocabulary_sizes), {}
        complete = np.zeros(len(present) + 1)
        for f, column in enumerate(present.T):
            by_pattern.setdefault(column.tobytes(), []).append(f)
        for types in by_pattern.values():
            counts = np.arange(present[:, types[0]].sum() + 1)
            table = -sum([np.log1p(counts / prior_masses[f]) for f in types])
            if len(table) > len(present):
                complete = table
            self.mismatches.push_back(table.tolist())
            self.mismatch_sums.push_back(sums_before(self.mismatches.back()))
        self.n_groups = len(by_pattern)
        has_group = present[:, [types[0] for types in by_pattern.values()]]
        self.groups = has_group.nonzero()[1].tolist()
        self.first_group = [0, *has_group.sum(axis=1).cumsum().tolist()]
        self.best_mismatch = np.exp(complete).tolist()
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
        self.latest.push_back(MISSING)
        self.group_totals.resize(self.group_totals.size() + self.n_groups)
        self.weights.push_back(0)
        return Franchise.add_event(self)

    cdef int list_event(self, int k) except -1 nogil:
        """With room to shrink, so that an event is seldom listed twice in a sweep."""
        cdef int least_size = max(1, 3 * self.size[k] // 4 - 1)
        self.latest[k] = self.listings.size()
        self.listings.push_back(Listing(k, least_size))
        self.listed_mass.push_back(
            self.listed_mass.back() + self.beta[k] * self.best_mismatch[least_size]
        )
        return 0

    cdef inline int count(self, int i, int k, int change) except -1 nogil:
        """Add mention i to event k (change = 1) or take it out (change = -1)."""
        cdef int g
        self.size[k] += change
        for g in range(self.first_group[i], self.first_group[i + 1]):
            self.group_totals[<size_t> k * self.n_groups + self.groups[g]] += change
        self.counts.change(i, k, change)
        if not self.counters.entries.empty():
            self.counters.change(i, k, change)
        if self.size[k] == 0:
            self.beta_new += self.beta[k]
            self.beta[k] = 0
            self.latest[k] = MISSING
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

    cdef inline int draw(self, int i, int d) except? -1 nogil:
        """Draw an event for mention i of document d, which is in none."""
        cdef int k = self.try_single_value(i, d) if self.gain_per_match else REJECTED
        if k == REJECTED:
            k = self.draw_by_rejection(i, d)
        if k == NEW_EVENT:
            k = self.break_stick()
            self.list_event(k)
        return k

    cdef inline int try_single_value(self, int i, int d) noexcept nogil:
        """With one value, prior * (1 + n_kx / lambda) * exp(mismatch) is a sum of two terms.

        One runs over the value's postings and needs no logarithm. The other is what an event
        that shares nothing weighs. An exact draw after a rejection leaves the whole exact.
        """
        cdef Range run = self.counts.runs[self.counts.entries[i].value]
        cdef const Posting *postings = &self.counts.postings[run.start]
        cdef int p, k
        cdef double target, near = 0, new = self.alpha * self.beta_new
        for p in range(run.end - run.start):
            k = postings[p].event
            near += self.prior(k) * self.best_mismatch[self.size[k]] * (
                postings[p].count * self.gain_per_match
            )
            self.weights[p] = near
        target = self.uniform() * (near + new + self.far_mass(d))
        if target < near:
            return postings[self.first_above(target)].event
        return NEW_EVENT if target < near + new else self.try_other_event(i, d)

    cdef inline int first_above(self, double target) noexcept nogil:
        cdef int place = 0
        while self.weights[place] <= target:
            place += 1
        return place

    cdef int draw_by_rejection(self, int i, int d) except? -1 nogil:
        """Returns an event, or NEW_EVENT.

        A candidate is proposed by its prior times a tabulated ceiling of its likelihood, which
        saves the exponentials. Any other event is proposed by its prior times a bound on its
        mismatch, which takes no pass over those events. Accepting by the true weight's share of
        the proposed one makes the draw exact.
        """
        cdef int c, k, chosen = REJECTED
        cdef double target, shift = self.find_candidates(i), scale = ceiling(shift)
        cdef double new = scale * self.alpha * self.beta_new, near = 0
        cdef double far = scale * self.far_mass(d)
        for c in range(self.n_candidates):
            k = self.candidates[c]
            near += self.prior(k) * ceiling(shift - self.log_ratio[k])
            self.weights[c] = near
        # So many tries cost about as much as weighing every event.
        for _ in range(2 + self.size.size() // 4):
            target = self.uniform() * (near + new + far)
            if target < near:
                k = self.candidates[self.first_above(target)]
                chosen = k if self.accepts(shift - self.log_ratio[k]) else REJECTED
            elif self.accepts(shift):
                chosen = NEW_EVENT if target < near + new else self.try_other_event(i, d)
            if chosen != REJECTED:
                break
        else:
            chosen = self.draw_from_all(i, shift)
        self.dismiss_candidates()
        return chosen

    cdef inline bint accepts(self, double x) noexcept nogil:
        """With the probability exp(-x) / ceiling(x)."""
        return x == 0 or self.uniform() * ceiling(x) < exp(-x)

    cdef inline double document_mass(self, int d) noexcept nogil:
        """Each mention of the document proposes its own event."""
        return (self.doc_starts[d + 1] - self.doc_starts[d]) * self.best_mismatch[1]

    cdef inline double far_mass(self, int d) noexcept nogil:
        return self.document_mass(d) + self.alpha * self.listed_mass.back()

    cdef int try_other_event(self, int i, int d) noexcept nogil:
        cdef int place, k, least_size = 1
        cdef int length = self.doc_starts[d + 1] - self.doc_starts[d]
        cdef double total = self.listed_mass.back()
        if self.uniform() * self.far_mass(d) < self.document_mass(d):
            k = self.event_of[self.doc_starts[d] + <int> (self.uniform() * length)]
        else:
            place = upper_bound(
                self.listed_mass.begin(), self.listed_mass.end(), self.uniform() * total
            ) - self.listed_mass.begin() - 1
            if place == <int> self.listings.size():
                return REJECTED
            k, least_size = self.listings[place].event, self.listings[place].least_size
            if self.latest[k] != place:
                return REJECTED
        if k == MISSING or self.is_candidate[k]:
            return REJECTED
        if self.uniform() * self.best_mismatch[least_size] < exp(self.mismatch(i, k)):
            return k
        return REJECTED

    cdef int draw_from_all(self, int i, double shift) except? -1 nogil:
        cdef int k, n_slots = self.size.size()
        for k in range(n_slots):
            if not self.is_candidate[k]:
                self.weights[k] = self.prior(k) * exp(self.mismatch(i, k) - shift)
            else:
                self.weights[k] = self.prior(k) * exp(self.log_ratio[k] - shift)
        self.weights.push_back(self.alpha * self.beta_new * exp(-shift))
        k = self.choose(self.weights)
        self.weights.pop_back()
        return NEW_EVENT if k == n_slots else k

    cdef int sweep(self) except -1 nogil:
        """Draw every mention's event, then the weights."""
        cdef int d, i, k
        self.listings.clear()
        self.listed_mass.assign(1, 0)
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
                    if self.size[k] and self.size[k] < self.listings[self.latest[k]].least_size:
                        self.list_event(k)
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
