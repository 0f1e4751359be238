"""Which story each linked document belongs to, in a collection and on its arrival."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ...records import ResolvedDocument
from ..kept import kept
from .accounts import account_of, reading_of
from .likeness import Likeness
from .linkage import link_averages
from .traits import Traits, traits_of


def group_by_happening(documents: Sequence[ResolvedDocument], threshold: float) -> list[list[int]]:
    """Return the groups that documents merge into while a mean likeness reaches the threshold."""
    traits = list(map(_traits, documents))
    return link_averages(len(traits), Likeness(traits, traits).row, threshold)


def mean_likenesses(
    document: ResolvedDocument, earlier: Sequence[ResolvedDocument]
) -> Mapping[str, float]:
    """Return by story a document's mean likeness to those of some earlier ones that are in it."""
    row = Likeness([_traits(document)], list(map(_traits, earlier))).row(0)
    by_story = defaultdict(list)
    for other, likeness in zip(earlier, row.tolist(), strict=True):
        by_story[other.story].append(likeness)
    return {story: sum(each) / len(each) for story, each in by_story.items()}


def _traits(document: ResolvedDocument) -> Traits:
    key = Traits, *reading_of(document)
    return kept(document.record, key, lambda: traits_of(account_of(document)))
