"""What tells one document's happening from another's, in the form in which those are compared."""

import math
from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from ...annotate.parties.identity import key_of
from ...annotate.parties.nouns import LEGAL_FORMS
from ...facts import Facts, Interval, Location, Party
from ...records import MentionRecord
from ..boilerplate import sentence_of
from ..links.profiles import name_words
from ..term_weights import is_unknown, rarities, term_vector
from .accounts import Account
from .families import HARM, MISHAPS, RECURRING, SEQUELS, STEPS
from .main_event import is_statement, is_table, sentence_number, type_of
from .products import Vector
from .scene import place_of, time_of

# Where the news comes in few words or none, so many of the first stand for the opening.
_OPENING_WORDS = 20
# An event's weight falls by this rate with each point that it scores below the news.
_FADING = 0.4
# A notice has no more different terms than this.
_NOTICE_TERMS = 90
_HEADLINE_TERMS = 8
_STEM = 4
# Documents on one happening often differ in these.
_VAGUE = {None, "change", *SEQUELS, *STEPS}


class Traits(NamedTuple):
    """A document's vectors, and its days as ordinals. What is unknown is empty, NaN or 0."""

    # Unit vectors of its words, of its names and numbers, and of the people in its events.
    words: Vector
    names: Vector
    people: Vector
    # With weight 1: each word that it has, each event, and each word's first letters.
    has_words: Vector
    has_events: Vector
    has_stems: Vector
    # Shares that sum to 1: of its events, its opening's names, the other words there, and the
    # words that single out the first firm or place in its news.
    events: Vector
    opening_names: Vector
    opening_words: Vector
    principal: Vector
    is_mishap: bool
    # The day of the report, and those that it gives its happening and its opening.
    day: float
    days: tuple[float, ...]
    # The happening's day and region, its town, its type, and the figures of a recurring report.
    happened: float
    region: str
    town: str
    kind: str
    figures: Vector
    # The shares of the names in a notice's headline, and of the words that say what a recurring
    # report measures and whose that is.
    heading: Vector
    subject: Vector
    # Outside mishaps: the shares of the words that single out its happening's named parties, the
    # type of that, and the types of all its mentions.
    cast: Vector
    own_type: Vector
    has_types: Vector


def traits_of(account: Account) -> Traits:
    record = account.seen
    named = set(record.bags.get("names", ()))
    names = {term for term in record.terms if term.replace(".", "") in named}
    opening = _opening(account)
    words = [word for mention in opening for word in mention.bags.get("words", ())]
    if len(set(words)) < _OPENING_WORDS / 2:
        words += record.bags.get("lead", ())[:_OPENING_WORDS]
    first = dict.fromkeys(words)
    parties = _parties(account.mentions.values())
    people = Counter(p.id for p in parties if p.kind == "person" and " " in p.name)
    is_mishap = account.kind in MISHAPS | HARM
    said = next(iter(account.said), Facts())
    interval, place = (time_of([account]), place_of([account])) if is_mishap else (None, None)
    dated = (m.facts for i, m in account.mentions.items() if account.opens_with(i))
    intervals = [interval, *(facts.interval for facts in (*account.said, *dated) if facts)]
    events = _events(account)
    has_words = (*record.terms, *named, *(word for p in parties for word in key_of(p.name)))
    return Traits(
        words=term_vector(record.terms),
        names=term_vector({t: n for t, n in record.terms.items() if t in names or t[0].isdigit()}),
        people={person: math.sqrt(count / people.total()) for person, count in people.items()},
        has_words=dict.fromkeys(has_words, 1.0),
        has_events=dict.fromkeys(events, 1.0),
        has_stems=dict.fromkeys((word[:_STEM] for word in has_words), 1.0),
        events=_shares(events),
        opening_names=_by_rarity([word for word in first if word in names], record.terms),
        opening_words=_by_rarity(
            [w for w in first if w not in names and w not in LEGAL_FORMS], record.terms
        ),
        principal=dict.fromkeys(_principal(opening), 1.0),
        is_mishap=is_mishap,
        day=_ordinal(next(iter(record.bags.get("date", ())), None)),
        days=tuple({day for day in map(_day, intervals) if not math.isnan(day)}),
        happened=_day(interval if is_mishap or said.status != "happened" else said.interval),
        region=f"{place.country} {place.region}" if place and place.region else "",
        town=_town(place),
        kind=account.kind or "",
        figures={str(q): 1.0 for q in said.quantities} if account.kind in RECURRING else {},
        heading={} if is_mishap else _heading(account, names),
        subject=_subject(said) if account.kind in RECURRING else {},
        cast={} if account.kind in MISHAPS else _cast(said),
        own_type={} if is_mishap or account.kind in _VAGUE else {str(account.kind): 1.0},
        has_types={kind: 1.0 for m in account.mentions.values() if (kind := type_of(m))},
    )


