"""The bags of words that describe a document and each of its mentions.

The shipped pair scorer depends on what goes into each bag.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ...records import Bags, Sentence, text_hash
from ..features.terms import count_terms, count_terms_within
from ..words.head import head_of, lemma_of, pos_of
from ..words.per_word import PerWord
from .dates import Time, find_times
from .names import Name, Names

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_DIGITS_OF = {
    word: str(number)
    for words in (_NUMBER_WORDS, _ORDINAL_WORDS)
    for number, word in enumerate(words.split(), start=1)
}
_DIGITS = re.compile(r"[0-9][0-9,]*(?:\.[0-9]+)?")
_MODIFIERS = ("compound", "amod", "nummod", "nmod", "prt")
_ROLE_BAGS = {"ARG0": "agent", "ARG1": "patient", "ARGM-LOC": "location"}
_WINDOW = 6
_LEAD_TOKENS = 60
# Tables and lists come as sentences of any length, and clauses as arguments.
_SENTENCE_REACH = 60
_ARGUMENT_REACH = 6


class Evidence(NamedTuple):
    document: Bags
    mentions: Sequence[Bags]
    sentences: tuple[Sentence, ...]
    terms: Mapping[str, int]


def _number(token: Token) -> str | None:
    if match := _DIGITS.match(token.text):
        return match[0].replace(",", "")
    return _DIGITS_OF.get(token.lower_)


def _distinct(words: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, words)))


def _time_bags(prefix: str, times: Sequence[Time]) -> dict[str, tuple[str, ...]]:
    return {
        f"{prefix}years": _distinct(str(t.year) for t in times if t.year),
        f"{prefix}days": _distinct(f"{t.month}-{t.day}" for t in times if t.day),
        f"{prefix}weekdays": _distinct(str(t.weekday) for t in times if t.weekday is not None),
    }


def _name_bags(names: Sequence[Name]) -> dict[str, tuple[str, ...]]:
    return {
        "names": _distinct(key for name in names for key in name.keys),
        "places": _distinct(name.places[0] for name in names if name.places),
        "regions": _distinct(place for name in names for place in name.places),
    }


class _Word(NamedTuple):
    number: str | None
    content: str | None
    letters: int
    is_future: bool


@PerWord
def _read_words(token: Token) -> _Word:
    number, letters = _number(token), sum(map(str.isalnum, token.text))
    content = number or (None if token.is_stop or not token.text[0].isalnum() else lemma_of(token))
    return _Word(number, content, letters, token.lower_ in ("will", "next"))


class _Sentence(NamedTuple):
    start: int
    end: int
    digest: str
    # Each time, with its offset in the Doc.
    times: list[tuple[int, Time]]
    time_bags: Bags


class _Filler(NamedTuple):
    """An argument's head, the tokens near it, their words, and the name that it refers to."""

    head: Token
    core: slice
    words: tuple[str, ...]
    name: Name | None


