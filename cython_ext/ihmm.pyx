"""Beam sampling for the infinite hidden Markov model (Van Gael, Saatci, Teh and Ghahramani 2008).

The states are events. Each document is a sequence that leaves from one start state, and a mention
is a bag of features from its state's multinomial. With the transition and emission distributions
integrated out, state k follows j, and emits feature m, with the probabilities

    (n_jk + alpha * beta_k) / (n_j + alpha)     and     (n_mk + lambda) / (o_k + Lambda).

Explicit distributions would need a matrix over pairs of events, and one drawn from the prior for a
new state would never fit a mention. So the sampler takes a few mentions at a time out of the
counts. The counts of all others define an ordinary HMM for that block, on which it draws slices,
breaks sticks until no hidden state can pass a slice, filters forward and samples backward. That
HMM overlooks only how the block's own mentions count towards each other, which a Metropolis-
Hastings step corrects. The chain therefore has the exact posterior.

A second slice at each mention keeps states that fit it very badly out of the beam. With e_k the
emission of state k, and c a fixed share of the best one, v is uniform below min(e_k, c) for the
present state. Given v, state k weighs max(e_k, c) if e_k > v, and nothing otherwise.
"""

from libc.math cimport ceil
from libcpp.algorithm cimport sort
from libcpp.utility cimport pair

include "franchise.pxi"

cdef extern from "<algorithm>" namespace "std" nogil:
    void inplace_merge[Iterator](Iterator first, Iterator middle, Iterator last) except +

cdef enum:
    START = 0
    # The beam needs about 20 * gamma states that no mention has.
    MOST_EMPTY_STATES = 1000000

# The log of c over the best emission. Any value is exact: a lower one mixes better, and is slower.
cdef double LOG_CAP = -30

cdef struct Belief:
    int state
    double weight


def sample_chain(
    const int[:, ::1] features,
    doc_starts,
    known,
    double smoothing,
    double total_smoothing,
    *,
    int block,
    **settings,
):
    """Run one chain and return (samples, trace), as the HDP's `sample_chain` does.

    features: (mentions, feature types) ids, -1 where there is none. No two types share an id.
    smoothing, total_smoothing: lambda, and Lambda, its sum over all possible features.
    block: the most mentions whose states are drawn together.
    """
    check_fit(block > 0)
    cdef Chain chain = Chain(features, doc_starts, known, **settings)
    chain.prepare(smoothing, total_smoothing, block)
    return chain.run()


