"""A web service over a store, with one writer and any number of readers.

    pip install fastapi uvicorn
    EVENTS_DB=events.db uvicorn --app-dir examples --factory service:create_app

FastAPI runs each of these functions in one of many threads. It has no authentication.
"""

import os
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request
from fastapi.responses import JSONResponse

from spacy_eventcoref import (
    BadInputError,
    BusyError,
    EventCorefError,
    EventStore,
    EventStream,
    NoSpaceError,
    NotFoundError,
)

STATUSES = {NotFoundError: 404, BadInputError: 422, BusyError: 503, NoSpaceError: 507}


def create_app() -> FastAPI:
    path, app = os.environ["EVENTS_DB"], FastAPI()
    # Threads may share an EventStream: they take turns. They may not share a spaCy pipeline.
    stream = EventStream(path, timeout=10)

    def open_store() -> EventStore:
        # Sharing one would be safe too, but then readers would wait for each other.
        return EventStore(path, timeout=10)

    @app.exception_handler(EventCorefError)
    def explain(_: Request, error: EventCorefError) -> JSONResponse:
        status = next((code for kind, code in STATUSES.items() if isinstance(error, kind)), 500)
        return JSONResponse({"error": str(error)}, status)

    @app.post("/documents")
    def add(document: dict[str, Any]) -> Any:
        return stream.send(document)

    @app.get("/events")
    def events(
        word: str | None = None,
        participant: str | None = None,
        limit: Annotated[int, Query(le=200)] = 20,
        offset: int = 0,
    ) -> Any:
        with open_store() as store:
            return store.find(word=word, participant=participant, limit=limit, offset=offset)

    @app.get("/stories/{story_id}")
    def story(story_id: str) -> Any:
        with open_store() as store:
            return store.story(story_id)

    @app.get("/changes")
    def changes(since: int = 0) -> Any:
        with open_store() as store:
            return store.changes(since, limit=1000, of="all")

    @app.post("/merges")
    def merge(kept: str, other: str) -> Any:
        with open_store() as store:
            return store.merge(kept, other)

    return app
