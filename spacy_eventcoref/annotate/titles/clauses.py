"""What follows a verb in a title: its objects, its complements and the clause that it governs."""

from . import cues
from .groups import group_of
from .phrases import Phrases
from .pieces import Doubtful, Piece, Pieces

_OBJECTS = ("dobj", "attr", "dative", "oprd", "acomp")


class Clauses(Phrases):
    """The phrases and clauses of one title."""

    def verb_phrase(self, verb: int) -> Pieces:
        """Return a verb in the text's own form, with its subject if it has one."""
        doc, source = self.doc, self.source
        if not source.is_verb(verb):
            subject = source.child(verb, *cues.SUBJECTS)
            if subject is None or doc[verb].pos not in ("ADJ", "NOUN"):
                raise Doubtful
            phrase = self.adjective_phrase if doc[verb].pos == "ADJ" else self.noun_phrase
            return phrase(verb)
        group = group_of(source, verb)
        pieces = []
        for i in doc.children[verb]:
            if i > verb:
                break
            if doc[i].dep in ("csubj", "csubjpass", "dobj", "attr", "acomp", "ccomp"):
                raise Doubtful
            if doc[i].dep == "mark" and doc[verb].dep == "ccomp" and doc[i].lower in cues.ASIDES:
                raise Doubtful
            # "says if it rains, stay in"
            is_said = doc[doc.heads[verb]].lemma == "say" and not source.has(doc.heads[verb], "neg")
            if doc[i].lower == "if" and doc[verb].dep == "ccomp" and is_said:
                raise Doubtful
            is_asking = doc[i].lower in cues.QUESTION_WORDS and doc[i].dep == "advmod"
            if is_asking or (doc[i].dep == "mark" and doc[i].lower != "that"):
                pieces.append(Piece(source.quote(range(source.first(i), i + 1))))
        subjects = list(doc.dependents(verb, "expl", *cues.SUBJECTS))
        is_finite = doc[verb].tag in ("VBD", "VBZ", "VBP") or any(
            doc[i].tag in ("MD", "VBD", "VBZ", "VBP") for i in group.words
        )
        if len(subjects) > 1 or (is_finite and not subjects) or any(i > verb for i in subjects):
            raise Doubtful
        self.refuse_conditions(verb)
        if subjects:
            self.refuse_datelines(subjects[0], verb)
            pieces += self.noun_phrase(subjects[0])
        self.is_strict |= group.is_negated
        return [*pieces, Piece(group.as_written()), *self.complements(verb, group.is_passive)]

    def refuse_datelines(self, subject: int, verb: int) -> None:
        """Raise if a subject stands before a lone dash, as a dateline or a label does."""
        dashes = sum(map(self.source.is_dash, range(subject, verb)))
        if dashes == 1 or (dashes and self.doc[subject].text.isupper()):
            raise Doubtful

    def refuse_conditions(self, verb: int) -> None:
        """Raise if a verb holds only on a condition, which a title has no room for."""
        for clause in self.doc.dependents(verb, "advcl"):
            marks = {self.doc[i].lower for i in self.doc.dependents(clause, "mark")}
            is_open = any(self.doc[i].lower in cues.MAYBE for i in self.doc.children[verb])
            if marks & {"if", "unless"} and not is_open and clause not in self.path:
                raise Doubtful

    def complements(self, verb: int, is_passive: bool, gap: int | None = None) -> Pieces:
        """Return what follows a verb. `gap` is an object that stands before it."""
        doc, source = self.doc, self.source
        self.is_strict |= doc[verb].lemma in cues.DENYING and source.has(verb, "ccomp", "xcomp")
        if self.word_end(verb) != verb:
            raise Doubtful
        children = [i for i in doc.children[verb] if i > verb]
        twin = source.child(verb, "conj")
        is_twinned = twin == verb + 2 and doc[verb + 1].tag == "CC"
        is_twinned &= doc[verb].tag[:3] == doc[verb + 2].tag[:3] or doc[verb].tag in ("VBD", "VBN")
        # "arrested and charged with fraud" has nobody arrested with fraud.
        is_twinned &= doc[verb + 3].lower not in ("of", "to", "with")
        if twin and is_twinned and not {doc[verb].lemma, doc[twin].lemma} & cues.INTRANSITIVE:
            # "shot and killed a man"
            children = [i for i in doc.children[twin] if i > twin and doc[i].dep != "xcomp"]
        labels = [doc[i].dep for i in children]
        is_told = doc[verb].lemma == "tell" and not {"ccomp", "xcomp", "prep"} & set(labels)
        if labels.count("dobj") > 1 or is_told:
            raise Doubtful
        pieces = self.noun_phrase(gap) if gap is not None else []
        is_whole = gap is not None
        for child in children:
            start = source.first(child)
            is_apart = doc[start - 1].text in (",", "(", "-", "--", ";", ":", "\u2014")
            # "fell in 1986, to 5 billion from 6 billion"
            is_apart &= not (doc[child].lower == "to" and doc[child + 1].tag in ("CD", "$"))
            if is_apart and child not in self.path and doc[child].dep not in ("ccomp", *_OBJECTS):
                continue
            if is_apart and child in self.path and doc[child].dep == "advcl":
                raise Doubtful
            if doc[start - 1].tag == "CC" and doc[child].dep != "conj" and not is_twinned:
                # It goes with some other phrase, which the title may lack.
                if child in self.path or not pieces:
                    raise Doubtful
                break
            if doc[child].dep == "ccomp" and start - 1 > verb + 1 and source.is_verb(start - 1):
                # It completes the verb before it.
                raise Doubtful
            is_later = any(doc[i].dep in ("advcl", "cc") for i in children if i < child)
            if doc[child].dep == "ccomp" and is_later and doc[verb].lemma not in cues.REPORTING:
                raise Doubtful
            is_first = not pieces or (not is_whole and doc[start - 1].dep in ("prt", "advmod"))
            try:
                pieces += self._complement(verb, child, is_first)
            except Doubtful:
                is_loose = doc[child].dep in ("prep", "advmod", "npadvmod") and is_whole
                is_bound = doc[child].lower in cues.LIMITING_PREPOSITIONS or child in self.path
                if self.is_strict or is_bound or not is_loose:
                    raise
                break
            is_whole |= doc[child].dep in (*_OBJECTS, "ccomp", "xcomp") or (
                doc[child].dep in ("prep", "agent") and bool(pieces)
            )
        is_empty = doc[verb].lemma in cues.EMPTY_ALONE and source.has(verb, "prep", "advcl")
        if not pieces and (is_empty or (doc[verb].lemma in cues.TRANSITIVE and not is_passive)):
            raise Doubtful
        return pieces

    def _complement(self, verb: int, child: int, is_first: bool) -> Pieces:
        doc, source = self.doc, self.source
        word = doc[child]
        if word.dep in ("prt", "neg"):
            self.is_strict |= word.dep == "neg"
            return [Piece(cues.SPELT_OUT.get(word.lower, word.lower))]
        if word.dep in ("prep", "agent") or (word.dep == "dative" and word.pos == "ADP"):
            is_bound = word.lower == "with" and doc[verb].lemma in cues.FURNISHING
            is_bound |= word.lower == "from" and doc[child + 1].tag == "VBG"
            return self.prepositional(child, is_first or is_bound or word.dep != "prep")
        if word.dep in ("ccomp", "xcomp") or (word.dep in _OBJECTS and word.tag in ("VBN", "VBG")):
            return self.verb_phrase(child)
        if word.dep in _OBJECTS:
            if word.dep == "dobj" and source.is_date(child) and not source.has(child, "det"):
                return []
            return self.adjective_phrase(child) if word.pos == "ADJ" else self.noun_phrase(child)
        if word.dep == "npadvmod":
            is_figure = word.pos == "NUM" or source.has(child, "nummod")
            is_kept = (is_first or is_figure) and not source.is_time(child)
            return self.noun_phrase(child) if is_kept else []
        if word.dep == "advmod":
            is_loose = word.lower in cues.LOOSE_ADVERBS and not (is_first and word.lower == "well")
            return [] if is_loose or source.is_time(child) else self.adjective_phrase(child)
        if word.dep == "advcl":
            return self._adverbial(verb, child, is_first)
        if word.dep == "conj" and child in self.path:
            raise Doubtful
        return []

    def _adverbial(self, verb: int, clause: int, is_first: bool) -> Pieces:
        doc = self.doc
        start = self.source.first(clause)
        if clause in self.path or (is_first and doc[start].tag == "TO"):
            return self.verb_phrase(clause)
        if is_first and start == clause and doc[clause].pos == "ADJ":
            return self.adjective_phrase(clause)
        if doc[start].tag == "TO" and doc[verb].lemma in cues.TRANSITIVE | cues.ENABLING:
            return self.verb_phrase(clause)
        if self.is_strict and doc[start].lower not in ("because", "as", "since", "although", "but"):
            return self.verb_phrase(clause)
        return []
