"""Collapsed Gibbs sampling of tags under Pitman-Yor processes, as Chinese restaurants.

Each phrase has a restaurant over tags, and each tag one over whole contexts. With n customers
at t tables, a restaurant serves a dish with probability

    (n_dish - discount * t_dish + (strength + discount * t) * base(dish)) / (n + strength).

The phrases' base counts all their tables by tag, plus one. A tag's base backs off to the
context's words: prod_i (tables with that word at i + smoothing) / (t + smoothing * V_i).
"""

cimport cython
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.math cimport log
from libcpp.vector cimport vector
from numpy.random cimport bitgen_t
from numpy.random.c_distributions cimport random_standard_uniform

import numpy as np

cdef struct Dish:
    int tag
    int customers
    vector[int] tables


@cython.final
cdef class Seating:
    """The tables of each pair of a tag and a key, which is a phrase or a context."""

    cdef vector[vector[Dish]] dishes
    cdef double discount, strength
    cdef bitgen_t *rng

    cdef bint add(self, int key, int tag, double new_table) except -1 nogil:
        """Seat a customer, given the weight of a new table. Says whether one was opened."""
        cdef size_t i = 0, table
        while i < self.dishes[key].size() and self.dishes[key][i].tag != tag:
            i += 1
        if i == self.dishes[key].size():
            self.dishes[key].resize(i + 1)
        cdef Dish *dish = &self.dishes[key][i]
        cdef double left = random_standard_uniform(self.rng) * (self.weight(dish) + new_table)
        dish.tag = tag
        dish.customers += 1
        for table in range(dish.tables.size()):
            left -= dish.tables[table] - self.discount
            if left < 0:
                dish.tables[table] += 1
                return False
        dish.tables.push_back(1)
        return True

    cdef bint remove(self, int key, int tag) except -1 nogil:
        """Take away any customer of the dish. Says whether its table closed."""
        cdef Dish *dish = self.dishes[key].data()
        while dish.tag != tag:
            dish += 1
        cdef int left = <int> (random_standard_uniform(self.rng) * dish.customers)
        cdef size_t table = 0
        while left >= dish.tables[table]:
            left -= dish.tables[table]
            table += 1
        dish.customers -= 1
        dish.tables[table] -= 1
        if dish.tables[table]:
            return False
        dish.tables[table] = dish.tables.back()
        dish.tables.pop_back()
        if dish.customers == 0:
            dish[0] = self.dishes[key].back()
            self.dishes[key].pop_back()
        return True

    cdef inline double weight(self, Dish *dish) noexcept nogil:
        return dish.customers - self.discount * dish.tables.size()

    cdef void add_weights(self, int key, double *by_tag) noexcept nogil:
        cdef size_t i
        for i in range(self.dishes[key].size()):
            by_tag[self.dishes[key][i].tag] += self.weight(&self.dishes[key][i])


