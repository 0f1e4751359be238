"""Find footers, sidebars and stock phrases: sentences that recur in otherwise unrelated texts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import combinations, compress
from typing import TypeVar

from ..records import DocumentRecord, MentionRecord, Sentence
from .term_weights import cosines

_Key = TypeVar("_Key", str, int)
# The mean cosine of a story's documents is above this.
RELATED = 0.2
# With fewer terms of its own, a document is a copy under another byline.
LEAST_TERMS = 5
# With a smaller share, its own text must report events, and have next to no word of the rest.
_LEAST_OWN_SHARE = 0.2
_LEAST_OWN_EVENTS = 2
_FOREIGN = 0.08
# Text that comes first and is this much of a document is its article, whatever follows.
_ARTICLE_SHARE = 0.25
# A passage is judged on pairs among this many of its documents, so a common one costs no more.
PANEL_SIZE = 6
_LEAST_UNRELATED_SHARE = 1 / 3


def terms_of(sentences: Iterable[Sentence]) -> dict[str, int]:
    """Return the term counts of some sentences together."""
    terms: dict[str, int] = {}
    for sentence in sentences:
        for term, count in sentence.terms.items():
            terms[term] = terms.get(term, 0) + count
    return terms


def sentence_of(mention: MentionRecord) -> str:
    """Return the digest of a mention's sentence."""
    return "".join(mention.bags.get("wording", ())).partition(" ")[0]


def find_boilerplate(
    documents: Sequence[DocumentRecord], among: Collection[str] | None = None
) -> set[str]:
    """Return the digests of the sentences that recur in unrelated documents, in any order.

    With `among`, only those digests are judged.
    """
    texts = {document.digest: document for document in documents if document.sentences}
    digests = {
        text: [s.digest for s in document.sentences if among is None or s.digest in among]
        for text, document in texts.items()
    }
    holders: dict[str, list[str]] = defaultdict(list)
    for text in sorted(digests):
        for digest in dict.fromkeys(digests[text]):
            holders[digest].append(text)
    panels = {digest: found[:PANEL_SIZE] for digest, found in holders.items() if len(found) > 1}
    return set(compress(panels, judge_panels(panels.values(), texts.__getitem__)))


def judge_panels(
    panels: Iterable[Sequence[_Key]], load: Callable[[_Key], DocumentRecord]
) -> list[bool]:
    """Return whether some sentences are boilerplate. A panel has the first texts that hold one."""

    @cache
    def are_unrelated(first: _Key, second: _Key) -> bool | None:
        return _are_unrelated(load(first), load(second))

    def is_boilerplate(panel: Sequence[_Key]) -> bool:
        verdicts = Counter(are_unrelated(*pair) for pair in combinations(panel, 2))
        return verdicts[True] >= max(1, _LEAST_UNRELATED_SHARE * (verdicts[True] + verdicts[False]))

    return list(map(is_boilerplate, panels))


def _are_unrelated(first: DocumentRecord, second: DocumentRecord) -> bool | None:
    """Return whether only their common sentences tie two texts, or None if those are an article."""
    common = {s.digest for s in first.sentences}.intersection(s.digest for s in second.sentences)
    if _is_article(common, first) or _is_article(common, second):
        return None
    shared = terms_of(s for s in first.sentences if s.digest in common)
    a, b = (terms_of(s for s in d.sentences if s.digest not in common) for d in (first, second))
    return max(*cosines(a, [b]), *cosines(shared, [a, b])) < RELATED


def _is_article(common: Collection[str], document: DocumentRecord) -> bool:
    """Return whether the common sentences are the document's substance.

    One article above two footers and two articles above one footer differ only in what comes first.
    """
    shared = own = shared_before_own = 0
    for sentence in document.sentences:
        if sentence.digest in common:
            shared += len(sentence.terms)
        else:
            own += len(sentence.terms)
            shared_before_own += shared * len(sentence.terms)
    comes_first = 2 * shared_before_own >= shared * own
    if own < LEAST_TERMS or (comes_first and shared >= _ARTICLE_SHARE * (own + shared)):
        return True
    return own < _LEAST_OWN_SHARE * (own + shared) and not _has_own_news(common, document)


def _has_own_news(common: Collection[str], document: DocumentRecord) -> bool:
    """Return whether the rest is a brief above a long sidebar, and no byline or new lead."""
    said = (m.facts for m in document.mentions if m.facts and sentence_of(m) not in common)
    if sum(bool(facts.parties) for facts in said) < _LEAST_OWN_EVENTS:
        return False
    own = terms_of(s for s in document.sentences if s.digest not in common)
    shared = terms_of(s for s in document.sentences if s.digest in common)
    return cosines(own, [shared])[0] < _FOREIGN
