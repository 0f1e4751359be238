"""The factory of `phrase_labeler`, and its suggesters' registered names.

spaCy imports this module for every pipeline that anyone loads, so the rest is imported only
when it is asked for.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry


@Language.factory(
    "phrase_labeler",
    assigns=["doc.spans", "span._.phrase_posterior", "span._.phrase_name"],
    default_config={"suggester": "auto", "spans_key": "phrases"},
)
def make_phrase_labeler(nlp: Language, name: str, suggester: Any, spans_key: str) -> Any:
    from ..phrases.suggesters import find_suggester
    from .extensions import register_extensions
    from .phrase_labeler import PhraseLabeler

    register_extensions()
    suggester = suggester if callable(suggester) else find_suggester(str(suggester))
    return PhraseLabeler(nlp, name, suggester=suggester, spans_key=spans_key)


@registry.misc("spacy_eventcoref.NgramSuggester.v1")
def make_ngram_suggester(max_words: int = 3) -> Callable:
    from ..phrases.suggesters import Ngrams

    return Ngrams(max_words)


@registry.misc("spacy_eventcoref.SpanGroupSuggester.v1")
def make_span_group_suggester(
    spans_key: str = "events", arguments: str | None = "event_args"
) -> Callable:
    from ..phrases.suggesters import Group

    return Group(spans_key, arguments)
