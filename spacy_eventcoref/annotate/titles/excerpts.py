"""A mention's clause in the text's own words, where it cannot safely be made a headline."""

from itertools import takewhile

from ..status.cues import TIME_LINKS
from . import cues
from .clauses import Clauses
from .mention import Mention
from .pieces import LONGEST, Doubtful, Piece, Pieces
from .source import Source
from .standing import condition_of, is_asserted

_BREAKS = (",", ";", ":", "-", "--", "\u2013", "\u2014", "(", ".", "!", "?", "|")
_UNQUOTED = ('"', "\u201c", "\u201d", "``", "''", "<", ">", "[", "]")
_ASIDES = ("appos", "relcl", "acl", "advcl", "prep", "parataxis")
_OPENERS = ("IN", "CC", "WDT", "WP", "WRB")


def excerpt(mention: Mention, clauses: Clauses) -> Pieces:
    """Return the words from the subject of the mention's clause to the end of its phrase."""
    source, doc = clauses.source, clauses.doc
    top = _clause_of(source, mention)
    opening = [mention.word, top, *doc.dependents(top, "expl", "aux", "neg", *cues.SUBJECTS)]
    opening += (i for i in doc.children[top] if doc[i].lower in cues.CONDITIONS | cues.LIMITERS)
    if mention.status != "happened" and top == mention.word:
        opening += (i for i in doc.dependents(top, "mark", "advmod") if doc[i].lower in TIME_LINKS)
    if doc[mention.word].lemma in cues.RESULTING and doc[mention.word].dep == "advcl":
        # "One has died, police said, bringing the toll to four"
        opening += (i for i in doc.dependents(top, "ccomp") if i < top)
    # A phrase that stands before the subject is kept whole.
    opening += (i for i in doc.ancestors(mention.word) if doc.heads[i] == top and i < top)
    opening += (
        takewhile(lambda i: i != top, doc.ancestors(mention.word)) if top != mention.word else ()
    )
    if (condition := condition_of(source, mention.word)) is not None:
        opening += (condition, doc.heads[condition])
    has_subject = any(i < top for i in doc.dependents(top, "expl", *cues.SUBJECTS))
    start = min(source.first(i) for i in opening if i != top or not has_subject)
    if source.follows_stranded(start):
        raise Doubtful
    start -= doc[start - 1].lower == "nor"
    reach = mention.word if doc[top].text.isupper() else min(mention.word, top)
    dashes = [i for i in range(start, reach) if source.is_dash(i)]
    if doc[start].text.endswith("--") and start < mention.word:
        dashes = [start]
    if len(dashes) == 1:
        # What stands before it is a dateline or a label.
        start = dashes[0] + 1
    last_needed = max(opening)
    words = [i for i in range(start, last_needed) if not _is_aside(source, i, mention.word, top)]
    words.append(last_needed)
    end = _first_break(source, last_needed)
    if doc[top].is_noun and doc[top].dep == "pobj":
        # What follows its phrase is said of something else.
        end = min(end, max(source.last(top), last_needed) + 1)
    suffix = "?" if doc[doc.sentence(top)[-1]].text == "?" else ""
    if not suffix and not _shows_status(source, mention, range(start, end)):
        suffix = f" ({mention.status})"
    cuts = [i for i in range(end - 1, last_needed + 1, -1) if _opens_phrase(source, i)]
    for cut in (end, *cuts):
        text = _worded(source, [*words, *range(last_needed + 1, cut)])
        if len(text) <= LONGEST - len(suffix) and (cut == end or _may_cut(source, cut)):
            return [Piece(text + "\u2026" * (cut < end) + suffix)]
    raise Doubtful


def surroundings(mention: Mention, clauses: Clauses) -> Pieces:
    """Return the widest phrase around the mention that fits, where its clause is too long."""
    source, doc, word = clauses.source, clauses.doc, mention.word
    if not any(map(str.isalnum, doc[word].text)):
        raise Doubtful
    heads = [word, *(i for i in doc.ancestors(word) if doc[i].pos != "ADP" and i < word)]
    openers = {i: source.child(i, "mark", *cues.SUBJECTS) for i in heads}
    starts = {source.first(i if s is None or s > i else s) for i, s in openers.items()}
    # Where the parse gives no phrase that fits, the words since the last comma may.
    pauses = (i + 1 for i in doc.before(word - 1, LONGEST) if doc[i].text in _BREAKS[:3])
    pause = next(pauses, doc.sentence(word).start)
    stop = _first_break(source, word)
    ends = [i for i in range(stop - 1, word + 2, -1) if _opens_phrase(source, i)]
    ends = [stop, *(i for i in ends if _may_cut(source, i))]
    for start in (*sorted(starts - {word}), pause, word):
        for end in ends:
            is_opening = start == doc.sentence(word).start
            text = _worded(source, list(range(start, end)), is_opening)
            text = "\u2026" * (not is_opening) + text + "\u2026" * (end < stop)
            if not _shows_status(source, mention, range(start, end)):
                text += f" ({mention.status})"
            if len(text) <= LONGEST:
                return [Piece(text)]
    raise Doubtful


