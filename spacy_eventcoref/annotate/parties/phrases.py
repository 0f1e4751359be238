"""Noun phrases: their members, their real heads, and their words."""

from . import nouns
from .tree import Word, onwards, text_of

_MODIFIERS = nouns.words("advmod amod case cc compound conj det nmod npadvmod nummod poss quantmod")
_MOST_MEMBERS = 12
_MOST_WORDS = 7


def members(head: Word) -> list[Word]:
    """Return the heads of "A, B and C"."""
    # "The carmakers Norvik and Tarn"
    if head.tag == "NNS" and (name := head.after) and name.is_name and name.head is head:
        head = name
    found = [head]
    # The parser takes the second name of a list for an apposition.
    if head.is_name and (second := head.child("appos")) and second.is_name and second.child("conj"):
        found += [second] if second.sort != "place" else []
    if not found[-1].child("conj"):
        return found
    for word in found:
        if len(found) < _MOST_MEMBERS:
            found += [c for c in word.children if c.dep == "conj" and not c.is_verb]
    return [word for word in found[:_MOST_MEMBERS] if not _is_modifier(word)]


def _is_modifier(word: Word) -> bool:
    """Tell "writer and actor Ann Lund" and "farm and trade officials" from two parties."""
    if word.tag != "NN" or word.child("det", "poss", "nummod") or not word.after:
        return False
    other = word.child("conj")
    return word.after.tag == "CC" and other is not None and other.child("compound") is not None


def of_phrase(head: Word) -> Word | None:
    """Return the object of a word's "of"."""
    found = head.objects(("of",))
    return found[0][1] if found else None


def measured(head: Word) -> Word:
    """Return "oil" for "6,000 tonnes of oil", and any other head as it is."""
    for _ in range(3):
        is_measure = head.sort == "amount" or head.lemma in nouns.PORTIONS or head.tag == "DT"
        inner = of_phrase(head) if is_measure else None
        if inner is None or (inner.sort == "person" and head.lemma not in nouns.PORTIONS):
            break
        head = inner
    return head


def is_definite(head: Word) -> bool:
    return any(child.dep == "det" and child.plain == "the" for child in head.children)


def is_plural(head: Word) -> bool:
    return head.tag in ("NNS", "NNPS") or head.plain in nouns.COLLECTIVES


def short_phrase(head: Word) -> list[Word]:
    """Return a noun with the modifiers before it, less sums and what makes it long."""
    inside, words = {head}, [head]
    for parent in words:
        for child in parent.children:
            if child.start < head.start and child.dep in _MODIFIERS:
                inside.add(child)
                words.append(child)
    # In "palm oil exports", the parser may hang both words on the last.
    first = head
    while head.dep == "compound" and (word := first.before) and word.head is head.head:
        if word.dep != "compound" or word.tag != "NN" or word.sort in ("time", "amount"):
            break
        inside.add(first := word)
    phrase = [head]
    while (word := phrase[0].before) and word in inside and len(phrase) <= _MOST_WORDS:
        if word.plain in nouns.CURRENCIES or word.plain in ("pct", "percent", "%"):
            break
        if word.tag == "POS" and head.sort != "person":
            break
        if word.tag in ("VBD", "VBZ", "WRB") and word.child("nsubj", "advmod"):
            break
        phrase.insert(0, word)
        if word.tag in ("DT", "PRP$"):
            break
    while phrase[0] is not head and (len(phrase) > _MOST_WORDS or phrase[0].tag in ("CC", "POS")):
        del phrase[0]
    inner = of_phrase(head)
    if inner and (_is_headcount(head, inner) or _is_figure(head, inner)):
        rest = onwards(head.after, 5)
        phrase += rest[: rest.index(inner) + 1] if inner in rest else []
    return phrase


def _is_headcount(head: Word, inner: Word) -> bool:
    return inner.sort == "person" and (head.sort == "amount" or not head.is_noun)


def _is_figure(head: Word, inner: Word) -> bool:
    """Return whether a figure needs its "of" to be told from others: "the price of palm oil"."""
    is_goods = inner.sort == "thing" and inner.tag in ("NN", "NNS")
    return is_goods and head.lemma in nouns.FIGURES and inner.head is head.after


def wording(phrase: list[Word], in_headline: bool) -> str:
    """Return a phrase's text without the capitals that it owes to its position."""
    text, first = text_of(phrase), phrase[0]
    if in_headline and not any(word.is_name for word in phrase):
        return text.lower()
    is_opening = first.before is None or first.before.tag in ("``", ":", ".")
    if first.is_name or first.plain in nouns.TIMES or not is_opening or first.text[1:2].isupper():
        return text
    return text[0].lower() + text[1:]
