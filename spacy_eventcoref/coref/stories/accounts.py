"""One document's account of a happening: which of its mentions tell of that, and which do not."""

import math
from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from ...facts import Facts, Interval, Location
from ...records import DocumentRecord, MentionRecord, ResolvedDocument
from ..event_parties import contradict
from ..kept import kept
from .article import article_of, article_view
from .families import CASUALTIES, CRIMES, DEALS, HARM, MISHAPS, SEQUELS, STEPS
from .main_event import choose_main, prominences, sentence_number, type_of

# How far below the news a mention may score and still be in the opening, or near it.
_OPENING, _NEAR = 5.0, 9.0
# A night has two dates.
_DAYS_OF_SLACK = 1


class Account(NamedTuple):
    """An article's mentions by number, and how far each scores below that which gives its `news`.

    `origin` is the happening behind the news: the shooting, where the news is an arrest. `core` has
    the mentions of that and of the harm that it did, the most prominent first. `seen` is the record
    of the article alone. Its facts give `name` as their document, if that is set.
    """

    document: ResolvedDocument
    seen: DocumentRecord
    mentions: Mapping[int, MentionRecord]
    depths: dict[int, float]
    news: int | None
    origin: int | None
    core: tuple[int, ...]
    name: str | None = None

    def facts_of(self, number: int) -> Facts | None:
        facts = self.mentions[number].facts
        return facts if facts is None or self.name is None else facts.in_document(self.name)

    def event_of(self, number: int) -> str:
        return self.document.links[number].event_id

    def opens_with(self, number: int) -> bool:
        return self.depths[number] <= _OPENING

    def is_near(self, number: int) -> bool:
        return self.depths[number] <= _NEAR

    @property
    def kind(self) -> str | None:
        """The type of the happening."""
        return None if self.origin is None else type_of(self.mentions[self.origin])

    @property
    def said(self) -> list[Facts]:
        """What the mentions of the happening say, the most prominent first."""
        return [facts for i in self.core if (facts := self.facts_of(i))]


def account_of(document: ResolvedDocument, name: str | None = None) -> Account:
    key = Account, name, *reading_of(document)
    return kept(document.record, key, lambda: _account(document, name))._replace(document=document)


def reading_of(document: ResolvedDocument) -> tuple[tuple[str, ...], ...]:
    """Return all that an account depends on beside the record: its boilerplate and its events."""
    return document.boilerplate, tuple(link.event_id for link in document.links)


def _account(document: ResolvedDocument, name: str | None) -> Account:
    view = article_view(document)
    mentions = article_of(document, view)
    scores = prominences(mentions)
    news = choose_main(document.record, mentions, scores)
    top = max(scores.values(), default=0)
    ranked = sorted(scores, key=lambda i: (i == news, scores[i]), reverse=True)
    depths = {i: 0.0 if i == news else top - scores[i] for i in ranked}
    account = Account(document, view.record, mentions, depths, news, news, (), name)
    if news is None:
        return account
    account = account._replace(origin=_origin(account, news))
    return account._replace(core=_core(account))


def _origin(account: Account, news: int) -> int:
    """Return the mishap, crime or deal that the news follows from, or else the news."""
    mentions, kind = account.mentions, type_of(account.mentions[news])
    if (kind in STEPS or kind in (None, "change")) and (deal := _object_of(account, news)) != news:
        return deal
    if kind is not None and kind not in SEQUELS | CRIMES:
        return news
    first = min(map(sentence_number, mentions.values()))
    opening = {first, sentence_number(mentions[news])}
    counts = Counter(map(type_of, mentions.values()))
    told = {type_of(m) for m in mentions.values() if sentence_number(m) in opening}

    def is_cause(mention: MentionRecord) -> bool:
        """Of "a man has died" or "a man was charged", the cause may come further down."""
        is_sequel = not told.isdisjoint((SEQUELS | MISHAPS) - {"statement", "accusation"})
        return not told.isdisjoint(HARM) or (is_sequel and counts[type_of(mention)] > 1)

    # What "was stolen" in any lead is seldom its happening.
    for family in (MISHAPS, CRIMES if kind else CASUALTIES & CRIMES):
        merits = {
            i: 2 * math.log(counts[type_of(mention)]) - depth
            for i, depth in account.depths.items()
            if type_of(mention := mentions[i]) in family
            and _has_happened(mention)
            and (sentence_number(mention) in opening or (depth <= _NEAR and is_cause(mention)))
        }
        if merits:
            return max(merits, key=merits.__getitem__)
    return news


def _object_of(account: Account, step: int) -> int:
    """Return the deal or plan that is approved, raised or put off, or else the step itself."""
    phrase = account.mentions[step].arguments.get("ARG1")
    objects = (
        i
        for i, mention in account.mentions.items()
        if phrase and phrase.start <= mention.start < phrase.end
        if type_of(mention) in DEALS
    )
    return next(objects, step)


def _has_happened(mention: MentionRecord) -> bool:
    return bool(mention.facts and mention.facts.status == "happened")


def _core(account: Account) -> tuple[int, ...]:
    assert account.origin is not None
    event, kind = account.event_of(account.origin), account.kind
    wanted = {kind, *HARM} if kind in MISHAPS | HARM else set()
    core, told, origin = [], Facts(), account.mentions[account.origin].facts or Facts()
    for i in (account.origin, *(i for i in account.depths if i != account.origin)):
        facts = account.mentions[i].facts or Facts()
        is_like = facts.type in wanted and facts.status == "happened"
        # Harm that is told far below the news is as often another mishap's.
        is_like &= facts.type in MISHAPS or account.is_near(i)
        # Where a death is the happening, another's death is none of it.
        is_like &= kind in MISHAPS or not contradict(facts.parties, origin.parties)
        if account.event_of(i) == event or (is_like and not is_apart(facts, told)):
            core.append(i)
            interval = told.interval or (facts.interval if _is_dated(facts) else None)
            told = Facts(interval=interval, location=told.location or facts.location)
    return tuple(core)


def _is_dated(facts: Facts) -> bool:
    return bool(facts.interval and facts.interval.time and facts.type != "death")


def is_apart(facts: Facts, happening: Facts) -> bool:
    """Return whether a mention is of another time or place. Death may come days later."""
    if is_before(facts.interval, happening.interval):
        return True
    is_later = facts.type not in HARM and is_before(happening.interval, facts.interval)
    return is_later or is_elsewhere(facts.location, happening.location)


def is_before(first: Interval | None, second: Interval | None) -> bool:
    """Return whether one interval ends more than a day before the other begins."""
    if not (first and first.last and second and second.first):
        return False
    return (date.fromisoformat(second.first) - date.fromisoformat(first.last)).days > _DAYS_OF_SLACK


def is_elsewhere(first: Location | None, second: Location | None) -> bool:
    """Return whether two places are in different regions or countries."""
    if not (first and second):
        return False
    pairs = (first.country, second.country), (first.region, second.region)
    return any(one and other and one != other for one, other in pairs)