def _may_cut(source: Source, before: int) -> bool:
    doc = source.doc
    return doc[before].lower not in ("of", "than") and doc[before - 1].tag not in (*_OPENERS, ",")


def _opens_phrase(source: Source, i: int) -> bool:
    return source.doc[i].tag in _OPENERS and source.doc[i - 1].text != "-"


def own_phrase(mention: Mention, clauses: Clauses) -> Pieces:
    """Return "according to the police" for its first word."""
    if clauses.doc[mention.word].lower not in ("according", "following", "starting"):
        raise Doubtful
    end = min(_first_break(clauses.source, mention.word), clauses.source.last(mention.word) + 1)
    return [Piece(_worded(clauses.source, list(range(mention.word, end))))]


def _clause_of(source: Source, mention: Mention) -> int:
    """Return the nearest verb with a subject whose clause has all that bears on the mention."""
    doc, top = source.doc, mention.word
    for above in doc.ancestors(mention.word):
        subject = source.child(top, *cues.SUBJECTS)
        is_whole = subject is not None and doc[subject].lower not in cues.RELATIVES
        is_whole &= not doc.has_child(top, ("to",)) or not doc.has_child(top, ("for",))
        is_whole &= (
            doc[top].dep != "relcl" and not source.is_alleged(top) and is_asserted(source, top)
        )
        if is_whole and _shows_status(source, mention, range(source.first(top), source.last(top))):
            break
        is_described = doc[top].dep in ("relcl", "acl") and mention.status == "happened"
        # In "found the body in a tub wrapped in a sheet", the parser takes the tub to be wrapped.
        if doc[top].dep == "acl" and doc[above].pos != "PROPN":
            is_described &= doc[_outermost_noun(source, above)].dep != "pobj"
        top = above
        if is_described and not source.is_verb(top) and not source.is_alleged(top):
            return _outermost_noun(source, top)
    return top


def _outermost_noun(source: Source, noun: int) -> int:
    """Return the "friend" of "a friend of the driver, who", since either may be meant."""
    doc = source.doc
    for above in doc.ancestors(noun):
        is_adverbial = doc[above].pos == "ADP" and not doc[doc.heads[above]].is_noun
        if source.is_verb(above) or is_adverbial:
            break
        noun = above
    return noun


def _shows_status(source: Source, mention: Mention, words: range) -> bool:
    """Tell whether some word says that the event has not simply happened."""
    doc = source.doc
    return mention.status == "happened" or any(
        doc[i].tag in ("MD", "TO") or not cues.UNSETTLING.isdisjoint((doc[i].lower, doc[i].lemma))
        for i in words
    )


def _is_aside(source: Source, i: int, word: int, top: int) -> bool:
    """Tell whether a word is in a phrase between two commas that the mention is outside of."""
    doc = source.doc
    if i > top and source.is_verb(top):
        return False
    if doc[i].text == ",":
        beside = (j for j in (i - 1, i + 1) if doc[j].text != "," and j in doc.sentence(i))
        return any(_is_aside(source, j, word, top) for j in beside)
    for head in (i, *doc.ancestors(i)):
        if head == top:
            break
        first, last = source.first(head), source.last(head)
        is_apart = doc[first - 1].text == "," and "," in (doc[last].text, doc[last + 1].text)
        if is_apart and doc[head].dep in _ASIDES and not first <= word <= last:
            return True
    return False


def _first_break(source: Source, after: int) -> int:
    """Return where the words after this one are first interrupted."""
    doc = source.doc
    for i in doc.after(after, LONGEST):
        is_hyphen = doc[i].text == "-" and doc.end(i - 1) == doc.starts[i]
        is_in_list = doc[i].text == "," and doc[i + 1].dep in ("conj", "amod")
        is_in_list |= doc[i].text == "," and doc[i - 1].tag == doc[i + 1].tag == "CD"
        # A telephone number.
        is_in_list |= doc[i].text == "(" and doc[i + 1].text[:3].isdigit()
        # The stop of "7 p.m." may end a sentence too.
        is_new = doc[i - 1].lower in ("a.m.", "p.m.") and doc[i].text.istitle()
        if is_new and not source.is_date(i):
            return i
        if doc[i].text in _BREAKS and not (is_hyphen or is_in_list):
            return i
    return doc.sentence(after).stop


def _worded(source: Source, words: list[int], is_opening: bool = True) -> str:
    """Return the words without quotation marks, and with a name for an opening pronoun."""
    doc = source.doc
    words = [i for i in words if doc[i].text not in _UNQUOTED and not source.is_ticker(i)]
    if len(words) < 2:
        raise Doubtful
    first, named = doc[words[0]], source.named.get(words[0])
    if named and first.lower in ("he", "she", "it", "they") and doc[words[1]].text.isalpha():
        return f"{named.name} {source.quote(words[1:])}"
    is_free = is_opening and doc[words[1]].lower not in cues.WITH_ARTICLE
    return source.quote(words[1:] if first.lower in cues.ARTICLES and is_free else words)