@cython.final
cdef class Chain(Franchise):
    cdef int block
    cdef double log_smoothing
    # By n: log Gamma(Lambda + n) / Gamma(Lambda).
    cdef vector[double] log_gamma
    # By state: o_k, n_j, and the states after it with their n_jk.
    cdef vector[int] emitted, departures
    cdef vector[vector[Posting]] successors
    # (-beta, state) in ascending order, so that a slice admits a prefix.
    cdef vector[pair[double, int]] by_weight

    # By place in the block: the slice on its transition, and the filtered states.
    cdef vector[double] slices
    cdef vector[vector[Belief]] beliefs
    cdef vector[int] old_path, new_path
    # Scratch space. The inflow is by state, and all 0 between uses.
    cdef vector[double] inflow, by_departures, weights

    cdef prepare(self, double smoothing, double total_smoothing, int block):
        cdef size_t n
        self.block, self.log_smoothing = block, log(smoothing)
        self.tabulate_matches(np.full(self.counts.highest.size(), smoothing))
        self.log_gamma.push_back(0)
        for n in range(self.counts.entries.size()):
            self.log_gamma.push_back(self.log_gamma[n] + log(total_smoothing + n))
        self.slices.resize(block)
        self.beliefs.resize(block + 1)
        self.add_event()

    cdef int add_event(self) except -1 nogil:
        self.emitted.push_back(0)
        self.departures.push_back(0)
        self.successors.resize(self.emitted.size())
        self.inflow.push_back(0)
        return Franchise.add_event(self)

    # Counts, and the probabilities that they give. An emission is divided by that of a new state.

    cdef inline double mismatch(self, int n, int k) noexcept nogil:
        """What state k loses on a mention of n features. Exactly 0 if it has emitted none."""
        cdef int o = self.emitted[k]
        return self.log_gamma[o] - self.log_gamma[o + n] + self.log_gamma[n]

    cdef double log_emission(self, int t, int k) noexcept nogil:
        cdef int e
        cdef double total = self.mismatch(self.counts.n_values(t), k)
        if self.size[k] > 0:
            for e in range(self.counts.firsts[t], self.counts.firsts[t + 1]):
                total += self.matches[self.counts.entries[e].column][self.counts.count_of(e, k)]
        return total

    cdef double find_candidates(self, int t) noexcept nogil:
        """Score the states that share a feature with t. Returns the best score, or 0."""
        cdef int c, k, n = self.counts.n_values(t)
        cdef double best = 0
        self.nominate_matches(t)
        for c in range(self.n_candidates):
            k = self.candidates[c]
            self.log_ratio[k] += self.mismatch(n, k)
            best = max(best, self.log_ratio[k])
        return best

    cdef inline void add_candidate(self, int t, int k) noexcept nogil:
        if not self.is_candidate[k]:
            self.nominate(k)
            self.log_ratio[k] = self.mismatch(self.counts.n_values(t), k)

    cdef inline double transition(self, int j, int k) noexcept nogil:
        cdef int n = count_of(self.successors[j], k)
        return (n + self.alpha * self.beta[k]) / (self.departures[j] + self.alpha)

    cdef void count_emission(self, int t, int k, int change) noexcept nogil:
        self.size[k] += change
        self.emitted[k] += change * self.counts.n_values(t)
        self.counts.change(t, k, change)

    cdef int count_transition(self, int j, int k, int change) except -1 nogil:
        if k != MISSING:
            self.departures[j] += change
            change_count(self.successors[j], k, change)
        return 0

    cdef int count_path(
        self, int first, const vector[int] &path, int before, int after, int change
    ) except -1 nogil:
        cdef size_t i
        for i in range(path.size()):
            self.count_emission(first + i, path[i], change)
            self.count_transition(before, path[i], change)
            before = path[i]
        return self.count_transition(before, after, change)

    # The beam.

    cdef int break_sticks(self, double least_slice) except -1 nogil:
        """No transition into a state without mentions is likelier than its beta."""
        cdef int k
        cdef size_t n_sorted = self.by_weight.size()
        if self.beta_new <= least_slice:
            return 0
        # Going further than is needed saves merging again at the next block.
        while self.beta_new > max(least_slice / 2, TINY):
            if self.by_weight.size() > self.event_of.size() + MOST_EMPTY_STATES:
                with gil:
                    raise OverflowError("The beam needs more than a million states.")
            k = self.break_stick()
            self.by_weight.push_back(pair[double, int](-self.beta[k], k))
        sort(self.by_weight.begin() + n_sorted, self.by_weight.end())
        inplace_merge(
            self.by_weight.begin(), self.by_weight.begin() + n_sorted, self.by_weight.end()
        )
        return 0

    cdef inline double room(self, int k, double u) noexcept nogil:
        """The step from j to k passes the slice u exactly if n_j - n_jk / u is below this."""
        return self.alpha * (self.beta[k] / u - 1)

    cdef int follow_steps(self, int t, int place, double least) except -1 nogil:
        """Fill `by_departures`, and the inflow of the states whose log emission passes `least`.

        Where n_jk = 0, whether a step passes depends on j through n_j alone. So one cumulative
        sum over n_j gives every k its inflow, and only the counted steps are visited one by one.
        """
        cdef double room, u = self.slices[place]
        cdef int j
        cdef size_t n
        cdef Belief belief
        cdef Posting step
        self.by_departures.assign(1, 0)
        for belief in self.beliefs[place]:
            j = belief.state
            if self.departures[j] >= <int> self.by_departures.size():
                self.by_departures.resize(self.departures[j] + 1)
            self.by_departures[self.departures[j]] += belief.weight
            for step in self.successors[j]:
                if least <= 0:
                    self.add_candidate(t, step.event)
                if self.log_ratio[step.event] >= least:
                    room = self.room(step.event, u)
                    if self.departures[j] - step.count / u < room <= self.departures[j]:
                        self.inflow[step.event] += belief.weight
        for n in range(1, self.by_departures.size()):
            self.by_departures[n] += self.by_departures[n - 1]
        return 0

    cdef int filter_forward(self, int t, int place) except -1 nogil:
        """P(state of t | mentions and slices so far), from the same for the mention before."""
        cdef double room, least, weight, total = 0, u = self.slices[place]
        cdef double best = self.find_candidates(t), cap = best + LOG_CAP
        cdef double of_empty_state = exp(max(-best, LOG_CAP))
        cdef int c, k
        cdef size_t n
        cdef vector[Belief] *found = &self.beliefs[place + 1]
        self.add_candidate(t, self.old_path[place])
        least = min(self.log_ratio[self.old_path[place]], cap)
        least -= random_standard_exponential(self.rng)
        self.follow_steps(t, place, least)
        # A state that shares no feature with the mention scores 0 at most.
        if least <= 0:
            for n in range(self.by_weight.size()):
                if -self.by_weight[n].first <= u:
                    break
                self.add_candidate(t, self.by_weight[n].second)

        found.clear()
        for c in range(self.n_candidates):
            k = self.candidates[c]
            if self.log_ratio[k] < least:
                continue
            weight, room = self.inflow[k], self.room(k, u)
            self.inflow[k] = 0
            if room > 0:
                weight += self.by_departures[
                    <size_t> min(ceil(room), <double> self.by_departures.size()) - 1
                ]
            if weight > 0:
                if self.log_ratio[k] == 0:
                    weight *= of_empty_state
                else:
                    weight *= exp(max(self.log_ratio[k], cap) - best)
                found.push_back(Belief(k, weight))
                total += weight
        self.dismiss_candidates()
        if not total > 0:
            with gil:
                raise FloatingPointError("The beam's probabilities rounded to nothing.")
        for n in range(found.size()):
            found[0][n].weight = max(found[0][n].weight / total, TINY)
        return 0

    cdef int sample_backward(self, int length, int after) except -1 nogil:
        cdef int j, place
        cdef double u
        cdef Belief belief
        self.new_path.resize(length)
        for place in range(length - 1, -1, -1):
            self.weights.clear()
            for belief in self.beliefs[place + 1]:
                j = belief.state
                if place < length - 1:
                    u = self.slices[place + 1]
                    belief.weight *= (
                        self.departures[j] - count_of(self.successors[j], after) / u
                        < self.room(after, u)
                    )
                elif after != MISSING:
                    belief.weight *= self.transition(j, after)
                self.weights.push_back(belief.weight)
            after = self.beliefs[place + 1][self.choose(self.weights)].state
            self.new_path[place] = after
        return 0

    cdef double add_and_weigh(
        self, int first, const vector[int] &path, int before, int after
    ) except? -1 nogil:
        """Count the path in. Returns the log of its true probability over the block HMM's.

        An emission differs between the two only in a state that came earlier in the block.
        """
        cdef int j = before
        cdef size_t i
        cdef double total = 0
        for i in range(path.size()):
            total -= log(self.transition(j, path[i]))
            if is_repeated(path, i):
                total -= self.log_emission(first + i, path[i])
            j = path[i]
        if after != MISSING:
            total -= log(self.transition(j, after))
        j = before
        for i in range(path.size()):
            total += log(self.transition(j, path[i]))
            if is_repeated(path, i):
                total += self.log_emission(first + i, path[i])
            self.count_emission(first + i, path[i], 1)
            self.count_transition(j, path[i], 1)
            j = path[i]
        if after != MISSING:
            total += log(self.transition(j, after))
        self.count_transition(j, after, 1)
        return total

    cdef int resample_block(self, int first, int length, int before, int after) except -1 nogil:
        """`before` and `after` are the states around the block, or START and MISSING."""
        cdef int i, j = before
        cdef double log_odds, least = 1
        self.old_path.assign(self.event_of.begin() + first, self.event_of.begin() + first + length)
        self.count_path(first, self.old_path, before, after, -1)
        for i in range(length):
            # Kept off both ends, so that rounding cannot shut the present path out.
            self.slices[i] = self.transition(j, self.old_path[i]) * (
                1e-9 + (1 - 2e-9) * self.uniform()
            )
            least = min(least, self.slices[i])
            j = self.old_path[i]
        self.break_sticks(least)
        self.beliefs[0].assign(1, Belief(before, 1))
        for i in range(length):
            self.filter_forward(first + i, i)
        self.sample_backward(length, after)
        if self.new_path != self.old_path:
            log_odds = -self.add_and_weigh(first, self.old_path, before, after)
            self.count_path(first, self.old_path, before, after, -1)
            log_odds += self.add_and_weigh(first, self.new_path, before, after)
            if log(self.uniform()) < log_odds:
                for i in range(length):
                    self.event_of[first + i] = self.new_path[i]
                return 0
            self.count_path(first, self.new_path, before, after, -1)
        return self.count_path(first, self.old_path, before, after, 1)

    cdef int sweep(self) except -1 nogil:
        """Blocks have random lengths, so that their boundaries move. Known mentions end them."""
        cdef int d, t, end, stop, limit
        for d in range(self.doc_starts.shape[0] - 1):
            t, stop = self.doc_starts[d], self.doc_starts[d + 1]
            while t < stop:
                limit = min(stop, t + 1 + <int> (self.uniform() * self.block))
                end = t
                while end < limit and self.known[end] == MISSING:
                    end += 1
                if end > t:
                    self.resample_block(
                        t,
                        end - t,
                        START if t == self.doc_starts[d] else self.event_of[t - 1],
                        MISSING if end == stop else self.event_of[end],
                    )
                t = max(end, t + 1)
        return self.resample_tables()

    cdef int seat_mentions(self) except -1 nogil:
        """A place to start: the known mentions, then the others by a restaurant process."""
        cdef int d, t, k
        cdef double best
        for t in range(self.known.shape[0]):
            if self.known[t] != MISSING:
                while <int> self.size.size() <= self.known[t] + 1:
                    self.add_event()
                self.event_of[t] = self.known[t] + 1
                self.count_emission(t, self.event_of[t], 1)
        for t in range(self.known.shape[0]):
            if self.known[t] != MISSING:
                continue
            best = self.find_candidates(t)
            # START's place stands for a new state.
            self.weights.assign(1, self.gamma * exp(-best))
            for k in range(1, <int> self.size.size()):
                self.add_candidate(t, k)
                # Weights too small to matter are not worth an exponential.
                self.weights.push_back(0)
                if self.log_ratio[k] > best + 2 * LOG_CAP:
                    self.weights[k] = self.size[k] * exp(self.log_ratio[k] - best)
            self.dismiss_candidates()
            k = self.choose(self.weights)
            if k == START:
                k = self.add_event()
            self.event_of[t] = k
            self.count_emission(t, k, 1)
        for d in range(self.doc_starts.shape[0] - 1):
            k = START
            for t in range(self.doc_starts[d], self.doc_starts[d + 1]):
                self.count_transition(k, self.event_of[t], 1)
                k = self.event_of[t]
                self.beta[k] = self.size[k] / (self.known.shape[0] + self.gamma)
        return self.resample_tables()

    cdef int resample_tables(self) except -1 nogil:
        """Seat the steps from j to k by a restaurant process with alpha * beta_k."""
        cdef int j, k, seated
        cdef double mass
        cdef Posting step
        for j in range(<int> self.size.size()):
            for step in self.successors[j]:
                mass = self.alpha * self.beta[step.event]
                for seated in range(step.count):
                    self.tables[step.event] += self.uniform() * (seated + mass) >= seated
        self.resample_weights(self.departures)
        self.unused.clear()
        self.by_weight.clear()
        for k in range(1, <int> self.size.size()):
            if self.size[k] == 0:
                self.unused.push_back(k)
            else:
                self.by_weight.push_back(pair[double, int](-self.beta[k], k))
        sort(self.by_weight.begin(), self.by_weight.end())
        return 0

    cdef double log_likelihood(self) except? -1 nogil:
        cdef int o
        cdef double total = self.sum_matches() + self.counts.entries.size() * self.log_smoothing
        for o in self.emitted:
            total -= self.log_gamma[o]
        return total


cdef inline int count_of(const vector[Posting] &postings, int event) noexcept nogil:
    cdef size_t p
    for p in range(postings.size()):
        if postings[p].event == event:
            return postings[p].count
    return 0


cdef inline int change_count(vector[Posting] &postings, int event, int change) except -1 nogil:
    """An event whose count falls to 0 leaves the list."""
    cdef size_t p = 0
    while p < postings.size() and postings[p].event != event:
        p += 1
    if p == postings.size():
        postings.push_back(Posting(event, 0))
    postings[p].count += change
    if postings[p].count == 0:
        postings[p] = postings.back()
        postings.pop_back()
    return 0


cdef inline bint is_repeated(const vector[int] &path, size_t place) noexcept nogil:
    cdef size_t i
    for i in range(place):
        if path[i] == path[place]:
            return True
    return False
