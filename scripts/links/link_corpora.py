"""The documents that `links` is trained and checked on, and their records."""

import gzip
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from spacy.tokens import Doc, DocBin

from spacy_eventcoref.formats.corpora.reading import read_corpus
from spacy_eventcoref.pipeline.given import attach_given
from spacy_eventcoref.records import DocumentRecord, GivenMention, InputDocument, text_hash
from spacy_eventcoref.run.job import Job
from spacy_eventcoref.text.layout import TidyText

OWN = Path(__file__).parents[2] / "corpora"
_MARK = re.compile(r"\[([^\[\]|]+)\|([^\[\]|]+)\]")
_BATCH = 16


def read_marked(path: Path) -> list[list[InputDocument]]:
    """Return the collections of a file in which `[word|a]` marks a mention of event a."""
    lines = map(json.loads, path.read_text("utf-8").splitlines())
    return [
        [_unmark(each, f"{path.stem} {number}") for each in line["documents"]]
        for number, line in enumerate(lines)
    ]


def read_feed(path: Path) -> list[InputDocument]:
    """Return the articles of an invented feed: a date and a marked text on each line."""
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [_unmark({"date": day, "text": t.replace("\\n", "\n")}, path.stem) for day, t in rows]


def _unmark(document: dict[str, str], collection: str) -> InputDocument:
    mentions, removed = [], 0
    for mark in _MARK.finditer(document["text"]):
        start = mark.start() - removed
        mentions.append(GivenMention(start, start + len(mark[1]), "", f"{collection} {mark[2]}"))
        removed += len(mark[0]) - len(mark[1])
    text = _MARK.sub(r"\1", document["text"])
    return InputDocument(collection, text, document.get("date"), tuple(mentions))


def read_whole_articles(corpora: Path) -> dict[str, list[InputDocument]]:
    """Return the openly licensed articles in which groups are labelled, by source."""
    with gzip.open(corpora / "wikinews" / "articles.jsonl.gz", "rt", encoding="utf-8") as lines:
        wikinews = [
            InputDocument(row["url"], row["text"], row["date"]) for row in map(json.loads, lines)
        ]
    # Interviews have few events, and many words that are taken for some.
    reports = [article for article in wikinews if "((WN))" not in article.text]
    public = {
        name: read_corpus(corpora / name, None, None, default_split="train")[1]
        for name in ("ecbplus", "meantime.tar.gz")
    }
    invented = {path.stem: read_feed(path) for path in sorted(OWN.glob("running/*.tsv"))}
    return {"wikinews": reports, **public, **invented}


class Annotator:
    """Makes documents' records, and keeps their parses in a folder."""

    def __init__(self, pipeline: str, folder: Path) -> None:
        self._job, self._folder = Job(pipeline, model="links"), folder
        folder.mkdir(parents=True, exist_ok=True)

    def given(self, documents: Sequence[InputDocument]) -> list[DocumentRecord]:
        """Return the records with the documents' own mentions, less their classes."""
        bare = (tuple(GivenMention(m.start, m.end) for m in d.mentions or ()) for d in documents)
        return self._records([replace(d, mentions=m) for d, m in zip(documents, bare, strict=True)])

    def detected(self, documents: Sequence[InputDocument]) -> list[DocumentRecord]:
        return self._records([replace(document, mentions=None) for document in documents])

    def _records(self, documents: Sequence[InputDocument]) -> list[DocumentRecord]:
        ours = self._job.nlp.pipe(
            self._parsed(documents), batch_size=_BATCH, disable=self._not_ours()
        )
        return list(map(self._job.coref.record, ours))

    def _not_ours(self) -> list[str]:
        return [
            n for n in self._job.nlp.pipe_names if n not in ("event_detector", "event_features")
        ]

    def _parsed(self, documents: Sequence[InputDocument]) -> Iterator[Doc]:
        nlp, tidied = self._job.nlp, [TidyText(document.text) for document in documents]
        texts = [tidy.text for tidy in tidied]
        path = self._folder / f"{text_hash(repr([self._job.pipeline_name, texts]))}.spacy"
        if not path.exists():
            base = [name for name in nlp.pipe_names if name.startswith("event_")]
            DocBin(docs=nlp.pipe(texts, batch_size=_BATCH, disable=base)).to_disk(path)
        docs = DocBin().from_disk(path).get_docs(nlp.vocab)
        for doc, document, tidy in zip(docs, documents, tidied, strict=True):
            attach_given(doc, document, tidy.alignment)
            yield doc
