"""The protocol of Bejan and Harabagiu (2010). docs/paper.md says how it is read."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy_eventcoref.coref.bayesian.sampling import document_starts
from spacy_eventcoref.coref.model import UNKNOWN, CorefModel, Trace
from spacy_eventcoref.evaluation.metrics import Score, score_clusters
from spacy_eventcoref.records import DocumentRecord, GivenMention, InputDocument
from spacy_eventcoref.run.job import Job

N_FOLDS = 5
SCOPES = ("WD", "CD")
METRICS = ("B3", "CEAF-e", "pairwise")
# By scope and metric.
PaperScores = dict[tuple[str, str], Score]


class Article(NamedTuple):
    """A document's topic, its true mentions and its record.

    A true mention is its gold chain, and its place among the record's mentions.
    """

    topic: int
    true_mentions: Sequence[tuple[str | None, int]]
    record: DocumentRecord


def make_folds(job: Job, gold: Sequence[tuple[int, InputDocument]]) -> list[list[Article]]:
    """Divide (topic, document) pairs into folds by topic, and annotate them.

    The model gets the true mentions among all the system's.
    """
    texts = [InputDocument("", document.text) for _, document in gold]
    inputs, places = [], []
    for (_, document), detected in zip(gold, job.annotate(texts, progress=True), strict=True):
        true = [(mention.start, mention.end) for mention in document.mentions or ()]
        others = [
            (m.start, m.end)
            for m in detected.mentions
            if not any(m.start < end and start < m.end for start, end in true)
        ]
        bounds = sorted({*true, *others})
        mentions = tuple(GivenMention(*offsets) for offsets in bounds)
        inputs.append(InputDocument("", document.text, mentions=mentions))
        places.append([bounds.index(offsets) for offsets in true])
    topics = sorted({topic for topic, _ in gold})
    folds: list[list[Article]] = [[] for _ in topics[:N_FOLDS]]
    records = job.annotate(inputs, progress=True)
    for (topic, document), record, rows in zip(gold, records, places, strict=True):
        true_mentions = [
            (m.event, row) for m, row in zip(document.mentions or (), rows, strict=True)
        ]
        folds[topics.index(topic) % N_FOLDS].append(Article(topic, true_mentions, record))
    # The buffet favours early mentions, so the order must not follow the topics.
    return [sorted(fold, key=lambda article: article.record.digest) for fold in folds]


class FoldResult(NamedTuple):
    """One run of a model on one fold.

    `labels` has the event of each mention by article, and `events` counts those, true or not.
    """

    scores: PaperScores
    events: int
    labels: Sequence[Sequence[int]]
    trace: Trace | None


def run_fold(model: CorefModel, fold: Sequence[Article], seed: int) -> FoldResult:
    """Cluster the fold as one collection, without stories, and score its true mentions."""
    records = [article.record for article in fold]
    starts = document_starts(records).tolist()
    found = model.cluster(records, known=[UNKNOWN] * starts[-1], seed=seed)
    labels = [found.labels[start:end] for start, end in pairwise(starts)]
    scores = score_articles(list(zip(fold, labels, strict=True)))
    return FoldResult(scores, len(set(found.labels)), labels, found.trace)


def score_articles(results: Sequence[tuple[Article, Sequence[int]]]) -> PaperScores:
    """Score the true mentions within documents (WD) and within topics (CD)."""
    scores: PaperScores = {}
    for scope in SCOPES:
        gold: dict[Hashable, list[Hashable]] = defaultdict(list)
        found: dict[Hashable, list[Hashable]] = defaultdict(list)
        for d, (article, labels) in enumerate(results):
            meta_document = d if scope == "WD" else article.topic
            for m, (chain, row) in enumerate(article.true_mentions):
                gold[meta_document, chain or (d, m)].append((d, m))
                found[meta_document, labels[row]].append((d, m))
        by_metric = score_clusters(list(gold.values()), list(found.values()))
        scores |= {(scope, metric): by_metric[metric] for metric in METRICS}
    return scores
