"""What a document's title adds to its terms and names. It is tokenised, and never parsed."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ...records import Sentence, text_hash
from ..words.head import lemma_of, pos_of
from ..words.lexicon import shipped_lexicon
from .bags import Evidence
from .names import places_of

# A longer one is a paragraph in the wrong column.
_MOST_TOKENS = 40
# A headline that repeats the title stands within so many characters.
_OPENING = 600


class _Word(NamedTuple):
    term: str
    is_name: bool
    is_number: bool


def with_title(evidence: Evidence, title: Doc, doc: Doc) -> Evidence:
    """Return the evidence with the title as its first sentence, unless the text begins with it."""
    letters = _letters(title.text)
    words = list(_content_words(title, doc))
    if not words or letters in _letters(doc.text[:_OPENING]):
        return evidence
    counts: Counter[str] = Counter()
    for word in words:
        # As in the lead, where names and numbers count double again.
        counts[word.term] += 4 if word.is_name or word.is_number else 2
    names = [word.term.replace(".", "") for word in words if word.is_name]
    places = list(filter(None, map(places_of, names)))
    added = {
        "words": list(counts),
        "lead": list(counts),
        "names": names,
        "places": [place[0] for place in places],
        "regions": [region for place in places for region in place],
    }
    bags = {k: tuple(dict.fromkeys([*evidence.document.get(k, ()), *v])) for k, v in added.items()}
    others = dict.fromkeys(w for bag in added.values() for w in bag if w not in counts)
    sentence = Sentence(text_hash(letters), dict(counts), tuple(others))
    return Evidence(
        {**evidence.document, **bags},
        evidence.mentions,
        (sentence, *evidence.sentences),
        dict(Counter(evidence.terms) + counts),
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _content_words(title: Doc, doc: Doc) -> Iterator[_Word]:
    """Yield the title's words, each read as in the text where that has it too."""
    tokens = [t for t in title[:_MOST_TOKENS] if not t.is_stop and t.text[0].isalnum()]
    wanted = {token.lower for token in tokens}
    known = {token.lower: token for token in reversed(doc) if token.lower in wanted}
    is_english = doc.lang_ == "en" and doc.has_annotation("LEMMA")
    for token in tokens:
        if (same := known.get(token.lower)) is not None:
            yield _Word(lemma_of(same), pos_of(same) == "PROPN", token.like_num)
        elif is_english:
            yield _guess(token)
        else:
            yield _Word(token.lower_, False, token.like_num)


def _guess(token: Token) -> _Word:
    """Read an English word by the lexicon alone, since titles capitalise common words."""
    word = token.lower_
    entries = [entry for pos in "vna" if (entry := shipped_lexicon().find(word, pos))]
    if token.text[0].isupper() and (not entries or places_of(word.replace(".", ""))):
        return _Word(word, True, False)
    return _Word(entries[0].word if entries else word, False, token.like_num)
