"""A corpus reader for `spacy train` that parses the texts up front, not in every epoch."""

from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span, SpanGroup
from spacy.training import Example

from ..errors import EventCorefError
from .base_model import load_base_model


class ParsedCorpus:
    """The sentences of a DocBin's texts as the base model parses them, with their gold spans."""

    def __init__(self, path: str | None, base_model: str) -> None:
        self._path = path
        self._base_model = base_model
        self._examples: list[Example] | None = None

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if self._examples is None:
            self._examples = list(self._read(nlp))
        return iter(self._examples)

    def _read(self, nlp: Language) -> Iterator[Example]:
        if self._path is None or not Path(self._path).is_file():
            raise EventCorefError(
                f"There is no corpus at {self._path}. Give .spacy files in --paths.train and "
                "--paths.dev."
            )
        gold_docs = list(DocBin().from_disk(self._path).get_docs(nlp.vocab))
        texts = list(dict.fromkeys(gold.text for gold in gold_docs))
        parses = DocBin(docs=load_base_model(self._base_model).pipe(texts, batch_size=16))
        parsed = dict(zip(texts, parses.get_docs(nlp.vocab), strict=True))
        for gold in gold_docs:
            for sentence in parsed[gold.text].sents:
                yield Example(sentence.as_doc(), _gold_sentence(sentence, gold))


def _gold_sentence(sentence: Span, gold: Doc) -> Doc:
    reference = sentence.as_doc()
    offset = sentence.start_char
    for key, group in gold.spans.items():
        spans = [
            reference.char_span(
                span.start_char - offset,
                min(span.end_char, sentence.end_char) - offset,
                span.label_,
                alignment_mode="expand",
            )
            for span in group
            if offset <= span.start_char < sentence.end_char
        ]
        found = [span for span in spans if span]
        reference.spans[key] = SpanGroup(reference, spans=found, attrs=group.attrs)
    return reference
