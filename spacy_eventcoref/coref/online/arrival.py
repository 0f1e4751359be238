"""Link one new document to the events of those before it, wherever those are kept."""

from collections import ChainMap, Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache

import numpy as np

from ...records import DocumentRecord, Novelty, ResolvedDocument
from ..boilerplate import find_boilerplate
from ..resolver import Resolver, document_key, new_story_id
from ..stories.grouping import mean_likenesses
from ..stories.novelty import novelty_of
from ..term_weights import cosines
from ..views import View, view_of
from ..witnesses import Locate, witnesses_at
from .window import Reach, Similarities, Window

Load = Callable[[int], ResolvedDocument]
# A new document is compared with no more than this, so a long story costs no more.
_CONTEXT_DOCUMENTS = 20
_CONTEXT_MENTIONS = 2000
# Its story is that of one of these nearest.
_STORY_CANDIDATES = 10
# Its novelty is judged against so many of its story's nearest documents, and as many of its latest.
_STORY_DOCUMENTS = 6


def link_on_arrival(
    resolver: Resolver, window: Window | Reach, load: Load, locate: Locate, record: DocumentRecord
) -> ResolvedDocument:
    """Return a document's story and links. Earlier documents keep their events.

    `load` gives one of those by its serial number, and `locate` finds an event's mentions in them.
    """
    load = cache(load)
    view, similarities, see = _search(window, load, record)
    in_story = similarities.best_story(resolver.story_threshold).nearest(_CONTEXT_DOCUMENTS)
    nearest = similarities.nearest(_CONTEXT_DOCUMENTS) if resolver.crosses_stories else in_story
    context = _load(nearest, load)
    for earlier in context.values():
        if document_key(earlier.record) == document_key(record):
            links = tuple(replace(link, is_new=False) for link in earlier.links)
            return ResolvedDocument(record, earlier.story, links, view.struck, Novelty("repeat"))
    views = [*map(see, context), view]
    (found,), _ = resolver.link(
        list(context.values()),
        [record],
        set(),
        views=views,
        recall=lambda event_id: witnesses_at(locate(event_id), load, shown=context),
    )
    known = {link.event_id for earlier in context.values() for link in earlier.links}
    links = tuple(replace(link, is_new=link.event_id not in known) for link in found)
    story = load(in_story[0]).story if in_story else new_story_id(record)
    document = ResolvedDocument(record, story, links, view.struck)

    def as_seen(serial: int) -> ResolvedDocument:
        return replace(load(serial), boilerplate=see(serial).struck)

    if resolver.crosses_stories and resolver.story_threshold:
        near = {serial: as_seen(serial) for serial in nearest[:_STORY_CANDIDATES]}
        story = _likest_story(document, near, similarities, resolver.story_threshold)
    members = similarities.of_story(story)
    told = sorted({*members.nearest(_STORY_DOCUMENTS), *members.latest(_STORY_DOCUMENTS)})
    return replace(document, story=story, novelty=novelty_of(document, list(map(as_seen, told))))


def _likest_story(
    document: ResolvedDocument,
    near: Mapping[int, ResolvedDocument],
    similarities: Similarities,
    threshold: float,
) -> str:
    """Return the id of the story with the best mean likeness, or a new one if that is too low.

    A story's documents that are not among the nearest count by their cosines.
    """
    means, serials = {}, np.array(list(near))
    for story, mean in mean_likenesses(document, list(near.values())).items():
        members = similarities.of_story(story)
        shown = members.cosines[(members.documents["serial"][:, None] == serials).any(axis=1)]
        means[story] = mean * min(1, members.cosines.mean() / shown.mean())
    best = max(means, key=means.__getitem__, default=None)
    return best if best and means[best] >= threshold else new_story_id(document.record)


def neighbours(
    window: Window | Reach, load: Load, record: DocumentRecord
) -> list[ResolvedDocument]:
    """Return the documents of the window that are most like a record, as they are seen now."""
    load = cache(load)
    _, similarities, see = _search(window, load, record)
    context = _load(similarities.nearest(_CONTEXT_DOCUMENTS), load)
    return [replace(each, boilerplate=see(serial).struck) for serial, each in context.items()]


def _search(
    window: Window | Reach, load: Load, record: DocumentRecord
) -> tuple[View, Similarities, Callable[[int], View]]:
    """Return a record's view, its cosines, and a function that gives an earlier document's view.

    A footer that is not yet known brings its other documents among the nearest, and so is found.
    """
    view = view_of(record, window.boilerplate)
    similarities = window.compare(view.record)
    near = _load(similarities.nearest(_CONTEXT_DOCUMENTS), load)
    unjudged = {s.digest for s in record.sentences if s.digest not in window.boilerplate}
    found = find_boilerplate([record, *(each.record for each in near.values())], unjudged)
    boilerplate = ChainMap(Counter(found), window.boilerplate) if found else window.boilerplate
    if found:
        view = view_of(record, boilerplate)
        similarities = window.compare(view.record)
        near = _load(similarities.nearest(_CONTEXT_DOCUMENTS), load)

    @cache
    def see(serial: int) -> View:
        return view_of(load(serial).record, boilerplate)

    # The window has the first document with a footer as it came, before that was known as one.
    stale = [serial for serial in near if see(serial).struck != near[serial].boilerplate]
    exact = cosines(view.record.terms, (see(serial).record.terms for serial in stale))
    return view, similarities.corrected(dict(zip(stale, exact, strict=True))), see


def _load(nearest: Iterable[int], load: Load) -> dict[int, ResolvedDocument]:
    """Return as many as there is room for, in the order of arrival: originals before reprints."""
    documents, room = {}, _CONTEXT_MENTIONS
    for serial in nearest:
        documents[serial] = load(serial)
        room -= len(documents[serial].links)
        if room <= 0:
            break
    return dict(sorted(documents.items()))
