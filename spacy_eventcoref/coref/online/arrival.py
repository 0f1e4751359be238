"""Link one new document to the events of those before it, wherever those are kept."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ...records import DocumentRecord, ResolvedDocument
from ..resolver import Resolver, document_key, new_story_id
from .window import Window

Load = Callable[[int], ResolvedDocument]
# A new document is compared with no more than this, so a long story costs no more.
_CONTEXT_DOCUMENTS = 20
_CONTEXT_MENTIONS = 2000


def link_on_arrival(
    resolver: Resolver, window: Window, load: Load, record: DocumentRecord
) -> ResolvedDocument:
    """Return a document's story and links. Earlier documents keep their events.

    `load` gives one of those by its serial number.
    """
    similarities = window.compare(record)
    in_story = similarities.best_story(resolver.story_threshold).nearest(_CONTEXT_DOCUMENTS)
    nearest = similarities.nearest(_CONTEXT_DOCUMENTS) if resolver.crosses_stories else in_story
    context = _load(nearest, load)
    for earlier in context.values():
        if document_key(earlier.record) == document_key(record):
            links = tuple(replace(link, is_new=False) for link in earlier.links)
            return ResolvedDocument(record, earlier.story, links)
    story = new_story_id(record)
    if in_story:
        story = (context.get(in_story[0]) or load(in_story[0])).story
    (found,), _ = resolver.link(list(context.values()), [record], set())
    known = {link.event_id for earlier in context.values() for link in earlier.links}
    links = tuple(replace(link, is_new=link.event_id not in known) for link in found)
    return ResolvedDocument(record, story, links)


def neighbours(window: Window, load: Load, record: DocumentRecord) -> list[ResolvedDocument]:
    """Return the documents of the window that are most like a record."""
    return list(_load(window.compare(record).nearest(_CONTEXT_DOCUMENTS), load).values())


def _load(nearest: Iterable[int], load: Load) -> dict[int, ResolvedDocument]:
    """Return as many as there is room for, in the order of arrival: originals before reprints."""
    documents, room = {}, _CONTEXT_MENTIONS
    for serial in nearest:
        documents[serial] = load(serial)
        room -= len(documents[serial].links)
        if room <= 0:
            break
    return dict(sorted(documents.items()))
