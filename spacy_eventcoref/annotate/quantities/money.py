"""What is paid in a deal, and the sums of loans, fines, losses and contracts."""

from ..words.flat import FlatDoc
from . import cues, units
from .figures import Figure
from .measures import Owned, governing_verb, modified_noun

_REACH = 60
_FILLERS = ("a", "an", "total", "just", "only", "reported", "estimated", "cash", "aggregate")
_PRICES = ("price", "consideration", "cost")


def read_money(doc: FlatDoc, figure: Figure) -> Owned | None:
    is_per_share = figure.per in units.SHARES or (
        figure.per in ("each", "apiece")
        and any(doc[i].lower == "shares" for i in doc.before(figure.first, 15))
    )
    if figure.per and not is_per_share:
        return None
    owner, is_price = _owner(doc, figure)
    if owner is None:
        return None
    # "the $35 offer" is for a share, or for something small.
    if is_price and not figure.per and figure.value < 1000 and doc[owner].lemma in ("offer", "bid"):
        return None
    price = "price_per_share" if is_per_share else "price"
    return owner, figure.quantity(price if is_price else "amount")


def _is_deal(doc: FlatDoc, i: int) -> bool:
    """As in "Sales of $5 million" are no deal, and neither is a "sales" or "purchase" order."""
    word = doc[i]
    if word.lower == "over" and doc[i - 1].lemma == "take":
        return True
    is_turnover = word.lower in ("sales", "purchases") and word.pos != "VERB"
    return word.lemma in cues.DEALS and not is_turnover and word.dep != "amod"


def _owner(doc: FlatDoc, figure: Figure) -> tuple[int | None, bool]:
    """Return the word that the sum belongs to, and whether it is a price."""
    noun = modified_noun(doc, figure)
    before = figure.first - 1
    if noun is not None and doc[noun].lower != "cash" and doc[before].lower not in ("at", "for"):
        return _of_noun(doc, noun, figure)
    while doc[before].lower in _FILLERS or doc[before - 1].lower == "total":
        before -= 1
    word, previous = doc[before].lower, doc[before - 1]
    is_valued = word == "worth" or (word, previous.lemma) == ("at", "value")
    # "values Baltic at $2 billion" is no price where only a part is bought.
    nearby = {doc[i].lemma for i in doc.before(before, _REACH)} if word == "at" else set()
    is_valued |= "value" in nearby and "deal" in nearby and nearby.isdisjoint(cues.HOLDINGS)
    is_priced = word in ("of", "is", "was") and previous.lower in _PRICES
    # "for $30 a share, or $242 million"
    is_restated = word == "or" and any(
        doc[i].lower in units.SHARES and doc[i - 1].lower in ("a", "per")
        for i in doc.before(before, 5)
    )
    is_restated |= word == "or" and previous.text == "," and figure.per in units.SHARES
    if word in ("for", "at") or is_valued or is_priced or is_restated:
        if word == "at" and not is_valued and not figure.per:
            return None, False
        return _of_earlier_word(doc, before, is_valued or is_priced)
    if (previous.lemma, word) == ("amount", "to"):
        return _of_earlier_word(doc, before, True)
    if word in ("of", "totalling", "totaling"):
        return _of_noun(doc, before - 1, figure)
    root = doc.root(figure.first, figure.last)
    verb = before if doc[before].pos == "VERB" else None
    verb = governing_verb(doc, root, "dobj", "nsubjpass") if verb is None else verb
    if verb is None or doc[verb].lemma not in cues.PAYING:
        return None, False
    if _is_deal(doc, verb) and doc[figure.last + 1].lower not in ("of", "for", "worth"):
        return (verb, True) if figure.per and doc[verb].lemma in ("offer", "bid") else (None, False)
    return _of_verb(doc, verb, figure)


def _of_noun(doc: FlatDoc, noun: int, figure: Figure) -> tuple[int | None, bool]:
    """As in "a $310 million takeover", "a loan of $5 million"."""
    if _is_deal(doc, noun):
        # "the sale of $50 million of bonds" is their face value.
        return noun, doc[figure.last + 1].lower != "of"
    if doc[noun].lemma in cues.TRANSACTIONS:
        deal = _nearest_deal(doc, noun)
        return (noun, _follows_deal(doc, noun)) if deal is None else (deal, True)
    return noun if doc[noun].lemma in cues.SUMS else None, False


def _of_verb(doc: FlatDoc, verb: int, figure: Figure) -> tuple[int | None, bool]:
    """As in "lent $5 million", "paid $310 million for Baltic Ferries"."""
    following = [doc[i].lower for i in doc.after(figure.last, 5)]
    if doc[verb].lemma in ("pay", "offer", "bid"):
        deal = next((i for i in doc.after(figure.last, 5) if _is_deal(doc, i)), None)
        if deal is not None and doc[deal - 1].lower == "to":
            return deal, True
        if "for" in following and (doc[verb].lemma != "pay" or _buys(doc, figure)):
            return verb, True
    return verb, False


def _buys(doc: FlatDoc, figure: Figure) -> bool:
    """Whether what is paid for is a name or a holding, and not a wrong."""
    words = [doc[i] for i in doc.after(figure.last, 8)]
    return any(word.pos == "PROPN" or word.lemma in cues.GOODS for word in words)


def _of_earlier_word(doc: FlatDoc, link: int, is_value: bool) -> tuple[int | None, bool]:
    """As in "bought it for $5 million", "a contract worth $5 million"."""
    for i in doc.before(link, _REACH):
        word = doc[i]
        if _is_deal(doc, i):
            return i - (word.lower == "over"), True
        is_head = word.dep != "compound"
        if word.lemma in cues.CONTRACTS and is_head and (is_value or i == link - 1):
            return i, False
        if (word.lemma in cues.SPENDING and word.dep != "amod") or word.lower == ";":
            break
        if word.lemma in cues.RESULTS and doc[link].lower == "or":
            break
        if is_value and word.lemma in cues.TRANSACTIONS and _nearest_deal(doc, i) is None:
            return i, _follows_deal(doc, i)
    return None, False


def _follows_deal(doc: FlatDoc, noun: int) -> bool:
    """Whether "the deal" is a purchase that the sentences before it report."""
    earlier = range(max(noun - 2 * _REACH, 0), noun)
    return any(doc[i].lemma in cues.PURCHASES for i in earlier)


def _nearest_deal(doc: FlatDoc, noun: int) -> int | None:
    nearby = (*doc.after(noun, 3), *doc.before(noun, _REACH))
    return next((i for i in nearby if _is_deal(doc, i)), None)
