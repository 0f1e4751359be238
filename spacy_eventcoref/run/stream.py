"""Documents through a pipeline one at a time, each answered as soon as it is linked."""

import json
import threading
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from spacy.pipeline import Lemmatizer

from ..coref.online.window import Limits
from ..errors import BadInputError, EventCorefError, reading_input
from ..formats.fields import DocumentBuilder
from ..formats.json_output import format_document
from ..formats.meta_choice import MetaChoice
from ..io.messages import Warn
from ..pipeline.base_model import BASE_MODEL
from ..records import InputDocument, ResolvedDocument
from ..store.store import EventStore, recorded_resolver
from .options import advising_programs, columns_for, recipe_for, warn_program
from .recipe import Recipe

_CACHED_LEMMAS = 20_000


class BadDocumentError(BadInputError):
    """The pipeline cannot read this document, and the stream can go on without it."""


class Ingestion:
    """A pipeline with a memory. What is not given here is as the pipeline was saved."""

    def __init__(
        self,
        recipe: Recipe,
        store: Path | None,
        memory_size: int | None,
        memory_days: int | None,
        timeout: float | None = None,
    ) -> None:
        self._job = job = recipe.start()
        is_default = recipe.model is None and recipe.pipeline == BASE_MODEL
        if store and is_default and (recorded := recorded_resolver(store, recipe.seed, timeout)):
            job.use_resolver(recorded)
        saved = job.coref.limits
        size = saved.documents if memory_size is None else memory_size
        days = saved.days if memory_days is None else memory_days
        timeout = job.coref.timeout if timeout is None else timeout
        job.coref.open_memory(Limits(size, days), store or job.coref.store_path, timeout)
        self.store = job.coref.store
        # A memory zone is the whole vocabulary's, so threads must take turns.
        self._lock = threading.Lock()

    def answer(self, document: InputDocument) -> ResolvedDocument:
        """Link and remember the document. The pipeline keeps nothing of its words."""
        job, nlp = self._job, self._job.nlp
        linking = job.linking_stage
        with self._lock, nlp.memory_zone():
            self._trim_lemmas()
            try:
                job.check(document)
                (doc,) = job.read([document])
            except EventCorefError as error:
                raise BadDocumentError(str(error)) from None
            resolved = job.coref.link(doc)
            # A user's components after event_coref see the linked Doc.
            nlp(doc, disable=[name for name in nlp.pipe_names if name not in linking[1:]])
            return resolved

    def warn_if_not_english(self, document: InputDocument, warn: Warn) -> None:
        self._job.warn_if_not_english(document, warn)

    def close(self) -> None:
        self._job.coref.close()

    def _trim_lemmas(self) -> None:
        """Bound the lemmatizer's cache, which grows with every new word despite the zone."""
        for _, component in self._job.nlp.pipeline:
            if isinstance(component, Lemmatizer) and len(component.cache) > _CACHED_LEMMAS:
                component.cache.clear()


class EventStream:
    """`eventcoref stream` for an application. Threads may share one.

    Without a `store`, what it has seen is remembered in the process alone.
    """

    def __init__(
        self,
        store: str | PathLike[str] | None = None,
        *,
        pipeline: str | Path = BASE_MODEL,
        model: str | None = None,
        settings: Mapping[str, Any] | None = None,
        seed: int | None = None,
        date_order: str | None = None,
        memory_size: int | None = None,
        memory_days: int | None = None,
        text_column: str | None = None,
        id_column: str | None = None,
        date_column: str | None = None,
        title_column: str | None = None,
        meta: Iterable[str] | None = None,
        timeout: float | None = None,
    ) -> None:
        self._choice = MetaChoice(meta)
        columns = columns_for(
            date_order, text=text_column, id=id_column, date=date_column, title=title_column
        )
        self._builder, self._text_key = (
            DocumentBuilder(columns, warn_program),
            text_column or "text",
        )
        recipe = recipe_for(pipeline, model, settings, seed)
        path = None if store is None else Path(store)
        self._ingestion = Ingestion(recipe, path, memory_size, memory_days, timeout)

    def __enter__(self) -> "EventStream":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def store(self) -> EventStore | None:
        return self._ingestion.store

    def send(self, document: str | Mapping[str, Any]) -> dict[str, Any]:
        """Link a text, or a dict like a line of JSON Lines, and return the command's answer.

        A bad document raises, and changes nothing.
        """
        if not isinstance(document, str | Mapping):
            raise BadInputError('send takes one text, or one dict with a "text".')
        fields = {self._text_key: document} if isinstance(document, str) else document
        with advising_programs(), reading_input():
            _, read = self._builder.build("send", {str(key): fields[key] for key in fields})
        read = self._choice(read)
        answer: dict[str, Any] = json.loads(format_document(read, self._ingestion.answer(read)))
        return answer

    def close(self) -> None:
        """Close the store's file. A later `send` opens it again."""
        self._ingestion.close()
