"""The status of the purchase that a bid is for. A bid that has been made has bought nothing yet."""

from spacy.tokens import Token

from ...facts import Status
from ..words.head import lemma_of
from .effects import word_set
from .kinds import CARRYING_OUT

_BIDS = word_set("battle bid bidding offer proposal war")
_SUCCEEDING = CARRYING_OUT | word_set("succeed successful win winning")
_FAILING = word_set("abandon cancel drop fail failed lapse terminate unsuccessful withdraw")
_REFUSING = word_set("rebuff refuse reject spurn")


def purchase_status(word: Token, status: Status) -> Status:
    """Return an acquisition's status, given that of its word, which may be a bid or "made" one."""
    objects = [child for child in word.children if child.dep_ in ("dobj", "nsubjpass")]
    objects += [word.head] if word.dep_ in ("acl", "amod", "relcl") else []
    bid = next((each for each in (word, *objects) if lemma_of(each) in _BIDS), None)
    if bid is None or status != "happened":
        return status
    outcomes = {lemma_of(each) for each in _said_of(bid)}
    if outcomes & _FAILING:
        return "negated"
    if outcomes & _SUCCEEDING:
        return "happened"
    return "possible" if outcomes & _REFUSING else "planned"


def _said_of(bid: Token) -> list[Token]:
    """Return a bid's adjectives, and the verbs that say what has become of it."""
    verbs = [child for child in bid.children if child.dep_ in ("relcl", "acl")]
    verbs += [bid.head] if bid.dep_ in ("dobj", "nsubj", "nsubjpass") else []
    adjectives = [child for child in bid.children if child.dep_ == "amod"]
    return [*adjectives, *filter(_is_done, verbs)]


def _is_done(verb: Token) -> bool:
    is_open = any(c.tag_ in ("MD", "TO") or c.dep_ == "neg" for c in verb.children)
    is_supposed = any(c.lower_ in ("if", "unless", "once", "until") for c in verb.children)
    # "closes on Friday" is a timetable, and "completes its offer" a headline.
    is_past = verb.tag_ in ("VBD", "VBN") or any(c.dep_ == "dobj" for c in verb.children)
    return is_past and not (is_open or is_supposed)
