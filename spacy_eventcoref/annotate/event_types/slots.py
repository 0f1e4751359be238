"""The words around a trigger that tell its senses apart."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ...facts import Party
from ..parties.clauses import object_of, subject_of
from ..parties.phrases import measured
from ..parties.tree import Word
from ..words.head import look_up
from ..words.lexicon import shipped_lexicon

SLOTS = ("object", "subject", "theme", "dependant", "modified", "sentence", "text")
_MODIFIERS = ("compound", "amod", "nmod")
_PERSONAL = frozenset({"he", "she", "him", "her", "me", "himself", "herself", "who", "whom"})


def forms_of(word: Word) -> tuple[str, ...]:
    """Return a word as it is written and in its base form."""
    lemma = word.lemma
    # Taggers take the capitalised words of headlines for names, and leave them inflected.
    if word.tag in ("NNP", "NNPS"):
        lemma = look_up(lemma, "PROPN", shipped_lexicon()).lemma
    return (lemma,) if lemma == word.plain else (word.plain, lemma)


def objects_of(word: Word) -> list[Word]:
    """Return what a verb is done to, or the words that say what a noun is of."""
    if word.is_verb:
        if target := object_of(word):
            return [target]
        subject = subject_of(word)
        return [subject.word] if subject and subject.is_passive else []
    modifiers = [child for child in word.children if child.dep in _MODIFIERS]
    inner = [found for _, found in word.objects(("of", "in", "for", "on"))]
    return [*modifiers[-1:], *inner]


def subjects_of(word: Word) -> list[Word]:
    """Return a word's subject, unless it is that of a passive."""
    subject = None if word.is_noun else subject_of(word)
    return [subject.word] if subject and not subject.is_passive else []


class Slots:
    """Gives the fillers of each slot for the words of one document."""

    def __init__(self, words: Sequence[Word], parties: Mapping[Word, Sequence[Party]]) -> None:
        self._parties = parties
        self._known: dict[tuple[Word, str], set[str]] = {}
        self._sentences: dict[int, set[str]] = {}
        for word in words:
            self._sentences.setdefault(word.sentence, set()).update((word.plain, word.lemma))
        self._text = set().union(*self._sentences.values())

    def fillers(self, word: Word, slot: str) -> set[str]:
        """Return the words, pairs of words and <kinds> in a slot."""
        if slot == "text":
            return self._text
        if slot == "sentence":
            return self._sentences.get(word.sentence, set())
        if (word, slot) not in self._known:
            self._known[word, slot] = self._read(word, slot)
        return self._known[word, slot]

    def _read(self, word: Word, slot: str) -> set[str]:
        if slot == "dependant":
            return _keys(_dependants(word)) | ({"<clause>"} if word.child("ccomp") else set())
        if slot == "modified":
            return _keys([word.head] if word.head and word.dep in _MODIFIERS else [])
        if slot == "subject":
            return _keys(subjects_of(word)) | self._kinds(word, "ARG0")
        objects = objects_of(word)
        if slot == "object":
            return _keys(objects) | (self._kinds(word, "ARG1") if objects else set())
        # "Prices rose 5 percent", "sales were up in May"
        if word.is_verb and any(measured(o).sort not in ("amount", "time") for o in objects):
            return _keys(objects)
        return _keys(subjects_of(word) or objects)

    def _kinds(self, word: Word, role: str) -> set[str]:
        return {f"<{p.kind}>" for p in self._parties.get(word, ()) if p.role == role and p.kind}


def _dependants(word: Word) -> Iterator[Word]:
    for child in word.children:
        if child.dep not in ("nsubj", "nsubjpass", "conj", "advcl", "punct"):
            yield child
            if child.dep in ("prep", "agent", "xcomp", "dative"):
                yield from child.children


def _is_plural_name(word: Word) -> bool:
    """Return whether a word ends a name such as "Baltic Ferries", which taggers take for plural."""
    is_in_run = word.before is not None and word.before.text.istitle() and word.text.istitle()
    return is_in_run and word.tag in ("NNS", "NNPS")


def _keys(words: Iterable[Word]) -> set[str]:
    keys: set[str] = set()
    for outer in words:
        # "Two million tonnes of wheat"
        inner = measured(outer)
        for word in {outer, inner}:
            keys.update(forms_of(word))
            if word.before:
                keys.update(f"{word.before.plain}_{form}" for form in forms_of(word))
        keys.add("<anything>")
        if not any(child.dep == "compound" for child in inner.children):
            keys.add(f"bare_{inner.lemma}")
        is_name = inner.tag == "NNP" or _is_plural_name(inner)
        if is_name:
            keys.add("<name>")
            if outer.dep == "pobj" and outer.head:
                keys.add(f"{outer.head.plain}_<name>")
        elif inner.plain in _PERSONAL:
            keys.add("<person>")
        elif inner.is_noun or inner.sort == "amount":
            keys.add(f"<{inner.sort}>")
        if inner.tag == "NNS" and not is_name:
            keys.add("<plural>")
    return keys or {"<nothing>"}
