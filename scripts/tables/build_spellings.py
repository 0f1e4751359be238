"""Compile how words are cased within a sentence, from WordNet and openly licensed news."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import typer

from spacy_eventcoref.formats.corpora.ecbplus import read_articles
from spacy_eventcoref.formats.corpora.meantime import read_meantime
from spacy_eventcoref.formats.corpora.reading import read_corpus
from spacy_eventcoref.io.files import read_text
from spacy_eventcoref.io.tables import write_table
from spacy_eventcoref.text.spellings import FORMAT, FUNCTION_WORDS
from wordnet_source import load_wordnet

# Where a headline's use differs from that of prose, or the sources lack the word.
SETTLED = (
    "US UK EU UN AI CEO CFO IPO GDP CPI SEC Fed Corp Inc Ltd Co Plc "
    "bln bn cts dlr dlrs mln mn mth mths pct qtr shr shrs stg yr yrs "
    "buyback cyberattack eurobond payout ransomware selloff spinoff startup writedown writeoff"
)
Votes = dict[str, Counter[str]]


def read_texts(corpora: Path) -> Iterator[str]:
    yield from (article.text for article in read_articles(corpora / "ecbplus", "train"))
    yield from (article.text for article in read_meantime(corpora / "meantime.tar.gz"))
    for name in ("gvc/dev.conll.gz", "wec/dev.json.gz"):
        yield from (document.text for document in read_corpus(corpora / name, None, None)[1])
    for line in read_text(corpora / "wikinews" / "articles.jsonl.gz").splitlines():
        yield json.loads(line)["text"]
    yield read_text(corpora / "ur-en" / "train.en.cased.gz")


def read_clauses(texts: Iterable[str]) -> Iterator[list[str]]:
    """Yield the tokens of each distinct stretch of prose, but for its capitalised first."""
    clauses = (part for text in texts for part in re.split(r"[\n.!?:\"\u201c|\u2014]|``", text))
    for clause in dict.fromkeys(clauses):
        tokens = re.findall(r"\w+|\S", clause)[1:]
        small = sum(len(token) > 3 and token.islower() for token in tokens)
        if 2 * small >= sum(token[0].isupper() for token in tokens) + 2:
            yield tokens


def count_in_prose(clauses: Iterable[list[str]], votes: Votes) -> set[str]:
    """Add each word's spellings to the votes, and return the pairs that are nearly always names."""
    as_name: Counter[str] = Counter()
    in_all: Counter[str] = Counter()
    for tokens in clauses:
        is_name = [False, *(token[0].isupper() for token in tokens), False]
        for i, token in enumerate(tokens):
            # "Bank" in "World Bank" says little about the word on its own.
            is_in_longer_name = is_name[i + 1] and (is_name[i] or is_name[i + 2])
            votes[token.lower()][token] += 1 if is_in_longer_name else 20
        for first, second in pairwise(tokens):
            in_all[f"{first} {second}".lower()] += 1
            as_name[f"{first} {second}".lower()] += first.istitle() and second.istitle()
    return {pair for pair, n in as_name.items() if n >= 3 and n >= 0.8 * in_all[pair]}


def count_in_wordnet(wordnet: Any, votes: Votes) -> tuple[set[str], set[str]]:
    """Add WordNet's spellings to the votes, and return its places' pairs of words and its verbs."""
    pairs, verb_lead = set(), Counter[str]()
    for synset in wordnet.all_synsets():
        is_place = synset.lexname() == "noun.location"
        for lemma in synset.lemmas():
            name, uses = lemma.name(), 1 + lemma.count()
            weight = 30 if name.islower() or is_place else 10
            votes[name.lower()][name] += weight * uses
            verb_lead[name] += uses if synset.pos() == "v" else -uses
            if is_place and name.istitle():
                pairs |= {" ".join(pair) for pair in pairwise(name.lower().split("_"))}
    verbs = {word for word, lead in verb_lead.items() if lead > 0}
    for pos in ("noun", "verb", "adj"):
        for form, base, *_ in map(str.split, wordnet.open(f"{pos}.exc").read().splitlines()):
            votes[form][form] += 30
            if pos == "verb" and base in verbs:
                verbs.add(form)
    return pairs, verbs


def main(corpora: Path, output: Path) -> None:
    votes: Votes = defaultdict(Counter)
    pairs, verbs = count_in_wordnet(load_wordnet(corpora / "nltk_data"), votes)
    pairs |= count_in_prose(read_clauses(read_texts(corpora)), votes)
    usual = {}
    for key, spellings in votes.items():
        ((spelling, count),) = spellings.most_common(1)
        # One use in prose may be a slip, and an unknown word is taken for a name in any case.
        if key.isalpha() and count > 20:
            usual[key] = spelling
    usual |= {word.lower(): word for word in SETTLED.split()}
    content = {
        "common": {word for word in usual.values() if word.islower()},
        "names": {word for word in usual.values() if not word.islower()},
        "verbs": set(filter(str.isalpha, verbs)),
        "pairs": {pair for pair in pairs if FUNCTION_WORDS.isdisjoint(pair.split())},
    }
    write_table(output, FORMAT, {name: "\n".join(sorted(found)) for name, found in content.items()})
    typer.echo(", ".join(f"{len(found)} {name}" for name, found in content.items()), err=True)


if __name__ == "__main__":
    typer.run(main)
