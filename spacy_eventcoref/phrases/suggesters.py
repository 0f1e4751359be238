"""Which spans of a Doc are phrases. These have the interface of spaCy's span suggesters."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Span
from thinc.api import NumpyOps, Ops
from thinc.types import Ragged

from ..errors import EventCorefError
from ..records import Offsets
from .settings import check_number

Suggester = Callable[..., Ragged]


def suggest(suggester: Suggester, doc: Doc) -> list[Offsets]:
    """Return the distinct token spans that a suggester finds, in text order."""
    found = suggester([doc]).data.reshape((-1, 2)).tolist()
    return sorted({(int(start), int(end)) for start, end in found})


class _ByDoc:
    """A suggester that needs only `bounds`, which gives the token spans of one Doc."""

    def bounds(self, doc: Doc) -> Iterable[Offsets]:
        raise NotImplementedError

    def __call__(self, docs: Iterable[Doc], *, ops: Ops | None = None) -> Ragged:
        found = [list(self.bounds(doc)) for doc in docs]
        ops = ops or NumpyOps()
        offsets = ops.asarray1i([offset for spans in found for span in spans for offset in span])
        return Ragged(ops.reshape2i(offsets, -1, 2), ops.asarray1i(list(map(len, found))))


@dataclass(frozen=True)
class Ngrams(_ByDoc):
    """Runs of words within a sentence. White space is no word."""

    max_words: int = 3

    def __post_init__(self) -> None:
        check_number("max_words", self.max_words, 1)

    def bounds(self, doc: Doc) -> Iterator[Offsets]:
        for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
            words = [token.i for token in sentence if not token.is_space]
            for i, start in enumerate(words):
                yield from ((start, last + 1) for last in words[i : i + self.max_words])


class NounChunks(_ByDoc):
    def bounds(self, doc: Doc) -> Iterator[Offsets]:
        if len(doc) and not _has_chunks(doc):
            raise EventCorefError(
                "Noun chunks need a parse, in a language for which spaCy finds them. "
                "Add a parser, or use the suggester ngrams."
            )
        return _bounds_of(doc.noun_chunks if len(doc) else ())


@dataclass(frozen=True)
class Group(_ByDoc):
    """A span group, and the spans that its members hold by role in the extension `arguments`."""

    spans_key: str = "events"
    arguments: str | None = "event_args"

    def bounds(self, doc: Doc) -> Iterator[Offsets]:
        if self.spans_key not in doc.spans:
            raise EventCorefError(
                f'The phrases are to come from doc.spans["{self.spans_key}"], and this Doc has '
                f"the span groups {sorted(doc.spans)}. Add the component that writes it first."
            )
        yield from _bounds_of(doc.spans[self.spans_key])
        if self.arguments and Span.has_extension(self.arguments):
            for span in doc.spans[self.spans_key]:
                yield from _bounds_of((span._.get(self.arguments) or {}).values())


class Auto(_ByDoc):
    """Noun chunks, and events with their arguments or else verbs. N-grams if there is no parse."""

    def bounds(self, doc: Doc) -> Iterator[Offsets]:
        yield from (NounChunks() if _has_chunks(doc) else Ngrams()).bounds(doc)
        if Group.spans_key in doc.spans:
            yield from Group().bounds(doc)
        else:
            yield from ((token.i, token.i + 1) for token in doc if token.pos_ == "VERB")


def _has_chunks(doc: Doc) -> bool:
    return doc.has_annotation("DEP") and doc.vocab.get_noun_chunks is not None


def _bounds_of(spans: Iterable[Span]) -> Iterator[Offsets]:
    return ((span.start, span.end) for span in spans)


def find_suggester(name: str, max_words: int | None = None) -> Suggester:
    if max_words is not None and name != "ngrams":
        raise EventCorefError("For text, --max-words goes with --suggester ngrams. Add that.")
    ngrams = Ngrams(max_words or Ngrams.max_words)
    named = {"auto": Auto(), "ngrams": ngrams, "noun-chunks": NounChunks(), "events": Group()}
    if name.startswith("spans:"):
        return Group(name.removeprefix("spans:"))
    if name not in named:
        raise EventCorefError(
            f"There is no suggester '{name}'. Choose one of {', '.join(named)}, or spans:KEY."
        )
    return named[name]
