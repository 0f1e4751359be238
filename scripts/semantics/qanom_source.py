"""QANom (Klein et al. 2020): questions about nouns that name events, and their answers."""

import csv
import io
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from spacy_eventcoref.errors import EventCorefError
from spacy_eventcoref.io.folders import corpus_files

_ANSWER_SEPARATOR = "~!~"
# The sentences have the Penn Treebank's spellings of quotes and brackets.
_SIGNS = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}


class Question(NamedTuple):
    """The slots of a question such as "Who was given something by someone?", and its answers."""

    wh: str
    subject: str
    object: str
    preposition: str
    second_object: str
    is_passive: bool
    # The first token of each answer, and the one after its last.
    answers: list[tuple[int, int]]


class EventNoun(NamedTuple):
    """A noun's position, the verb that it comes from, and the questions asked with that verb."""

    position: int
    verb: str
    questions: list[Question]


class NounSentence(NamedTuple):
    words: list[str]
    nouns: list[EventNoun]


def read_qanom(path: Path, split: str) -> list[NounSentence]:
    """Return the sentences of train, dev or test that have a noun which names an event."""
    name = f"annot.{split}.csv"
    files = list(corpus_files(path, name).values())
    if not files:
        raise EventCorefError(f"{path}: found no {name}. Give QANom's zip or its unpacked folder.")
    try:
        return _sentences(csv.DictReader(io.StringIO(files[0].decode("utf-8-sig")), restval=""))
    except (KeyError, ValueError, csv.Error):
        raise EventCorefError(f"{path}: cannot read {name}. Copy it again.") from None


def _sentences(rows: Iterable[Mapping[str, str]]) -> list[NounSentence]:
    nouns: dict[str, dict[int, EventNoun]] = {}
    for row in rows:
        if row["is_verbal"] == "True":
            position = int(row["target_idx"])
            new = EventNoun(position, row["verb_form"], [])
            noun = nouns.setdefault(row["sentence"], {}).setdefault(position, new)
            if row["answer_range"]:
                noun.questions.append(_question(row))
    return [
        NounSentence([_SIGNS.get(word, word) for word in text.split(" ")], list(found.values()))
        for text, found in nouns.items()
    ]


def _question(row: Mapping[str, str]) -> Question:
    ranges = (answer.split(":") for answer in row["answer_range"].split(_ANSWER_SEPARATOR))
    return Question(
        wh=row["wh"].lower(),
        subject=row["subj"],
        object=row["obj"],
        preposition=row["prep"],
        second_object=row["obj2"],
        is_passive=row["is_passive"] == "True",
        answers=[(int(start), int(end)) for start, end in ranges],
    )
