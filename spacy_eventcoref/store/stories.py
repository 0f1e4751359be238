"""The rows of stories, which count their documents and keep their ids."""

from collections.abc import Iterable
from sqlite3 import Connection

from .history import STORIES


def story_of(db: Connection, document: int) -> int:
    query = """SELECT stories.serial FROM documents JOIN stories ON stories.id = story
    WHERE documents.serial = ?"""
    return int(db.execute(query, (document,)).fetchone()[0])


def story_to_join(db: Connection, name: str) -> int:
    """Return the story with this id, or a new one. An id that has ended is not given out again."""
    while (story := STORIES.find(db, name)) is not None:
        if STORIES.current(db, story) == story:
            return story
        name = STORIES.another_id(name)
    return STORIES.create(db, name)


def current_story_id(db: Connection, name: str) -> str:
    return STORIES.id_of(db, STORIES.last_heir(db, STORIES.find(db, name) or 0))


def recount_stories(db: Connection, stories: Iterable[int]) -> None:
    db.executemany(
        """UPDATE stories SET n_documents =
        (SELECT count(*) FROM documents WHERE story = stories.id) WHERE serial = ?""",
        [(story,) for story in stories],
    )


def revise_stories(db: Connection, documents: Iterable[int]) -> None:
    """Report the stories of documents whose events have changed."""
    for story in sorted({story_of(db, document) for document in documents}):
        STORIES.log(db, "revised", story)
