"""Tokens for the output formats that need them."""

import re
from collections.abc import Iterable
from itertools import pairwise

from spacy.language import Language
from spacy.tokens import Doc

from ..records import Offsets
from ..text.runs import cuts_in_runs


def tokenise(nlp: Language, text: str, spans: Iterable[Offsets]) -> Doc:
    """Return the language's tokens, cut further so that each span is a run of whole tokens."""
    spans = list(spans)
    starts, ends = {start for start, _ in spans}, {end for _, end in spans}
    cuts = {0, len(text), *starts, *ends}
    for start, end in pairwise([0, *cuts_in_runs(text), len(text)]):
        for token in nlp.tokenizer(text[start:end]):
            cuts |= {start + token.idx, start + token.idx + len(token)}
    # Some languages' tokenisers leave white space inside a token.
    for gap in re.finditer(r"\s+", text):
        cuts.update(gap.span())
    words: list[str] = []
    spaces: list[bool] = []
    for start, end in pairwise(sorted(cuts)):
        is_trailing = text[start:end] == " " and words and not spaces[-1]
        if is_trailing and start not in starts and end not in ends:
            spaces[-1] = True
        else:
            words.append(text[start:end])
            spaces.append(False)
    return Doc(nlp.vocab, words=words, spaces=spaces)
