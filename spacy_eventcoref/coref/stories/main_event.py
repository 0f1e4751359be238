"""What a document is news about."""

from collections.abc import Mapping, Sequence

from ...records import DocumentRecord, MentionRecord, ResolvedDocument
from .article import article_of
from .families import HARM, MISHAPS

_CLASS_COSTS = {"REPORTING": 1.0, "I_STATE": 2.0, "ASPECTUAL": 1.5, "PERCEPTION": 1.0, "STATE": 0.5}
_DEEPEST = 4
_TABLE_NUMBERS, _TABLE_SHARE = 4, 0.25


def main_event_of(document: ResolvedDocument) -> str | None:
    """Return the id of a document's main event, or None if no mention gives its news."""
    number = main_mention(document)
    return None if number is None else document.links[number].event_id


def main_mention(document: ResolvedDocument) -> int | None:
    """Return the number of the mention that gives a document's news. No link bears on it."""
    mentions = article_of(document)
    return choose_main(document.record, mentions, prominences(mentions))


def choose_main(
    record: DocumentRecord, mentions: Mapping[int, MentionRecord], scores: Mapping[int, float]
) -> int | None:
    """Return the most prominent mention, but for "two killed in a crash" the crash."""
    # A table's footnotes are not its news.
    has_notes = is_table(record)
    eligible = (i for i in scores if not has_notes or sentence_number(mentions[i]) == 0)
    best = max(eligible, key=scores.__getitem__, default=None)
    if best is None or type_of(mentions[best]) not in HARM:
        return best
    causes = (
        i
        for i, mention in mentions.items()
        if type_of(mention) in MISHAPS
        and sentence_number(mention) == sentence_number(mentions[best])
    )
    return max(causes, key=scores.__getitem__, default=best)


def is_table(record: DocumentRecord) -> bool:
    """Return whether a document is mostly figures, and has no whole sentence under its headline."""
    numbers = sum(term[0].isdigit() for term in record.terms)
    has_lead = any(sentence_number(m) == 1 and not m.in_heading for m in record.mentions)
    return numbers > max(_TABLE_NUMBERS, _TABLE_SHARE * len(record.terms)) and not has_lead


def type_of(mention: MentionRecord) -> str | None:
    return mention.facts.type if mention.facts else None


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
            # Without a headline, nothing speaks for a later sentence.
            scores[number] = -(2.5 if announced else 4.0) * rank**0.5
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
