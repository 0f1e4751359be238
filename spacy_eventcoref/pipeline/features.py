"""The `event_features` component."""

from collections.abc import Sequence

from spacy.tokens import Doc

from ..errors import EventCorefError
from ..features import wordnet
from ..features.extract import FEATURES, extract_features
from ..features.lexicon import shipped_lexicon
from .extensions import write_stamp
from .requirements import require_annotations, require_mentions


class EventFeatures:
    def __init__(
        self, name: str, *, language: str, features: Sequence[str], spans_key: str
    ) -> None:
        if unknown := [feature for feature in features if feature not in FEATURES]:
            raise EventCorefError(
                f"There is no feature type {', '.join(unknown)}. Choose from {', '.join(FEATURES)}."
            )
        self._is_english = language == "en"
        english_only = [feature for feature in features if feature in wordnet.FEATURES]
        if english_only and not self._is_english:
            raise EventCorefError(
                f"The features {', '.join(english_only)} come from the English WordNet, and this "
                f"pipeline's language is '{language}'. Leave them out of the setting `features`."
            )
        self.name = name
        self.features = tuple(features)
        self.spans_key = spans_key

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def predict(self, docs: Sequence[Doc]) -> list[list[dict[str, str]]]:
        predictions = []
        for doc in docs:
            spans = list(require_mentions(doc, self.name, self.spans_key))
            if not all(len(span) for span in spans):
                raise EventCorefError(f'doc.spans["{self.spans_key}"] has a span with no token.')
            if self._is_english:
                require_annotations(doc, self.name, "TAG", "LEMMA")
            lexicon = shipped_lexicon() if self._is_english else None
            predictions.append(extract_features(spans, self.features, lexicon))
        return predictions

    def set_annotations(
        self, docs: Sequence[Doc], predictions: Sequence[list[dict[str, str]]]
    ) -> None:
        for doc, features in zip(docs, predictions, strict=True):
            write_stamp(doc, self.spans_key, self.features)
            for span, values in zip(doc.spans[self.spans_key], features, strict=True):
                span._.event_features = values
