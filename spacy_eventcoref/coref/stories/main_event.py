"""What a document is news about."""

from collections.abc import Mapping, Sequence

from ...annotate.event_types.relations import is_part_of
from ...records import MentionRecord, ResolvedDocument
from ..views import view_of

# These are news of their cause: "two killed in a crash" is news of the crash.
_HARM = ("death", "injury", "damage")
_CAUSES = frozenset(
    "attack crash earthquake eruption explosion fire flood landslide shooting storm tsunami".split()  # noqa: SIM905
)
_CLASS_COSTS = {"REPORTING": 1.0, "I_STATE": 2.0, "ASPECTUAL": 1.5, "PERCEPTION": 1.0, "STATE": 0.5}
_DEEPEST = 4


def main_event_of(document: ResolvedDocument) -> str | None:
    """Return the id of a document's main event, or None if it mentions no event."""
    number = main_mention(document)
    return None if number is None else document.links[number].event_id


def main_mention(document: ResolvedDocument) -> int | None:
    """Return the number of the mention that gives a document's news. No link bears on it."""
    mentions = article_of(document)
    scores = prominences(mentions)
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or type_of(mentions[best]) not in _HARM:
        return best
    causes = (
        i
        for i, mention in mentions.items()
        if type_of(mention) in _CAUSES
        and is_part_of(type_of(mentions[best]), type_of(mention))
        and sentence_number(mention) == sentence_number(mentions[best])
    )
    return max(causes, key=scores.__getitem__, default=best)


def article_of(document: ResolvedDocument) -> dict[int, MentionRecord]:
    """Return by number the mentions outside footers and sidebars, in the text's order."""
    asides = view_of(document.record, document.boilerplate).asides
    numbered = sorted(enumerate(document.record.mentions), key=lambda pair: pair[1].start)
    return {i: mention for i, mention in numbered if i not in asides}


def type_of(mention: MentionRecord) -> str | None:
    return mention.facts and mention.facts.type


def sentence_number(mention: MentionRecord) -> int:
    return int(next(iter(mention.bags.get("sentence", ())), 0))


def is_statement(mention: MentionRecord) -> bool:
    kind = type_of(mention)
    return kind == "statement" or (not kind and mention.label == "REPORTING")


def prominences(mentions: Mapping[int, MentionRecord]) -> dict[int, float]:
    """Return for each of an article's mentions how likely it is to give the news, as a score."""
    sentences: dict[int, list[MentionRecord]] = {}
    for mention in mentions.values():
        sentences.setdefault(sentence_number(mention), []).append(mention)
    first = next(iter(sentences.values()), [])
    headline = first if first and first[0].in_heading else []
    places = _sentence_scores(sentences, headline)
    scores = {}
    for i, mention in mentions.items():
        number = sentence_number(mention)
        scores[i] = places[number] + _merit(mention) + _echo(mention, headline)
        # News comes first in a sentence too.
        places[number] -= 0.2 * (not is_statement(mention))
    return scores


def _sentence_scores(
    sentences: Mapping[int, Sequence[MentionRecord]], headline: Sequence[MentionRecord]
) -> dict[int, float]:
    """Score the lead highest: the first whole sentence, or a later one that the headline echoes."""
    announced = set(headline[0].bags.get("words", ())) if headline else set()
    scores, rank = {}, 0.0
    for number, own in sentences.items():
        shared = len(announced.intersection(own[0].bags.get("words", ())))
        if own is headline:
            scores[number] = -2.5
        elif own[0].in_heading:
            scores[number] = -5.0 - rank
        elif announced and not shared:
            scores[number] = -1.5 - 2.5 * rank**0.5
            rank = rank + 1 if rank >= 1 else 0.25
        else:
            scores[number] = -2.5 * rank**0.5
            rank += 1
    return scores


def _merit(mention: MentionRecord) -> float:
    score = -0.7 * min(mention.depth, _DEEPEST) - _CLASS_COSTS.get(mention.label, 0)
    if is_statement(mention):
        return score - 2.5
    if facts := mention.facts:
        score += 0.8 * (facts.type not in (None, "agreement")) + 0.5 * bool(facts.quantities)
        score += 0.25 * min(len(facts.parties), 2)
    return score


def _echo(mention: MentionRecord, headline: Sequence[MentionRecord]) -> float:
    """Return the score for what the headline says too."""
    if not headline or is_statement(mention):
        return 0
    word, kind = mention.features.get("HL"), type_of(mention)
    is_alike = kind and any(type_of(other) == kind for other in headline)
    return 0.8 * bool(is_alike or word in headline[0].bags.get("words", ()))
