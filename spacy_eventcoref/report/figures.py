"""How a story's figures changed from one report to the next."""

from collections.abc import Mapping, Sequence

from ..coref.stories.building import Member, make_story
from ..facts import Quantity
from ..records import Event, Story

_TOLLS = ("killed", "injured", "missing")


def figure_history(
    story: Story, members: Sequence[Member], events: Sequence[Event]
) -> dict[Quantity, list[Quantity]]:
    """Return, for each current figure that documents differ on, what each of them gives.

    A toll is the one that a document would give its story alone. Any other figure must be of the
    event that gave the current one, or two unrelated sums would read as a change.
    """
    if len(members) < 2 or not story.quantities:
        return {}
    has_toll = any(figure.kind in _TOLLS for figure in story.quantities)
    alone = [q for member in members if has_toll for q in make_story([member]).quantities]
    history = {}
    for current in story.quantities:
        offered = alone if current.kind in _TOLLS else _figures_beside(current, events)
        said = {current.document: current}
        for figure in offered:
            if (figure.kind, figure.unit) == (current.kind, current.unit):
                said.setdefault(figure.document, figure)
        reported = [said[given.id] for given, _ in members if given.id in said]
        if any(figure.value != current.value for figure in reported):
            history[current] = reported
    return history


def _figures_beside(current: Quantity, events: Sequence[Event]) -> list[Quantity]:
    """Return the figures of all mentions of the event that gave this one."""
    for event in events:
        figures = [
            q for mention in event.mentions if mention.facts for q in mention.facts.quantities
        ]
        if current in figures:
            return figures
    return []


def outdated_documents(history: Mapping[Quantity, Sequence[Quantity]]) -> set[str | None]:
    """Return the ids of the documents that give a figure which no longer stands."""
    return {
        figure.document
        for current, reported in history.items()
        for figure in reported
        if figure.value != current.value
    }
