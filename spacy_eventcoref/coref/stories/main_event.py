"""What a document is news about."""

from ...records import DocumentRecord, MentionRecord, ResolvedDocument
from ..views import view_of


def main_event_of(document: ResolvedDocument) -> str | None:
    """Return the id of a document's main event, or None if it mentions no event."""
    number = main_mention(document)
    return None if number is None else document.links[number].event_id


def main_mention(document: ResolvedDocument) -> int | None:
    """Return the number of the mention that gives a document's news. No link bears on it."""
    scores = newsworthiness(document.record, view_of(document.record, document.boilerplate).asides)
    return max(scores, key=scores.__getitem__, default=None)


def newsworthiness(record: DocumentRecord, asides: frozenset[int]) -> dict[int, float]:
    """Return a score for the number of each mention outside footers and sidebars."""
    return {i: _score(m) for i, m in enumerate(record.mentions) if i not in asides}


def is_statement(mention: MentionRecord) -> bool:
    kind = mention.facts and mention.facts.type
    return kind == "statement" or (not kind and mention.label == "REPORTING")


def _score(mention: MentionRecord) -> float:
    is_typed = bool(mention.facts and mention.facts.type)
    return is_typed - 3 * is_statement(mention) - mention.start / 100
