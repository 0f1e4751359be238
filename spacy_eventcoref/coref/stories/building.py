"""The stories that users get, from resolved documents."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast

from ...facts import Sourced
from ...moments import in_time_order
from ...records import Event, EventKind, InputDocument, ResolvedDocument, Story
from ...text.layout import TidyText
from ...text.markup import mask_markup, without_markup
from ...wording import one_line
from ..events import collect_events
from ..summary import details_of
from .accounts import Account, account_of
from .article import article_of
from .happening import happening_of, in_order, main_event_among
from .main_event import sentence_number
from .ranking import rank_events
from .wording import choose_summary, choose_title, stands_alone

Member = tuple[InputDocument, ResolvedDocument]
# In characters. A table or a list comes as one sentence of any length.
_LONGEST_TITLE, _LONGEST_SUMMARY = 120, 600
# As in "MEMPHIS, Tenn. (AP) -", or what is left of that after a wrong cut. An en dash without
# a space joins two names.
_DATELINE = re.compile(
    r"(?:[A-Z][A-Z .'-]{2,30}(?:, [\w. ]{2,20})?)?\s?(?:\([^()]{2,30}\)\s?)?"
    r"(?:--?\s|\u2014\s?|\u2013\s|(?<=[\s)])\u2013)"
)


def collect_stories(members: Iterable[Member]) -> list[Story]:
    """Return the stories of some documents, the most widely reported first."""
    stories: dict[str, list[Member]] = {}
    for member in members:
        stories.setdefault(member[1].story, []).append(member)
    return [make_story(own) for own in sorted(stories.values(), key=len, reverse=True)]


def make_story(members: Sequence[Member]) -> Story:
    """Return the story of all its documents. Nothing outside them bears on it."""
    by_id = {given.id: given for given, _ in members}
    accounts = in_order(account_of(document, given.id) for given, document in members)
    dates = {document.record.date for _, document in members}
    story = Story(
        story=members[0][1].story,
        title=None,
        documents=tuple(by_id),
        reported=in_time_order(dates),
    )
    if (event := main_event_among(accounts)) is not None:
        story = _with_happening(story, event, accounts)
    else:
        events = (account.event_of(i) for account in accounts for i in account.depths)
        kinds = dict.fromkeys(events, cast(EventKind, "part"))
        story = replace(story, events=tuple(kinds), kinds=kinds)
    # The summary's document has the story as it stands.
    teller = next(
        (a for a in accounts if story.summary_source and a.name == story.summary_source.document),
        accounts[-1],
    )
    given = by_id[str(teller.name)]
    if not story.title or (
        not stands_alone(story.title) and (given.title or _has_headline(teller))
    ):
        story = replace(story, title=_headline(given), source=None)
    if source := story.summary_source:
        text = by_id[str(source.document)].text
        dateline = _DATELINE.match(text, source.start, source.end)
        source = replace(source, start=dateline.end() if dateline else source.start)
        summary = _plain(text[source.start : source.end], _LONGEST_SUMMARY)
        story = replace(story, summary=summary, summary_source=source)
    return story


def _with_happening(story: Story, event: str, accounts: Sequence[Account]) -> Story:
    happening = happening_of(event, accounts)
    facts, details = happening.facts, details_of(happening.facts)
    kinds, titled = rank_events(happening, accounts), choose_title(happening)
    sentence = None
    if placed := choose_summary(happening, accounts, titled):
        account, number = placed
        start, end = account.mentions[number].sentence or (0, 0)
        sentence = Sourced(document=account.name, start=start, end=end)
    return replace(
        story,
        title=titled.title if titled else None,
        main_event=event,
        events=tuple(kinds),
        type=facts.type,
        status=facts.status,
        time=details.time,
        place=details.place,
        parties=facts.parties,
        interval=facts.interval,
        location=facts.location,
        quantities=facts.quantities,
        source=titled and Sourced(document=titled.document, start=titled.start, end=titled.end),
        summary_source=sentence,
        kinds=kinds,
    )


def story_events(members: Sequence[Member]) -> list[Event]:
    """Return the events as a story's own documents tell them, outside footers and sidebars."""
    return collect_events(
        (given.id, document.record.mentions[i], document.links[i])
        for given, document in members
        for i in article_of(document)
    )


def _has_headline(account: Account) -> bool:
    return any(m.in_heading and sentence_number(m) == 0 for m in account.mentions.values())


def _headline(document: InputDocument) -> str | None:
    lines = without_markup(document.text[: 100 * _LONGEST_TITLE]).splitlines()
    return _plain(document.title or next(filter(str.strip, lines), ""), _LONGEST_TITLE)


def _plain(text: str, most: int) -> str | None:
    """Return some words on one line and without markup, cut after a word if they are too many."""
    line = one_line(text if mask_markup(text) == text else TidyText(text, scraps=True).text)
    if len(line) <= most:
        return line or None
    return (line[:most].rpartition(" ")[0] or line[: most - 1]) + "…"
