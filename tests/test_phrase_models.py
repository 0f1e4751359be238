import gzip
import math
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import islice, product

import numpy as np
import phrase_data
import pytest
from conftest import CORPORA, needs_corpora
from scipy import sparse
from scipy.special import gammaln, xlogy

from spacy_eventcoref import EventCorefError
from spacy_eventcoref.kernels._phrase_pyp import Sampler
from spacy_eventcoref.phrases import workers
from spacy_eventcoref.phrases.concordance import SPLIT, Edge, collect_edges, list_edges
from spacy_eventcoref.phrases.evaluation.metrics import conditional_entropy, contingency
from spacy_eventcoref.phrases.formats.concordance import read_concordance
from spacy_eventcoref.phrases.models import sparsity
from spacy_eventcoref.phrases.models.factors import Designs
from spacy_eventcoref.phrases.models.mixture import DIRICHLET_PRIORS, SMOOTHING, Mixture
from spacy_eventcoref.phrases.models.saving import dump_model, load_model
from spacy_eventcoref.phrases.models.slots import SlotColumns
from spacy_eventcoref.phrases.models.training import train_model
from spacy_eventcoref.phrases.models.word_classes import induce_classes
from spacy_eventcoref.phrases.settings import MODELS, STARTS, PhraseSettings

WORDS = phrase_data.concordance()
BILINGUAL = phrase_data.concordance(bilingual=True)


def train(edges=None, threads=1, **settings):
    edges = edges or (BILINGUAL if settings.get("model") == "agree-language" else WORDS)
    chosen = PhraseSettings(**{"tags": 6, "iterations": 8, **settings})
    return edges, train_model(edges, chosen, threads=threads)


def noise(seed=0, edges=400, phrases=30):
    """A concordance with no structure, on which the models have to keep moving."""
    rng = np.random.default_rng(seed)
    draws = zip(rng.integers(phrases, size=edges), *rng.integers(1, 9, (3, edges)), strict=True)
    return collect_edges(Edge(f"p{p}", f"l{a} <PHRASE> r{b}", n) for p, a, b, n in draws)


def one_step(model, edges, q):
    mixture = Mixture(
        Designs(SlotColumns(edges), 3).of_model(model), SlotColumns(edges), 3, threads=1
    )
    mixture.count(edges.counts, q)
    mixture.maximise()
    found = np.empty_like(q)
    return mixture.expect(edges.counts, edges.clamps, found), found


def naive_bayes(edges, q, given, emitted):
    """P(z | given) prod_i P(emitted_i | z, i) for each edge, from the equations."""
    expected = edges.counts[:, None] * q

    def counts_of(values):
        _, ids = np.unique(values, return_inverse=True)
        return np.array([expected[ids == i].sum(axis=0) for i in ids])

    prior = counts_of(given) + SMOOTHING[0]
    joint = prior / prior.sum(axis=1, keepdims=True)
    # The positions of one language share a vocabulary, which here is every word of the toy.
    size = len(phrase_data.TAG_OF) + 2
    for words in emitted:
        joint *= (counts_of(words) + SMOOTHING[1]) / (expected.sum(axis=0) + size * SMOOTHING[1])
    return joint


def forward(edges, q, side):
    contexts = [edge.context.split(SPLIT)[side].replace("<PHRASE>", "").split() for edge in edges]
    phrases = [edge.phrase.split(SPLIT)[side] for edge in edges]
    return naive_bayes(edges, q, phrases, zip(*contexts, strict=True))


@pytest.mark.parametrize("model", ["em", "agree-direction", "agree-language"])
def test_an_iteration_follows_the_equations(model):
    edges = phrase_data.concordance(bilingual=model == "agree-language", max_words=2)
    q = np.random.default_rng(0).dirichlet(np.ones(3), len(edges)).astype(np.float32)
    joint = forward(edges, q, 0)
    if model == "agree-language":
        joint = np.sqrt(joint * forward(edges, q, 1))
    elif model == "agree-direction":
        ends = [[edge.phrase.split()[i] for edge in edges] for i in (0, -1)]
        joint = np.sqrt(joint * naive_bayes(edges, q, [edge.context for edge in edges], ends))
    likelihood, found = one_step(model, edges, q)
    np.testing.assert_allclose(found, joint / joint.sum(axis=1, keepdims=True), rtol=1e-5)
    assert likelihood == pytest.approx(edges.counts @ np.log(joint.sum(axis=1)))


