"""The jobs on a whole parallel corpus: its edges, and its spans' supervised labels."""

from collections.abc import Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import EventCorefError
from .aligned import TARGET, SentencePair, SpanPair, aligned_spans, context_text, phrase_text
from .clamps import pos_clamps
from .concordance import FREE, Edge, escape_words
from .syntax import Syntax

_SENTENCES_PER_BATCH = 256


def as_written(pair: SentencePair, lowercase: bool) -> SentencePair:
    """Return the pair with its words as a concordance has them."""
    source, target = (
        escape_words(map(str.lower, words) if lowercase else words)
        for words in (pair.source, pair.target)
    )
    return SentencePair(source, target, pair.links)


def aligned_edges(
    pairs: Sequence[SentencePair],
    *,
    phrase_sides: Sequence[int],
    context_sides: Sequence[int],
    max_words: int,
    context_words: int,
    lowercase: bool,
    tagger: Language | None = None,
) -> Iterator[Edge]:
    """Yield an edge for each occurrence of an aligned span.

    A tagger clamps the single words of the phrases' first side.
    """
    widths = [(context_words, context_words)] * len(context_sides)
    by_target = phrase_sides[0] == TARGET
    sentences = [pair.target if by_target else pair.source for pair in pairs]
    tagged = map(pos_clamps, _annotate(tagger, sentences)) if tagger else (None for _ in pairs)
    for raw, clamps in zip(pairs, tagged, strict=True):
        pair = as_written(raw, lowercase)
        for span in aligned_spans(pair, max_words):
            start, end = span[2:] if by_target else span[:2]
            yield Edge(
                phrase_text(pair, span, phrase_sides),
                context_text(pair, span, context_sides, widths),
                clamp=clamps[start] if clamps and end == start + 1 else FREE,
            )


def parsed_spans(
    pairs: Sequence[SentencePair], parser: Language, max_words: int
) -> Iterator[list[tuple[SpanPair, str]]]:
    """Yield each sentence's aligned spans, labelled from a parse of the target side."""
    docs = _annotate(parser, [pair.target for pair in pairs])
    for pair, doc in zip(pairs, docs, strict=True):
        if not (doc.has_annotation("DEP") and doc.has_annotation("POS")):
            raise EventCorefError(
                "Supervised labels need parts of speech and a dependency parse. Use a pipeline "
                "that gives them, such as en_core_web_sm."
            )
        syntax = Syntax(doc)
        yield [(span, syntax.label(*span[2:])) for span in aligned_spans(pair, max_words)]


def aligned_to_itself(pair: SentencePair) -> SentencePair:
    """Return the target aligned with itself word by word, so that every n-gram is a span."""
    return SentencePair(pair.target, pair.target, [(i, i) for i in range(len(pair.target))])


def _annotate(nlp: Language, sentences: Sequence[Sequence[str]]) -> Iterator[Doc]:
    docs = (Doc(nlp.vocab, words=list(words)) for words in sentences)
    return nlp.pipe(docs, batch_size=_SENTENCES_PER_BATCH)
