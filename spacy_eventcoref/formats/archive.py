"""Many articles in one text file, as Nexis, Factiva, ProQuest and other archives export them."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import Any

from ..io.lines import split_lines
from ..text.dates import read_stored_date
from .archive_labels import FACTIVA_CODES, FIELD_OF_LABEL, OTHER_LABELS

Fields = dict[str, Any]
# The lines of a paragraph, with their indents.
Paragraph = list[str]

_NUMBERED = re.compile(
    r"(?:FOCUS - )?\d+ of \d+ DOCUMENTS?|(?:Do[ck]umento?|Article|Record) \d+ (?:of|von|de) \d+",
    re.IGNORECASE,
)
_END_MARK = re.compile(r"End of Document", re.IGNORECASE)
# An archive words its marks in the language of its user.
_ACCESSION = re.compile(r"(?:AN\s+)?Do[ck]umento? ([A-Za-z0-9]{4,12}\d{8}[a-z0-9]{9})")
_RULE = re.compile(r"([-_=*#~])\1{2,}")
_LABEL = re.compile(r"([A-Za-z][A-Za-z /()-]{1,30}):(?:\s+|$)")
_CODE = re.compile(r"([A-Z]{2,3})(?:\s+|$)")
_WORD_COUNT = re.compile(r"[\d,.]+ (?:words|Wörter|mots|palabras|parole)")
_COPYRIGHT = re.compile(
    r"\(?(?:©|(?:copyright|\(c\))\W*(?:\d|c\b|copy|(?-i:[A-Z]))|copyright:|all rights reserved)",
    re.IGNORECASE,
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = rf"{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}}|\d\d? {_MONTH},? \d{{4}}|\d{{4}}-\d\d-\d\d"
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
# After the day may come a weekday, a time or an edition.
_DATE_LINE = re.compile(rf"(?:{_WEEKDAY},? )?({_DAY})(?:$|,? ?(?:{_WEEKDAY}|\d|[,;|(]))", re.I)
_HEADING_PARAGRAPHS = 8
_LONGEST_HEADING = 200


def split_archive(content: str) -> list[Fields]:
    """Return the fields of each article, or none if the text is no such export."""
    lines = _lines(content)
    return split_export(content) or _between_rules(lines) or _by_labels(lines)


def _lines(content: str) -> list[str]:
    return list(split_lines(content.replace("\xa0", " ").replace("\ufeff", "")))


def split_export(content: str) -> list[Fields]:
    """Return the fields of the articles that an archive's own marks set apart, if there are any."""
    lines = _lines(content)
    if parts := _split(lines, _NUMBERED.fullmatch)[1:]:
        articles = list(map(_article, parts))
    elif len(parts := _split(lines, _END_MARK.fullmatch)) > 1:
        articles = list(map(_article, [_without_cover(parts[0]), *parts[1:]]))
    elif len(parts := _split(lines, _ACCESSION.fullmatch)) > 1:
        ids = (found[1] for line in lines if (found := _ACCESSION.fullmatch(line.strip())))
        return [_factiva_article(part) | {"id": id} for part, id in zip(parts, ids, strict=False)]
    else:
        return []
    articles = [article for article in articles if article.get("text") or article.get("title")]
    # A lone "Article 1 of 3" may be the page number of a series.
    is_export = len(articles) > 1 or any("date" in each and len(each) > 4 for each in articles)
    return articles if is_export else []


