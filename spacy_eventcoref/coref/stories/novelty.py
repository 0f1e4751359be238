"""What a document adds to its story on arrival."""

from collections.abc import Iterator, Sequence

from ...facts import Facts, Quantity
from ...records import MentionRecord, Novelty, ResolvedDocument, Update
from .accounts import Account, account_of, is_apart
from .families import HARM, MISHAPS
from .happening import happening_of, main_event_among, merged
from .main_event import is_statement, sentence_number, type_of

# How far below the news a development may score.
_DEVELOPMENT_DEPTH = 4.0
# News without a type is a development if this share of its sentence's words is new to the story.
_NEW_WORDS = 0.3
_MOST_DEVELOPMENTS = 3


def novelty_of(document: ResolvedDocument, earlier: Sequence[ResolvedDocument]) -> Novelty:
    """Return what a document is to the earlier ones of its story, which come as they arrived."""
    if not earlier:
        return Novelty("new")
    if any(other.record.digest == document.record.digest for other in earlier):
        return Novelty("repeat")
    account, others = account_of(document), list(map(account_of, earlier))
    changes = {update.text: update for update in _changes(account, others)}
    developments = {update.text: update for update in _developments(account, others)}
    updates = (*changes.values(), *list(developments.values())[:_MOST_DEVELOPMENTS])
    return Novelty("update" if updates else "repeat", updates)


def _changes(account: Account, others: Sequence[Account]) -> Iterator[Update]:
    """Yield the changes to the story's main event, and to the known event that is the news."""
    main = main_event_among(others)
    if main is not None:
        before, after = (happening_of(main, each).facts for each in (others, [*others, account]))
        yield from _differences(main, before, after, account, others)
    if account.news is None or (event := account.event_of(account.news)) == main:
        return
    known, own = (
        [(a, i) for a in each for i in a.depths if a.event_of(i) == event]
        for each in (others, [account])
    )
    if known and type_of(account.mentions[account.news]) not in MISHAPS | HARM:
        yield from _differences(event, merged(known), merged(known + own), account, others)


def _differences(
    event: str, before: Facts, after: Facts, account: Account, others: Sequence[Account]
) -> Iterator[Update]:
    """Yield what differs, as far as the arriving document itself says it."""
    said = [mention.facts for mention in account.mentions.values() if mention.facts]
    if before.status and after.status != before.status:
        yield Update("status", event, f"status: {before.status} -> {after.status}")
    old = {(quantity.kind, quantity.unit): quantity for quantity in before.quantities}
    own = {quantity for facts in said for quantity in facts.quantities}
    numbers = {q.value for other in others for q in _quantities(other)}
    for quantity in own.intersection(after.quantities) and after.quantities:
        former = old.get((quantity.kind, quantity.unit))
        if quantity not in own or (former and former.value == quantity.value):
            continue
        if former:
            text = f"{former.kind}: {former.value:.15g} -> {str(quantity).partition(': ')[2]}"
            yield Update("figure", event, text)
        elif quantity.unit == "people" or quantity.value not in numbers:
            yield Update("figure", event, str(quantity))


def _quantities(account: Account) -> Iterator[Quantity]:
    return (q for m in account.mentions.values() if m.facts for q in m.facts.quantities)


def _developments(account: Account, others: Sequence[Account]) -> Iterator[Update]:
    """Yield the events in the opening that no earlier document has, under any words."""
    known = {other.event_of(i) for other in others for i in other.depths}
    told = [mention for other in others for mention in other.mentions.values()]
    words = {word for other in others for word in other.seen.terms}
    main = next(iter(account.said), Facts())
    sentences = set()
    for i, depth in account.depths.items():
        mention, event = account.mentions[i], account.event_of(i)
        facts = mention.facts
        if depth > _DEVELOPMENT_DEPTH or event in known or not (facts and facts.title):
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
    if not (own and other and own.type == other.type and own.status == other.status):
        return False
    if own.type in MISHAPS | HARM:
        return not is_apart(own, other)
    names, others = ({p.id for p in facts.parties if p.is_named} for facts in (own, other))
    return not (names and others and names.isdisjoint(others)) and not is_apart(own, other)
