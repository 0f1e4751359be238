"""The L1/L-infinity projection of posterior regularization (Ganchev et al. 2010).

For a group of edges e with counts n_e and posteriors p_e, find the q that minimises

    sum_e n_e KL(q_e || p_e) + sigma sum_z max_e q_e(z).

In the dual, q_e(z) is proportional to p_e(z) exp(-m_ez), with multipliers m >= 0 and
sum_e n_e m_ez <= sigma for each tag. The duality gap is a sum over the tags, of

    sigma max_e q_e(z) - sum_e n_e m_ez q_e(z).

Groups do not interact within a call, so callers may spread them over threads.
"""

cimport cython
from libc.math cimport INFINITY, exp, log
from libcpp.vector cimport vector

cdef double FLOOR = 1e-30
# An edge's weights are scaled anew when their sum leaves this range.
cdef double SMALL = 1e-100
cdef double LARGE = 1e100
cdef double SUFFICIENT_ASCENT = 1e-4
cdef double SHORTEST_STEP = 1e-8
cdef double LONGEST_STEP = 1e8
# At a large sigma, a few groups have a long ridge along which single tags can only creep.
cdef int SWEEPS_BEFORE_GRADIENT = 200


def solve_groups(
    const float[:, ::1] posteriors,
    const double[::1] counts,
    const int[::1] clamps,
    const int[::1] members,
    const int[::1] starts,
    double[:, ::1] multipliers,
    const int[::1] other_rows,
    const double[:, ::1] other_multipliers,
    *,
    double sigma,
    bint by_gradient,
    double tolerance,
    int max_steps,
):
    """Improve the groups' multipliers in place, and return their duality gap from before.

    members: edges, group after group. `multipliers` has a row for each, and must be feasible.
    starts: where each group to solve begins in `members`, then where the last one ends.
    clamps: for each edge the tag that it keeps, or -1.
    other_rows: for each edge its row of `other_multipliers`, or -1. Those belong to a penalty
        on another grouping, and stay as they are.
    tolerance: a group is solved when its gap is at most this times its count.
    max_steps: of gradient ascent, which also takes over a group that the sweeps leave unsolved.
    """
    cdef Py_ssize_t g, i, e, z, row, size, n_tags = posteriors.shape[1]
    if not (
        posteriors.shape[0] == counts.shape[0] == clamps.shape[0] == other_rows.shape[0]
        and multipliers.shape[0] == members.shape[0]
        and multipliers.shape[1] == other_multipliers.shape[1] == n_tags
    ):
        raise ValueError("The projection's arguments do not fit together.")
    cdef Group group = Group(n_tags)
    cdef vector[Py_ssize_t] free
    cdef double allowed, total_gap = 0
    with nogil:
        for g in range(starts.shape[0] - 1):
            free.clear()
            group.budgets.assign(n_tags, sigma)
            for i in range(starts[g], starts[g + 1]):
                if clamps[members[i]] < 0:
                    free.push_back(i)
                else:
                    # That tag's maximum is 1 already, so the other edges use it for nothing.
                    group.budgets[clamps[members[i]]] = 0
            size = free.size()
            if size == 0:
                continue
            group.resize(size)
            allowed = 0
            for i in range(size):
                e = members[free[i]]
                row = other_rows[e]
                group.counts[i] = counts[e]
                allowed += tolerance * counts[e]
                for z in range(n_tags):
                    group.log_p[z * size + i] = log(<double> posteriors[e, z]) - (
                        other_multipliers[row, z] if row >= 0 else 0
                    )
                    group.m[z * size + i] = multipliers[free[i], z]
                group.refresh(i)
            total_gap += group.gap()
            if not by_gradient:
                group.cycle_over_tags(allowed, SWEEPS_BEFORE_GRADIENT)
            group.follow_gradient(allowed, max_steps)
            for i in range(size):
                for z in range(n_tags):
                    multipliers[free[i], z] = group.m[z * size + i]
    return total_gap


