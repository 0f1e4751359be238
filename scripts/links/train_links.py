"""Train the shipped weights of `links` on the public corpora and on our own."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from random import Random

import typer

from groups import Group, addresses_of, number_groups, read_groups
from link_corpora import OWN, Annotator, read_feed, read_marked, read_whole_articles
from spacy_eventcoref.coref.links.annotated import Annotated, stories_by_chains
from spacy_eventcoref.coref.links.training import fit
from spacy_eventcoref.evaluation.annotation import UNKNOWN_CHAIN, gold_chains, small_groups
from spacy_eventcoref.formats.corpora.reading import read_corpus
from spacy_eventcoref.pipeline.base_model import BASE_MODEL
from spacy_eventcoref.records import DocumentRecord, InputDocument

sys.path.append(str(OWN / "links"))
from twins import make_retelling, make_twin

# GVC's dev part is held out. Its train part has the most pairs, and would drown the others.
WEIGHTS = {
    "ecbplus": 2.0,
    "gvc/train.conll.gz": 0.7,
    "wec/dev.json.gz": 3.0,
    "meantime.tar.gz": 2.0,
}
_WHOLE_ARTICLES = 1.5
_TWINNED_DOCUMENTS = 120
_RETOLD = 0.4


class Material:
    """Documents with their records, each mention's chain, and each document's story."""

    _stories = count()

    def __init__(self, gold: Sequence[InputDocument], records: Sequence[DocumentRecord]) -> None:
        self.gold, self.records, self.chains = gold, records, gold_chains(gold, records)
        self.stories: list[int] = []

    def number_stories(self, names: Sequence[object] | None = None) -> "Material":
        """Give the named stories, or else those that chains make, numbers that no others have."""
        found = stories_by_chains([set(own) - {UNKNOWN_CHAIN} for own in self.chains]).tolist()
        numbers = {name: next(self._stories) for name in dict.fromkeys(names or found)}
        self.stories = [numbers[name] for name in names or found]
        return self

    def collection(
        self,
        part: Sequence[int] | None = None,
        *,
        weight: float = 1,
        is_contrived: bool = False,
        groups: Sequence[Group] = (),
    ) -> Annotated:
        part = range(len(self.records)) if part is None else part
        return Annotated(
            [self.records[i] for i in part],
            [chain for i in part for chain in self.chains[i]],
            [self.stories[i] for i in part],
            groups=number_groups(groups, addresses_of(self.gold, self.records)) if groups else (),
            weight=weight,
            is_contrived=is_contrived,
        )

    def with_twins(self, part: Sequence[int], random: Random, twins: int = 2) -> Annotated:
        """Return some documents among their twins and retellings, as one collection."""
        records, stories, chains = [], [], []
        unused = count(1 + max(chain for own in self.chains for chain in own))
        for i in part:
            versions = [(self.records[i], self.chains[i])]
            for _ in range(twins):
                if random.random() < _RETOLD:
                    versions.append((make_retelling(self.records[i], random), self.chains[i]))
                elif twin := make_twin(self.records[i], random):
                    own = {c: c if c == UNKNOWN_CHAIN else next(unused) for c in self.chains[i]}
                    versions.append((twin, [own[chain] for chain in self.chains[i]]))
            for record, own_chains in versions:
                records.append(record)
                stories.append(self.stories[i])
                chains += own_chains
        return Annotated(records, chains, stories, weight=0.5, is_contrived=True)


def read_public(corpora: Path, annotator: Annotator) -> dict[str, Material]:
    """Return the public corpora with their own mentions. Of ECB+, that is train and dev."""
    golds = {n: read_corpus(corpora / n, None, None, default_split="train")[1] for n in WEIGHTS}
    golds["ecbplus"] += read_corpus(corpora / "ecbplus", "dev", None)[1]
    return {n: Material(gold, annotator.given(gold)).number_stories() for n, gold in golds.items()}


def public_collections(
    public: Mapping[str, Material], annotator: Annotator, groups: Sequence[Group], random: Random
) -> Iterator[Annotated]:
    """Yield each corpus with its own and detected mentions, in small groups, and with twins."""
    for name, given in public.items():
        gold, weight = given.gold, WEIGHTS[name]
        yield given.collection(weight=weight)
        yield from (
            given.collection(g, weight=weight) for g in small_groups(given.records, given.stories)
        )
        # WEC marks one mention of a paragraph, whose other words say nothing about its event.
        if not name.startswith("wec"):
            detected = Material(gold, annotator.detected(gold))
            detected.stories = given.stories
            yield detected.collection(weight=weight, groups=groups)
            by_story = sorted(range(len(gold)), key=lambda i: Random(given.stories[i]).random())
            step = max(1, len(gold) // _TWINNED_DOCUMENTS)
            yield given.with_twins(
                [i for n, i in enumerate(by_story) if n // 3 % step == 0], random
            )


def own_collections(
    corpora: Path, annotator: Annotator, groups: Sequence[Group], random: Random
) -> Iterator[Annotated]:
    """Yield the labelled whole articles, and the written collections alone and with twins."""
    for name, articles in read_whole_articles(corpora).items():
        if name not in WEIGHTS:
            # An invented feed is held out whole, since its stories are not marked.
            stories = None if name == "wikinews" else [name] * len(articles)
            whole = Material(articles, annotator.detected(articles)).number_stories(stories)
            yield whole.collection(weight=_WHOLE_ARTICLES, groups=groups)
    gold = [
        d
        for path in sorted(OWN.glob("written/*.jsonl"))
        for each in read_marked(path)
        for d in each
    ]
    names = [document.id for document in gold]
    written = Material(gold, annotator.detected(gold)).number_stories(names)
    for name in dict.fromkeys(names):
        part = [i for i, own in enumerate(names) if own == name]
        if any(written.chains[i] for i in part):
            yield written.collection(part, weight=3, is_contrived=True)
            one = random.choice([i for i in part if written.chains[i]])
            yield written.with_twins([one], random, twins=1)
    yield written.with_twins(range(len(gold)), random, twins=1)


def feed_collections(annotator: Annotator, groups: Sequence[Group]) -> Iterator[Annotated]:
    """Yield each invented feed as a collection."""
    for path in sorted(OWN.glob("feeds/*.tsv")):
        gold = read_feed(path)
        # Background events tie most of a feed together, so its stories are runs of days.
        periods = [4 * number // len(gold) for number in range(len(gold))]
        feed = Material(gold, annotator.detected(gold)).number_stories(periods)
        yield feed.collection(weight=2, is_contrived=True, groups=groups)


def collections_of(
    corpora: Path, public: Mapping[str, Material], annotator: Annotator, seed: int
) -> list[Annotated]:
    """Return all that the shipped weights learn from."""
    groups, random = read_groups(OWN / "links"), Random(seed)
    return [
        *public_collections(public, annotator, groups, random),
        *own_collections(corpora, annotator, groups, random),
        *feed_collections(annotator, groups),
    ]


def main(
    corpora: Path, cache: Path, output: Path, pipeline: str = BASE_MODEL, seed: int = 0
) -> None:
    annotator = Annotator(pipeline, cache)
    collections = collections_of(corpora, read_public(corpora, annotator), annotator, seed)
    output.write_bytes(fit(collections).to_bytes())


if __name__ == "__main__":
    typer.run(main)
