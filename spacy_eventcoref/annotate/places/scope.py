"""Which mention a place is said of, and which other mentions share it."""

from collections.abc import Iterator, Mapping

from ..words.flat import FlatDoc
from . import cues
from .gazetteer import TOWN
from .sites import Site, is_physical

_CLIMB = 8
_OBJECTS = ("dobj", "nsubj", "nsubjpass", "appos", "conj", "npadvmod", "oprd", "attr", "acomp")


def owner_of(doc: FlatDoc, site: Site, mentions: Mapping[int, int]) -> int | None:
    """Return the word of the mention whose place this is."""
    if doc[site.word].lower not in cues.LOCATIVES:
        return site.word if site.word in mentions else None
    if doc[site.word - 1].lemma in cues.NO_SITES:
        return None
    word = doc.heads[site.word]
    # "rather than in Tokyo", "while in Tokyo, prices rose"
    if word < site.word and doc[site.word - 1].lower in ("than", "while", "whereas", "but", "not"):
        return None
    if doc[site.word].lower == "outside" and doc[word].lemma in cues.TRADING:
        return None
    # In "sell a plant in Akron", parsers often tie the plant's town to the sale.
    is_town = site.name.container or any(place.kind == TOWN for place in site.name.candidates[:1])
    if is_town and doc[word].lemma in cues.DEALING and site.word > word + 1:
        return None
    # Where a thing is tells nothing of its sale, but where a victim was is where he was shot.
    is_of_thing = False
    for _ in range(_CLIMB):
        head, label = doc.heads[word], doc[word].dep
        is_spot = doc[word].lemma in cues.VENUES or doc[word].lemma in cues.AREAS
        if word in mentions and not (is_spot and label == "pobj"):
            is_wrong = doc[word].lemma in cues.NO_SITES or (
                is_of_thing and not is_physical(doc, word)
            )
            return None if is_wrong else word
        is_time = doc[word].lower in cues.TIMES or doc[word].lemma in cues.TIMES_OF_DAY
        if head == word or doc[word].pos == "VERB":
            break
        if doc[word].pos == "AUX":
            return next((i for i in doc.dependents(word, "acomp") if i in mentions), None)
        if label == "pobj":
            if doc[head].lower in cues.DIRECTIONS:
                break
            is_of_thing |= not (is_time or doc[head].lower in cues.LOCATIVES)
        elif label in _OBJECTS:
            is_of_thing |= not is_time
        elif label not in ("prep", "advmod", "agent"):
            break
        word = head
    return None


def sharers(doc: FlatDoc, word: int) -> Iterator[int]:
    """Yield the words of the events that are at the same place as this one."""
    for other in (doc.heads[word], *doc.children[word]):
        head, child = (other, word) if other == doc.heads[word] else (word, other)
        if other == word:
            continue
        if doc[other].pos == "ADP":
            # "killed in a shooting"
            ends = [doc.heads[other]] if other == head else list(doc.dependents(other, "pobj"))
            if doc[other].lower in ("in", "during", "by") and is_physical(doc, word):
                yield from (end for end in ends if is_physical(doc, end))
        elif _are_together(doc, head, child, word):
            yield other


def _are_together(doc: FlatDoc, head: int, child: int, placed: int) -> bool:
    label = doc[child].dep
    are_physical = is_physical(doc, head) and is_physical(doc, child)
    if label == "conj":
        has_subject = any(doc.dependents(child, "nsubj", "nsubjpass"))
        if are_physical:
            return not any(doc[i].lower in ("later", "then") for i in doc.children[child])
        # "designed and built in Ohio"
        return placed == child and not has_subject and child == head + 2
    if label in ("nsubj", "nsubjpass"):
        is_force = doc[child].lemma in cues.DISASTERS and placed == head
        return (
            are_physical
            or is_force
            or (doc[head].lemma in cues.OCCURRING and doc[child].pos == "NOUN")
        )
    if label == "advcl":
        links = {doc[i].lower for i in doc.dependents(child, "mark", "advmod", "aux")}
        return are_physical and links <= {"when", "as", "while", "was", "were", "fatally"}
    if doc[head].lemma == "leave":
        return is_physical(doc, child)
    return are_physical and label in ("relcl", "acl", "oprd", "advmod", "acomp", "xcomp")
