"""Find the names in a parse, and make each one word with its title, ticker and acronym."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc

from ...facts import PartyKind
from ..evidence.names import places_of
from ..words.flat import word_set
from .countries import UNIONS, country_of
from .identity import is_acronym, key_of
from .nouns import BODIES, EPITHETS, LEGAL_FORMS, SITES, TITLES, TRADES
from .runs import find_runs
from .spelling import Body, is_common, is_doubtful, is_headline
from .tree import Word, join, onwards, text_of

_TAG = re.compile(
    r"[<\[](?P<coded>[A-Z0-9][\w.]*)(?: [A-Z]{1,2})? ?[>\]]"
    r"|\((?:[A-Za-z ]+: ?)?\$?(?P<bracketed>[A-Z][A-Z0-9.&-]*)\)"
    r"|\$(?P<cashtag>[A-Z]{1,5})"
)
_ORGANISATION_ENDINGS = LEGAL_FORMS | BODIES | TRADES
_TRADE_ENDINGS = tuple(word_set("ant ee ent ess ian ist man or our rier ther wner"))
_OFFICES = ("state", "defense", "defence", "finance", "staff", "police", "general", "justice")


@dataclass(slots=True, eq=False)
class Name:
    """One occurrence of a name. `tags` are the tickers and acronyms given with it."""

    text: str
    start: int
    end: int
    kind: PartyKind | None = None
    title: str | None = None
    is_firm: bool = False
    in_headline: bool = False
    has_article: bool = False
    given_id: str | None = None
    tags: list[str] = field(default_factory=list)


def given_names(doc: Doc, words: list[Word]) -> dict[Word, Name]:
    """Return the entities to which the user's pipeline gave an id, each joined into one word."""
    names: dict[Word, Name] = {}
    ids: Any = doc.to_array(["ENT_KB_ID", "ENT_ID"])
    for entity in doc.ents if ids.any() else ():
        given = entity.kb_id_ if entity.kb_id_ not in ("", "NIL") else entity.id_
        run = [word for word in words[entity.start : entity.end] if not word.text.isspace()]
        run = [word for word in run if word.sentence == run[0].sentence]
        if given and run:
            name = _name(run)
            name.given_id = given
            names[_join(run, name, names)] = name
    return names


def find_names(firsts: list[Word], names: dict[Word, Name]) -> set[int]:
    """Add the sentences' names to `names`. Return the numbers of the sentences in capitals."""
    sentences = [onwards(first) for first in firsts]
    headlines = {n for n, sentence in enumerate(sentences) if is_headline(sentence)}
    body = [sentence for n, sentence in enumerate(sentences) if n not in headlines]
    small = {word.plain for sentence in body for word in sentence if word.text.islower()}
    doubtful: list[list[Word]] = []
    sure: list[list[Word]] = []
    for sentence in body:
        for run in find_runs(sentence, None):
            (doubtful if is_doubtful(run, small) else sure).append(run)
    _add(sure, names, in_headline=False)
    known = _body(names.values(), small)
    _add([run for run in doubtful if run[0].plain in known.in_names], names, in_headline=False)
    for n in sorted(headlines):
        _add(list(find_runs(sentences[n], known)), names, in_headline=True)
    return headlines


def _body(names: Iterable[Name], small: set[str]) -> Body:
    texts = {text for name in names for text in (name.text, *name.tags)}
    spelt = [[w.lower().replace(".", "") for w in t.split() if not w.islower()] for t in texts]
    bare = ([word for word in words if word not in LEGAL_FORMS] for words in spelt)
    return Body(
        small,
        in_names={word for words in spelt for word in words},
        alone={words[0] for words in bare if len(words) == 1},
        pairs={pair for words in spelt for pair in pairwise(words)},
    )


def _add(runs: list[list[Word]], names: dict[Word, Name], in_headline: bool) -> None:
    for run in runs:
        # A ticker is by now part of the name before it.
        if any(word.joined_to or word.is_name for word in run):
            continue
        if all(word.plain in LEGAL_FORMS for word in run):
            continue
        if described := _epithet_length(run):
            name = _name(run[described:])
            if run[described - 1].plain != "rival":
                name.kind, name.is_firm = "organisation", True
            name.in_headline = in_headline
            names[_join(run, name, names)] = name
            continue
        titled = _title_length(run)
        if titled == len(run):
            _add_employer(run, names)
            continue
        name = _name(run[titled:])
        name.in_headline = in_headline
        if titled:
            name.kind, name.is_firm = "person", False
            name.title = next((w.plain for w in run[titled - 1 :: -1] if w.plain in TITLES), None)
        names[_join(run, name, names)] = name


