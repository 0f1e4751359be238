"""Gold documents as the collections that `links` learns from."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import cycle, islice

from ..coref.links.annotated import Annotated, stories_by_chains
from ..records import DocumentRecord, InputDocument
from .mentions import MentionCounts

UNKNOWN_CHAIN = -1
_LEAST_MENTIONS = 3
_MOST_GROUPS = 300


def gold_chains(
    gold: Sequence[InputDocument], records: Sequence[DocumentRecord]
) -> list[list[int]]:
    """Return the number of the gold chain that each of the records' mentions matches.

    One that matches none is an event of its own where the corpus says that every event is marked,
    and is unknown elsewhere.
    """
    numbers: dict[Hashable, int] = {}
    found = []
    for d, (document, record) in enumerate(zip(gold, records, strict=True)):
        truths = document.mentions or ()
        scored = [i for i, m in enumerate(record.mentions) if document.is_annotated_at(m.start)]
        matches = MentionCounts().add(truths, [record.mentions[i] for i in scored])
        chains = [UNKNOWN_CHAIN] * len(record.mentions)
        for place, i in enumerate(scored):
            if place in matches or document.annotated is not None:
                event = truths[matches[place]].event if place in matches else None
                chains[i] = numbers.setdefault(event or (d, i), len(numbers))
        found.append(chains)
    return found


def prepare(
    golds: Sequence[Sequence[InputDocument]], views: Sequence[Sequence[Sequence[DocumentRecord]]]
) -> list[Annotated]:
    """Return the collections to train on.

    `views` has each corpus's records, first with the gold mentions. Story numbers are unique.
    """
    collections: list[Annotated] = []
    first_story = 0
    for gold, records in zip(golds, views, strict=True):
        chains = [gold_chains(gold, view) for view in records]
        own = stories_by_chains([set(found) - {UNKNOWN_CHAIN} for found in chains[0]])
        stories = (first_story + own).tolist()
        first_story = max(stories) + 1
        collections += [
            Annotated(view, [chain for found in by_document for chain in found], stories)
            for view, by_document in zip(records, chains, strict=True)
            if any(by_document)
        ]
        collections += [
            Annotated(
                [records[0][i] for i in group],
                [chain for i in group for chain in chains[0][i]],
                [stories[i] for i in group],
            )
            for group in small_groups(records[0], stories)
        ]
    return collections


def small_groups(records: Sequence[DocumentRecord], stories: Sequence[int]) -> Iterator[list[int]]:
    """Yield a few documents of a story at a time.

    Users bring such small collections too, with less evidence in them.
    """
    usable = (i for i, record in enumerate(records) if len(record.mentions) >= _LEAST_MENTIONS)
    in_order = iter(sorted(usable, key=lambda i: (stories[i], records[i].digest)))
    for size in islice(cycle((2, 3, 4)), _MOST_GROUPS):
        if group := list(islice(in_order, size)):
            yield group
