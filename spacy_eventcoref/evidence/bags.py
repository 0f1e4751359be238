"""The bags of words that describe a document and each of its mentions.

The shipped pair scorer depends on what goes into each bag.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ..features.head import head_of, lemma_of, pos_of
from ..records import Bags, text_hash
from .dates import Time, document_date, find_times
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


class _Reader:
    def __init__(self, doc: Doc, today: date | None) -> None:
        self.doc, self.names = doc, Names(doc)
        self.numbers = [_number(token) for token in doc]
        self.words = [
            number or (None if t.is_stop or not t.text[0].isalnum() else lemma_of(t))
            for t, number in zip(doc, self.numbers, strict=True)
        ]
        self.sentences = list(doc.sents) if doc.has_annotation("SENT_START") else [doc[:]]
        self.sentence_of = [n for n, sentence in enumerate(self.sentences) for _ in sentence]
        # By sentence: each time, with its offset in the Doc.
        self.times = [
            [
                (sentence.start_char + offset, time)
                for offset, time in find_times(sentence.text, today, _is_future(sentence))
            ]
            for sentence in self.sentences
            if len(sentence)
        ]
        self._stretches: dict[tuple[int, int], dict[str, tuple[str, ...]]] = {}

    def stretch(self, start: int, end: int) -> dict[str, tuple[str, ...]]:
        """The bags of a run of tokens. The mentions of one sentence share them."""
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
            "sentences": _distinct(_digest(s) for s in self.sentences if len(s) >= 8),
            **_time_bags("", [time for times in self.times for _, time in times]),
        }

    def mention(self, span: Span, arguments: Mapping[str, Span]) -> Bags:
        head = head_of(span)
        number = self.sentence_of[head.i]
        sentence = self.sentences[number]
        start = max(sentence.start, head.i - _SENTENCE_REACH)
        end = min(sentence.end, head.i + _SENTENCE_REACH)
        phrase = sorted({*(t.i for t in span), *(t.i for t in _modifiers(head))})
        dated = (self.doc[phrase[0] : phrase[-1] + 1], arguments.get("ARGM-TMP"))
        own_times = [
            time
            for offset, time in self.times[number]
            if any(_holds(part, offset) for part in dated)
        ]
        fillers = {role: self._filler(argument) for role, argument in arguments.items()}
        people = {role: found for role, found in fillers.items() if role != "ARGM-TMP"}
        near = slice(max(0, span.start - _WINDOW), span.end + _WINDOW)
        location = arguments.get("ARGM-LOC")
        return {
            **self.stretch(start, end),
            **_time_bags("", [time for _, time in self.times[number]]),
            **_time_bags("own_", own_times),
            **{bag: fillers[role][0] for role, bag in _ROLE_BAGS.items() if role in fillers},
            "text": _distinct(self.words[span.start : span.end]),
            "phrase": _distinct(self.words[i] for i in phrase),
            "phrase_numbers": _distinct(self.numbers[i] for i in phrase),
            "arguments": _distinct(word for words, _ in people.values() for word in words),
            "participants": _distinct(k for _, name in people.values() if name for k in name.keys),
            "patient_name": name.keys if (name := fillers.get("ARG1", ((), None))[1]) else (),
            "agent_name": name.keys if (name := fillers.get("ARG0", ((), None))[1]) else (),
            "sure_patient": self._sure_patient(head, arguments.get("ARG1")),
            "argument_numbers": _distinct(
                n for role in people for n in self.numbers[_core(arguments[role])]
            ),
            "window": _distinct(self.words[near]),
            "around": _distinct(self.words[max(0, start - 30) : end + 30]),
            "governor": (f"{head.dep_} {lemma_of(head.head)}",) if head.head != head else (),
            "grammar": _grammar(head),
            "sentence": (str(number),),
            "wording": (f"{_digest(sentence)} {_letters(self.doc[sentence.start : span.end])}",),
            "when": _distinct(map(str, own_times)),
            "where": _where(location, self.names) if location else (),
            "who": tuple(
                f"{role} {name.text if name else _without_marker(arguments[role])}"
                for role, (_, name) in people.items()
                if role != "ARGM-LOC"
                and (name or pos_of(_content(arguments[role])) in ("NOUN", "NUM"))
            ),
        }

    def _sure_patient(self, head: Token, patient: Span | None) -> tuple[str, ...]:
        """Only the object or subject of a lower-case verb: headlines are often parsed wrongly."""
        is_plain = patient is not None and pos_of(head) == "VERB" and head.is_lower
        name = self.names.unmistakable(patient.root) if patient and is_plain else None
        return name.keys if name else ()

    def _filler(self, argument: Span) -> tuple[tuple[str, ...], Name | None]:
        """The words near the argument's head, with those of the name that it refers to."""
        core, name = _core(argument), self.names.referent(_content(argument))
        names = [*self.names.between(core.start, core.stop), *([name] if name else [])]
        keys = (key for each in names for key in (*each.keys, *each.places[:1]))
        return _distinct([*self.words[core], *keys]), name


def _holds(span: Span | None, offset: int) -> bool:
    return span is not None and span.start_char <= offset < span.end_char


def _content(argument: Span) -> Token:
    root = argument.root
    return next((child for child in root.children if child.dep_ == "pobj"), root)


def _core(argument: Span) -> slice:
    i = _content(argument).i
    return slice(max(argument.start, i - _ARGUMENT_REACH), min(argument.end, i + _ARGUMENT_REACH))


def _without_marker(argument: Span) -> str:
    """The noun with the words before it: "five people" of "to five people in the town"."""
    head = _content(argument)
    return " ".join(argument.doc[max(argument.start, head.left_edge.i) : head.i + 1].text.split())


def _where(location: Span, names: Names) -> tuple[str, ...]:
    found = names.between(location.start, location.end)
    return (found[0].text if found else _without_marker(location),)


def _modifiers(head: Token) -> Iterator[Token]:
    for child in head.children:
        if child.dep_ in _MODIFIERS:
            yield from (child, *(t for t in child.children if t.dep_ in _MODIFIERS))


def _is_future(sentence: Span) -> bool:
    return any(token.lower_ in ("will", "next") for token in sentence)


def _letters(span: Span) -> int:
    return sum(map(str.isalnum, span.text))


def _digest(sentence: Span) -> str:
    return text_hash("".join(filter(str.isalnum, sentence.text.lower())))


def _grammar(head: Token) -> tuple[str, ...]:
    children = {child.dep_: child for child in head.children}
    determiner = children["det"].lower_ if "det" in children else ""
    traits = {
        "definite": determiner in ("the", "this", "that") or "poss" in children,
        "indefinite": determiner in ("a", "an", "another"),
        "plural": head.tag_ in ("NNS", "NNPS"),
        "name": pos_of(head) == "PROPN",
        "unreal": "neg" in children or any(c.tag_ in ("MD", "TO") for c in head.lefts),
        "past": head.tag_ in ("VBD", "VBN"),
        "main": head.dep_ == "ROOT",
        "reports": "ccomp" in children,
    }
    return tuple(trait for trait, holds in traits.items() if holds)


def read_evidence(doc: Doc, mentions: Sequence[tuple[Span, Mapping[str, Span]]]) -> Evidence:
    """From a Doc, and its mentions with their arguments."""
    today = document_date(doc._.date, doc.text)
    reader = _Reader(doc, today)
    bags = [{k: bag for k, bag in reader.mention(*each).items() if bag} for each in mentions]
    document = {**reader.document(), "date": (today.isoformat(),) if today else ()}
    return Evidence(document, bags)