def _epithet_length(run: list[Word]) -> int:
    """Return how many words describe a firm in "Insurer Norvik" or "U.S. Insurer Norvik"."""
    size = 2 if run[0].text.endswith(".") and country_of(run[0].text) else int(not run[0].before)
    if not 0 < size < len(run) or run[size - 1].plain not in EPITHETS:
        return 0
    is_name = not _ORGANISATION_ENDINGS.issuperset(word.plain for word in run[size:])
    return size if is_name and run[size].text[0].isupper() else 0


def _add_employer(run: list[Word], names: dict[Word, Name]) -> None:
    """Keep "Norvik Corp" of "Norvik Corp Chairman", and "French" of "French Finance Minister"."""
    for size in range(len(run) - 1, 0, -1):
        if run[size - 1].plain in LEGAL_FORMS or country_of(text_of(run[:size])):
            name = _name(run[:size])
            names[_join(run[:size], name, names)] = name
            return


def _title_length(run: list[Word]) -> int:
    """Return how many of the words come before a person's name: all, if they are a title alone."""
    last = run[-1].plain
    if last in _ORGANISATION_ENDINGS or (last in SITES and run[0].plain not in TITLES):
        return 0
    # "King" and "Pope" are surnames too.
    if len(run) > 1 and last in ("king", "pope", "bishop", "lord", "prince", "judge", "dr"):
        run = run[:-1]
    size = next((n for n in range(len(run), 0, -1) if _is_title(run, n - 1)), 0)
    # "Neighbour Ann Lund said"
    if not size and len(run) > 2 and run[0].before is None and run[0].sort == "person":
        return int(is_common(run[0].plain) and run[0].plain.endswith(_TRADE_ENDINGS))
    if size and size < len(run) and run[size].text == ".":
        return size + 1
    if size and size < len(run) and run[size].plain == "of":
        return min(size + 2 + (run[size + 1].plain == "the"), len(run))
    return size + (0 < size < len(run) and run[size].plain in _OFFICES)


def _is_title(run: list[Word], at: int) -> bool:
    plain = run[at].plain
    # "Senators Ann Lund and Per Berg", "General Ann Lund"
    opens = at == 0 and len(run) > 2 and (plain.removesuffix("s") in TITLES or plain == "general")
    return opens or plain in TITLES


def _name(run: list[Word]) -> Name:
    name = Name(text_of(run), run[0].start, run[-1].end)
    if run[-1].after is None and run[-1].plain in LEGAL_FORMS and run[-1].text.count(".") == 1:
        name.text, name.end = name.text[:-1], name.end - 1
    name.has_article = bool(run[0].before and run[0].before.plain == "the")
    plains = [word.plain for word in run]
    head = plains[plains.index("of") - 1] if "of" in plains[1:] else plains[-1]
    if country := country_of(name.text):
        name.kind = "organisation" if country in UNIONS else "place"
    elif len(run) > 1 and (plains[-1] in LEGAL_FORMS or head in LEGAL_FORMS or head in TRADES):
        name.kind, name.is_firm = "organisation", True
    elif head in BODIES:
        name.kind = "organisation"
    elif (head in SITES and len(run) > 1) or places_of(" ".join(plains)):
        name.kind = "place"
    return name


def _take_acronym(last: Word, name: Name) -> list[Word]:
    """Return the words of "(Pemex)" or ", IMF," that follow a name, and note the acronym."""
    if last.after is None or last.after.text not in ("(", ","):
        return []
    words = onwards(last.after, 3)
    if len(words) < 3 or words[1].is_name or not is_acronym(words[1].text, key_of(name.text)):
        return []
    marks, text = words[0].text + words[2].text, words[1].text
    if (marks == "()" and text[0].isupper()) or (marks in (",,", ",.") and text.isupper()):
        if name.kind == "place" or name.title or len(text) == 2:
            return []
        name.tags.append(text)
        return words if marks == "()" else words[:2]
    return []


def _join(run: list[Word], name: Name, names: dict[Word, Name]) -> Word:
    before, after = run[0].before, run[-1].after
    if before and after and (before.text, after.text) in (("<", ">"), ("[", "]")):
        run = [before, *run, after]
    elif before and before.text == "$" and before.end == run[0].start:
        run = [before, *run]
    elif after and after.text == "'s" and _TAG.match(text_of(onwards(after, 8)[1:] or [after])):
        # "Norvik's <NVK> unit"
        run = [*run, after]
    while (after := run[-1].after) and after.text[0] in "<[($":
        following = onwards(after, 7)
        tag = _TAG.match(text_of(following))
        size = next((n for n in range(1, 8) if tag and text_of(following[:n]) == tag[0]), 0)
        if tag is None or not size or any(word in names for word in following[:size]):
            break
        name.tags.append(tag[tag.lastgroup or 0])
        if ":" in tag[0] or tag[0][0] != "(":
            name.kind, name.is_firm = "organisation", True
        run = [*run, *following[:size]]
    word = join([*run, *_take_acronym(run[-1], name)])
    word.retag("NNP", word.plain)
    word.is_name = True
    word.sort = "place" if name.kind == "place" else "thing"
    return word
