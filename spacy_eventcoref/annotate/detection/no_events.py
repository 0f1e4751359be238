"""What is never an event on its own, whatever the network says."""

import re

from spacy.tokens import Span

# "March" may be an event, unless a figure stands beside it.
_MONTHS = (
    "january february april may june july august september october november december "
    "jan feb apr jun jul aug sep sept oct nov dec"
)
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_UNITS = "avg bln bn cts dlr dlrs mln mth mths pct qtr shr shrs stg yr yrs"
_PARTICLES = "a an at by for from in into of the to vs with"
_NO_EVENTS = frozenset(f"{_MONTHS} {_DAYS} {_UNITS} {_PARTICLES}".split())
_PART_OF_DATE = re.compile(r"^(?:early|mid|late|end)-(?:march)?|(?<=\d-)mar(?:ch)?\b")
# The words that begin with a Latin letter, unlike "4th" and a quotation in another script.
_WORD = re.compile(r"\b[a-zà-öø-ÿ]\w*")
_TRADES = (
    "Banking Brewing Consulting Dealing Drilling Engineering Holding Leasing Manufacturing "
    "Marketing Mining Packaging Printing Publishing Refining Shipping Trading"
)
_LEGAL_FORMS = "Co Corp Inc Ltd Plc"


def can_name_event(text: str) -> bool:
    """Return whether the text has a Latin-script word that is no date, unit or preposition."""
    return not _NO_EVENTS.issuperset(_WORD.findall(_PART_OF_DATE.sub("", text.lower())))


def ends_company_name(span: Span) -> bool:
    """Return whether the span is the last word of a name like "Norvik Shipping" or "PC Bid Inc"."""
    if not (span.start and span.text.istitle() and span[0].nbor(-1).tag_ == "NNP"):
        return False
    following = span.doc[span.end : span.end + 1].text.rstrip(".")
    return span.text in _TRADES.split() or following in _LEGAL_FORMS.split()
