"""Precision at 20 of five lists that are grown from real news, beside word vectors."""

import csv
import json
import re
from collections.abc import Iterator
from copy import copy
from itertools import islice
from pathlib import Path

import numpy as np
import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_eventcoref.io.files import read_text
from spacy_eventcoref.phrases.lists.index import PhraseIndex, rank_phrases
from spacy_eventcoref.phrases.lists.keys import Key
from spacy_eventcoref.phrases.settings import LIST_MAX_WORDS, LIST_MIN_COUNT
from spacy_eventcoref.pipeline.phrase_labeler import index_phrases

FEEDS = ("wikinews/articles", "wire/dev", "incidents/dev")
LISTS = {
    "casualties": ["killed", "wounded", "injured"],
    "prices": ["$400 million", "12 dlrs", "50 cts"],
    "weapons": ["handgun", "rifle", "knife"],
    "market moves": ["rose", "fell", "climbed"],
    "disasters": ["earthquake", "flood", "storm"],
}
DEPTH = 20
Feeds = dict[str, list[str]]


def read_feeds(corpora: Path) -> Feeds:
    lines = {name: read_text(corpora / f"{name}.jsonl.gz").split("\n") for name in FEEDS}
    return {name: [json.loads(line)["text"] for line in lines[name] if line] for name in FEEDS}


def parse(feeds: Feeds, nlp: Language, parses: Path) -> Iterator[Doc]:
    """Return the feeds' Docs, which are parsed once and kept in a file."""
    if not parses.exists():
        texts = (text for feed in feeds.values() for text in feed)
        DocBin(docs=nlp.pipe(texts, batch_size=16)).to_disk(parses)
    return DocBin().from_disk(parses).get_docs(nlp.vocab)


def grow_lists(index: PhraseIndex, vectors: Language) -> dict[str, dict[str, list[str]]]:
    """Return each system's lists. All choose from the same phrases, and skip the same repeats."""
    keys, texts = list(index._phrases), [places[0].text for places in index._phrases.values()]

    def embed(phrases: list[str]) -> np.ndarray:
        means = np.array([vectors.make_doc(phrase.lower()).vector for phrase in phrases])
        return means / np.maximum(np.linalg.norm(means, axis=1, keepdims=True), 1e-9)

    def nearest(seeds: list[str], alike: bool) -> list[str]:
        given = index._keys(seeds)
        scores = meanings @ embed(seeds).mean(axis=0)
        if alike:
            scores = scores * (index._score_forms(index._find(given)) >= 0.25)
        return [texts[row] for row, _ in islice(rank_phrases(keys, scores, given, ()), DEPTH)]

    meanings, plain = embed(texts), copy(index)
    plain._vectors = None
    systems = {
        "`similar`": lambda seeds: [found.text for found in index.similar(seeds, DEPTH)],
        "Without its vectors": lambda seeds: [found.text for found in plain.similar(seeds, DEPTH)],
        "Word vectors": lambda seeds: nearest(seeds, alike=False),
        "Word vectors, same build": lambda seeds: nearest(seeds, alike=True),
    }
    return {name: {k: grow(seeds) for k, seeds in LISTS.items()} for name, grow in systems.items()}


def locate(phrase: str, feeds: Feeds) -> str:
    """Return the feed, line and offsets of a phrase's first occurrence, as a judgement has them."""
    pattern = re.compile(r"\s+".join(map(re.escape, phrase.split())))
    return next(
        f"{name}\t{line}\t{match.start()}\t{match.end()}"
        for name, texts in feeds.items()
        for line, text in enumerate(texts, start=1)
        if (match := pattern.search(text))
    )


def main(corpora: Path, judgements: Path, base_model: str, vectors: str, parses: Path) -> None:
    feeds, nlp = read_feeds(corpora), spacy.load(base_model, exclude=["ner"])
    docs = parse(feeds, nlp, parses)
    index = index_phrases(docs, nlp, max_words=LIST_MAX_WORDS, min_count=LIST_MIN_COUNT)
    grown = grow_lists(index, spacy.load(vectors))

    def key(phrase: str) -> Key:
        return next(iter(index._keys(phrase)))

    fits = {}
    for row in csv.DictReader(read_text(judgements).splitlines(), delimiter="\t"):
        text = feeds[row["feed"]][int(row["line"]) - 1]
        fits[row["list"], key(text[int(row["start"]) : int(row["end"])])] = int(row["fits"])
    found = {(n, key(p)): p for lists in grown.values() for n in LISTS for p in lists[n]}
    if unjudged := sorted(found.keys() - fits.keys()):
        for name, phrase in ((entry[0], found[entry]) for entry in unjudged):
            typer.echo(f"{name}\t{locate(phrase, feeds)}\t{phrase}")
        raise SystemExit(f"Add these to {judgements}, with 1 or 0 in place of each phrase.")
    typer.echo(f"| System | {' | '.join(LISTS)} | Mean |")
    for system, lists in grown.items():
        hits = [sum(fits[name, key(phrase)] for phrase in lists[name]) for name in LISTS]
        shares = (f"{count / DEPTH:.2f}" for count in (*hits, sum(hits) / len(hits)))
        typer.echo(f"| {system} | {' | '.join(shares)} |")


if __name__ == "__main__":
    typer.run(main)
