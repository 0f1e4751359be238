"""Count the document frequencies that weigh terms when documents are grouped into stories."""

from collections import Counter
from pathlib import Path

import typer

from spacy_eventcoref.annotate.features.terms import count_terms
from spacy_eventcoref.coref.term_weights import FORMAT
from spacy_eventcoref.formats.corpora.ecbplus import read_ecbplus
from spacy_eventcoref.formats.corpora.meantime import read_meantime
from spacy_eventcoref.io.tables import write_table
from spacy_eventcoref.pipeline.base_model import load_base_model


def main(ecbplus: Path, meantime: Path, base_model: str, output: Path) -> None:
    texts = [doc.text for doc in (*read_ecbplus(ecbplus, "train"), *read_meantime(meantime))]
    nlp = load_base_model(base_model)
    docs = nlp.pipe(texts, batch_size=16, disable=["parser"])
    frequencies = Counter(term for doc in docs for term in count_terms(doc))
    content = {"documents": len(texts), "frequencies": dict(sorted(frequencies.items()))}
    write_table(output, FORMAT, content)


if __name__ == "__main__":
    typer.run(main)
