"""What the components' `pipe` methods share: batches, and the handling of errors."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..io.batches import in_batches
from .collector import without_collector

# Larger batches outgrow the processor's caches, and are slower.
_BATCH_TOKENS = 3_000
ErrorHandler = Callable[[str, Any, list[Doc], Exception], Any]


class HandlesErrors:
    """A component that obeys `nlp.set_error_handler`, also in a pipeline that has sourced it."""

    _nlp: Language
    _error_handler: ErrorHandler | None = None

    def set_error_handler(self, error_handler: ErrorHandler) -> None:
        self._error_handler = error_handler

    @property
    def on_error(self) -> ErrorHandler:
        return self._error_handler or self._nlp.default_error_handler


def pipe_in_batches(
    component: Any, docs: Iterable[Doc], batch_size: int, on_error: ErrorHandler
) -> Iterator[Doc]:
    """Yield the annotated Docs, waiting for no more than `batch_size` of them."""
    for waiting in minibatch(docs, batch_size):
        for batch in in_batches(waiting, len, _BATCH_TOKENS):
            yield from _annotate(component, batch, on_error)


def _annotate(component: Any, docs: list[Doc], on_error: ErrorHandler) -> Iterable[Doc]:
    """Return the Docs that could be annotated. Those before one that raises come out first."""
    try:
        with without_collector():
            component.set_annotations(docs, component.predict(docs))
        return docs
    except Exception as error:
        if len(docs) == 1:
            on_error(component.name, component, docs, error)
            return []
    return (done for doc in docs for done in _annotate(component, [doc], on_error))