def _split(lines: list[str], is_mark: Callable[[str], object]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for line in lines:
        if is_mark(line.strip()):
            parts.append([])
        else:
            parts[-1].append(line)
    return parts


def _between_rules(lines: list[str]) -> list[Fields]:
    """Return the articles between rules, if they have dates: a rule may also part a text."""
    rules = {line.strip() for line in lines if _RULE.fullmatch(line.strip())}
    if not rules:
        return []
    parts = _split(lines, max(sorted(rules), key=len).__eq__)
    articles = [_article(part) for part in parts if any(map(str.strip, part))]
    # The first and the last may be a search's summary and the terms of use.
    for end in (0, -1):
        if articles and articles[end].keys().isdisjoint(("date", "id")):
            is_cover = (
                any("id" in each for each in articles) or len(articles[end]["text"] or "") < 300
            )
            articles = [each for each in articles if not (is_cover and each is articles[end])]
    has_ids = bool(articles) and all("id" in article for article in articles)
    are_dated = len(articles) > 1 and all("date" in each and "title" in each for each in articles)
    return articles if has_ids or are_dated else []


def _by_labels(lines: list[str]) -> list[Fields]:
    """Return dated articles that each begin with a labelled title, or end with a labelled id."""
    fields = [FIELD_OF_LABEL.get(_label(line) or "") for line in lines]
    filled = [field for field, line in zip(fields, lines, strict=True) if line.strip()]
    first = filled[0] if filled else None
    if first in ("title", "date", "id", "source", "url"):
        starts = [i for i, field in enumerate(fields) if field == first] + [len(lines)]
    elif filled[-1:] == ["id"]:
        starts = [0] + [i + 1 for i, field in enumerate(fields) if field == "id"]
    else:
        return []
    articles = [_article(lines[start:end]) for start, end in pairwise(starts)]
    is_export = len(articles) > 1 and all("date" in each and each["text"] for each in articles)
    return articles if is_export else []


def _without_cover(lines: list[str]) -> list[str]:
    """Return the first article without the summary of the search that may stand before it."""
    marks = [i for i, line in enumerate(lines) if line.strip() == "Body"]
    if not (marks and any(line.startswith(("Job Number:", "Client/Matter:")) for line in lines)):
        return lines
    dated = [i for i, line in enumerate(lines[: marks[0]]) if _DATE_LINE.match(line.strip())]
    above = [i for i in range(dated[-1] if dated else 0) if lines[i].strip()]
    return lines[above[-2] :] if len(above) > 1 else lines


def _paragraphs(lines: list[str]) -> Iterator[Paragraph]:
    """Yield the paragraphs. A line with a known label, or a date, begins one."""
    for is_filled, group in groupby(lines, lambda line: bool(line.strip())):
        paragraph: Paragraph = []
        for line in group if is_filled else ():
            if paragraph and (_label(line) or _is_mark(line) or _is_mark(paragraph[-1])):
                yield paragraph
                paragraph = []
            if not _RULE.fullmatch(line.strip()):
                paragraph.append(line.rstrip())
        if paragraph:
            yield paragraph


def _is_mark(line: str) -> bool:
    return line.strip() in ("Body", "Classification", "Graphic") or bool(_date_of(line))


def _date_of(line: str) -> str | None:
    found = _DATE_LINE.match(line.strip()) if len(line.strip()) < 80 else None
    return read_stored_date(found[1]) if found and not line.rstrip().endswith(".") else None


def _label(line: str) -> str | None:
    """Return the label with which the line begins, in lower case, if it is an archive's."""
    found = _LABEL.match(line)
    label = found[1].lower().replace("-", " ") if found else None
    return label if label in FIELD_OF_LABEL or label in OTHER_LABELS else None


def _joined(paragraph: Paragraph) -> str:
    return " ".join(" ".join(paragraph).split())


def _article(lines: list[str]) -> Fields:
    """Return the fields of a heading, a body and a trailer, of which the outer two have labels."""
    paragraphs = list(_paragraphs(lines))
    start = _body_start(paragraphs)
    if start < len(paragraphs) and _label(paragraphs[start][0]) in ("full text", "text", "body"):
        first, *others = paragraphs[start]
        paragraphs[start] = [first.partition(":")[2].lstrip(), *others]
    end = _body_end(paragraphs, start)
    fields = _heading(paragraphs[:start])
    labelled: Fields = {}
    for paragraph in paragraphs[:start] + paragraphs[end:]:
        if (label := _label(paragraph[0])) and (value := _joined(paragraph).partition(":")[2]):
            labelled.setdefault(FIELD_OF_LABEL.get(label, label.replace(" ", "_")), value.strip())
    if "date" in labelled:
        written = labelled.pop("date")
        # A month or a season is kept as metadata.
        is_day = _date_of(written) or read_stored_date(written) or re.match(r"\d+[-/.]\d", written)
        labelled |= {"date": _date_of(written) or written} if is_day else {"issue_date": written}
    text = "\n\n".join("\n".join(paragraph) for paragraph in paragraphs[start:end]).strip()
    return fields | labelled | {"text": text or None}


def _body_start(paragraphs: list[Paragraph]) -> int:
    """Return the index of the first paragraph after the heading."""
    for i, paragraph in enumerate(paragraphs):
        if paragraph[0].strip() == "Body":
            return i + 1
        if _label(paragraph[0]) in ("full text", "text", "body"):
            return i
    start = 0
    for i, paragraph in enumerate(paragraphs):
        is_labelled = _label(paragraph[0]) is not None
        # A headline may be a whole sentence, and then labels follow it.
        following = [_label(each[0]) for each in paragraphs[i + 1 : i + 4]]
        is_body = _is_prose(paragraph) and not (i == start and "length" in following)
        if not is_labelled and (is_body or i >= start + _HEADING_PARAGRAPHS):
            break
        # Lines without a label end a heading only after the date: the headline, or an edition.
        if is_labelled or _date_of(paragraph[0]) or paragraph[0].startswith(" " * 8):
            start = i + 1
    follows = paragraphs[start : start + 2]
    needs_title = "title" not in _heading(paragraphs[:start]) and not any(
        FIELD_OF_LABEL.get(_label(each[0]) or "") == "title" for each in paragraphs[:start]
    )
    return start + (needs_title and len(follows) > 1 and not _is_prose(follows[0]))


def _is_prose(paragraph: Paragraph, fewest_words: int = 6) -> bool:
    text = _joined(paragraph)
    is_sentence = text.rstrip("\"'\u201d\u2019").endswith(".") and len(text.split()) >= fewest_words
    return not _COPYRIGHT.match(text) and (is_sentence or len(text) > _LONGEST_HEADING)


def _body_end(paragraphs: list[Paragraph], start: int) -> int:
    """Return the index of the trailer's first paragraph. A label followed by prose is text."""
    end = len(paragraphs)
    for i in reversed(range(start, len(paragraphs))):
        first = paragraphs[i][0].strip()
        is_caption = any(map(_is_before_captions, paragraphs[max(start, i - 20) : i]))
        if _label(first) or first in ("Classification", "Graphic") or _COPYRIGHT.match(first):
            end = i
        elif _is_prose(paragraphs[i], fewest_words=1) and not (_LABEL.match(first) or is_caption):
            break
    return end


def _is_before_captions(paragraph: Paragraph) -> bool:
    return paragraph[0].strip() == "Graphic" or _label(paragraph[0]) == "graphic"


def _heading(paragraphs: list[Paragraph]) -> Fields:
    """Return the date, the title and the source, from a heading's lines without labels."""
    plain = [p for p in paragraphs if not (_label(p[0]) or _COPYRIGHT.match(p[0].strip()))]
    plain = [p for p in plain if p[0].strip() != "Body"]
    dated = next((i for i, paragraph in enumerate(plain) if _date_of(paragraph[0])), None)
    if dated is None:
        return {"title": _joined(plain[0])} if plain else {}
    fields = {"date": _date_of(plain[dated][0])}
    above = [line.strip() for paragraph in plain[:dated] for line in paragraph]
    # An edition is centred under the date.
    below = [_joined(p) for p in plain[dated + 1 :] if not p[0].startswith(" " * 8)]
    if len(above) > 1 and not (below and plain[0][0].startswith(" " * 8)):
        return fields | {"title": " ".join(above[:-1]), "source": above[-1]}
    if below:
        return fields | {"title": below[0]} | ({"source": " ".join(above)} if above else {})
    is_centred = plain[0][0].startswith(" " * 8)
    return fields | ({"source" if is_centred else "title": above[0]} if above else {})


def _factiva_article(lines: list[str]) -> Fields:
    """Return the fields of an article with two-letter codes, or with a fixed order of lines."""
    codes = [_CODE.match(line.strip()) for line in lines]
    if {"HD", "PD"} <= {code[1] for code in codes if code}:
        return _coded_article(lines, codes)
    filled = [i for i, line in enumerate(lines) if line.strip()]
    head = [lines[i].strip() for i in filled[:20]]
    count = next((i for i, line in enumerate(head) if _WORD_COUNT.fullmatch(line)), None)
    if count is None:
        return _article(lines)
    ends = (i for i in range(count, len(head)) if _COPYRIGHT.search(head[i]))
    last = next(ends, head.index("English") if "English" in head else count + 1)
    above, below = head[:count], [line for line in head[count + 1 : last] if line]
    author = above.pop() if len(above) > 1 and above[-1].lower().startswith("by ") else None
    fields = {
        # A section may stand above the headline, and an author under it.
        "title": max(above, key=len, default=None),
        "date": next(filter(None, map(_date_of, below)), None),
        "author": author,
        "source": next((line for line in below if not line[0].isdigit()), None),
    }
    text = "\n".join(lines[filled[min(last, len(filled) - 1)] + 1 :]).strip()
    return {name: value for name, value in fields.items() if value} | {"text": text or None}


def _coded_article(lines: list[str], codes: list[re.Match[str] | None]) -> Fields:
    parts: dict[str, list[str]] = {}
    current: list[str] = []
    for line, code in zip(lines, codes, strict=True):
        is_code = code and code[1] in FACTIVA_CODES and code[1] not in parts
        # In the text, "IN" or "CO" may begin a sentence in capitals.
        if code and is_code and not ("LP" in parts and line.isupper() and line.strip() != code[1]):
            current = parts[code[1]] = [line.strip()[code.end() :]]
        else:
            current.append(line)
    values = {code: "\n".join(part).strip() for code, part in parts.items()}
    text = "\n\n".join(filter(None, map(values.get, ("LP", "TD"))))
    named = ((FACTIVA_CODES[code], " ".join(value.split())) for code, value in values.items())
    return {name: value for name, value in named if name and value} | {"text": text or None}