def test_wide_contexts_do_not_underflow():
    words = [" ".join(f"w{e}.{i}" for i in range(100)) for e in range(20)]
    edges = collect_edges(Edge("p", f"{text} <PHRASE> {text}") for text in words)
    likelihood, found = one_step("em", edges, np.full((20, 3), 1 / 3, np.float32))
    assert -1e6 < likelihood < 20 * math.log(1e-300)
    np.testing.assert_allclose(found, 1 / 3, rtol=1e-5)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("start", STARTS)
def test_every_model_finds_the_parts_of_speech(model, start):
    edges, trained = train(model=model, start=start, tags=10)
    gold = [phrase_data.TAG_OF[edge.phrase.split(SPLIT)[0]] for edge in edges]
    labels = np.unique(gold, return_inverse=True)[1]
    assert conditional_entropy(contingency(trained.label(edges).tags, labels, 4)) < 0.3


@pytest.mark.parametrize(
    "settings",
    [
        {"model": "classes"},
        {"model": "pr", "penalty": "both", "sigma": 3},
        {"model": "agree-direction", "sigma": 3, "solver": "gradient"},
        {"model": "pr", "sigma": 3, "start": "annealed"},
        {"model": "vb"},
        {"model": "pyp"},
    ],
    ids=str,
)
def test_the_seed_decides_and_the_threads_do_not(settings, monkeypatch):
    for module in (workers, sparsity):
        monkeypatch.setattr(module, "EDGES_PER_TASK", 100)
    one, three = (train(noise(), threads, iterations=3, **settings)[1] for threads in (1, 3))
    assert dump_model(one) == dump_model(three)
    assert train(noise(), seed=1, iterations=3, **settings)[1].objectives != one.objectives


@needs_corpora
@pytest.mark.parametrize("model", ["pr", "agree-direction"])
def test_on_real_text_the_annealed_start_ends_higher_than_the_random_one(model, tmp_path):
    with gzip.open(CORPORA / "zh-en" / "concordance.txt.gz") as file:
        (tmp_path / "edges").write_bytes(b"".join(islice(file, 0, None, 20)))
    edges = read_concordance(tmp_path / "edges")
    # Both make 30 passes in all.
    annealed, random = (
        train(edges, model=model, start=start, iterations=iterations, tags=25)[1].objectives[-1]
        for start, iterations in (("annealed", 12), ("random", 24))
    )
    assert annealed > random


def test_a_model_that_was_given_numpys_numbers_can_be_loaded():
    edges, trained = train(tags=np.int64(4), seed=np.int64(1), iterations=1)
    loaded = load_model(dump_model(trained), "mine")
    assert np.array_equal(loaded.label(edges), trained.label(edges))


def test_pr_without_a_penalty_is_em():
    edges, em = train(noise(), model="em")
    _, pr = train(noise(), model="pr", sigma=0)
    assert pr.objectives == em.objectives
    assert np.array_equal(pr.label(edges), em.label(edges))
    assert train(noise(), model="pr", sigma=1e-6)[1].objectives == pytest.approx(em.objectives)


def tags_per_group(trained, edges, ids):
    return len(set(zip(ids, trained.label(edges).tags, strict=True))) / len(set(ids))


@pytest.mark.parametrize("model", ["pr", "agree-direction", "agree-language"])
def test_the_penalty_leaves_a_phrase_fewer_tags(model):
    edges = noise(phrases=3)
    if model == "agree-language":
        edges = collect_edges(Edge(p + SPLIT + p, c + SPLIT + c, n) for p, c, n, _ in edges)
    loose, tight = (train(edges, model=model, sigma=sigma)[1] for sigma in (0, 1000))
    assert tags_per_group(tight, edges, edges.phrase_ids) < 0.7 * tags_per_group(
        loose, edges, edges.phrase_ids
    )
    assert np.isfinite(tight.objectives).all()
    assert np.diff(tight.objectives).min() > -sparsity.TOLERANCE * edges.counts.sum()


