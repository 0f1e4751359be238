"""Users' own text for the phrase commands: Docs in, and their labelled phrases out."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..base_model import load_base_model
from ..errors import EventCorefError
from ..phrases.concordance import PHRASE
from ..phrases.spans import PhraseLabel
from ..records import Offsets
from .files import refuse_overwriting
from .inputs import read_inputs

_BLANK = "blank:"


def load_pipeline(name: str, *, with_events: bool = False) -> Language:
    """`blank:LANG` is a tokeniser, and sentences by punctuation."""
    if name.startswith(_BLANK):
        try:
            nlp = spacy.blank(name.removeprefix(_BLANK))
        except ImportError as error:
            raise EventCorefError(
                f"Cannot make {name}; blank:xx is for any language. {error}"
            ) from None
        nlp.add_pipe("sentencizer")
    else:
        nlp = load_base_model(name)
    factories = {nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
    for factory in ("event_detector", "event_features") if with_events else ():
        if factory not in factories:
            nlp.add_pipe(factory)
    return nlp


def read_docs(
    paths: Sequence[Path], nlp: Language, *, warn: Callable[[str], None], output: Path | None
) -> tuple[list[str], Iterator[Doc]]:
    """Ids and Docs: first the texts, run through the pipeline, then the DocBins as they are."""
    bins = {path: _read_docbin(path, output) for path in paths if path.suffix == ".spacy"}
    texts = [path for path in paths if path not in bins]
    documents = read_inputs(texts, warn=warn, outputs=[output]) if texts else []
    for document in documents:
        if f"{PHRASE} " in document.text and " ||| C=" in document.text:
            raise EventCorefError(
                f"{document.id} is a concordance, not text. Train on it with `phrases train`, "
                "or label it with `phrases label --concordance`."
            )
        if len(document.text) > nlp.max_length:
            raise EventCorefError(
                f"{document.id} has more than {nlp.max_length:,} characters. Split it."
            )
    ids = [document.id for document in documents]
    ids += [f"{path}#{i + 1}" for path, docs in bins.items() for i in range(len(docs))]

    def docs() -> Iterator[Doc]:
        yield from nlp.pipe((document.text for document in documents), batch_size=16)
        for docbin in bins.values():
            yield from docbin.get_docs(nlp.vocab)

    return ids, docs()


def _read_docbin(path: Path, output: Path | None) -> DocBin:
    refuse_overwriting(path, output)
    try:
        return DocBin().from_disk(path)
    except (KeyError, TypeError, ValueError, zlib.error):
        raise EventCorefError(f"{path}: this is not a DocBin. Write it with spaCy anew.") from None


def format_phrases(
    doc_id: str, doc: Doc, bounds: Sequence[Offsets], labels: Sequence[PhraseLabel | None]
) -> str:
    """A line of JSON Lines. Offsets count characters."""
    phrases = [
        {
            "start": (span := doc[start:end]).start_char,
            "end": span.end_char,
            "text": span.text,
            "category": label.category,
            "posterior": round(label.posterior, 4),
        }
        for (start, end), label in zip(bounds, labels, strict=True)
        if label
    ]
    return json.dumps({"id": doc_id, "phrases": phrases}) + "\n"
