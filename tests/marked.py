"""Invented news whose mentions are in brackets, so that a reader is tested without the detector."""

import re

from spacy_eventcoref.annotate.predicate import Predicate
from spacy_eventcoref.annotate.words.head import head_of


def parse_marked(nlp, marked):
    """Return the Doc of "A man was [shot]", and its predicates."""
    doc = nlp(re.sub(r"[\[\]]", "", marked))
    spans = [
        doc.char_span(match.start() - 2 * n, match.end() - 2 * n - 2, alignment_mode="expand")
        for n, match in enumerate(re.finditer(r"\[.*?\]", marked))
    ]
    return doc, predicates_of(spans)


def predicates_of(spans):
    return [Predicate(span, head_of(span), None, {}) for span in spans]


def odd_docs(nlp):
    """Yield Docs that a reader must get through, with each token as a mention."""
    merged = nlp("Gunmen killed at least 14 people in New York for $5 million.")
    with merged.retokenize() as retokenizer:
        for start, end in ((2, 6), (7, 9), (10, 13)):
            retokenizer.merge(merged[start:end])
    texts = ["", " ", "\n\n", "killed", "5", "in", "Memphis,", "$", "toll", "rose to", "Paris -"]
    texts += ["9" * 400 + " dlrs", "1/0 pct", "\u0663 dead in \u0130zmir", "two of", "14 dead"]
    unparsed = nlp.make_doc("Gunmen killed 14 in Paris, France, and prices rose 5 percent.")
    for doc in (merged, unparsed, *nlp.pipe(texts)):
        yield doc, predicates_of([doc[i : i + 1] for i in range(len(doc))])
