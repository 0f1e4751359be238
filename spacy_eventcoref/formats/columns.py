"""Which column of a table, or key of a JSON object, holds the text, the id and the date."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import EventCorefError
from ..io.messages import quote
from ..text.dates import DateOrder

# By rank. Two names of one rank leave the choice to the user.
_USUAL_NAMES = {
    "text": (
        "text body content contents fulltext maintext bodytext articletext articlebody",
        "article story document message",
    ),
    "id": ("id", "docid documentid articleid", "identifier uuid guid"),
    "date": (
        "date",
        "published publishedat publishedon publisheddate publishdate pubdate publicationdate "
        "datepublished",
        "datetime timestamp created createdat",
    ),
    "mentions": ("mentions",),
}
_RANKS = {
    field: {name: rank for rank, names in enumerate(ranks) for name in names.split()}
    for field, ranks in _USUAL_NAMES.items()
}
_MOST_LISTED = 20


@dataclass(frozen=True)
class Columns:
    """The user's choices. None finds a column by its usual names, and "" does without it."""

    text: str | None = None
    id: str | None = None
    date: str | None = None
    date_order: DateOrder | None = None

    def named(self, field: str) -> str | None:
        """Return the name that the user gave for the field."""
        return getattr(self, field, None)

    def candidates(self, field: str, names: Sequence[str]) -> list[str]:
        """Return the names that fit the field best."""
        wanted = self.named(field)
        if wanted is not None:
            exact = [name for name in names if name == wanted]
            alike = [name for name in names if _plain(name) == _plain(wanted)]
            return (exact or alike) if wanted else []
        taken = {_plain(name) for name in (self.text, self.id, self.date) if name}
        ranks = {name: rank for name, rank in _RANKS[field].items() if name not in taken}
        fitting = [name for name in names if _plain(name) in ranks]
        best = min((ranks[_plain(name)] for name in fitting), default=0)
        return [name for name in fitting if ranks[_plain(name)] == best]

    def find(self, field: str, names: Sequence[str]) -> str | None:
        """Return the one name that fits the field, or None. Several are an error."""
        found = self.candidates(field, names)
        if len(found) > 1:
            can_be_named = hasattr(self, field) and len(set(found)) == len(found)
            remedy = f"Name one with --{field}-column" if can_be_named else "Rename one"
            listed = " and ".join(map(quote, found))
            raise EventCorefError(f"{listed} could each be the {field}. {remedy}.")
        return found[0] if found else None

    def missing(self, field: str, names: Sequence[str]) -> str:
        """Return the message for a field that `find` did not find."""
        listed = ", ".join(map(quote, names[:_MOST_LISTED])) or "nothing"
        wanted = quote(self.named(field) or "") if self.named(field) else f"the {field}"
        return f"cannot find {wanted} among {listed}. Name its column with --{field}-column."


USUAL_COLUMNS = Columns()


def _plain(name: str) -> str:
    """Return the name in the one form that "Doc ID ", "doc_id" and "docId" share."""
    return "".join(filter(str.isalnum, name)).casefold() or name