def test_the_penalty_on_contexts_leaves_a_context_fewer_tags():
    edges = noise()
    on_phrases, on_contexts = (
        tags_per_group(train(edges, model="pr", penalty=penalty)[1], edges, edges.context_ids)
        for penalty in ("phrases", "contexts")
    )
    assert on_contexts < 0.7 * on_phrases


@pytest.mark.parametrize("start", STARTS)
def test_the_variational_bound_never_falls(start):
    bounds = np.array(train(noise(), model="vb", iterations=40, start=start)[1].objectives)
    assert np.all(np.diff(bounds) > -1e-9 * np.abs(bounds[1:]))
    assert bounds[0] + 1 < bounds[-1] < 0


def test_with_every_tag_known_the_bound_is_the_marginal_likelihood():
    edges = noise(edges=30, phrases=4)
    tags = np.arange(len(edges), dtype=np.intc) % 3
    _, trained = train(replace(edges, clamps=tags), model="vb", tags=3, iterations=1)

    def evidence(groups, outcomes, size, prior):
        counts = defaultdict(Counter)
        for group, outcome, n in zip(groups, outcomes, edges.counts, strict=True):
            counts[group][outcome] += n
        return sum(
            gammaln(size * prior)
            - gammaln(size * prior + found.total())
            + sum(gammaln(prior + n) - gammaln(prior) for n in found.values())
            for found in counts.values()
        )

    left, _, right = zip(*(edge.context.split() for edge in edges), strict=True)
    size = len({*left, *right, *edges.phrases})
    expected = evidence(edges.phrase_ids, tags, 3, DIRICHLET_PRIORS[0])
    expected += sum(evidence(tags, words, size, DIRICHLET_PRIORS[1]) for words in (left, right))
    assert trained.objectives == pytest.approx([expected])


def pitman_yor(dishes, discount, strength):
    """Each seating of one restaurant's customers: its probability, and its tables' dishes."""
    seatings = [(1.0, [])]
    for n, dish in enumerate(dishes):
        grown = []
        for weight, tables in seatings:
            opening = strength + discount * len(tables)
            grown.append((weight * opening / (n + strength), [*tables, (dish, 1)]))
            for i, (served, size) in enumerate(tables):
                if served == dish:
                    joined = [*tables[:i], (dish, size + 1), *tables[i + 1 :]]
                    grown.append((weight * (size - discount) / (n + strength), joined))
        seatings = grown
    return [(weight, [dish for dish, _ in tables]) for weight, tables in seatings]


def polya(draws, size, prior):
    terms = ((draws[:i].count(x) + prior) / (i + size * prior) for i, x in enumerate(draws))
    return math.prod(terms)


def test_the_pitman_yor_chain_has_the_enumerated_posterior():
    words = np.array([[0, 2], [0, 3], [1, 3]], np.intc)
    # Phrase, context, count and clamp of each edge.
    edges = np.array([[0, 0, 2, -1], [0, 1, 1, -1], [1, 0, 1, -1], [1, 2, 1, 1]], np.intc)
    customers = np.repeat(edges, edges[:, 2], axis=0)
    phrase_prior, context_prior, smoothing = (0.3, 0.7), (0.5, 1.5), 0.2
    exact = {}
    for tags in product(range(2), range(2), range(2), range(2), [1]):
        by_phrase = [np.array(tags)[customers[:, 0] == phrase].tolist() for phrase in range(2)]
        exact[tags] = sum(
            a * b * polya(first + second, 2, 1)
            for (a, first), (b, second) in product(
                *(pitman_yor(x, *phrase_prior) for x in by_phrase)
            )
        )
        for tag in range(2):
            contexts = customers[np.array(tags) == tag, 1].tolist()
            exact[tags] *= sum(
                weight * math.prod(polya(words[served, i].tolist(), 2, smoothing) for i in range(2))
                for weight, served in pitman_yor(contexts, *context_prior)
            )
    sampler = Sampler(
        *edges.T.copy(),
        np.zeros(len(edges), np.intc),
        words,
        np.array([2, 2], np.intc),
        n_tags=2,
        phrase_prior=phrase_prior,
        context_prior=context_prior,
        smoothing=smoothing,
        bit_generator=np.random.PCG64(0),
    )
    seen = Counter()
    for _ in range(100_000):
        sampler.sweep()
        seen[tuple(sampler.current_tags().tolist())] += 1
    total = sum(exact.values())
    assert sum(abs(seen[tags] / seen.total() - p / total) for tags, p in exact.items()) < 0.03

    # The tables that are saved give each tag a distribution over all four contexts.
    phrases, contexts, by_word, unseen = sampler.predictions()
    mass = (contexts * by_word[words].prod(axis=1)).sum(axis=0) + by_word[1] * by_word[2]
    np.testing.assert_allclose([*phrases.sum(axis=1), *(mass * unseen)], 1)


