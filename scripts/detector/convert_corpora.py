"""Write the detector's train.spacy and dev.spacy."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin, SpanGroup

from marked_texts import read_marked, recased
from spacy_eventcoref.formats.corpora.ecbplus import read_articles, read_ecbplus
from spacy_eventcoref.formats.corpora.meantime import read_meantime
from spacy_eventcoref.formats.corpora.tempeval3 import read_tempeval3
from spacy_eventcoref.records import InputDocument


def to_docs(nlp: Language, documents: Iterable[InputDocument], *, auxiliary: bool) -> Iterator[Doc]:
    """Only the annotated text: elsewhere a word without a mention may well be an event."""
    for document in documents:
        text, mentions = "", []
        whole = ((0, len(document.text)),)
        for start, end in whole if document.annotated is None else document.annotated:
            shift = len(text) - start
            inside = (m for m in document.mentions or () if start <= m.start < end)
            mentions += [(m.start + shift, min(m.end, end) + shift, m.label) for m in inside]
            text += document.text[start:end] + "\n"
        if text:
            doc = nlp.make_doc(text)
            spans = [doc.char_span(*mention, alignment_mode="expand") for mention in mentions]
            doc.spans["events"] = SpanGroup(
                doc, spans=[span for span in spans if span], attrs={"auxiliary": auxiliary}
            )
            yield doc


def main(
    ecbplus: Path, tempeval3: Path, meantime: Path, texts: Path, folder: Path, hold_out: bool
) -> None:
    """Without `hold_out`, TempEval-3's dev fifth is trained on too, and classes are not scored."""
    nlp = spacy.blank("en")
    # Sentences outside ECB+'s list are annotated less carefully, so the listed ones come twice.
    listed = read_ecbplus(ecbplus, "train")
    marked = [article.annotated_in(article.mentions) for article in read_articles(ecbplus, "train")]
    # Our own texts are few, and come twice too.
    written = read_marked(texts)
    written = [*written, *written, *recased(written)]
    others = read_tempeval3(tempeval3, "train") + read_meantime(meantime)
    timeml_dev = read_tempeval3(tempeval3, "dev")
    splits = {
        "train": (listed + marked + written, others if hold_out else others + timeml_dev),
        "dev": (read_ecbplus(ecbplus, "dev"), timeml_dev if hold_out else []),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for split, (own, auxiliary) in splits.items():
        docs = [*to_docs(nlp, own, auxiliary=False), *to_docs(nlp, auxiliary, auxiliary=True)]
        DocBin(docs=docs).to_disk(folder / f"{split}.spacy")
        typer.echo(f"{split}: {sum(map(len, docs))} tokens", err=True)


if __name__ == "__main__":
    typer.run(main)
