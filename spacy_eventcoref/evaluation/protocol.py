"""Score the whole job on an annotated corpus."""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..coref.calibration import calibration_error, true_confidences
from ..records import InputDocument, ResolvedDocument
from ..run.job import Job
from .mentions import MentionCounts
from .metrics import Score, score_clusters

# A mention: its document's position, and its own among the gold or the unmatched ones.
MentionKey = tuple[int, int]
Labelled = list[tuple[MentionKey, Hashable]]
# By scope ("across" or "within" documents) and by whether singletons count.
CoreferenceScores = dict[tuple[str, bool], dict[str, Score]]


@dataclass(frozen=True)
class Evaluation:
    protocol: dict[str, str]
    gold_mentions: bool
    mentions: MentionCounts
    coreference: CoreferenceScores
    calibration_error: float | None


def evaluate(
    job: Job, corpus: str, gold: Sequence[InputDocument], *, gold_mentions: bool, progress: bool
) -> Evaluation:
    """Resolve the gold documents, shuffled and without their answers, and score the result."""
    gold = random.Random(job.resolver.seed).sample(list(gold), len(gold))
    inputs = [without_answers(doc, str(i), gold_mentions) for i, doc in enumerate(gold)]
    resolved, _ = job.resolver.resolve(job.annotate(inputs, progress=progress), progress=progress)
    counts, coreference = compare(gold, resolved)

    size = f"{len(gold)} documents, {counts.gold} mentions"
    if coreference:
        events = [mention.event for document in gold for mention in document.mentions or ()]
        size += f" in {len(set(events) - {None}) + events.count(None)} chains"
    protocol = {
        "Corpus": f"{corpus}: {size}",
        "Input": "whole documents as plain text, shuffled and renamed, no topics given",
        "Mentions": "gold, without their classes"
        if gold_mentions
        else f"predicted: the {counts.predicted} in annotated text, matched one to one by overlap",
        "Pipeline": job.pipeline_name,
        "Model": f"{job.model_name}, seed {job.resolver.seed}",
        "Scoring": "the corpus as one collection; each side drops its own singletons"
        if coreference
        else "mentions only, since the corpus has no chains",
    }
    error = _calibration_error(gold, resolved) if coreference and gold_mentions else None
    return Evaluation(protocol, gold_mentions, counts, coreference, error)


def _calibration_error(
    gold: Sequence[InputDocument], resolved: Sequence[ResolvedDocument]
) -> float:
    links = [link for document in resolved for link in document.links]
    truths = [mention for document in gold for mention in document.mentions or ()]
    chains = [f"chain {m.event}" if m.event else f"alone {i}" for i, m in enumerate(truths)]
    labels, numbers = (
        np.unique(names, return_inverse=True)[1].astype(np.intc)
        for names in ([link.event_id for link in links], chains)
    )
    confidences = np.array([link.confidence for link in links], dtype=np.float32)
    return calibration_error(confidences, true_confidences(labels, numbers))


def without_answers(document: InputDocument, name: str, gold_mentions: bool) -> InputDocument:
    """Return a document as a model may see it: renamed, with bare gold mentions or with none."""
    mentions = tuple(replace(m, label="", event=None) for m in document.mentions or ())
    return InputDocument(name, document.text, document.date, mentions if gold_mentions else None)


def compare(
    gold: Sequence[InputDocument], resolved: Sequence[ResolvedDocument]
) -> tuple[MentionCounts, CoreferenceScores]:
    """Return the counts of detection, and the coreference scores if the gold has chains."""
    counts = MentionCounts()
    key: Labelled = []
    response: Labelled = []
    has_chains = False
    for d, (document, result) in enumerate(zip(gold, resolved, strict=True)):
        truths = document.mentions or ()
        scored = [
            (m, link) for m, link in result.linked_mentions() if document.is_annotated_at(m.start)
        ]
        matches = counts.add(truths, [mention for mention, _ in scored])
        has_chains |= any(truth.event for truth in truths)
        key += [((d, g), truth.event or (d, g)) for g, truth in enumerate(truths)]
        response += [
            ((d, matches.get(p, len(truths) + p)), link.event_id)
            for p, (_, link) in enumerate(scored)
        ]
    if not has_chains:
        return counts, {}
    coreference = {
        (scope, singletons): score_clusters(
            _clusters(key, scope, singletons), _clusters(response, scope, singletons)
        )
        for scope in ("across", "within")
        for singletons in (True, False)
    }
    return counts, coreference


def _clusters(
    mentions: Iterable[tuple[MentionKey, Hashable]], scope: str, singletons: bool
) -> list[list[MentionKey]]:
    clusters = defaultdict(list)
    for mention, event in mentions:
        clusters[event, mention[0] if scope == "within" else None].append(mention)
    return [cluster for cluster in clusters.values() if singletons or len(cluster) > 1]
