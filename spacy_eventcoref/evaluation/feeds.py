"""Score what is read from real feeds: a labelled newswire, or articles on known incidents."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from anyascii import anyascii

from ..coref.calibration import calibration_error, true_confidences
from ..coref.online.memory import Arrival, ProcessMemory
from ..coref.stories.building import Member, collect_stories
from ..coref.stories.main_event import main_event_of
from ..formats.corpora.feeds import Incident, LabelledArticle, LabelledEvent
from ..records import GivenMention, InputDocument, Link, MentionRecord, ResolvedDocument, Story
from ..run.job import Job
from .mentions import match_mentions
from .metrics import conll_f1, ratio, score_clusters


class Figure(NamedTuple):
    """A share, and how many cases it is of."""

    share: float
    of: int


class _Match(NamedTuple):
    """A labelled event, and the mention and link that were found there."""

    gold: LabelledEvent
    found: tuple[MentionRecord, Link] | None


def evaluate_feed(
    job: Job, name: str, articles: Sequence[LabelledArticle], *, gold_mentions: bool, progress: bool
) -> dict[str, Any]:
    """Resolve the articles as one collection, and return the protocol and the figures."""
    inputs = [_as_input(article, str(i), gold_mentions) for i, article in enumerate(articles)]
    resolved, _ = job.resolver.resolve(job.annotate(inputs, progress=progress), progress=progress)
    golds: list[Any] = [article.gold for article in articles]
    if isinstance(golds[0], Incident):
        members = list(zip(inputs, resolved, strict=True))
        scores = score_incidents(golds, members) | score_alerts(golds, _as_stream(job, members))
    else:
        scores = score_wire(golds, resolved)
    protocol = {
        "Corpus": f"{name}: {len(articles)} documents",
        "Input": "whole documents with their dates, renamed",
        "Mentions": "gold" if inputs[0].mentions is not None else "predicted, matched by overlap",
        "Pipeline": job.pipeline_name,
        "Model": f"{job.model_name}, seed {job.resolver.seed}",
    }
    figures = {
        measure: {"percent": round(100 * share, 2), "of": of}
        for measure, (share, of) in scores.items()
    }
    return {"protocol": protocol, "figures": figures}


def _as_input(article: LabelledArticle, name: str, gold_mentions: bool) -> InputDocument:
    document, gold = article
    mentions = None
    if gold_mentions and not isinstance(gold, Incident):
        mentions = tuple(GivenMention(event.start, event.end) for event in gold)
    return InputDocument(name, document.text, document.date, mentions)


def _share(verdicts: Iterable[object]) -> Figure:
    right = list(map(bool, verdicts))
    return Figure(ratio(sum(right), len(right)), len(right))


def _clusters(labels: Iterable[Hashable]) -> list[list[int]]:
    clusters = defaultdict(list)
    for number, label in enumerate(labels):
        clusters[label].append(number)
    return list(clusters.values())


def score_wire(
    golds: Sequence[Sequence[LabelledEvent]], resolved: Sequence[ResolvedDocument]
) -> dict[str, Figure]:
    """Return the figures over the labelled events. One that is not detected is wrong, and alone."""
    matches = [match for pair in zip(golds, resolved, strict=True) for match in _matches(*pair)]
    return {
        "labelled events detected": _share(found for _, found in matches),
        "main_event is the labelled one": _share(
            found and found[1].event_id == main_event_of(document)
            for labels, document in zip(golds, resolved, strict=True)
            for gold, found in _matches(labels, document)
            if gold.main
        ),
        "main event's participants contain the actor": _share(
            found and any(_names(name, gold.actor) for name in found[1].details.participants)
            for gold, found in matches
            if gold.main and gold.actor
        ),
        "status right": _share(
            found and _status(found[0]) == gold.status for gold, found in matches
        ),
        "status right, of those detected": _share(
            _status(found[0]) == gold.status for gold, found in matches if found
        ),
        **_score_links(matches),
    }


def _matches(gold: Sequence[LabelledEvent], document: ResolvedDocument) -> Iterator[_Match]:
    linked = list(document.linked_mentions())
    found = {g: linked[p] for p, g in match_mentions(gold, document.record.mentions).items()}
    return (_Match(event, found.get(g)) for g, event in enumerate(gold))


def _status(mention: MentionRecord) -> str | None:
    return mention.facts.status if mention.facts else None


def _names(name: str, wanted: str) -> bool:
    """Return whether a name has all the words of another, whatever their case, dots and accents."""
    own, other = (re.findall(r"\w+", anyascii(n).lower().replace(".", "")) for n in (name, wanted))
    return set(other) <= set(own)


def _score_links(matches: Sequence[_Match]) -> dict[str, Figure]:
    events = [found[1].event_id if found else str(i) for i, (_, found) in enumerate(matches)]
    chains = [gold.chain for gold, _ in matches]
    key, response = _clusters(chains), _clusters(events)
    muc = score_clusters(key, response)["MUC"]
    labels, numbers = (
        np.unique(x, return_inverse=True)[1].astype(np.intc) for x in (events, chains)
    )
    # A mention whose event has no other labelled mention may be linked rightly or wrongly.
    is_linked = np.bincount(labels)[labels] > 1
    confidences = np.array(
        [found[1].confidence if found else 0 for _, found in matches], np.float32
    )
    truths = true_confidences(labels, numbers)
    return {
        "link precision (MUC)": Figure(muc.precision, len(matches) - len(response)),
        "link recall (MUC)": Figure(muc.recall, len(matches) - len(key)),
        "calibration error of the links": Figure(
            calibration_error(confidences[is_linked], truths[is_linked]), int(is_linked.sum())
        ),
    }


def score_incidents(golds: Sequence[Incident], members: Sequence[Member]) -> dict[str, Figure]:
    """Return the stories' score, and how each article's story fits the archive.

    A story that names no one killed or injured is right if nobody was.
    """
    key = _clusters(gold.incident for gold in golds)
    scores = score_clusters(key, _clusters(document.story for _, document in members))
    figures = {"stories (CoNLL F1)": Figure(conll_f1(scores), len(golds))}
    stories = {story.story: story for story in collect_stories(members)}
    verdicts = [
        _compare(gold, stories[document.story])
        for gold, (_, document) in zip(golds, members, strict=True)
    ]
    for field in ("day", "state", "city", "killed", "injured"):
        figures[f"story's {field} right"] = _share(
            each.get(field, getattr(gold, field) == 0)
            for gold, each in zip(golds, verdicts, strict=True)
        )
        figures[f"story's {field} right, where given"] = _share(
            each[field] for each in verdicts if field in each
        )
    return figures


def score_alerts(
    golds: Sequence[Incident], arrived: Sequence[ResolvedDocument]
) -> dict[str, Figure]:
    """Return how well `novelty` tells the articles that follow another on their incident."""
    first: dict[str, int] = {}
    follows = [first.setdefault(gold.incident, i) != i for i, gold in enumerate(golds)]
    is_held = [bool(each.novelty and each.novelty.kind != "new") for each in arrived]
    return {
        "on arrival, not new and a follower": _share(compress(follows, is_held)),
        "on arrival, followers not called new": _share(compress(is_held, follows)),
    }


def _as_stream(job: Job, members: Sequence[Member]) -> list[ResolvedDocument]:
    memory = ProcessMemory(job.resolver, job.coref.limits)
    return [memory.link(Arrival(given.id, given.text, each.record)) for given, each in members]


def _compare(gold: Incident, story: Story) -> dict[str, bool]:
    """Return for each field that the story has whether it agrees with the archive."""
    verdicts = {
        quantity.kind: quantity.value == getattr(gold, quantity.kind)
        for quantity in story.quantities
        if quantity.kind in ("killed", "injured")
    }
    if story.interval and story.time and story.interval.first == story.interval.last:
        verdicts["day"] = story.time == gold.day
    if (place := story.location) and place.region:
        verdicts["state"] = place.region == gold.state
    if place and place.name not in (place.region, place.country):
        verdicts["city"] = _names(gold.city, place.name) or _names(place.name, gold.city)
    return verdicts
