"""The `event_detector` component."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Span
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..annotate.detection import tagging
from ..annotate.detection.tokens import read_tokens, word_positions
from ..annotate.detection.weights import (
    SHIPPED_DETECTOR,
    dump_weights,
    load_weights,
    set_word_table,
)
from ..annotate.learning.loss import Scores
from ..errors import EventCorefError
from ..records import TIMEML_CLASSES
from ..text.language import NotEnglishWarning, not_english, other_language
from .batching import pipe_in_batches
from .given import doc_id_of, given_text, place_given_mentions
from .provenance import digest_of, mark_detected
from .requirements import has_english_parse, note_in_place, require_annotations, require_mentions

_WEIGHTS_FILE = "weights.msgpack.gz"
# The network takes 6 kB for each token that it holds.
_TOKENS_AT_ONCE = 10_000
# A user's own way to find a Doc's mentions.
Finder = Callable[[Doc], Iterable[Span]]


class EventDetector(TrainablePipe):
    """Finds and classes event mentions. Until it is trained or loaded, it has shipped weights."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        spans_key: str,
        threshold: float,
        overwrite: bool,
        scorer: Callable[..., dict[str, Any]] | None,
        finder: Finder | None = None,
    ) -> None:
        if not 0 < threshold < 1:
            raise EventCorefError(f"The threshold is {threshold}. It must lie between 0 and 1.")
        if not (finder is None or callable(finder)):
            raise EventCorefError('The finder is no function. Give {"@misc": "your.Name.v1"}.')
        super().__init__(vocab, model, name, spans_key=spans_key)
        self.spans_key = spans_key
        self.threshold = threshold
        self.overwrite = overwrite
        self.scorer = scorer
        self.finder = finder
        self._has_weights = False

    @property
    def labels(self) -> tuple[str, ...]:
        return TIMEML_CLASSES

    def describe(self) -> dict[str, Any]:
        """Return what decides its output, beside its config."""
        self._need_weights()
        arrays = (node.get_param(name) for node in self.model.walk() for name in node.param_names)
        return {"weights": digest_of(b"".join(array.tobytes() for array in arrays))}

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return pipe_in_batches(self, stream, batch_size, self.get_error_handler())

    def predict(self, docs: Iterable[Doc]) -> list[Scores | None]:
        """Return each Doc's scores. With a finder, a Doc without an English parse has None."""
        docs = list(docs)
        is_read = [self.finder is None or has_english_parse(doc) for doc in docs]
        if not (read := list(compress(docs, is_read))):
            return [None] * len(docs)
        scores, _ = self._forward(read, is_train=False)
        ends = np.cumsum([len(word_positions(doc)) for doc in read[:-1]], dtype=int)
        parts = iter(np.split(scores, ends))
        return [next(parts) if has_scores else None for has_scores in is_read]

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[Scores | None]) -> None:
        """Write the mentions. Any that are there stay, and get a class if they lack one."""
        for doc, doc_scores in zip(docs, scores, strict=True):
            is_given = place_given_mentions(doc, self.spans_key)
            if not is_given and (self.overwrite or self.spans_key not in doc.spans):
                doc.spans[self.spans_key] = self._find(doc, doc_scores)
                mark_detected(doc, self.spans_key)
                if self.finder is None:
                    note_in_place(doc, doc.spans[self.spans_key])
            if doc_scores is not None:
                self._classify(doc, doc_scores)

    def _find(self, doc: Doc, scores: Scores | None) -> list[Span]:
        if self.finder is not None:
            return list(self.finder(doc))
        assert scores is not None
        if language := other_language(given_text(doc).text):
            warning = NotEnglishWarning(not_english(doc_id_of(doc), language))
            # Not warnings.warn, which would remember each message for as long as a stream runs.
            warnings.warn_explicit(warning, NotEnglishWarning, __file__, 0, __name__)
            return []
        return tagging.find_mentions(doc, scores, self.threshold)

    def _classify(self, doc: Doc, scores: Scores) -> None:
        group: Any = require_mentions(doc, self.name, self.spans_key)
        for i, label in enumerate(tagging.classify(doc, group, scores)):
            # A group hands out copies of its spans.
            span = group[i]
            span.label_ = span.label_ or label
            group[i] = span

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        validate_examples(examples, "EventDetector.update")
        batch = [eg for eg in examples if self.spans_key in eg.reference.spans]
        if not any(len(word_positions(eg.predicted)) for eg in batch):
            return losses
        self._need_weights()
        set_dropout_rate(self.model, drop)
        scores, backprop = self._forward([eg.predicted for eg in batch], is_train=True)
        loss, gradient = self.get_loss(batch, scores)
        backprop(gradient)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def get_loss(self, examples: Iterable[Example], scores: Scores) -> tuple[float, Any]:
        examples = list(examples)
        starts = np.cumsum([0, *(len(word_positions(eg.predicted)) for eg in examples)])
        total, gradient = 0.0, np.zeros_like(scores)
        for example, (start, end) in zip(examples, pairwise(starts), strict=True):
            gold = example.reference.spans[self.spans_key]
            loss, gradient[start:end] = tagging.loss_and_gradient(
                example.predicted,
                _covering_spans(example.predicted, gold),
                scores[start:end],
                auxiliary=bool(gold.attrs.get("auxiliary")),
            )
            total += loss
        return total, gradient

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        fine_tune: bool = True,
        word_table: str | None = None,
    ) -> None:
        """Start from the shipped weights or, with `fine_tune` off, from random ones."""
        golds = [example.reference for example in get_examples()]
        keys = {key for gold in golds for key in gold.spans}
        # Called without examples, `nlp.initialize` passes one of its own making.
        if self.spans_key not in keys and (keys or len(golds) > 1):
            raise EventCorefError(
                f'{self.name} learns from doc.spans["{self.spans_key}"], and the examples have '
                f"only the span groups {sorted(keys)}. Move the mentions there, or set spans_key."
            )
        labels = {span.label_ for gold in golds for span in gold.spans.get(self.spans_key, ())}
        if unknown := sorted(labels - {"", *TIMEML_CLASSES}):
            warnings.warn(
                f"{self.name} learns where mentions labelled {', '.join(unknown)} are, but gives "
                f"them one of its own classes: {', '.join(TIMEML_CLASSES)}.",
                stacklevel=2,
            )
        if fine_tune:
            self._load_shipped_weights()
            return
        self.model.initialize()
        set_word_table(self.model, Path(word_table) if word_table else None)
        self._has_weights = True

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._need_weights()
        return dump_weights(self.model)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "EventDetector":
        return self._load(data, f"the saved {self.name}")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / _WEIGHTS_FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "EventDetector":
        file = Path(path) / _WEIGHTS_FILE
        return self._load(file.read_bytes(), str(file))

    def _forward(self, docs: Sequence[Doc], *, is_train: bool) -> tuple[Scores, Callable[..., Any]]:
        for doc in docs:
            if doc.lang_ != "en":
                raise EventCorefError(
                    f"{self.name} reads English, not '{doc.lang_}'. Leave it out and put your "
                    f'own mentions in doc.spans["{self.spans_key}"].'
                )
            require_annotations(doc, self.name, "TAG", "LEMMA", "DEP")
        tokens = read_tokens(docs)
        if not len(tokens.lemmas):
            return np.zeros((0, tagging.N_OUTPUTS), dtype="float32"), lambda _: []
        self._need_weights()
        if is_train:
            return self.model(tokens, is_train)
        parts = map(self.model.predict, tokens.in_parts(_TOKENS_AT_ONCE))
        return np.concatenate(list(parts)), lambda _: []

    def _need_weights(self) -> None:
        # Not in __init__, where it would be wasted on every pipeline that brings its own.
        if not self._has_weights:
            self._load_shipped_weights()

    def _load_shipped_weights(self) -> None:
        self._load(SHIPPED_DETECTOR.read_bytes(), "the shipped detector")

    def _load(self, data: bytes, source: str) -> "EventDetector":
        load_weights(self.model, data, source)
        self._has_weights = True
        return self


def _covering_spans(doc: Doc, spans: Iterable[Span]) -> Iterator[Span]:
    for span in spans:
        found = doc.char_span(span.start_char, span.end_char, span.label_, alignment_mode="expand")
        if found:
            yield found
