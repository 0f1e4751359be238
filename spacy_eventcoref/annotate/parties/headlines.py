"""Who a headline is about. Parsers misread headlines, so this goes by the order of their words."""

from collections.abc import Sequence

from ..words.lexicon import shipped_lexicon
from . import nouns, verbs
from .clauses import subject_of
from .countries import country_of, is_nationality
from .tidying import hang
from .tree import SUBJECTS, Word, ancestors, onwards

_LONGEST = 20
_MOST_LETTERS = 200
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_BEFORE_VERB = nouns.words("again also could may might not to will would")
_IN_OBJECT = ("NN", "JJ", "CD")


def opening_names(sentence: Sequence[Word]) -> list[Word]:
    """Return the names that open a sentence: "Norvik", or "Norvik, Tarn and Elde"."""
    found = [sentence[0]] if _can_act(sentence[0]) else []
    while found and (link := found[-1].after) and link.plain in (",", "and"):
        if link.after is None or not _can_act(link.after):
            return []
        found.append(link.after)
    return found


def _can_act(word: Word) -> bool:
    is_actor = word.sort != "place" or country_of(word.text) is not None
    return word.is_name and is_actor and not is_nationality(word.text)


def topic_of(noun: Word) -> list[Word]:
    """Return the names that a noun is about, if they open a headline that has no verb."""
    first = noun
    while first.before and noun.start - first.start < _MOST_LETTERS:
        first = first.before
    sentence = [] if first.before else onwards(first, _LONGEST + 1)
    if not 0 < len(sentence) <= _LONGEST or any(word.tag in _FINITE for word in sentence):
        return []
    names = opening_names(sentence)
    if not names or not noun.is_noun or noun.lemma in verbs.CALAMITIES:
        return []
    # "Norvik: prices too high" is what Norvik says, and "Norvik and the Tarn bid" is Tarn's.
    between = (word for word in sentence if names[-1].start < word.start < noun.start)
    is_parted = any(word.tag in (":", "POS") or word.is_verb for word in between)
    # "Norvik aide Ann Lund in court"
    is_parted |= any(word.is_name or word.sort == "person" for word in onwards(names[-1].after, 1))
    return [] if is_parted else [name for name in names if name.sort != "place"]


def mend_headline(sentence: Sequence[Word], in_capitals: bool) -> None:
    """Make the names that open a headline the subject of the verb that follows them."""
    names = opening_names(sentence) if len(sentence) <= _LONGEST else []
    if not names:
        return
    verb = names[-1].after
    while verb and verb.plain in _BEFORE_VERB:
        verb = verb.after
    if verb is None or verb.is_name or (len(names) > 1 and verb.tag == "VBZ"):
        return
    if verb.dep in ("aux", "auxpass") and verb.head:
        verb = verb.head
    if verb.is_verb:
        subject = subject_of(verb)
        # "Norvik sold to Tarn" and "Norvik manufacturing plant" may have no subject.
        is_open = verb.tag in ("VBN", "VBG") and not (verb.child("dobj") and len(names) > 1)
        if subject and subject.word is names[0] and len(names) == 1:
            return
        if is_open or (verb.tag == "VBD" and not verb.child("dobj", "xcomp", "ccomp")):
            return
    elif not _retag_as_verb(verb, names, sentence, in_capitals):
        return
    _make_subject(names, verb)


def _retag_as_verb(
    word: Word, names: list[Word], sentence: Sequence[Word], in_capitals: bool
) -> bool:
    """Read "Norvik Unveils Ferry" with a verb, but not "Norvik Shares Fall" or "Chile floods"."""
    lexicon, following = shipped_lexicon(), word.after
    entry = lexicon.find(word.plain, "v")
    if entry is None or any(other.tag in _FINITE for other in sentence):
        return False
    if word.before is not names[-1]:
        is_verb = in_capitals and entry.word == word.plain
    elif len(names) > 1 or entry.word == word.plain or not word.plain.endswith("s"):
        is_verb = False
    elif not lexicon.find(word.plain, "n") or entry.word in ("die", "kill"):
        is_verb = True
    else:
        is_verb = (
            following is not None
            and (following.is_name or following.tag.startswith((*_IN_OBJECT, "DT")))
            and (following.is_name or not lexicon.get(following.plain, "v"))
            and entry.word not in verbs.CALAMITIES | nouns.HOLDINGS | nouns.RESULTS | nouns.FIGURES
        )
    if is_verb:
        word.retag("VBZ", entry.word)
        _take_object(word)
    return is_verb


def _take_object(verb: Word) -> None:
    """Give a word that was parsed as a noun the name after it, and none of its modifiers."""
    _make_root(verb)
    for child in [child for child in verb.children if child.dep != "prep"]:
        verb.children.remove(child)
        child.head = None
    for word in onwards(verb.after, 3):
        if word.is_name:
            is_whole = not (word.after and (word.after.is_noun or word.after.tag == "POS"))
            if is_whole and not is_nationality(word.text):
                hang(word, verb, "dobj")
            return
        if word.plain != "new" and word.tag != "JJ":
            return


def _make_root(word: Word) -> None:
    if word.head:
        word.head.children.remove(word)
    word.head, word.dep = None, "ROOT"


def _make_subject(names: list[Word], verb: Word) -> None:
    if verb.dep != "ccomp" or not set(names).isdisjoint(ancestors(verb)):
        _make_root(verb)
    for child in verb.children:
        if child.dep in SUBJECTS:
            child.dep = "dep"
    for name in names:
        _make_root(name)
    hang(names[0], verb, "nsubjpass" if verb.child("auxpass") else "nsubj")
    for name in names[1:]:
        hang(name, names[0], "conj")
