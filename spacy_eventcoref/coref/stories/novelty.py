"""What a document adds to its story on arrival."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ...annotate.event_types.relations import is_kind_of
from ...facts import Facts, Quantity
from ...records import MentionRecord, Novelty, ResolvedDocument, Update
from .accounts import Account, account_of, is_apart
from .families import CASUALTIES, HARM, MISHAPS
from .happening import happening_of, main_event_among, mentions_of, merged
from .main_event import is_statement, sentence_number, type_of
from .tolls import TOLLS

# How far below the news a development may score.
_DEVELOPMENT_DEPTH = 4.0
# News without a type is a development if this share of its sentence's words is new to the story.
_NEW_WORDS = 0.3
_MOST_DEVELOPMENTS = 3
_ROUTINE = ("injury", "investigation")


def novelty_of(document: ResolvedDocument, earlier: Sequence[ResolvedDocument]) -> Novelty:
    """Return what a document is to the earlier ones of its story, which come as they arrived."""
    if not earlier:
        return Novelty("new")
    if any(other.record.digest == document.record.digest for other in earlier):
        return Novelty("repeat")
    account, others = account_of(document), list(map(account_of, earlier))
    changes = list({update.text: update for update in _changes(account, others)}.values())
    updates = (*changes, *islice(_developments(account, others, changes), _MOST_DEVELOPMENTS))
    return Novelty("update" if updates else "repeat", updates)


def _changes(account: Account, others: Sequence[Account]) -> Iterator[Update]:
    """Yield the changes to the story's main event, and to the known event that is the news."""
    main = main_event_among(others)
    if main is not None:
        before, after = (happening_of(main, each).facts for each in (others, [*others, account]))
        yield from _differences(main, before, after, account, others)
    if account.news is None or (event := account.event_of(account.news)) == main:
        return
    known, own = mentions_of(event, others), mentions_of(event, [account])
    if known and type_of(account.mentions[account.news]) not in MISHAPS | HARM:
        yield from _differences(event, merged(known), merged(known + own), account, others)


def _differences(
    event: str, before: Facts, after: Facts, account: Account, others: Sequence[Account]
) -> Iterator[Update]:
    """Yield what differs, as far as the arriving document itself says it."""
    if before.status and after.status != before.status:
        yield Update("status", event, f"status: {before.status} -> {after.status}")
    old = {(quantity.kind, quantity.unit): quantity for quantity in before.quantities}
    own = {(quantity.start, quantity.value) for quantity in _quantities(account)}
    numbers = {q.value for other in others for q in _quantities(other)}
    for quantity in after.quantities:
        former = old.get((quantity.kind, quantity.unit))
        is_own = (quantity.start, quantity.value) in own
        if not is_own or (former and former.value == quantity.value):
            continue
        if former:
            yield Update("figure", event, f"{former.kind}: {_value(former)} -> {_value(quantity)}")
        elif quantity.kind in TOLLS or quantity.value not in numbers:
            yield Update("figure", event, f"{quantity.kind}: {_value(quantity)}")


def _value(quantity: Quantity) -> str:
    unit = None if quantity.kind in TOLLS else quantity.unit
    return " ".join(filter(None, (quantity.qualifier, f"{quantity.value:.15g}", unit)))


def _quantities(account: Account) -> Iterator[Quantity]:
    return (q for m in account.mentions.values() if m.facts for q in m.facts.quantities)


def _developments(
    account: Account, others: Sequence[Account], changes: Sequence[Update]
) -> Iterator[Update]:
    """Yield the events in the opening that no earlier document has, under any words."""
    known = {other.event_of(i) for other in others for i in other.depths}
    told = [mention for other in others for mention in other.mentions.values()]
    words = {word for other in others for word in other.seen.terms}
    main = next(iter(account.said), Facts())
    # Every report of a mishap has its injuries and its investigation, in whatever words.
    routine: set[str | None] = {*_ROUTINE} if main.type in MISHAPS else set()
    if any(update.text.startswith(TOLLS) for update in changes):
        routine |= CASUALTIES
    sentences = set()
    for i, depth in account.depths.items():
        mention, event = account.mentions[i], account.event_of(i)
        facts = mention.facts
        if depth > _DEVELOPMENT_DEPTH or event in known or not (facts and facts.title):
            continue
        # A headline or vague words only say the changes again.
        if facts.type in routine or (changes and (mention.in_heading or not facts.type)):
            continue
        if facts.type and not is_statement(mention):
            is_past = i != account.news and facts.status == "happened" and is_apart(facts, main)
            is_new = not is_past and not any(_is_same(mention, other) for other in told)
        else:
            own = mention.bags.get("words", ())
            is_new = i == account.news and sum(w not in words for w in own) > _NEW_WORDS * len(own)
        # One for a sentence, and none for a headline that the lead has said.
        if is_new and sentence_number(mention) not in sentences:
            known.add(event)
            told.append(mention)
            sentences.add(sentence_number(mention))
            yield Update("development", event, facts.title)


def _is_same(mention: MentionRecord, earlier: MentionRecord) -> bool:
    """Return whether an earlier mention of the story has the type, the status and the parties."""
    own, other = mention.facts, earlier.facts
    if not (own and other) or is_apart(own, other):
        return False
    if own.type in MISHAPS:
        return (
            own.type == other.type
            or is_kind_of(own.type, other.type)
            or is_kind_of(other.type, own.type)
        )
    if (own.type, own.status) != (other.type, other.status):
        return False
    names, others = ({p.id for p in facts.parties if p.is_named} for facts in (own, other))
    return own.type in HARM or not (names and others and names.isdisjoint(others))
