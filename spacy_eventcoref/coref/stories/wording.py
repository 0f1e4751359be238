"""A story's title and summary: of all that its texts say, the words that fit its facts best."""

import re
from collections.abc import Sequence

from ...facts import Facts
from ..event_parties import contradict
from .accounts import Account
from .families import CASUALTIES, HARM, MISHAPS
from .happening import Happening
from .main_event import is_statement, sentence_number, type_of
from .tolls import TOLLS

Placed = tuple[Account, int]

# A title gains nothing by more words, and a summary loses by more characters.
_TITLE_WORDS = 8
_LEAST_WORDS = 3
_PRONOUNS = ("he", "her", "his", "i", "it", "its", "our", "she", "their", "they", "we", "what")
_SUMMARY_LENGTHS = range(40, 450)
_RELATIVE_DAY = re.compile(r"(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day\b", re.IGNORECASE)


def choose_title(happening: Happening) -> Facts | None:
    """Return the facts of the mention whose title says most of the happening, and nothing stale."""
    main = happening.facts
    names = [party.name.split()[0] for party in main.parties if party.is_named and party.name]
    mentions = [account.mentions[i] for account, i in happening.mentions]
    triggers = {mention.text.lower() for mention in mentions if type_of(mention) == main.type}

    def merit(placed: Placed) -> float:
        account, i = placed
        mention = account.mentions[i]
        facts = mention.facts or Facts()
        title = facts.title or ""
        words = len(title.split())
        return (
            min(words, _TITLE_WORDS)
            - 4 * (not stands_alone(title))
            - 0.8 * min(account.depths[each] for each in (i, *_carried(account, i)))
            - 1.0 * mention.in_heading
            # A title is read on other days than its article's, and best as a clause.
            - 1.5 * bool(_RELATIVE_DAY.search(title))
            + 1.0 * mention.features.get("POS", "").startswith("V")
            + 2.5 * any(name in title for name in names)
            + 1.5 * bool(facts.quantities)
            + 1.0 * any(quantity.kind == "killed" for quantity in facts.quantities)
            + 2.5 * (facts.type == main.type or any(word in title.lower() for word in triggers))
            + 1.0 * (title == main.title)
        )

    own = [(a, i) for a, i in happening.mentions if _tells_of(a, i, main)]
    carriers = [(a, j) for a, i in own if i == a.origin for j in a.mentions if _carried(a, j)]
    fitting = [(a, i) for a, i in (*own, *carriers) if _may_title(a.mentions[i].facts, main)]
    if not fitting:
        return main if main.title else None
    account, i = max(fitting, key=merit)
    return account.facts_of(i)


def _carried(account: Account, number: int) -> tuple[int, ...]:
    """Return the happening if a mention is as "wins" in "Norvik wins contract", or nothing."""
    if account.origin is None or number == account.origin or account.kind in MISHAPS | HARM:
        return ()
    mention, origin = account.mentions[number], account.mentions[account.origin]
    phrase, title = mention.arguments.get("ARG1"), mention.facts and mention.facts.title
    holds = phrase and phrase.start <= origin.start < phrase.end and not is_statement(mention)
    is_noun = not origin.features.get("POS", "").startswith("V")
    return (account.origin,) if holds and is_noun and origin.text in (title or "") else ()


def stands_alone(title: str) -> bool:
    """Return whether a title is more than a word or two, is whole, and opens with no pronoun."""
    words = title.split()
    return len(words) >= _LEAST_WORDS and "…" not in title and words[0].lower() not in _PRONOUNS


def _tells_of(account: Account, number: int, main: Facts) -> bool:
    facts = account.mentions[number].facts
    if not (facts and facts.status == main.status):
        return False
    # "Two die in a crash" tells of the crash, and "a bridge is damaged" does not.
    is_toll = facts.type in CASUALTIES and main.type in MISHAPS and bool(facts.quantities)
    return facts.type == main.type or is_toll or number == account.origin


def _may_title(facts: Facts | None, main: Facts) -> bool:
    if not (facts and facts.title and _is_current(facts, main)):
        return False
    return not contradict(facts.parties, main.parties)


def _is_current(facts: Facts, main: Facts) -> bool:
    """Return whether a mention has no figure that the story has another value for."""
    figures = {(quantity.kind, quantity.value) for quantity in main.quantities}
    kinds = {kind for kind, _ in figures}.union(TOLLS)
    return all((q.kind, q.value) in figures for q in facts.quantities if q.kind in kinds)


def choose_summary(
    happening: Happening, accounts: Sequence[Account], titled: Facts | None
) -> Placed | None:
    """Return a mention in the sentence that sums the story up as it stands."""
    main = happening.facts
    told: dict[tuple[int, int], list[Placed]] = {}
    for account, i in happening.mentions:
        if account.mentions[i].sentence:
            key = id(account), sentence_number(account.mentions[i])
            told.setdefault(key, []).append((account, i))
    lateness = {id(account): rank / len(accounts) for rank, account in enumerate(accounts)}

    def merit(placed: Sequence[Placed]) -> float:
        account, first = placed[0]
        mention = account.mentions[first]
        said = [facts for _, i in placed if (facts := account.mentions[i].facts)]
        start, end = mention.sentence or (0, 0)
        return (
            -min(account.depths[i] for _, i in placed)
            - 4 * mention.in_heading
            - 4 * (end - start not in _SUMMARY_LENGTHS)
            - 10 * (not all(_is_current(facts, main) for facts in said))
            - 5 * any(contradict(facts.parties, main.parties) for facts in said)
            + 10 * any(facts.status == main.status for facts in said)
            + len({quantity.kind for facts in said for quantity in facts.quantities})
            + any(i == account.news for _, i in placed)
            + bool(titled and titled.document == account.name)
            + any(facts.location for facts in said)
            + lateness[id(account)] / 2
        )

    return max(told.values(), key=merit)[0] if told else None
