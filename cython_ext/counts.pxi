# Sparse counts of how many mentions of each event have each value.

cimport cython
from libcpp.vector cimport vector

import numpy as np

cdef enum:
    MISSING = -1

cdef struct Posting:
    int event
    int count

cdef struct Range:
    int start
    int end

# A mention's value, and the posting where it was last counted. That may have moved since.
cdef struct Entry:
    int value
    int column
    int hint


@cython.final
cdef class Counts:
    """A posting stays at count 0 until `tidy`, since most mentions return to their events."""

    # A value has room for as many postings as it has mentions, of which its run is in use.
    cdef vector[Posting] postings
    cdef vector[Range] runs
    # By value its column, and by column the mentions of its commonest value.
    cdef vector[int] column_of, highest
    # The entries of mention i are those from firsts[i] to firsts[i + 1].
    cdef vector[Entry] entries
    cdef vector[int] firsts

    def __init__(self, const int[:, ::1] values):
        cdef int i, column, x, start = 0
        ids = np.asarray(values)
        cdef const int[::1] rooms = np.bincount(ids[ids != MISSING]).astype(np.intc)
        for x in range(rooms.shape[0]):
            self.runs.push_back(Range(start, start))
            start += rooms[x]
        self.postings.assign(start, Posting(MISSING, 0))
        self.column_of.resize(self.runs.size())
        self.highest.resize(values.shape[1])
        self.entries.reserve(start)
        self.firsts.push_back(0)
        for i in range(values.shape[0]):
            for column in range(values.shape[1]):
                x = values[i, column]
                if x != MISSING:
                    self.column_of[x] = column
                    if rooms[x] > self.highest[column]:
                        self.highest[column] = rooms[x]
                    self.entries.push_back(Entry(x, column, self.runs[x].start))
            self.firsts.push_back(self.entries.size())

    cdef inline int n_values(self, int i) noexcept nogil:
        return self.firsts[i + 1] - self.firsts[i]

    cdef inline int count_of(self, int entry, int event) noexcept nogil:
        """How many of the event's mentions have the entry's value."""
        cdef Range run = self.runs[self.entries[entry].value]
        cdef int p = self.entries[entry].hint
        if self.postings[p].event == event:
            return self.postings[p].count
        for p in range(run.start, run.end):
            if self.postings[p].event == event:
                return self.postings[p].count
        return 0

    cdef inline void change(self, int i, int event, int change) noexcept nogil:
        """Add mention i to an event (change = 1) or take it out (change = -1)."""
        cdef int e
        cdef Entry *entries = self.entries.data()
        cdef Posting *postings = self.postings.data()
        for e in range(self.firsts[i], self.firsts[i + 1]):
            if postings[entries[e].hint].event != event:
                entries[e].hint = self.place(entries[e].value, event)
            postings[entries[e].hint].count += change

    cdef int place(self, int value, int event) noexcept nogil:
        """The event's posting. If it has none, it takes over an empty one or lengthens the run."""
        cdef Range *run = &self.runs[value]
        cdef int p, free = run.end
        for p in range(run.start, run.end):
            if self.postings[p].event == event:
                return p
            if self.postings[p].count == 0:
                free = p
        run.end += free == run.end
        self.postings[free] = Posting(event, 0)
        return free

    cdef void tidy(self) noexcept nogil:
        cdef int p
        cdef size_t x
        cdef Range *run
        for x in range(self.runs.size()):
            run = &self.runs[x]
            for p in range(run.end - 1, run.start - 1, -1):
                if self.postings[p].count == 0:
                    run.end -= 1
                    self.postings[p] = self.postings[run.end]
                    self.postings[run.end] = Posting(MISSING, 0)