def apply_multipliers(
    float[:, ::1] posteriors,
    const double[::1] counts,
    const int[::1] rows,
    const double[:, ::1] multipliers,
    const int[::1] other_rows,
    const double[:, ::1] other_multipliers,
):
    """Turn p into q in place. Returns sum_e n_e KL(q_e || p_e) and the dual objective."""
    cdef Py_ssize_t e, z, n_tags = posteriors.shape[1]
    if not (
        posteriors.shape[0] == counts.shape[0] == rows.shape[0] == other_rows.shape[0]
        and multipliers.shape[1] == other_multipliers.shape[1] == n_tags
    ):
        raise ValueError("The projection's arguments do not fit together.")
    cdef vector[double] m = vector[double](n_tags), weights = vector[double](n_tags)
    cdef double least, total, q, divergence = 0, dual = 0
    with nogil:
        for e in range(posteriors.shape[0]):
            if rows[e] < 0 and other_rows[e] < 0:
                continue
            least = INFINITY
            for z in range(n_tags):
                m[z] = multipliers[rows[e], z] if rows[e] >= 0 else 0
                m[z] += other_multipliers[other_rows[e], z] if other_rows[e] >= 0 else 0
                least = min(least, m[z])
            # exp(-m) alone is 0 for every tag at a large sigma.
            total = 0
            for z in range(n_tags):
                weights[z] = posteriors[e, z] * exp(least - m[z])
                total += weights[z]
            dual += counts[e] * (least - log(total))
            divergence -= counts[e] * log(total)
            for z in range(n_tags):
                q = weights[z] / total
                divergence += counts[e] * q * (least - m[z])
                posteriors[e, z] = max(q, FLOOR)
    return divergence, dual


def sum_maxima(const float[:, ::1] posteriors, const int[::1] members, const int[::1] starts):
    """The sum over the groups and the tags of max_e q_e(z)."""
    cdef Py_ssize_t g, i, z, n_tags = posteriors.shape[1]
    cdef vector[float] maxima
    cdef double total = 0
    with nogil:
        for g in range(starts.shape[0] - 1):
            maxima.assign(n_tags, 0)
            for i in range(starts[g], starts[g + 1]):
                for z in range(n_tags):
                    maxima[z] = max(maxima[z], posteriors[members[i], z])
            for z in range(n_tags):
                total += maxima[z]
    return total