@cython.final
cdef class Sampler:
    """One chain. Every occurrence of an edge is a customer with a tag of its own.

    phrases, contexts, counts, clamps, first_tags: one entry for each edge. A clamp is the tag
        that the edge keeps, or -1.
    words: (contexts, positions) ids. No two positions share an id.
    vocabulary_sizes: V of each position. Their sum is the number of ids.
    phrase_prior, context_prior: (discount, strength).
    bit_generator: a NumPy bit generator that nothing else uses meanwhile.
    """

    cdef const int[::1] phrases, contexts, counts, clamps, vocabulary_sizes
    cdef const int[:, ::1] words
    cdef int[::1] tags
    cdef int n_tags
    cdef double smoothing, all_phrase_tables
    cdef Seating by_phrase, by_context
    cdef double[::1] phrase_customers, phrase_tables, phrase_tables_by_tag
    cdef double[::1] tag_customers, tag_tables
    cdef double[:, ::1] word_tables
    # For each tag, the weight of a new table over the product of its words' counts.
    cdef double[::1] backoff
    cdef double[::1] tag_weights, context_weights
    cdef object bit_generator
    cdef bitgen_t *rng

    def __init__(
        self,
        phrases,
        contexts,
        counts,
        clamps,
        const int[::1] first_tags,
        words,
        vocabulary_sizes,
        *,
        int n_tags,
        phrase_prior,
        context_prior,
        double smoothing,
        bit_generator,
    ):
        if not (
            len(phrases) == len(contexts) == len(counts) == len(clamps) == len(first_tags)
            and words.shape[1] == len(vocabulary_sizes)
            and np.max(contexts) < len(words)
            and np.max(words) < np.sum(vocabulary_sizes)
            and max(np.max(clamps), np.max(first_tags)) < n_tags
        ):
            raise ValueError("The sampler's arguments do not fit together.")
        self.phrases, self.contexts, self.counts, self.clamps = phrases, contexts, counts, clamps
        self.words, self.vocabulary_sizes = words, vocabulary_sizes
        self.n_tags, self.smoothing = n_tags, smoothing
        self.bit_generator = bit_generator
        self.rng = <bitgen_t *> PyCapsule_GetPointer(bit_generator.capsule, "BitGenerator")
        n_phrases = np.max(phrases) + 1
        self.by_phrase = self.new_seating(n_phrases, phrase_prior)
        self.by_context = self.new_seating(len(words), context_prior)
        self.phrase_customers, self.phrase_tables = np.zeros((2, n_phrases))
        self.phrase_tables_by_tag, self.tag_customers, self.tag_tables = np.zeros((3, n_tags))
        self.backoff, self.tag_weights, self.context_weights = np.zeros((3, n_tags))
        self.word_tables = np.zeros((np.sum(vocabulary_sizes), n_tags))
        self.tags = np.repeat(np.where(clamps < 0, first_tags, clamps), counts)
        cdef Py_ssize_t e, customer = 0
        cdef int z
        with nogil:
            for z in range(n_tags):
                self.update_backoff(z)
            for e in range(self.counts.shape[0]):
                for _ in range(self.counts[e]):
                    self.add(e, self.tags[customer])
                    customer += 1

    cdef Seating new_seating(self, size_t n_keys, prior):
        cdef Seating seating = Seating()
        seating.dishes.resize(n_keys)
        seating.discount, seating.strength = prior
        seating.rng = self.rng
        return seating

    def sweep(self):
        """Draw every tag anew. Returns the sum of log p(context | phrase, all other customers)."""
        cdef Py_ssize_t e, customer = 0
        cdef double likelihood = 0
        with nogil:
            for e in range(self.counts.shape[0]):
                for _ in range(self.counts[e]):
                    self.remove(e, self.tags[customer])
                    likelihood += log(self.draw(e, &self.tags[customer]))
                    self.add(e, self.tags[customer])
                    customer += 1
        return likelihood

    def current_tags(self):
        """The tag of each occurrence, edge after edge."""
        return np.array(self.tags)

    def predictions(self):
        """Four tables with a column for each tag z, from the current seating.

        p(z | phrase) is the first table's row. p(context | z) is the last table times the
        product of the third's rows for its words, times the second's row for a seen context.
        """
        cdef double[:, ::1] phrases = np.empty((self.phrase_tables.shape[0], self.n_tags))
        cdef double[:, ::1] contexts = np.zeros((self.words.shape[0], self.n_tags))
        cdef int key, z
        with nogil:
            for key in range(phrases.shape[0]):
                self.predict_tags(key, &phrases[key, 0])
            for key in range(contexts.shape[0]):
                self.by_context.add_weights(key, &contexts[key, 0])
                for z in range(self.n_tags):
                    contexts[key, z] = 1 + contexts[key, z] / self.new_context_table(key, z)
        unseen = np.divide(self.backoff, np.add(self.tag_customers, self.by_context.strength))
        words = np.add(self.word_tables, self.smoothing)
        return np.asarray(phrases), np.asarray(contexts), words, unseen

    cdef double draw(self, Py_ssize_t e, int *tag) noexcept nogil:
        cdef int z
        cdef double total = 0, left
        self.predict_tags(self.phrases[e], &self.tag_weights[0])
        for z in range(self.n_tags):
            self.context_weights[z] = self.new_context_table(self.contexts[e], z)
        self.by_context.add_weights(self.contexts[e], &self.context_weights[0])
        for z in range(self.n_tags):
            self.tag_weights[z] *= self.context_weights[z] / (
                self.tag_customers[z] + self.by_context.strength
            )
            total += self.tag_weights[z]
        if self.clamps[e] >= 0:
            return self.tag_weights[self.clamps[e]]
        left = random_standard_uniform(self.rng) * total
        for z in range(self.n_tags):
            tag[0] = z
            left -= self.tag_weights[z]
            if left < 0:
                break
        return total

    cdef void predict_tags(self, int phrase, double *by_tag) noexcept nogil:
        cdef int z
        for z in range(self.n_tags):
            by_tag[z] = self.new_phrase_table(phrase, z)
        self.by_phrase.add_weights(phrase, by_tag)
        for z in range(self.n_tags):
            by_tag[z] /= self.phrase_customers[phrase] + self.by_phrase.strength

    cdef inline double new_phrase_table(self, int phrase, int tag) noexcept nogil:
        return (
            (self.by_phrase.strength + self.by_phrase.discount * self.phrase_tables[phrase])
            * (self.phrase_tables_by_tag[tag] + 1)
            / (self.all_phrase_tables + self.n_tags)
        )

    cdef inline double new_context_table(self, int context, int tag) noexcept nogil:
        cdef Py_ssize_t i
        cdef double weight = self.backoff[tag]
        for i in range(self.words.shape[1]):
            weight *= self.word_tables[self.words[context, i], tag] + self.smoothing
        return weight

    cdef void update_backoff(self, int tag) noexcept nogil:
        cdef Py_ssize_t i
        cdef double tables = self.tag_tables[tag]
        self.backoff[tag] = self.by_context.strength + self.by_context.discount * tables
        for i in range(self.words.shape[1]):
            self.backoff[tag] /= tables + self.smoothing * self.vocabulary_sizes[i]

    cdef int add(self, Py_ssize_t e, int tag) except -1 nogil:
        cdef int phrase = self.phrases[e], context = self.contexts[e]
        self.count(
            e,
            tag,
            1,
            self.by_phrase.add(phrase, tag, self.new_phrase_table(phrase, tag)),
            self.by_context.add(context, tag, self.new_context_table(context, tag)),
        )
        return 0

    cdef int remove(self, Py_ssize_t e, int tag) except -1 nogil:
        self.count(
            e,
            tag,
            -1,
            self.by_phrase.remove(self.phrases[e], tag),
            self.by_context.remove(self.contexts[e], tag),
        )
        return 0

    cdef void count(
        self, Py_ssize_t e, int tag, int change, bint phrase_table, bint context_table
    ) noexcept nogil:
        cdef Py_ssize_t i
        self.phrase_customers[self.phrases[e]] += change
        self.tag_customers[tag] += change
        if phrase_table:
            self.phrase_tables[self.phrases[e]] += change
            self.phrase_tables_by_tag[tag] += change
            self.all_phrase_tables += change
        if context_table:
            self.tag_tables[tag] += change
            for i in range(self.words.shape[1]):
                self.word_tables[self.words[self.contexts[e], i], tag] += change
            self.update_backoff(tag)