class _Reader:
    def __init__(self, doc: Doc, today: date | None) -> None:
        self.doc, self.names = doc, Names(doc)
        words = _read_words(doc)
        self.numbers, self.words = [w.number for w in words], [w.content for w in words]
        self.letters = [0, *accumulate(word.letters for word in words)]
        spans = list(doc.sents) if doc.has_annotation("SENT_START") else [doc[:]]
        self.sentences = [_sentence(span, words, today) for span in spans if len(span)]
        self.sentence_of = [n for n, span in enumerate(spans) for _ in range(len(span))]
        self._stretches: dict[tuple[int, int], dict[str, tuple[str, ...]]] = {}

    def stretch(self, start: int, end: int) -> dict[str, tuple[str, ...]]:
        """Return the bags of a run of tokens. The mentions of one sentence share them."""
        if (start, end) not in self._stretches:
            counted = [
                (number, lemma_of(self.doc[i].head))
                for i, number in enumerate(self.numbers[start:end], start)
                if number and self.doc[i].dep_ in ("nummod", "compound", "amod")
            ]
            self._stretches[start, end] = {
                "words": _distinct(self.words[start:end]),
                "numbers": _distinct(self.numbers[start:end]),
                "amounts": _distinct(map(" ".join, counted)),
                "units": _distinct(unit for _, unit in counted),
                **_name_bags(self.names.between(start, end)),
            }
        return self._stretches[start, end]

    def document(self) -> Bags:
        return {
            **self.stretch(0, len(self.doc)),
            "lead": _distinct(self.words[:_LEAD_TOKENS]),
            "sentences": _distinct(s.digest for s in self.sentences if s.end - s.start >= 8),
            **_time_bags("", [time for each in self.sentences for _, time in each.times]),
        }

    def shares(self) -> Iterator[Sentence]:
        """Yield what each sentence with content adds to the document's terms and bags."""
        counts = count_terms_within(self.doc, [(s.start, s.end) for s in self.sentences])
        for sentence, terms in zip(self.sentences, counts, strict=True):
            bags = {**self.stretch(sentence.start, sentence.end), **sentence.time_bags}
            others = _distinct([word for bag in bags.values() for word in bag if word not in terms])
            if terms or others:
                yield Sentence(sentence.digest, terms, others)

    def mention(self, span: Span, arguments: Mapping[str, Span]) -> Bags:
        head = head_of(span)
        number = self.sentence_of[head.i]
        sentence = self.sentences[number]
        start = max(sentence.start, head.i - _SENTENCE_REACH)
        end = min(sentence.end, head.i + _SENTENCE_REACH)
        phrase = sorted({*(t.i for t in span), *(t.i for t in _modifiers(head))})
        dated = (self.doc[phrase[0] : phrase[-1] + 1], arguments.get("ARGM-TMP"))
        own_times = [
            time for offset, time in sentence.times if any(_holds(part, offset) for part in dated)
        ]
        fillers = {role: self._filler(a) for role, a in arguments.items() if role != "ARGM-TMP"}
        named = {role: filler.name.keys for role, filler in fillers.items() if filler.name}
        near = slice(max(0, span.start - _WINDOW), span.end + _WINDOW)
        letters = self.letters[span.end] - self.letters[sentence.start]
        return {
            **self.stretch(start, end),
            **sentence.time_bags,
            **(_time_bags("own_", own_times) if own_times else {}),
            **{bag: fillers[role].words for role, bag in _ROLE_BAGS.items() if role in fillers},
            "text": _distinct(self.words[span.start : span.end]),
            "phrase": _distinct([self.words[i] for i in phrase]),
            "phrase_numbers": _distinct([self.numbers[i] for i in phrase]),
            "arguments": _distinct([word for filler in fillers.values() for word in filler.words]),
            "participants": _distinct([key for keys in named.values() for key in keys]),
            "patient_name": named.get("ARG1", ()),
            "agent_name": named.get("ARG0", ()),
            "sure_patient": self._sure_patient(head, arguments.get("ARG1")),
            "argument_numbers": _distinct(
                [number for filler in fillers.values() for number in self.numbers[filler.core]]
            ),
            "window": _distinct(self.words[near]),
            "around": _distinct(self.words[max(0, start - 30) : end + 30]),
            "governor": (f"{head.dep_} {lemma_of(head.head)}",) if head.head.i != head.i else (),
            "grammar": _grammar(head),
            "sentence": (str(number),),
            "wording": (f"{sentence.digest} {letters}",),
            "when": _distinct(map(str, own_times)),
            "where": self._where(arguments["ARGM-LOC"]) if "ARGM-LOC" in arguments else (),
            "who": tuple(
                f"{role} {name.text if name else _without_marker(arguments[role], noun)}"
                for role, (noun, _, _, name) in fillers.items()
                if role != "ARGM-LOC" and (name or pos_of(noun) in ("NOUN", "NUM"))
            ),
        }

    def _where(self, location: Span) -> tuple[str, ...]:
        found = self.names.between(location.start, location.end)
        return (found[0].text if found else _without_marker(location, _content(location)),)

    def _sure_patient(self, head: Token, patient: Span | None) -> tuple[str, ...]:
        """Return the keys of the name that a lower-case verb acts on, if it is unmistakable.

        Other verbs give none, since headlines are often parsed wrongly.
        """
        is_plain = patient is not None and pos_of(head) == "VERB" and head.is_lower
        name = self.names.unmistakable(patient.root) if patient and is_plain else None
        return name.keys if name else ()

    def _filler(self, argument: Span) -> _Filler:
        head = _content(argument)
        start = max(argument.start, head.i - _ARGUMENT_REACH)
        end = min(argument.end, head.i + _ARGUMENT_REACH)
        name = self.names.referent(head)
        names = [*self.names.between(start, end), *([name] if name else [])]
        keys = [key for each in names for key in (*each.keys, *each.places[:1])]
        return _Filler(head, slice(start, end), _distinct(self.words[start:end] + keys), name)


