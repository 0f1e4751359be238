"""A verb with its auxiliaries and adverbs, in the text's form or in a headline's."""

from typing import NamedTuple

from ...facts import Status
from . import cues
from .pieces import Doubtful
from .source import Source
from .spelling import gerund, present

_AUXILIARIES = ("aux", "auxpass")


class Group(NamedTuple):
    """`words` are the auxiliaries, negations and adverbs before the verb, in text order."""

    source: Source
    verb: int
    words: list[int]
    is_passive: bool

    @property
    def auxiliaries(self) -> list[str]:
        doc = self.source.doc
        return [doc[i].lower for i in self.words if doc[i].dep in _AUXILIARIES]

    @property
    def is_negated(self) -> bool:
        doc = self.source.doc
        return any(doc[i].dep == "neg" or doc[i].lower in cues.NEGATIONS for i in self.words)

    @property
    def is_hedged(self) -> bool:
        return any(self.source.doc[i].lower in cues.HEDGES for i in self.words)

    @property
    def _may_be_passive(self) -> bool:
        """Whether it may be a participle without its "was", as in "Figures restated"."""
        word = self.source.doc[self.verb]
        if self.auxiliaries or word.tag not in ("VBD", "VBN"):
            return False
        is_active = word.lemma in cues.INTRANSITIVE or word.lemma in cues.WITHOUT_OBJECT
        return not is_active and (
            word.tag == "VBN" or not self.source.has(self.verb, "dobj", "ccomp", "acomp", "prt")
        )

    @property
    def lemma(self) -> str:
        return self._prefix + self.source.doc[self.verb].lemma

    @property
    def text(self) -> str:
        return self._prefix + _in_full(self.source, self.verb)

    @property
    def _prefix(self) -> str:
        """The "re-" of "re-elect"."""
        doc, i = self.source.doc, self.verb
        is_joined = i > 1 and doc[i - 1].text == "-" and doc.end(i - 2) + 1 == doc.starts[i]
        return f"{doc[i - 2].lower}-" if is_joined else ""

    def as_written(self) -> str:
        words = [_in_full(self.source, i) for i in self.words]
        return " ".join([*words, self.text]).replace("can not", "cannot")

    def as_gerund(self) -> str:
        verb = f"being {self.text}" if self.is_passive else gerund(self.lemma)
        return self._with_adverbs("", verb)

    def as_headline(self, status: Status, is_plural: bool) -> str:
        """Return "buys", "to buy" or "may buy", or else the text's words where they say more."""
        auxiliaries = set(self.auxiliaries)
        base = f"be {self.text}" if self.is_passive else self.lemma
        if auxiliaries & cues.OPEN_MODALS or self.is_negated or auxiliaries >= {"would", "have"}:
            return self.as_written()
        if status == "planned":
            return self._with_adverbs("to", base)
        is_missed = any(self.source.doc[i].lower in ("almost", "nearly") for i in self.words)
        if status == "negated" and not is_missed:
            raise Doubtful
        if status == "possible" and not self.is_hedged:
            if "would" in auxiliaries:
                return self.as_written()
            if auxiliaries & cues.FUTURE_MODALS or "to" in auxiliaries:
                return self._with_adverbs("may", base)
            raise Doubtful
        if auxiliaries & cues.FUTURE_MODALS or "being" in auxiliaries:
            return self.as_written()
        if self.is_passive:
            return self._with_adverbs("", self.text)
        if self.source.doc[self.verb].tag == "VBG" and auxiliaries:
            return self.as_written()
        if self.lemma in ("be", "have") or self.is_hedged:
            return self.as_written()
        if self._may_be_passive:
            return self.as_written()
        if self.lemma == self.text and self.source.doc[self.verb].tag in ("VBZ", "VBG"):
            raise Doubtful
        is_unknown = (
            self.lemma == self.text and self.text.endswith("ed") and self.text[-3:] != "eed"
        )
        return self._with_adverbs("", self.text if is_unknown else present(self.lemma, is_plural))

    def _with_adverbs(self, auxiliary: str, verb: str) -> str:
        doc = self.source.doc
        adverbs = [_in_full(self.source, i) for i in self.words if doc[i].dep not in _AUXILIARIES]
        if verb.startswith("be "):
            auxiliary, verb = f"{auxiliary} be", verb[3:]
        return " ".join([auxiliary, *adverbs, verb]).strip()


