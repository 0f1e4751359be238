"""Twins: the record of the same text about other parties, places, dates and figures.

Corpora seldom have two like events, and real feeds are full of them. A twin has its own events.
A retelling is its counterweight: nearly the same text about the same events.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date, timedelta
from random import Random

from spacy_eventcoref.facts import Facts, Interval, Location, Party
from spacy_eventcoref.records import Bags, DocumentRecord, MentionRecord, text_hash

_WORD = re.compile(r"[^\W_]+")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_DIGESTS = ("sentences", "wording")
_UNCHANGED = ("grammar", "sentence", "weekdays", "own_weekdays")
_SMALL_WORDS = frozenset({"and", "bank", "co", "corp", "for", "group", "inc", "ltd", "of", "the"})


def make_twin(record: DocumentRecord, random: Random) -> DocumentRecord | None:
    """Return a twin, or None if the text names nothing by which to tell it from one."""
    said = [mention.facts for mention in record.mentions if mention.facts]
    names = [party.name for facts in said for party in facts.parties if party.is_named]
    places = [facts.location.name for facts in said if facts.location]
    is_dated = any(facts.interval and facts.interval.time and facts.reported for facts in said)
    kinds = ["all"] * 3 * bool(names or places) + ["one"] * bool(names) + ["later"] * is_dated
    if not kinds:
        return None
    kind, salt = random.choice(kinds), f"{random.getrandbits(24):x}"
    everyone = [*names, *places, *record.bags.get("names", ())]
    renamed = {"all": everyone, "one": names[:1], "later": []}[kind]
    words = {w for name in renamed for w in _WORD.findall(name.lower())} - _SMALL_WORDS
    # Whole weeks, so that weekdays stay true.
    weeks = random.choice([2, 4, 13, 52, 80]) if kind == "later" else 0
    factor = random.choice([1, 2, 3, 7, 11])
    return _Twinning({word: f"{word}x{salt}" for word in words}, weeks, factor, salt).record(record)


def make_retelling(record: DocumentRecord, random: Random) -> DocumentRecord:
    """Return the record with some words changed, no name among them."""
    said = [mention.facts for mention in record.mentions if mention.facts]
    names = [*record.bags.get("names", ()), *(p.name for facts in said for p in facts.parties)]
    kept = {
        *_WORD.findall(" ".join(names).lower()),
        *(m.features.get("HL") for m in record.mentions),
    }
    salt, share = f"{random.getrandbits(24):x}", random.choice([0.1, 0.3, 0.6])
    changed = [w for w in record.terms if w.isalpha() and w not in kept and random.random() < share]
    words = {word: f"{word}x{salt}" for word in changed}
    return _Retelling(words, 0, 1, salt).record(record)


class _Twinning:
    def __init__(self, words: Mapping[str, str], weeks: int, factor: int, salt: str) -> None:
        self._words, self._shift, self._factor, self._salt = (
            words,
            timedelta(weeks=weeks),
            factor,
            salt,
        )

    def record(self, record: DocumentRecord) -> DocumentRecord:
        return replace(
            record,
            digest=text_hash(record.digest + self._salt),
            date=self._moved(record.date),
            terms={self._text(term): count for term, count in record.terms.items()},
            mentions=tuple(map(self._mention, record.mentions)),
            bags=self._bags(record.bags),
        )

    def _mention(self, mention: MentionRecord) -> MentionRecord:
        neighbours = {n: self._text(v) for n, v in mention.features.items() if n in ("LHL", "RHL")}
        return replace(
            mention,
            features={**mention.features, **neighbours},
            bags=self._bags(mention.bags),
            facts=mention.facts and self._facts(mention.facts),
        )

    def _bags(self, bags: Bags) -> Bags:
        return {
            name: tuple(dict.fromkeys(map(self._change_of(name), bag)))
            for name, bag in bags.items()
        }

    def _change_of(self, bag: str) -> Callable[[str], str]:
        if bag in _DIGESTS:
            return lambda digest: self._salt + digest
        if bag in ("date", "when"):
            return lambda day: self._moved(day) or day
        if bag.endswith("days") and bag not in _UNCHANGED:
            return lambda day: f"{day} {self._salt}" if self._shift else day
        return str if bag in _UNCHANGED or bag.endswith("years") else self._text

    def _text(self, text: str) -> str:
        return _WORD.sub(lambda match: self._word(match[0]), text)

    def _word(self, word: str) -> str:
        if word.isdecimal() and len(word) != 4:
            return str(int(word) * self._factor)
        return self._words.get(word.lower(), word)

    def _moved(self, text: str | None) -> str | None:
        return text and _DAY.sub(lambda day: str(date.fromisoformat(day[0]) + self._shift), text)

    def _facts(self, facts: Facts) -> Facts:
        return replace(
            facts,
            parties=tuple(map(self._party, facts.parties)),
            interval=facts.interval and self._interval(facts.interval),
            location=facts.location and self._location(facts.location),
            quantities=tuple(replace(q, value=q.value * self._factor) for q in facts.quantities),
            reported=self._moved(facts.reported),
        )

    def _party(self, party: Party) -> Party:
        name = self._text(party.name)
        is_same = party.is_named and name == party.name
        return party if is_same else replace(party, name=name, id=party.id + self._salt)

    def _interval(self, interval: Interval) -> Interval:
        first, last, time = map(self._moved, (interval.first, interval.last, interval.time))
        return replace(interval, first=first, last=last, time=time)

    def _location(self, place: Location) -> Location:
        name = self._text(place.name)
        if name == place.name:
            return place
        # Some degrees further east, which the salt chooses.
        longitude = place.longitude and place.longitude + 0.5 + int(self._salt, 16) % 20
        region, country = (part and self._text(part) for part in (place.region, place.country))
        return replace(
            place, name=name, region=region, country=country, longitude=longitude, geonames_id=None
        )


class _Retelling(_Twinning):
    def _facts(self, facts: Facts) -> Facts:
        parties = (p if p.is_named else replace(p, id=p.id + self._salt) for p in facts.parties)
        return replace(facts, parties=tuple(parties))