def _sentence(span: Span, words: Sequence[_Word], today: date | None) -> _Sentence:
    text, is_future = span.text, any(word.is_future for word in words[span.start : span.end])
    times = [(span.start_char + at, time) for at, time in find_times(text, today, is_future)]
    digest = text_hash("".join(filter(str.isalnum, text.lower())))
    return _Sentence(span.start, span.end, digest, times, _time_bags("", [t for _, t in times]))


def _holds(span: Span | None, offset: int) -> bool:
    return span is not None and span.start_char <= offset < span.end_char


def _content(argument: Span) -> Token:
    """Return an argument's head, or the noun under it if it is a preposition."""
    root = argument.root
    return next((child for child in root.children if child.dep_ == "pobj"), root)


def _without_marker(argument: Span, head: Token) -> str:
    """Return the noun with the words before it: "five people" of "to five people in town"."""
    return " ".join(argument.doc[max(argument.start, head.left_edge.i) : head.i + 1].text.split())


def _children(token: Token) -> list[Token]:
    # Without a parse, a tokeniser's special cases leave wrong edges, and `children` can crash.
    return list(token.children) if token.n_lefts or token.n_rights else []


def _modifiers(head: Token) -> Iterator[Token]:
    for child in _children(head):
        if child.dep_ in _MODIFIERS:
            yield from (child, *(t for t in child.children if t.dep_ in _MODIFIERS))


def _grammar(head: Token) -> tuple[str, ...]:
    """Return the names of the grammatical traits that the head has."""
    children = {child.dep_: child for child in _children(head)}
    lefts = head.lefts if head.n_lefts else ()
    determiner = children["det"].lower_ if "det" in children else ""
    traits = {
        "definite": determiner in ("the", "this", "that") or "poss" in children,
        "indefinite": determiner in ("a", "an", "another"),
        "plural": head.tag_ in ("NNS", "NNPS"),
        "name": pos_of(head) == "PROPN",
        "unreal": "neg" in children or any(c.tag_ in ("MD", "TO") for c in lefts),
        "past": head.tag_ in ("VBD", "VBN"),
        "main": head.dep_ == "ROOT",
        "reports": "ccomp" in children,
    }
    return tuple(trait for trait, holds in traits.items() if holds)


def read_evidence(
    doc: Doc, mentions: Sequence[tuple[Span, Mapping[str, Span]]], today: date | None
) -> Evidence:
    """Return the bags of a Doc of some day, and of its mentions with their arguments."""
    reader = _Reader(doc, today)
    bags = [{k: bag for k, bag in reader.mention(*each).items() if bag} for each in mentions]
    document = {**reader.document(), "date": (today.isoformat(),) if today else ()}
    return Evidence(document, bags, tuple(reader.shares()), count_terms(doc))
