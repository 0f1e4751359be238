"""One clustering from many sampled ones, without a matrix over pairs of mentions.

Let p_ij be the share of samples that put mentions i and j together. The consensus maximises
the sum of p_ij - threshold over the pairs that it puts together, which is to minimise Binder's
loss. Moving one mention at a time only needs, for each sampled cluster, how many of its members
each consensus cluster holds.
"""

cimport cython
from libcpp.vector cimport vector

import numpy as np

cdef struct Overlap:
    int cluster
    int count


def find_consensus(const int[:, ::1] samples, const int[::1] known, double threshold):
    """Return (labels, confidences) for the columns of `samples`.

    samples: (samples, mentions) labels, each below the number of mentions.
    known: for each mention a label below the number of mentions that it keeps, or -1.

    A mention's confidence is its mean p_ij with the rest of its cluster or, if it is alone,
    the share of samples in which it is alone.
    """
    cdef int i, n_mentions = samples.shape[1]
    if not (
        samples.shape[0] > 0
        and known.shape[0] == n_mentions
        and np.all((np.asarray(samples) >= 0) & (np.asarray(samples) < n_mentions))
        and np.all((np.asarray(known) >= -1) & (np.asarray(known) < n_mentions))
    ):
        raise ValueError("The samples and the known labels do not fit together.")
    cdef Search search = Search(samples, threshold)
    cdef int[::1] labels = np.array(known)
    cdef double[::1] confidences = np.empty(n_mentions)
    with nogil:
        search.run(labels, known)
        for i in range(n_mentions):
            confidences[i] = search.confidence(i, labels[i])
    return np.asarray(labels), np.asarray(confidences)


@cython.final
cdef class Search:
    cdef const int[:, ::1] samples
    cdef double threshold
    # By sample and then sampled cluster.
    cdef vector[vector[Overlap]] overlaps
    # By consensus cluster.
    cdef vector[int] size, unused, touched
    cdef vector[long long] votes

    def __init__(self, samples, threshold):
        self.samples, self.threshold = samples, threshold
        self.overlaps.resize(self.samples.shape[0] * self.samples.shape[1])
        self.size.resize(self.samples.shape[1])
        self.votes.resize(self.samples.shape[1])

    cdef inline vector[Overlap] *overlaps_of(self, int s, int i) noexcept nogil:
        return &self.overlaps[s * self.samples.shape[1] + self.samples[s, i]]

    cdef int count(self, int i, int cluster, int change) except -1 nogil:
        cdef int s
        cdef size_t p
        cdef vector[Overlap] *overlaps
        self.size[cluster] += change
        for s in range(self.samples.shape[0]):
            overlaps = self.overlaps_of(s, i)
            p = 0
            while p < overlaps.size() and overlaps[0][p].cluster != cluster:
                p += 1
            if p == overlaps.size():
                overlaps.push_back(Overlap(cluster, 0))
            overlaps[0][p].count += change
        return 0

    cdef int best_cluster(self, int i, int current) except -2 nogil:
        """The cluster that gains most from mention i, which is in none. -1 means alone."""
        cdef int s, cluster, best = -1
        cdef size_t p
        cdef double gain, best_gain = 0
        cdef vector[Overlap] *overlaps
        for s in range(self.samples.shape[0]):
            overlaps = self.overlaps_of(s, i)
            for p in range(overlaps.size()):
                cluster = overlaps[0][p].cluster
                if self.votes[cluster] == 0 and overlaps[0][p].count > 0:
                    self.touched.push_back(cluster)
                self.votes[cluster] += overlaps[0][p].count
        for p in range(self.touched.size()):
            cluster = self.touched[p]
            gain = self.votes[cluster] - self.threshold * self.samples.shape[0] * self.size[cluster]
            # Staying put on a tie lets the search end.
            if cluster == current:
                gain += 1e-6
            if gain > best_gain:
                best, best_gain = cluster, gain
            self.votes[cluster] = 0
        self.touched.clear()
        return best

    cdef int run(self, int[::1] labels, const int[::1] known) except -1 nogil:
        cdef int i, old, new
        cdef bint moved = True
        for i in range(labels.shape[0]):
            if known[i] >= 0:
                self.count(i, known[i], 1)
        for i in range(labels.shape[0] - 1, -1, -1):
            if self.size[i] == 0:
                self.unused.push_back(i)
        while moved:
            moved = False
            for i in range(labels.shape[0]):
                if known[i] >= 0:
                    continue
                old = labels[i]
                if old >= 0:
                    self.count(i, old, -1)
                    if self.size[old] == 0:
                        self.unused.push_back(old)
                new = self.best_cluster(i, old)
                if new < 0:
                    new = self.unused.back()
                    self.unused.pop_back()
                self.count(i, new, 1)
                labels[i] = new
                moved |= new != old
        return 0

    cdef double confidence(self, int i, int cluster) noexcept nogil:
        cdef int s, together, sampled_size
        cdef size_t p
        cdef double total = 0
        cdef vector[Overlap] *overlaps
        for s in range(self.samples.shape[0]):
            overlaps = self.overlaps_of(s, i)
            together = sampled_size = 0
            for p in range(overlaps.size()):
                sampled_size += overlaps[0][p].count
                if overlaps[0][p].cluster == cluster:
                    together = overlaps[0][p].count
            if self.size[cluster] == 1:
                total += sampled_size == 1
            else:
                total += (together - 1.0) / (self.size[cluster] - 1)
        return total / self.samples.shape[0]