def group_of(source: Source, verb: int) -> Group:
    doc = source.doc
    words = _words_before(source, verb)
    is_after_noun = doc[verb - 1].is_noun and doc[verb - 1].dep not in cues.SUBJECTS
    if words and is_after_noun and not source.is_time(verb - 1):
        # "was not life threatening"
        raise Doubtful
    has_object = source.has(verb, "dobj")
    first = verb
    # "will close and sell" and "was shot and killed" share their auxiliaries.
    while doc[first].dep == "conj" and not source.has(first, *_AUXILIARIES, *cues.SUBJECTS):
        first = doc.heads[first]
        is_alike = doc[first].tag == doc[verb].tag or doc[verb].tag in ("VB", "VBN")
        is_alike |= doc[verb].tag == "VBD" and not has_object and doc[verb].lemma in cues.HARMING
        is_active = doc[verb].lemma in cues.INTRANSITIVE or source.has(verb, "ccomp", "xcomp")
        if not (is_alike or has_object or is_active) and source.has(first, "auxpass"):
            # "was knocked down and kicked" may be either voice.
            raise Doubtful
        if not is_alike or (has_object and source.has(first, "auxpass")):
            break
        shared = [i for i in _words_before(source, first) if doc[i].dep in _AUXILIARIES]
        if source.has(first, "neg") and shared:
            raise Doubtful
        words = shared + words
    labels = {doc[i].dep for i in (*words, *doc.children[verb])}
    is_bare = not labels & {"aux", "dobj", "ccomp", "xcomp"}
    is_participle = doc[verb].tag == "VBN" and doc[verb].dep not in ("ROOT", "ccomp", "conj")
    is_harmed = doc[verb].tag in ("VBD", "VBN") and doc[verb].lemma in cues.HARMING
    is_done_by = doc[verb].tag == "VBD" and doc[verb + 1].lower == "by"
    is_done_by &= doc[verb + 2].pos in ("NOUN", "PROPN", "ADJ") and doc[verb + 2].text.istitle()
    # A headline tells the past in the present, so its "Charge dropped" is a passive.
    is_headline = doc[verb].tag in ("VBD", "VBN") and source.is_in_headline(verb)
    is_clipped = is_bare and (is_participle or is_harmed or is_done_by or is_headline)
    return Group(source, verb, words, bool(labels & {"auxpass", "agent"}) or is_clipped)


def _words_before(source: Source, verb: int) -> list[int]:
    doc = source.doc
    subject = source.child(verb, *cues.SUBJECTS)
    words = []
    for i in doc.children[verb]:
        word = doc[i]
        if i > verb or doc[i + 1].text == "-":
            continue
        if word.dep in _AUXILIARIES:
            if subject is not None and i < subject:
                raise Doubtful
            words.append(i)
        elif word.dep == "neg" or word.lower in cues.LIMITERS | cues.NEGATIONS:
            if word.dep in ("neg", "advmod"):
                words += range(source.first(i), i + 1)
        elif word.dep == "advmod" and word.lower not in cues.LOOSE_ADVERBS | cues.QUESTION_WORDS:
            is_inside = subject is None or i > subject
            if is_inside and source.last(i) == i and doc[i + 1].text != ",":
                words += range(source.first(i), i + 1)
    return words


def _in_full(source: Source, i: int) -> str:
    word = source.doc[i]
    if word.lower == "'s":
        is_perfect = word.dep == "aux" and source.doc[source.doc.heads[i]].tag == "VBN"
        is_perfect |= source.doc[i + 1].lower == "got"
        return "has" if is_perfect else "is"
    if word.lower == "'d":
        return "had" if source.doc[source.doc.heads[i]].tag in ("VBN", "VBD") else "would"
    return cues.SPELT_OUT.get(word.lower, word.lower)
