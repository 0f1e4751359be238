"""The `phrase_labeler` component."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..errors import EventCorefError
from ..phrases.concordance import CONTEXT_WORDS, MOST_CONTEXT_WORDS, collect_edges
from ..phrases.models.model import Category, PhraseModel
from ..phrases.models.saving import dump_model, load_model, read_model, shipped_model, write_model
from ..phrases.settings import LIST_MAX_WORDS, LIST_MIN_COUNT, PhraseSettings, check_number
from ..phrases.spans import PhraseLabel, doc_edges, label_spans
from ..phrases.suggesters import Suggester, suggest
from ..records import Offsets

if TYPE_CHECKING:
    from ..phrases.lists.index import PhraseIndex

_Predictions = dict[Offsets, PhraseLabel]


class PhraseLabeler:
    """Labels phrases. Until it is trained or loaded, it has the shipped English model."""

    def __init__(self, nlp: Language, name: str, *, suggester: Suggester, spans_key: str) -> None:
        self.name = name
        self.suggester = suggester
        self.spans_key = spans_key
        self._nlp = nlp
        self._model: PhraseModel | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.categories)

    @property
    def categories(self) -> dict[str, Category]:
        """Return by label each category's `name`, `share`, typical `phrases` and `contexts`."""
        categories = self.need_model().categories if self._has_model else ()
        return {str(tag): category for tag, category in enumerate(categories)}

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def predict(self, docs: Iterable[Doc]) -> list[_Predictions]:
        predictions = []
        for doc in docs:
            bounds = suggest(self.suggester, doc)
            labels = zip(bounds, label_spans(doc, bounds, self.need_model()), strict=True)
            predictions.append({span: label for span, label in labels if label})
        return predictions

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[_Predictions]) -> None:
        for doc, labels in zip(docs, predictions, strict=True):
            spans = [Span(doc, *bounds, label.category) for bounds, label in labels.items()]
            for span, label in zip(spans, labels.values(), strict=True):
                span._.phrase_posterior = label.posterior
                span._.phrase_name = label.name
            doc.spans[self.spans_key] = spans

    def train(
        self,
        docs: Iterable[Doc],
        *,
        context_words: int = CONTEXT_WORDS,
        lowercase: bool = True,
        clamp_pos: bool = False,
        threads: int | None = None,
        **settings: Any,
    ) -> list[float]:
        """Induce categories from unlabelled Docs. Returns the objective after each iteration.

        `settings` are the options of `eventcoref phrases train`.
        """
        # Only training needs SciPy's heavier modules.
        from ..phrases.models.training import train_model

        names = [field.name for field in fields(PhraseSettings)]
        if unknown := sorted(settings.keys() - names):
            raise EventCorefError(
                f"There is no setting {', '.join(unknown)}. Choose from {', '.join(names)}."
            )
        chosen = PhraseSettings(**settings)
        check_number("context_words", context_words, 1, MOST_CONTEXT_WORDS)
        edges = doc_edges(
            (_require_doc(doc, "Training") for doc in docs),
            self.suggester,
            context_words=context_words,
            lowercase=lowercase,
            clamp_pos=clamp_pos,
        )
        self._model = train_model(collect_edges(edges), chosen, threads=threads)
        return list(self._model.objectives)

    def index(
        self,
        docs: Iterable[Doc],
        *,
        max_words: int = LIST_MAX_WORDS,
        min_count: int = LIST_MIN_COUNT,
    ) -> "PhraseIndex":
        """Return an index of the Docs' phrases, which finds those that are used like given ones."""
        return index_phrases(docs, self._nlp, max_words=max_words, min_count=min_count)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return dump_model(self.need_model())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "PhraseLabeler":
        self._model = load_model(data, f"the saved {self.name}")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_model(self.need_model(), Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "PhraseLabeler":
        self._model = read_model(Path(path))
        return self

    @property
    def _has_model(self) -> bool:
        return self._model is not None or self._nlp.lang == "en"

    def need_model(self) -> PhraseModel:
        if not self._has_model:
            raise EventCorefError(
                f"{self.name} ships a model for English, not for '{self._nlp.lang}'. First call "
                "its `train` on your Docs, or its `from_disk` on a trained model's folder."
            )
        return self._model or shipped_model()


def index_phrases(
    docs: Iterable[Doc], nlp: Language, *, max_words: int, min_count: int
) -> "PhraseIndex":
    """Return an index of the Docs' phrases, with the shipped word vectors if they are English."""
    # Labelling needs neither SciPy nor the vectors.
    from ..annotate.learning.word_table import unit_vectors
    from ..phrases.lists.index import PhraseIndex

    return PhraseIndex(
        (_require_doc(doc, "An index") for doc in docs),
        nlp.make_doc,
        unit_vectors if nlp.lang == "en" else None,
        max_words=max_words,
        min_count=min_count,
    )


def _require_doc(doc: object, job: str) -> Doc:
    if not isinstance(doc, Doc):
        raise EventCorefError(f"{job} takes Docs, not {type(doc).__name__}. Use `nlp.pipe`.")
    return doc