def _opening(account: Account) -> list[MentionRecord]:
    """Return the news, the other mentions of its sentence, and those of the headline."""
    if account.news is None:
        return []
    news, first = account.mentions[account.news], next(iter(account.mentions.values()))
    numbers = (sentence_number(news), *([sentence_number(first)] if first.in_heading else ()))
    mentions = account.mentions.values()
    return [news, *(m for number in numbers for m in mentions if sentence_number(m) == number)]


def _parties(mentions: Iterable[MentionRecord]) -> list[Party]:
    """Return the named parties. One spokesman speaks of many happenings, and so is left out."""
    said = (mention.facts for mention in mentions if not is_statement(mention))
    return [party for facts in said if facts for party in facts.parties if party.is_named]


def _principal(opening: Sequence[MentionRecord]) -> list[str]:
    """Return the words that single out the first firm or place in the news."""
    party = next((party for party in _parties(opening) if party.kind != "person"), None)
    return sorted(name_words(party.name)[1]) if party else []


def _heading(account: Account, names: Container[str]) -> Vector:
    """Return the shares of the names in a notice's headline. A table has no other opening."""
    record, mentions = account.seen, account.mentions.values()
    is_figures = is_table(record)
    if not record.sentences or (len(record.terms) > _NOTICE_TERMS and not is_figures):
        return {}
    first = record.sentences[0]
    if any(sentence_of(m) == first.digest and not m.in_heading for m in mentions):
        return {}
    terms = [term for term in first.terms if term.isalpha()][:_HEADLINE_TERMS]
    # A tagger misses the names at the head of a table.
    return _shares({t: 1.0 for t in terms if t in names or (is_figures and is_unknown(t))})


def _stems(text: str) -> list[str]:
    return [word[:_STEM] for word in key_of(text) if word not in STOP_WORDS] if text else []


def _subject(facts: Facts) -> Vector:
    return _shares(dict.fromkeys((s for party in facts.parties for s in _stems(party.name)), 1.0))


def _cast(facts: Facts) -> Vector:
    """Return the shares of one word for each named party: a surname, or else the rarest."""
    words: list[str] = []
    for party in (party for party in facts.parties if party.is_named):
        key, telling = key_of(party.name), name_words(party.name)[1]
        if facts.type in RECURRING:
            # Sister firms file notices that differ in one word of the name.
            words += key
        else:
            words.append(key[-1] if party.kind == "person" else min(telling & {*key} or key))
    return _shares(dict.fromkeys(words, 1.0))


def _events(account: Account) -> dict[str, float]:
    weights: dict[str, float] = {}
    for i, depth in account.depths.items():
        if not is_statement(account.mentions[i]):
            event = account.event_of(i)
            weights[event] = weights.get(event, 0) + math.exp(-_FADING * depth)
    return weights


def _shares(weights: Vector) -> Vector:
    total = math.fsum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def _by_rarity(words: Collection[str], counts: Mapping[str, int]) -> Vector:
    kept = [word for word in words if word in counts]
    pairs = zip(kept, rarities(kept).tolist(), strict=True)
    return _shares({word: rarity * (1 + math.log(counts[word])) for word, rarity in pairs})


def _ordinal(day: str | None) -> float:
    return date.fromisoformat(day).toordinal() if day else math.nan


def _day(interval: Interval | None) -> float:
    return _ordinal(interval.first if interval and interval.first == interval.last else None)


def _town(place: Location | None) -> str:
    is_town = place and place.name not in (place.region, place.country)
    return f"{place.name} {place.region}" if place and is_town else ""