@pytest.mark.parametrize("model", MODELS)
def test_clamps_hold_and_teach_the_free_edges(model):
    edges = BILINGUAL if model == "agree-language" else WORDS
    numbers = {"DT": 3, "NN": 0, "VBD": 2, ".": 1}
    gold = np.array([numbers[phrase_data.TAG_OF[e.phrase.split(SPLIT)[0]]] for e in edges], np.intc)
    clamps = np.where(np.arange(len(edges)) % 3, gold, -1).astype(np.intc)
    _, trained = train(replace(edges, clamps=clamps), model=model, tags=4)
    assert np.array_equal(trained.label(edges).tags, gold)
    against = replace(edges, clamps=(gold + 1) % 4)
    assert np.array_equal(trained.label(against), [against.clamps, np.ones(len(edges))])


@pytest.mark.parametrize("model", [model for model in MODELS if model != "agree-language"])
def test_unseen_phrases_go_by_their_words_and_unseen_words_by_their_spelling(model):
    rare = [f"{letter}{ending}" for letter in "bcdfgh" for ending in ("oster", "osted")]
    seen = [
        Edge(
            word, "<s> the <PHRASE> helped a" if word.endswith("r") else "a baker <PHRASE> a miner"
        )
        for word in rare
    ]
    edges = collect_edges([*phrase_data.concordance(max_words=2), *seen])
    _, trained = train(edges, model=model, tags=16)

    def tags_of(*phrases):
        tags = trained.label(edges).tags
        return {tag for edge, tag in zip(edges, tags, strict=True) if edge.phrase in phrases}

    def guess(phrase):
        return trained.label(list_edges([Edge(phrase, "ä ö <PHRASE> ü ß")])).tags[0]

    nouns, verbs = phrase_data.WORDS["NN"] + rare[::2], phrase_data.WORDS["VBD"] + rare[1::2]
    assert guess("the very old baker") in tags_of(*(f"the {noun}" for noun in nouns))
    assert guess("plaster") in tags_of(*nouns) - tags_of(*verbs)
    assert guess("blasted") in tags_of(*verbs) - tags_of(*nouns)


def test_word_classes_are_a_local_optimum_of_the_bigram_likelihood():
    bigrams = np.random.default_rng(0).poisson(0.7, (15, 15)).astype(float)

    def likelihood(classes):
        members = np.eye(4)[classes]
        pairs = members.T @ bigrams @ members
        margins = np.concatenate([pairs.sum(axis=0), pairs.sum(axis=1)])
        return xlogy(pairs, pairs).sum() - xlogy(margins, margins).sum()

    classes = induce_classes(sparse.csr_array(bigrams), 4)
    moves = [np.where(np.arange(15) == word, c, classes) for word in range(15) for c in range(4)]
    assert likelihood(classes) == pytest.approx(max(map(likelihood, moves)))


@pytest.mark.parametrize("model", [model for model in MODELS if model != "agree-language"])
@pytest.mark.parametrize("tags", [1, 3])
def test_one_edge_with_a_one_sided_context_is_enough(model, tags):
    edges, trained = train(collect_edges([Edge("a", "<PHRASE> b")]), model=model, tags=tags)
    assert np.isfinite(trained.objectives).all()
    assert 1 / tags - 1e-6 <= trained.label(edges).posteriors[0] <= 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model": "lda"}, "Choose one of classes, em, pr"),
        ({"tags": 0}, "tags is 0"),
        ({"tags": 2.5}, "Give a whole number"),
        ({"sigma": -1}, "sigma is -1"),
        ({"sigma": math.nan}, "sigma is nan"),
        ({"model": "agree-language"}, "--side both"),
    ],
)
def test_bad_settings_get_a_message(settings, message):
    with pytest.raises(EventCorefError, match=message):
        train(WORDS, **settings)
