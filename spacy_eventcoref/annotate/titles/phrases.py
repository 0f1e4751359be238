"""Noun phrases and the phrases after a preposition, cut down to what a title needs."""

from ..parties.nouns import AMOUNTS, SITES
from ..status.governors import OVER_CLAUSES
from . import cues
from .pieces import LAST_TO_GO, MINOR, Doubtful, Piece, Pieces, ranked
from .source import Named, Source
from .spelling import possessive

_QUOTES = ('"', "\u201c", "\u201d", "``", "''")
_OPENING, _CLOSING = ("(", "<", "["), (")", ">", "]")
_DASHES = ("-", "--", "\u2013", "\u2014", ":", ";", "|", "...")
# A clause that begins further from its noun than this is more likely another word's.
_NEAR = 4
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "ADJ", "DET", "X")


class Phrases:
    """The noun phrases of one title.

    A party is named once, and its pronouns then stay. After a negation nothing may be left out,
    since "does not sell to Norvik" is not "does not sell".
    """

    def __init__(self, source: Source, word: int) -> None:
        self.word = word
        self.source = source
        self.doc = source.doc
        self.mentioned: set[str] = set()
        self.nouns: set[str] = set()
        self.is_strict = False
        # The words that lead down to the mention's own, and so stay in the title.
        self.path: set[int] = set()

    def verb_phrase(self, verb: int) -> Pieces:
        """Return an infinitive or a gerund with what completes it."""
        raise NotImplementedError

    def optional(self, pieces: Pieces, i: int, is_minor: bool = False) -> Pieces:
        """Return the pieces of a phrase that may be left out for want of room."""
        if self.is_strict or i in self.path:
            return pieces
        return ranked(pieces, LAST_TO_GO + 1 + i + MINOR * is_minor)

    def noun_phrase(self, head: int, with_conjuncts: bool = True) -> Pieces:
        doc = self.doc
        if doc[head].lower in cues.QUESTION_WORDS or doc[head].tag in ("VBD", "VBZ", "VBP", "MD"):
            raise Doubtful
        if not any(character.isalnum() or character == "%" for character in doc[head].text):
            raise Doubtful
        if doc[head - 1].text == "(" and doc[head].text.isdigit() and doc[head + 1].text == ")":
            # The area code of a telephone number.
            raise Doubtful
        if self.source.is_ticker(head):
            named = self.source.named.get(head) or self.source.named.get(head - 2)
            if doc[head].dep == "appos" and self.source.first(head) >= head - 1:
                return []
            if named is None or doc[head].dep == "conj":
                raise Doubtful
            return [Piece(named.name)]
        named = self._naming(head)
        if named and self.source.is_stranded_owner(head, named.words[-1]):
            raise Doubtful
        if named:
            pieces, words = self._name(head, named), named.words
            if doc[head].pos != "PROPN":
                return pieces + (self._conjuncts(head, head) if with_conjuncts else [])
        else:
            words = range(head, self.word_end(head) + 1)
            pieces = [Piece(self.opening(head, words[-1]))]
            self.nouns.add(doc[head].lower)
        later = [doc[c].dep for i in words for c in doc.children[i] if c > words[-1]]
        if (
            with_conjuncts
            and "conj" in later
            and {"prep", "acl"} & set(later[later.index("conj") :])
        ):
            # "the ships and yards of Norvik"
            if later[0] in ("prep", "acl"):
                raise Doubtful
            conjuncts = [Piece(text) for text, _ in self._conjuncts(head, words[-1])]
            return pieces + conjuncts + self.modifiers(head, words)
        pieces += self.modifiers(head, words)
        return pieces + (self._conjuncts(head, words[-1]) if with_conjuncts else [])

    def _naming(self, head: int) -> Named | None:
        named = self.source.named.get(head)
        if named is None or self.doc[head].lower in ("i", "me", "we", "us", "you"):
            return None
        # "The victim was identified as Ann Lund"
        if self.doc[self.doc.heads[head]].lemma == "identify" and self.doc[head].pos != "PROPN":
            return None
        is_known = all(party.id in self.mentioned for party in named.parties)
        is_known |= named.name.rpartition(" ")[2].lower() in self.nouns
        if self.doc[head].pos == "PRON" and (is_known or self.doc[head].lower.endswith("self")):
            return None
        is_object = self.doc[head].lower in ("him", "them") or self.doc[head].dep == "dobj"
        # "will make it a success"
        is_object |= (
            self.doc[head].dep == "nsubj" and self.doc[self.doc.heads[head]].pos in _NOMINAL
        )
        if self.doc[head].pos == "PRON" and is_object and named.parties[0].kind != "person":
            return None
        return named if self.doc.heads[head] not in named.words or len(named.words) == 1 else None

    def _name(self, head: int, named: Named) -> Pieces:
        self.mentioned |= {party.id for party in named.parties}
        start = named.words[0]
        is_modified = self.source.first(head) < start and self.doc[head].pos == "PROPN"
        # The stop of "Tarn Corp." may end a sentence.
        is_modified &= self.doc[start - 1].lower not in ("co.", "corp.", "inc.", "ltd.")
        if is_modified and named.parties[0].kind != "person":
            return [Piece(self.opening(head, start - 1)), Piece(named.name)]
        return [Piece(named.name)]

    def word_end(self, i: int) -> int:
        """Return the last token of a word that has hyphens or slashes."""
        doc = self.doc
        while (
            doc[i + 1].text in ("-", "/")
            and doc[i + 2].text
            and doc.starts[i + 2] == doc.end(i) + 1
        ):
            i += 2
        while doc[i].pos == doc[i + 1].pos == "PROPN" and doc[i + 1].lower in SITES:
            i += 1
        return i

    def opening(self, head: int, last: int) -> str:
        """Return a phrase from its start to a word, without its article and its brackets."""
        doc = self.doc
        words = self._leading_words(head, last)
        if not words:
            return ""
        first = words[0]
        if doc[first].lower in cues.SWEEPING & cues.NEGATIONS:
            self.is_strict = True
        if doc[first].lower in cues.ARTICLES and first != head:
            is_bound = doc[first + 1].lower in cues.WITH_ARTICLE and (
                first + 1 == head or doc[first + 1].lower in ("few", "little", "dozen", "same")
            )
            if not is_bound and doc[head].dep != "npadvmod" and doc[first + 1].text != "-":
                words = words[1:]
        owner = self.source.child(head, "poss")
        if owner in words and (named := self._naming(owner)) and named.words[-1] < last:
            self.mentioned |= {party.id for party in named.parties}
            rest = [i for i in words if i > named.words[-1] and doc[i].tag != "POS"]
            return f"{possessive(named.name)} {self.source.quote(rest)}"
        return self.source.quote(words)

    def _leading_words(self, head: int, last: int) -> list[int]:
        doc = self.doc
        start = self.source.first(head)
        if self.source.is_cut_off(start):
            while doc[start - 1].pos == "PROPN" and doc[start - 1].text.istitle():
                start -= 1
        if doc[start].text == "-" and start and doc.end(start - 1) == doc.starts[start]:
            start -= 1
        while (
            doc[start - 1].text == "-" and start > 1 and doc.end(start - 2) + 1 == doc.starts[start]
        ):
            start -= 2
        words: list[int] = []
        depth = 0
        for i in range(start, last + 1):
            word = doc[i]
            is_spaced = i + 1 < len(doc) and doc.end(i) < doc.starts[i + 1]
            if word.text == ")" and doc[i - 1].text.isdigit() and doc[i + 1].text[-1:].isdigit():
                # A telephone number.
                raise Doubtful
            if word.text in _OPENING:
                depth += word.text != "<" or doc[i + 2].text == ">"
            elif word.text == doc[i - 1].text == ">":
                words = []
            elif word.text in _CLOSING:
                depth = max(depth - 1, 0)
            elif i < head and (
                word.text.endswith("--")
                or (word.text in _DASHES and (is_spaced or word.text != "-"))
            ):
                if i > self.word:
                    # The headline has ended, and the name of its paper follows.
                    raise Doubtful
                words = []
            elif word.lower in cues.ARTICLES and doc.heads[i] == head and not depth:
                is_measure = words and doc[words[-1]].lower in cues.BEFORE_ARTICLES
                words = [*words, i] if is_measure else [i]
            elif word.tag == "POS" and len(words) < 3 and self.source.is_date(i - 1):
                is_base = doc[doc.heads[head]].lower in cues.AGAINST_A_BASE
                words = [*words, i] if is_base else []
            elif word.tag in ("VBZ", "VBP", "MD") and word.dep not in ("compound", "amod", "nmod"):
                raise Doubtful
            elif (
                (not depth or i == head)
                and word.text not in _QUOTES
                and (words or word.text != ",")
            ):
                words.append(i)
        return words

    def modifiers(self, head: int, words: range) -> Pieces:
        """Return what follows a noun and belongs to it, up to the first comma."""
        doc = self.doc
        is_sweeping = any(doc[i].lower in cues.SWEEPING for i in (head, *doc.children[head]))
        children = sorted(c for i in words for c in doc.children[i] if c > words[-1])
        pieces: Pieces = []
        for child in children:
            start = self.source.first(child)
            if doc[start - 1].text in (",", *_OPENING, *_DASHES):
                if child in self.path:
                    raise Doubtful
                continue
            if doc[start - 1].tag == "CC" and doc[child].dep != "conj":
                if child in self.path:
                    raise Doubtful
                break
            is_next = start == words[-1] + 1
            try:
                pieces += self._modifier(head, child, is_next, is_sweeping)
            except Doubtful:
                is_bound = doc[child].lower in cues.LIMITING_PREPOSITIONS or child in self.path
                is_bound |= self._is_content(head, child)
                if is_bound or ((is_sweeping or self.is_strict) and doc[head].dep != "ROOT"):
                    raise
                break
        return pieces

    def _modifier(self, head: int, child: int, is_next: bool, is_sweeping: bool) -> Pieces:
        doc, source = self.doc, self.source
        word = doc[child]
        if word.dep in ("prep", "agent"):
            is_figure = self._is_amount(head)
            is_bound = is_sweeping or (is_next and doc[head].lemma in cues.RELATIONAL)
            pieces = self.prepositional(
                child, is_bound or (is_figure and word.lower in ("to", "out"))
            )
            is_described = source.has(head, "compound") or head == self.word
            if (
                word.lower == "of"
                and is_described
                and not (is_bound or is_figure or self.is_strict)
            ):
                return pieces if child in self.path else ranked(pieces, LAST_TO_GO)
            return pieces
        if word.dep in ("acl", "relcl", "ccomp"):
            is_infinitive = doc[child - 1].tag == "TO" and source.first(child) == child - 1
            if is_infinitive and (doc[head].lemma in cues.OPEN_NOUNS or child in self.path):
                pieces = self.verb_phrase(child)
                # "has the right" says nothing without its infinitive.
                is_needed = is_sweeping or doc[doc.heads[head]].lemma in ("be", "have")
                is_needed |= head != self.word and not source.has(head, "amod", "compound")
                return pieces if is_needed else self.optional(pieces, child)
            if self._is_content(head, child):
                return [Piece("that" * doc.has_child(child, ("that",))), *self.verb_phrase(child)]
            if child == self.word and child not in self.path:
                # It is the title's own verb.
                return []
            if child in self.path or (is_sweeping and source.first(child) == child):
                return self.verb_phrase(child)
            if is_sweeping or self.is_strict:
                raise Doubtful
            return self._restriction(head, child)
        is_rate = doc[source.first(child)].lower in ("a", "an", "per", "each", "apiece")
        if is_next and word.dep in ("npadvmod", "appos", "advmod", "det") and is_rate:
            is_past = doc[child + 1].lower in ("ago", "earlier", "later", "before", "after")
            return [] if is_past or word.lower in cues.DATES else [self._verbatim(child)]
        # In "the deal Norvik has proposed", the name opens a clause.
        opens_clause = doc[head].pos == "NOUN" and doc[head].dep not in cues.SUBJECTS
        opens_clause = opens_clause and doc[source.last(child) + 1].tag in ("MD", "VBD", "VBZ")
        is_label = word.dep in ("nummod", "appos") and word.pos in ("NUM", "PROPN")
        if is_next and is_label and not opens_clause:
            return (
                []
                if source.is_date(child) and not source.is_date(head)
                else self.noun_phrase(child)
            )
        if word.dep == "amod" and is_next and not source.is_time(source.last(child)):
            return self.optional(self.adjective_phrase(child), child)
        if word.dep == "advmod" and is_next and word.lower not in cues.LOOSE_ADVERBS:
            return self.adjective_phrase(child)
        return []

    def _is_content(self, noun: int, clause: int) -> bool:
        """Tell whether a clause says what "a chance" or "no evidence" is of."""
        doc = self.doc
        is_clause = doc[clause].dep in ("acl", "relcl", "ccomp") and noun != self.word
        subject = self.source.child(clause, *cues.SUBJECTS)
        has_subject = subject is not None and doc[subject].lower not in cues.RELATIVES
        is_clause &= self.source.first(clause) - noun < _NEAR
        return is_clause and has_subject and doc[noun].lemma in OVER_CLAUSES

    def _restriction(self, head: int, clause: int) -> Pieces:
        """Return the clause of "levels that cover no costs", as the bare noun says too little."""
        doc, source = self.doc, self.source
        words = range(source.first(clause), source.last(clause) + 1)
        is_bare = doc[head].pos == "NOUN" and head - source.first(head) == source.has(head, "det")
        is_inner = doc[head].dep not in cues.SUBJECTS and head != self.word
        if not (is_bare and is_inner and words[0] == head + 1) or self.word in words:
            return []
        if any(doc[i].text in (",", *_QUOTES, *_OPENING, *_DASHES[1:]) for i in words):
            return []
        return self.optional([Piece(source.quote(words))], clause)

    def _verbatim(self, head: int) -> Piece:
        return Piece(self.source.quote(range(self.source.first(head), head + 1)))

    def adjective_phrase(self, head: int) -> Pieces:
        """Return an adjective or an adverb with what completes it."""
        end = self.word_end(head)
        pieces = [Piece(self.opening(head, end))]
        for child in self.doc.children[head]:
            dep = self.doc[child].dep
            if child <= end or self.doc[self.source.first(child) - 1].text == ",":
                continue
            if dep == "prep":
                pieces += self.prepositional(child, child == end + 1)
            elif dep == "xcomp":
                pieces += self.verb_phrase(child)
            elif dep in ("npadvmod", "pobj", "dobj") and not self.source.is_time(child):
                pieces += self.noun_phrase(child)
            elif dep == "ccomp" or self.doc[child].lower == "enough":
                raise Doubtful
        return pieces + self._conjuncts(head, end)

    def _conjuncts(self, head: int, end: int) -> Pieces:
        """Return "and B" or ", B and C"."""
        doc = self.doc
        words = self.source.named[head].words if head in self.source.named else [head]
        found = [c for i in words for c in doc.dependents(i, "conj") if c > end]
        pieces: Pieces = []
        for conjunct in found:
            link = self.source.first(conjunct) - 1
            is_alike = doc[conjunct].pos in _NOMINAL and not self.source.has(conjunct, "nsubj")
            # "fined Norvik $1 million and Tarn $2 million"
            is_alike &= not (doc[conjunct].pos == "PROPN" and self._is_amount(head))
            # In "its row over A and its B", B may go with the row as well.
            is_inner = (
                doc[head].dep == "pobj"
                and len(doc[head].text) > 1
                and doc[doc.heads[doc.heads[head]]].is_noun
            )
            if is_inner and self.source.has(conjunct, "poss") and not self.is_strict:
                is_alike &= doc[doc.heads[head]].lower == "between"
            is_open_list = doc[link].text == "," and not self.source.has(conjunct, "conj")
            if (
                doc[link].lower not in (",", "and", "or", "&", "nor")
                or not is_alike
                or is_open_list
            ):
                if (doc[head].pos, doc[link].lower, doc[link + 1].pos) == ("PROPN", "and", "PROPN"):
                    # "Lund and Berg Co's unit"
                    raise Doubtful
                break
            phrase = self.adjective_phrase if doc[conjunct].pos == "ADJ" else self.noun_phrase
            pieces += [Piece(doc[link].lower), *phrase(conjunct)]
        if not pieces:
            return []
        is_bound = doc[head].dep in ("conj", "appos", *cues.SUBJECTS) or doc[head].pos == "NUM"
        is_pair = doc[doc.heads[head]].lower in ("between", "of") or self.source.has(
            head, "preconj"
        )
        if is_bound or is_pair or any(piece.text == "or" for piece in pieces):
            return pieces
        return self.optional(pieces, found[0])

    def prepositional(self, i: int, is_bound: bool = False) -> Pieces:
        """Return a preposition with its object, or nothing if it gives a time or an aside."""
        doc, source = self.doc, self.source
        word = doc[i].lower
        is_needed = self.is_strict or i in self.path or word in cues.LIMITING_PREPOSITIONS
        if word in cues.LOOSE_PREPOSITIONS and not is_needed and not self._is_gross_or_net(i):
            return []
        target = source.child(i, "pobj", "pcomp", "prep", "amod")
        if target is None or target < i:
            raise Doubtful
        if source.is_time(target) and not is_needed and not self._is_term(i, target):
            return []
        if source.is_verb(target) and doc[target].dep == "pcomp":
            inner = self.verb_phrase(target)
        elif doc[target].pos == "ADP":
            inner = self.prepositional(target, True)
        else:
            inner = self.noun_phrase(target)
        if not inner:
            return []
        start = source.first(i) if i - source.first(i) < 4 and not source.is_time(i - 1) else i
        pieces = [Piece(source.quote(range(start, i + 1)).lower()), *inner]
        if is_bound or is_needed:
            return pieces
        is_place = word in cues.PLACING and doc[target].pos == "PROPN"
        return self.optional(pieces, i, not is_place and word not in cues.MAIN_PREPOSITIONS)

    def _is_amount(self, i: int) -> bool:
        return self.doc[i].pos == "NUM" or self.doc[i].lemma in AMOUNTS

    def _is_gross_or_net(self, i: int) -> bool:
        return self.doc[i + 1].lemma in ("tax", "interest", "depreciation")

    def _is_term(self, preposition: int, time: int) -> bool:
        """Tell "jailed for ten years" and "put off to May" from the time of an event."""
        word = self.doc[preposition].lower
        is_length = self.doc[time].lemma in cues.PERIODS and self.source.has(time, "nummod")
        if word == "to":
            return is_length or self.doc[preposition - 1].pos in ("VERB", "ADP")
        return is_length and word in ("for", "by") and self.doc[preposition + 1].lower != "the"
