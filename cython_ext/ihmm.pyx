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
"""

cimport cython
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.math cimport INFINITY, ceil, exp, fmin
from libcpp.algorithm cimport fill, sort
from libcpp.utility cimport pair

import numpy as np

include "restaurants.pxi"

cdef enum:
    MISSING = -1
    START = 0
    # The beam needs about 20 * gamma states that no mention has.
    MOST_EMPTY_STATES = 1000000

# No state's emission is proposed at less than exp(this) times the best, so nothing underflows.
cdef double LOG_FLOOR = -60

cdef struct Belief:
    int state
    double weight


def sample_chain(
    const int[:, ::1] features,
    const int[::1] doc_starts,
    const int[::1] known,
    double smoothing,
    double total_smoothing,
    *,
    int block,
    double alpha,
    double gamma,
    alpha_prior,
    gamma_prior,
    int burn_in,
    int samples,
    int thinning,
    bit_generator,
):
    """Run one chain and return (samples, trace), as the HDP's `sample_chain` does.

    features: (mentions, feature types) ids, -1 where there is none. No two types share an id.
    smoothing, total_smoothing: lambda, and Lambda, its sum over all possible features.
    block: the most mentions whose states are drawn together.
    """
    cdef int sweep, n_mentions = features.shape[0], sweeps = burn_in + samples * thinning
    starts, ids = np.asarray(doc_starts), np.asarray(features)
    if not (
        known.shape[0] == n_mentions
        and starts.size > 0
        and starts[0] == 0
        and starts[starts.size - 1] == n_mentions
        and np.all(np.diff(starts) >= 0)
        and np.all(ids >= MISSING)
        and np.all((np.asarray(known) >= MISSING) & (np.asarray(known) < n_mentions))
        and burn_in >= 0
        and thinning > 0
        and block > 0
    ):
        raise ValueError("The sampler's arguments do not fit together.")

    cdef Chain chain = Chain(features, doc_starts, known, smoothing, total_smoothing, block)
    chain.rng = <bitgen_t *> PyCapsule_GetPointer(bit_generator.capsule, "BitGenerator")
    chain.alpha, chain.gamma = alpha, gamma
    chain.alpha_prior, chain.gamma_prior = as_gamma(alpha_prior), as_gamma(gamma_prior)
    cdef int[:, ::1] kept = np.empty((samples, n_mentions), dtype=np.intc)
    cdef double[:, ::1] trace = np.empty((sweeps, 4))
    with nogil:
        chain.seat_mentions()
        for sweep in range(sweeps):
            chain.sweep()
            trace[sweep, 0] = chain.n_events()
            trace[sweep, 1] = chain.log_likelihood()
            trace[sweep, 2] = chain.alpha
            trace[sweep, 3] = chain.gamma
            if sweep >= burn_in and (sweep - burn_in + 1) % thinning == 0:
                chain.write_labels(kept[(sweep - burn_in) // thinning])
    return np.asarray(kept), np.asarray(trace)


@cython.final
cdef class Chain:
    cdef const int[::1] doc_starts, known
    cdef double smoothing
    cdef int block
    cdef bitgen_t *rng
    cdef double alpha, gamma, beta_rest
    cdef Gamma alpha_prior, gamma_prior

    # By mention.
    cdef vector[vector[int]] bags
    cdef vector[int] state_of
    # By feature: the states that have it, with their n_mk.
    cdef vector[vector[Posting]] postings
    # log Gamma(Lambda + n) and log(1 + n / lambda), by n.
    cdef vector[double] log_gamma, match_table
    # By state: its mentions, o_k, n_j, and the states after it with their n_jk.
    cdef vector[int] size, emitted, departures, unused
    cdef vector[vector[Posting]] successors
    cdef vector[double] beta
    # (-beta, state) in ascending order, so that a slice admits a prefix.
    cdef vector[pair[double, int]] by_weight

    # By place in the block: the slice, the filtered states and the best log emission.
    cdef vector[double] slices, shifts
    cdef vector[vector[Belief]] beliefs
    cdef vector[int] old_path, new_path
    # Scratch space. The first two are by state, and the inflow is all 0 between uses.
    cdef vector[double] inflow, log_match, by_departures, weights

    def __init__(self, features, doc_starts, known, smoothing, double total_smoothing, block):
        self.doc_starts, self.known, self.smoothing = doc_starts, known, smoothing
        self.block = block
        ids = np.asarray(features)
        self.bags = [row[row != MISSING].tolist() for row in ids]
        self.state_of.assign(len(ids), MISSING)
        self.postings.resize(ids.max(initial=MISSING) + 1)
        for n in range(len(ids) + 1):
            self.match_table.push_back(log(1 + n / self.smoothing))
        for n in range(np.count_nonzero(ids != MISSING) + ids.shape[1] + 1):
            self.log_gamma.push_back(lgamma(total_smoothing + n))
        self.slices.resize(block)
        self.shifts.resize(block)
        self.beliefs.resize(block + 1)
        self.add_state()

    cdef int add_state(self) except -1 nogil:
        """Returns the number of a new state, which has no mention and no weight."""
        self.size.push_back(0)
        self.emitted.push_back(0)
        self.departures.push_back(0)
        self.successors.resize(self.size.size())
        self.beta.push_back(0)
        self.inflow.push_back(0)
        self.log_match.push_back(0)
        return self.size.size() - 1

    cdef int n_events(self) noexcept nogil:
        cdef int size, total = 0
        for size in self.size:
            total += size > 0
        return total

    cdef int write_labels(self, int[::1] labels) except -1 nogil:
        """An event's label is its first mention."""
        cdef int t
        cdef vector[int] first
        first.assign(self.size.size(), MISSING)
        for t in range(labels.shape[0]):
            if first[self.state_of[t]] == MISSING:
                first[self.state_of[t]] = t
            labels[t] = first[self.state_of[t]]
        return 0

    # Counts, and the probabilities that they give. An emission is divided by that of a new state.

    cdef inline double mismatch(self, int t, int k) noexcept nogil:
        cdef int n = self.bags[t].size(), o = self.emitted[k]
        return self.log_gamma[o] - self.log_gamma[o + n] + self.log_gamma[n] - self.log_gamma[0]

    cdef double log_emission(self, int t, int k) noexcept nogil:
        cdef int m
        cdef double total = self.mismatch(t, k)
        for m in self.bags[t]:
            total += self.match_table[count_of(self.postings[m], k)]
        return total

    cdef void find_matches(self, int t) noexcept nogil:
        """Fill `log_match` with what each state gains from the features it shares with t."""
        cdef int m
        cdef Posting posting
        fill(self.log_match.begin(), self.log_match.end(), 0.0)
        for m in self.bags[t]:
            for posting in self.postings[m]:
                self.log_match[posting.event] += self.match_table[posting.count]

    cdef inline double transition(self, int j, int k) noexcept nogil:
        cdef int n = count_of(self.successors[j], k)
        return (n + self.alpha * self.beta[k]) / (self.departures[j] + self.alpha)

    cdef int count_emission(self, int t, int k, int change) except -1 nogil:
        cdef int m
        self.size[k] += change
        self.emitted[k] += change * <int> self.bags[t].size()
        for m in self.bags[t]:
            change_count(self.postings[m], k, change)
        return 0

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
        cdef double share
        if self.beta_rest <= least_slice:
            return 0
        # Going further than is needed saves sorting again at the next block.
        while self.beta_rest > least_slice / 4:
            if self.by_weight.size() > self.state_of.size() + MOST_EMPTY_STATES:
                with gil:
                    raise OverflowError("The beam needs more than a million states.")
            if self.unused.empty():
                k = self.add_state()
            else:
                k = self.unused.back()
                self.unused.pop_back()
            share = random_beta(self.rng, 1, self.gamma)
            self.beta[k] = share * self.beta_rest
            self.beta_rest *= 1 - share
            self.by_weight.push_back(pair[double, int](-self.beta[k], k))
        sort(self.by_weight.begin(), self.by_weight.end())
        return 0

    cdef inline double room(self, int k, double u) noexcept nogil:
        """The step from j to k passes the slice u exactly if n_j - n_jk / u is below this."""
        return self.alpha * (self.beta[k] / u - 1)

    cdef int filter_forward(self, int t, int place) except -1 nogil:
        """P(state of t | mentions and slices so far), from the same for the mention before.

        Where n_jk = 0, whether a step passes depends on j through n_j alone. So one cumulative
        sum over n_j gives every k its inflow, and only the counted steps are visited one by one.
        """
        cdef double room, total = 0, best = -INFINITY, u = self.slices[place]
        cdef int j, k
        cdef size_t n
        cdef Belief belief
        cdef Posting step
        cdef vector[Belief] *found = &self.beliefs[place + 1]
        found.clear()
        self.by_departures.assign(1, 0)
        for belief in self.beliefs[place]:
            j = belief.state
            if self.departures[j] >= <int> self.by_departures.size():
                self.by_departures.resize(self.departures[j] + 1)
            self.by_departures[self.departures[j]] += belief.weight
            for step in self.successors[j]:
                room = self.room(step.event, u)
                if self.departures[j] - step.count / u < room <= self.departures[j]:
                    if room <= 0 and self.inflow[step.event] == 0:
                        found.push_back(Belief(step.event, 0))
                    self.inflow[step.event] += belief.weight
        for n in range(1, self.by_departures.size()):
            self.by_departures[n] += self.by_departures[n - 1]
        for n in range(self.by_weight.size()):
            k = self.by_weight[n].second
            room = self.room(k, u)
            if room <= 0:
                break
            self.inflow[k] += self.by_departures[
                <size_t> fmin(ceil(room), self.by_departures.size()) - 1
            ]
            if self.inflow[k] > 0:
                found.push_back(Belief(k, 0))

        self.find_matches(t)
        for n in range(found.size()):
            k = found[0][n].state
            found[0][n].weight = self.log_match[k] + self.mismatch(t, k)
            if found[0][n].weight > best:
                best = found[0][n].weight
        self.shifts[place] = best
        for n in range(found.size()):
            k = found[0][n].state
            found[0][n].weight = self.inflow[k] * exp(max(found[0][n].weight - best, LOG_FLOOR))
            self.inflow[k] = 0
            total += found[0][n].weight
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
            after = self.beliefs[place + 1][choose(self.rng, self.weights)].state
            self.new_path[place] = after
        return 0

    cdef double add_and_weigh(
        self, int first, const vector[int] &path, int before, int after
    ) except? -1 nogil:
        """Count the path in. Returns the log of its true probability over the block HMM's."""
        cdef int j = before
        cdef size_t i
        cdef double total = 0
        for i in range(path.size()):
            total -= log(self.transition(j, path[i]))
            total -= fmax(self.log_emission(first + i, path[i]) - self.shifts[i], LOG_FLOOR)
            j = path[i]
        if after != MISSING:
            total -= log(self.transition(j, after))
        j = before
        for i in range(path.size()):
            total += log(self.transition(j, path[i])) + self.log_emission(first + i, path[i])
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
        self.old_path.assign(self.state_of.begin() + first, self.state_of.begin() + first + length)
        self.count_path(first, self.old_path, before, after, -1)
        for i in range(length):
            # Kept off both ends, so that rounding cannot shut the present path out.
            self.slices[i] = self.transition(j, self.old_path[i]) * (
                1e-9 + (1 - 2e-9) * random_standard_uniform(self.rng)
            )
            least = fmin(least, self.slices[i])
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
            if log(random_standard_uniform(self.rng)) < log_odds:
                for i in range(length):
                    self.state_of[first + i] = self.new_path[i]
                return 0
            self.count_path(first, self.new_path, before, after, -1)
        return self.count_path(first, self.old_path, before, after, 1)

    cdef int sweep(self) except -1 nogil:
        """Blocks have random lengths, so that their boundaries move. Known mentions end them."""
        cdef int d, t, end, stop, limit
        for d in range(self.doc_starts.shape[0] - 1):
            t, stop = self.doc_starts[d], self.doc_starts[d + 1]
            while t < stop:
                limit = min(stop, t + 1 + <int> (random_standard_uniform(self.rng) * self.block))
                end = t
                while end < limit and self.known[end] == MISSING:
                    end += 1
                if end > t:
                    self.resample_block(
                        t,
                        end - t,
                        START if t == self.doc_starts[d] else self.state_of[t - 1],
                        MISSING if end == stop else self.state_of[end],
                    )
                t = max(end, t + 1)
        return self.resample_weights()

    cdef int seat_mentions(self) except -1 nogil:
        """A place to start: the known mentions, then the others by a restaurant process."""
        cdef int d, t, k
        cdef double best
        for t in range(self.known.shape[0]):
            if self.known[t] != MISSING:
                while <int> self.size.size() <= self.known[t] + 1:
                    self.add_state()
                self.state_of[t] = self.known[t] + 1
                self.count_emission(t, self.state_of[t], 1)
        for t in range(self.known.shape[0]):
            if self.known[t] != MISSING:
                continue
            self.find_matches(t)
            # START's place stands for a new state.
            best = log(self.gamma)
            self.weights.assign(1, best)
            for k in range(1, <int> self.size.size()):
                self.weights.push_back(log(self.size[k]) + self.log_match[k] + self.mismatch(t, k))
                best = fmax(best, self.weights.back())
            for k in range(<int> self.size.size()):
                self.weights[k] = exp(self.weights[k] - best)
            k = choose(self.rng, self.weights)
            if k == START:
                k = self.add_state()
            self.state_of[t] = k
            self.count_emission(t, k, 1)
        for d in range(self.doc_starts.shape[0] - 1):
            k = START
            for t in range(self.doc_starts[d], self.doc_starts[d + 1]):
                self.count_transition(k, self.state_of[t], 1)
                k = self.state_of[t]
                self.beta[k] = self.size[k] / (self.known.shape[0] + self.gamma)
        return self.resample_weights()

    cdef int resample_weights(self) except -1 nogil:
        """Draw the table counts, the concentrations given those, and then beta."""
        cdef int j, k, seated, n_tables = 0
        cdef double mass
        cdef Posting step
        cdef vector[int] tables, customers
        tables.resize(self.size.size())
        for j in range(<int> self.size.size()):
            for step in self.successors[j]:
                mass = self.alpha * self.beta[step.event]
                for seated in range(step.count):
                    if random_standard_uniform(self.rng) * (seated + mass) >= seated:
                        tables[step.event] += 1
                        n_tables += 1
        if n_tables == 0:
            return 0
        self.alpha = resample_concentration(
            self.rng, self.alpha, self.alpha_prior, n_tables, self.departures
        )
        customers.assign(1, n_tables)
        self.gamma = resample_concentration(
            self.rng, self.gamma, self.gamma_prior, self.n_events(), customers
        )
        self.beta_rest = resample_beta(self.rng, self.beta, tables, self.gamma)
        self.unused.clear()
        self.by_weight.clear()
        for k in range(1, <int> self.size.size()):
            if self.size[k] == 0:
                self.unused.push_back(k)
            else:
                self.by_weight.push_back(pair[double, int](-self.beta[k], k))
        sort(self.by_weight.begin(), self.by_weight.end())
        return 0

    cdef double log_likelihood(self) noexcept nogil:
        """log p(features | states), with each state's multinomial integrated out."""
        cdef int o
        cdef size_t m
        cdef double total = 0
        cdef Posting posting
        for m in range(self.postings.size()):
            for posting in self.postings[m]:
                total += log_rising(self.smoothing, posting.count)
        for o in self.emitted:
            total -= self.log_gamma[o] - self.log_gamma[0]
        return total


cdef inline int count_of(const vector[Posting] &postings, int event) noexcept nogil:
    cdef size_t p
    for p in range(postings.size()):
        if postings[p].event == event:
            return postings[p].count
    return 0


cdef int choose(bitgen_t *rng, const vector[double] &weights) noexcept nogil:
    """An index in proportion to its weight, and never one whose weight is 0."""
    cdef size_t i, chosen = 0
    cdef double target = 0
    for i in range(weights.size()):
        target += weights[i]
    target *= random_standard_uniform(rng)
    for i in range(weights.size()):
        if weights[i] > 0:
            chosen = i
            target -= weights[i]
            if target < 0:
                break
    return chosen
