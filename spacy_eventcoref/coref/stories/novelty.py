"""What a document adds to its story on arrival."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from ...annotate.event_types.relations import is_kind_of
from ...facts import Facts, Quantity
from ...records import MentionRecord, Novelty, ResolvedDocument, Update
from .accounts import Account, account_of, is_apart
from .families import CASUALTIES, HARM, MISHAPS
from .happening import happening_of, main_event_among, mentions_of, merged
from .main_event import sentence_number, type_of
from .tolls import TOLLS
from .wording import stands_alone

# How far below the news a development may score.
_DEVELOPMENT_DEPTH = 4.0
# Any news is a development if this share of its sentence's words is new to the story.
_NEW_WORDS = 0.3
_MOST_DEVELOPMENTS = 2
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
    if before.status and after.status != before.status and _gives_status(account, before, after):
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


def _gives_status(account: Account, before: Facts, after: Facts) -> bool:
    """Return whether a document opens with the new status. What has happened can only be denied."""
    if before.status == "happened" and after.status != "negated":
        return False
    said = (m.facts for i, m in account.mentions.items() if m.facts and account.opens_with(i))
    return any((facts.type, facts.status) == (before.type, after.status) for facts in said)


def _value(quantity: Quantity) -> str:
    unit = None if quantity.kind in TOLLS else quantity.unit
    return " ".join(filter(None, (quantity.qualifier, f"{quantity.value:.15g}", unit)))


def _quantities(account: Account) -> Iterator[Quantity]:
    return (q for m in account.mentions.values() if m.facts for q in m.facts.quantities)


def _developments(
    account: Account, others: Sequence[Account], changes: Sequence[Update]
) -> Iterator[Update]:
    """Yield what the opening tells that no earlier document does, under any words."""
    known = {other.event_of(i) for other in others for i in other.depths}
    told = [mention for other in others for mention in other.mentions.values()]
    main = next(iter(account.said), Facts())
    # Every report of a mishap has its injuries and its investigation, in whatever words.
    routine: set[str | None] = {*_ROUTINE} if main.type in MISHAPS else set()
    if any(update.text.startswith(TOLLS) for update in changes):
        routine |= CASUALTIES
    sentences: set[int] = set()
    for i in takewhile(lambda i: account.depths[i] <= _DEVELOPMENT_DEPTH, account.depths):
        mention, event = account.mentions[i], account.event_of(i)
        facts = mention.facts or Facts()
        # A headline only says again what is already found.
        is_said = sentence_number(mention) in sentences or (
            mention.in_heading and (sentences or changes)
        )
        if is_said or facts.type in routine or not (title := _title(account, i)):
            continue
        is_past = i != account.news and facts.status == "happened" and is_apart(facts, main)
        is_new = (
            facts.type not in (None, "statement")
            and not (event in known or is_past)
            and not any(_is_same(mention, other) for other in told)
        )
        # Reports of one mishap differ much in their words, so there a type must show it.
        may_be_new = i == account.news and not changes and event not in known
        may_be_new &= main.type not in MISHAPS or not facts.type
        if is_new or (may_be_new and _has_new_words(mention, others)):
            known.add(event)
            told.append(mention)
            sentences.add(sentence_number(mention))
            yield Update("development", event, title)


def _title(account: Account, number: int) -> str | None:
    """Return a mention's title. The news may borrow one from its sentence, and may be bare."""
    mention = account.mentions[number]
    beside = (m for m in account.mentions.values() if m.sentence == mention.sentence)
    titles = [
        m.facts.title
        for m in (mention, *(beside if number == account.news else ()))
        if m.facts and m.facts.title and (m is mention or mention.text in m.facts.title)
    ]
    bare = titles[0] if titles and number == account.news else None
    return next(filter(stands_alone, titles), bare)


def _has_new_words(mention: MentionRecord, others: Sequence[Account]) -> bool:
    """Return whether much of a mention's sentence is in no earlier document."""
    words = mention.bags.get("words", ())
    unseen = sum(all(word not in other.seen.terms for other in others) for word in words)
    return unseen > _NEW_WORDS * len(words)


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
