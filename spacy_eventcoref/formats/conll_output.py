"""Writes CoNLL-2012 for the reference scorer, which links mentions within one block only."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from urllib.parse import quote

from spacy.language import Language
from spacy.pipeline import Sentencizer

from ..io.messages import Warn
from ..records import InputDocument, ResolvedDocument
from .conll import ConllDocument, TokenLine
from .tokens import tokenise

# A mention's first and last token.
Bounds = tuple[int, int]


def format_conll(
    documents: Sequence[InputDocument],
    resolved: Sequence[ResolvedDocument],
    nlp: Language,
    warn: Warn,
) -> Iterator[str]:
    """Yield the lines. Documents from CoNLL keep their blocks and rows, and others share one."""
    common = (
        f"#begin document ({_name(documents[0].id) if len(documents) == 1 else 'all'}); part 000"
    )
    blocks = defaultdict(list)
    for document, result in zip(documents, resolved, strict=True):
        heading = document.heading if isinstance(document, ConllDocument) else ""
        blocks[heading or common].append((document, result))
    numbers: dict[str, int] = {}
    left_out = 0
    for heading, members in blocks.items():
        yield heading
        for document, result in members:
            sentences = _sentences(document, result, nlp)
            rows = [row for sentence in sentences for row in sentence]
            events = _events_by_bounds(rows, result)
            left_out += len(result.links) - len(events)
            chains = {b: numbers.setdefault(event, len(numbers)) for b, event in events.items()}
            brackets = iter(_brackets(chains, len(rows)))
            for sentence in sentences:
                for row in sentence:
                    yield from row.comments
                    yield "\t".join([*row.columns, next(brackets)])
                yield ""
        yield "#end document"
    if left_out:
        warn(
            f"CoNLL cannot hold {left_out} of the mentions: they have no token, the tokens of "
            "another mention, or cross one of their event. JSON Lines holds them all."
        )


def _name(doc_id: str) -> str:
    """Return the id escaped: spaces would split the column, and # would make a comment."""
    return re.sub(r"[\s#%();]", lambda match: quote(match[0]), doc_id)


def _sentences(
    document: InputDocument, result: ResolvedDocument, nlp: Language
) -> Sequence[Sequence[TokenLine]]:
    if isinstance(document, ConllDocument):
        return document.sentences
    spans = [(mention.start, mention.end) for mention in result.record.mentions]
    doc = Sentencizer()(tokenise(nlp, document.text, spans))
    words = [token for token in doc if not token.is_space]
    # Some scorers want a mention to end in the sentence in which it begins.
    inside = {offset for start, end in spans for offset in range(start + 1, end)}
    begins = [
        i > 0
        and word.idx not in inside
        and any(t.is_sent_start or "\n" in t.text for t in doc[words[i - 1].i + 1 : word.i + 1])
        for i, word in enumerate(words)
    ]
    name = _name(document.id)
    return [
        [
            TokenLine((name, "0", str(i), word.text), word.idx, word.idx + len(word))
            for i, (_, word) in enumerate(sentence)
        ]
        for _, sentence in groupby(zip(accumulate(begins), words, strict=True), lambda x: x[0])
    ]


def _events_by_bounds(rows: Sequence[TokenLine], result: ResolvedDocument) -> dict[Bounds, str]:
    starts, ends = [row.start for row in rows], [row.end for row in rows]
    found: dict[Bounds, str] = {}
    for mention, link in result.linked_mentions():
        first, last = bisect_right(ends, mention.start), bisect_left(starts, mention.end) - 1
        if first <= last:
            found.setdefault((first, last), link.event_id)
    # A bracket closes the last one that its chain opened, so a chain's mentions must nest.
    kept = {}
    open_until: dict[str, list[int]] = defaultdict(list)
    for first, last in sorted(found, key=lambda bounds: (bounds[0], -bounds[1])):
        outer = open_until[found[first, last]]
        while outer and outer[-1] < first:
            outer.pop()
        if not outer or last <= outer[-1]:
            outer.append(last)
            kept[first, last] = found[first, last]
    return kept


def _brackets(chains: dict[Bounds, int], length: int) -> list[str]:
    """Return each token's brackets. The mentions come by first token, the longer first."""
    opening: list[list[str]] = [[] for _ in range(length)]
    closing: list[list[str]] = [[] for _ in range(length)]
    for (first, last), chain in chains.items():
        opening[first].append(f"({chain})" if first == last else f"({chain}")
        if first < last:
            closing[last].insert(0, f"{chain})")
    return ["|".join(a + b) or "-" for a, b in zip(opening, closing, strict=True)]
