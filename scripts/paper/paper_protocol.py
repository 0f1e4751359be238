"""The protocol of Bejan and Harabagiu (2010). docs/paper.md says how it is read."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from spacy_eventcoref.coref.model import CorefModel, Trace
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.evaluation.metrics import Score, score_clusters
from spacy_eventcoref.records import DocumentRecord, GivenMention, InputDocument, ResolvedDocument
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
    return folds


class FoldResult(NamedTuple):
    """One run of a model on one fold.

    `events` counts the events of all the fold's mentions, true or not.
    """

    scores: PaperScores
    events: int
    resolved: Sequence[ResolvedDocument]
    trace: Trace | None


def run_fold(model: CorefModel, fold: Sequence[Article], seed: int) -> FoldResult:
    """Resolve the fold as one collection, without stories, and score its true mentions."""
    resolver = Resolver(model=model, story_threshold=0, seed=seed)
    resolved, trace = resolver.resolve([article.record for article in fold])
    events = len({link.event_id for document in resolved for link in document.links})
    return FoldResult(
        score_articles(list(zip(fold, resolved, strict=True))), events, resolved, trace
    )


def score_articles(results: Sequence[tuple[Article, ResolvedDocument]]) -> PaperScores:
    """Score the true mentions within documents (WD) and within topics (CD)."""
    scores: PaperScores = {}
    for scope in SCOPES:
        gold: dict[Hashable, list[Hashable]] = defaultdict(list)
        found: dict[Hashable, list[Hashable]] = defaultdict(list)
        for d, (article, result) in enumerate(results):
            meta_document = d if scope == "WD" else article.topic
            for m, (chain, row) in enumerate(article.true_mentions):
                gold[meta_document, chain or (d, m)].append((d, m))
                found[meta_document, result.links[row].event_id].append((d, m))
        by_metric = score_clusters(list(gold.values()), list(found.values()))
        scores |= {(scope, metric): by_metric[metric] for metric in METRICS}
    return scores