@cython.final
cdef class Group:
    """One group's dual problem. Matrices are (tags, edges), so that a tag's row is contiguous."""

    cdef Py_ssize_t n_tags, size
    cdef vector[double] log_p, m, counts, budgets, tag_gaps
    # weights[z, e] = exp(log_p[z, e] - m[z, e] - shifts[e]), and totals[e] is their sum.
    cdef vector[double] weights, shifts, totals
    cdef vector[double] point, scratch, last_m, last_q, last_log_totals

    def __init__(self, Py_ssize_t n_tags):
        self.n_tags = n_tags
        self.tag_gaps.resize(n_tags)

    cdef int resize(self, Py_ssize_t size) except -1 nogil:
        self.size = size
        self.log_p.resize(size * self.n_tags)
        self.m.resize(size * self.n_tags)
        self.weights.resize(size * self.n_tags)
        self.counts.resize(size)
        self.shifts.resize(size)
        self.totals.resize(size)
        self.point.resize(size)
        self.scratch.resize(size)
        return 0

    cdef void refresh(self, Py_ssize_t e) noexcept nogil:
        cdef Py_ssize_t z, at
        cdef double shift = -INFINITY, total = 0
        for z in range(self.n_tags):
            at = z * self.size + e
            shift = max(shift, self.log_p[at] - self.m[at])
        for z in range(self.n_tags):
            at = z * self.size + e
            self.weights[at] = exp(self.log_p[at] - self.m[at] - shift)
            total += self.weights[at]
        self.shifts[e], self.totals[e] = shift, total

    cdef double gap(self) noexcept nogil:
        cdef Py_ssize_t e, z
        cdef double q, highest, spent, total = 0
        # Summed afresh, so that rounding does not build up over the sweeps.
        for e in range(self.size):
            self.totals[e] = 0
        for z in range(self.n_tags):
            for e in range(self.size):
                self.totals[e] += self.weights[z * self.size + e]
        for e in range(self.size):
            self.scratch[e] = 1 / self.totals[e]
        for z in range(self.n_tags):
            highest = spent = 0
            for e in range(self.size):
                q = self.weights[z * self.size + e] * self.scratch[e]
                highest = max(highest, q)
                spent += self.counts[e] * self.m[z * self.size + e] * q
            self.tag_gaps[z] = self.budgets[z] * highest - spent
            total += self.tag_gaps[z]
        return total

    cdef void project_point(self, Py_ssize_t z) noexcept nogil:
        """Set m_ez = max(0, point_e - tau), with the tau that spends the tag's whole budget.

        Michelot's method: solve for tau as if no entry were cut off, drop those under it, and
        repeat. The dual never falls as a multiplier grows, so the budget is always worth spending.
        """
        cdef Py_ssize_t e, kept, kept_before = -1
        cdef double mass, count, tau = -INFINITY
        while True:
            kept, mass, count = 0, 0, 0
            for e in range(self.size):
                if self.point[e] > tau:
                    kept += 1
                    mass += self.counts[e] * self.point[e]
                    count += self.counts[e]
            if kept == kept_before or kept == 0:
                break
            kept_before, tau = kept, max(tau, (mass - self.budgets[z]) / count)
        for e in range(self.size):
            self.m[z * self.size + e] = max(self.point[e] - tau, 0.0)

    cdef void cycle_over_tags(self, double allowed, int max_sweeps) noexcept nogil:
        """Exact block ascent. A sweep passes over the tags that add little to the gap."""
        cdef Py_ssize_t z
        cdef double gap
        for _ in range(max_sweeps):
            gap = self.gap()
            if gap <= allowed:
                break
            for z in range(self.n_tags):
                if self.tag_gaps[z] * 2 * self.n_tags > gap:
                    self.solve_tag(z)

    cdef void solve_tag(self, Py_ssize_t z) noexcept nogil:
        """The dual's slope in n_e m_ez is q_e(z), so the best multipliers level the top odds."""
        cdef Py_ssize_t e, at
        for e in range(self.size):
            self.point[e] = self.log_p[z * self.size + e] - self.weigh_other_tags(e, z)
        self.project_point(z)
        for e in range(self.size):
            at = z * self.size + e
            self.weights[at] = exp(self.log_p[at] - self.m[at] - self.shifts[e])
            self.totals[e] = self.scratch[e] + self.weights[at]
            if not SMALL < self.totals[e] < LARGE:
                self.refresh(e)

    cdef double weigh_other_tags(self, Py_ssize_t e, Py_ssize_t z) noexcept nogil:
        """Put the other tags' weight in scratch[e], and return its log without the shift."""
        cdef Py_ssize_t other, at
        cdef double top = -INFINITY, rest = self.totals[e] - self.weights[z * self.size + e]
        if 2 * rest < self.totals[e]:
            # The subtraction has cancelled digits.
            rest = 0
            for other in range(self.n_tags):
                if other != z:
                    rest += self.weights[other * self.size + e]
        self.scratch[e] = rest
        if rest > SMALL * SMALL:
            return self.shifts[e] + log(rest)
        rest = 0
        for other in range(self.n_tags):
            at = other * self.size + e
            if other != z:
                top = max(top, self.log_p[at] - self.m[at])
        for other in range(self.n_tags):
            at = other * self.size + e
            if other != z:
                rest += exp(self.log_p[at] - self.m[at] - top)
        return top + log(rest)

    cdef int follow_gradient(self, double allowed, int max_steps) except -1 nogil:
        """Projected gradient ascent, backtracking from the Barzilai-Borwein step."""
        cdef Py_ssize_t e, z, at
        cdef double moved, length, curvature, step = 1
        for _ in range(max_steps):
            if self.gap() <= allowed:
                break
            self.last_q.resize(self.size * self.n_tags)
            self.last_log_totals.resize(self.size)
            self.last_m = self.m
            for e in range(self.size):
                self.last_log_totals[e] = self.shifts[e] + log(self.totals[e])
                for z in range(self.n_tags):
                    at = z * self.size + e
                    self.last_q[at] = self.weights[at] / self.totals[e]
            while not self.try_step(step):
                step /= 4
                if step < SHORTEST_STEP:
                    return 0
            length = curvature = 0
            for z in range(self.n_tags):
                for e in range(self.size):
                    at = z * self.size + e
                    moved = self.m[at] - self.last_m[at]
                    length += self.counts[e] * moved * moved
                    curvature += self.counts[e] * moved * (
                        self.last_q[at] - self.weights[at] / self.totals[e]
                    )
            step = min(length / curvature if curvature > 0 else INFINITY, LONGEST_STEP)
        return 0

    cdef bint try_step(self, double step) noexcept nogil:
        """Step from last_m along the gradient, and say whether Armijo's rule accepts it."""
        cdef Py_ssize_t e, z, at
        cdef double promised = 0, gained = 0
        for z in range(self.n_tags):
            at = z * self.size
            for e in range(self.size):
                self.point[e] = self.last_m[at + e] + step * self.last_q[at + e]
            self.project_point(z)
            for e in range(self.size):
                promised += (
                    self.counts[e] * self.last_q[at + e] * (self.m[at + e] - self.last_m[at + e])
                )
        for e in range(self.size):
            self.refresh(e)
            gained += self.counts[e] * (
                self.last_log_totals[e] - self.shifts[e] - log(self.totals[e])
            )
        return gained >= SUFFICIENT_ASCENT * promised
