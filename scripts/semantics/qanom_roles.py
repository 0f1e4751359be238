"""Turn QANom's questions into PropBank's roles, where that is plain."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

import question_words as words
from qanom_source import Question

CORE = ("ARG0", "ARG1")


class Argument(NamedTuple):
    """A question's role, and its answers."""

    role: str | None
    answers: list[Span]

    def has(self, offset: int) -> bool:
        """Return whether a character lies in one of the answers."""
        return any(answer.start_char <= offset < answer.end_char for answer in self.answers)


def asked_nouns(doc: Doc) -> Iterator[tuple[Token, list[Argument]]]:
    """Yield each noun with a question in a Doc from parse_qanom.py, and its arguments."""
    for position, verb, asked in doc.user_data["gold"]:
        questions = [Question(*slots) for slots in asked]
        found = [Argument(role_of(q, verb), [doc[a:b] for a, b in q.answers]) for q in questions]
        if found:
            yield doc[position], found


def role_of(question: Question, verb: str) -> str | None:
    """Return ARG0, ARG1 or "modifier", or None if PropBank's role depends on more."""
    if question.wh not in ("who", "what"):
        return "modifier"
    if verb in words.IRREGULAR:
        return None
    if question.preposition and question.second_object in ("", "do", "doing"):
        if question.is_passive and question.subject:
            return "ARG0" if question.preposition == "by" else None
        if question.subject:
            is_theme = (verb, question.preposition) in words.PREPOSITIONAL and not question.object
            return "ARG1" if is_theme else None
        if question.is_passive:
            return None
    if not (question.subject or question.is_passive):
        return _role_of_subject(question, verb)
    # What is left asks for an object, or for a passive's subject. Of two, either may be ARG2.
    has_two = question.object or (question.subject and question.is_passive)
    return None if has_two or verb in words.ADDRESSING else "ARG1"


def _role_of_subject(question: Question, verb: str) -> str | None:
    if question.object:
        return "ARG0"
    if question.second_object in ("someone", "something") and not question.preposition:
        return "ARG0"
    if verb in words.UNACCUSATIVE:
        return "ARG1"
    if verb in words.ALTERNATING:
        return "ARG1" if question.wh == "what" else None
    # A thing may be the subject of an unaccusative verb that is not listed.
    return "ARG0" if question.wh == "who" else None
