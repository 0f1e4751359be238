"""What other programs leave in a text, masked so that no character moves."""

import re
from collections.abc import Container, Iterator
from html import unescape
from html.parser import HTMLParser
from unicodedata import normalize

# Two characters without width. TAIL pads a letter that took several characters to write.
GONE, TAIL = "\u200b", "\u2060"
_BLOCKS = "article|blockquote|div|figcaption|figure|h[1-6]|hr|li|ol|p|section|table|td|th|tr|ul"
_INLINE = "a|abbr|b|br|cite|code|em|font|i|img|small|span|strong|sub|sup|tbody|thead|time|u"
# These count in lower case only, since <NAV> and <DD> are tickers.
_RARE_BLOCKS = (
    "address|aside|body|caption|center|d[dlt]|details|footer|form|head|header|html|main|nav|pre"
    "|summary|tfoot"
)
_RARE_INLINE = (
    "area|audio|big|button|col|colgroup|del|embed|iframe|input|ins|label|link|mark|meta|noscript"
    "|object|param|picture|q|s|source|strike|title|tt|video|wbr"
)
# Only known tags, since news has tickers such as <IBM>. "a <b and c> d" has no attribute.
_TAG_START = re.compile(
    rf"</?(?:((?i:{_BLOCKS})|{_RARE_BLOCKS})|((?i:{_INLINE})|{_RARE_INLINE}))"
    r'(?=\s*/?>|\s+[\w:-]+=|\s[^<>]*=")'
)
# Elements that a browser does not show, and those that it shows beside the article.
_UNSHOWN = ("script", "style", "svg", "template", "head")
_BESIDE = ("figcaption", "aside", "nav", "footer", "noscript", "button")
_ELEMENT_END = re.compile(r"<!--|-->|<(/?)([a-z]+|SCRIPT|STYLE)(?:\s[^<>]*)?>")
_DOCTYPE = re.compile(r"<!doctype html[^<>]*>", re.IGNORECASE)
# All that a tag may span. Given the whole text, the parser is quadratic in unclosed tags.
_REACH = re.compile(r"[^<]*(?:<[^<]*){0,8}")
_UNQUOTED_REST = re.compile(r"[^<>]*>")
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f]")
_ENTITY = re.compile(r"&#?\w{1,10};")
_ACCENTED = re.compile(r"\w[\u0300-\u036f]{1,4}")


def mask_markup(text: str, *, asides: bool = False) -> str:
    """Return the text with tags and terminal codes masked, and entities and accents as letters.

    With `asides`, captions, menus and footers are masked with all that they hold.
    """
    if "<" in text:
        text = "".join(_masking_elements(text, _UNSHOWN + _BESIDE * asides))
        text = "".join(_masking_tags(_DOCTYPE.sub(lambda match: GONE * len(match[0]), text)))
    text = _CONTROL.sub(lambda match: GONE * len(match[0]), text)
    text = _ENTITY.sub(_one_letter, text)
    return text if text.isascii() else _ACCENTED.sub(_one_letter, text)


def without_markup(text: str) -> str:
    """Return what a browser would show of an article, with a blank line between paragraphs."""
    shown = mask_markup(text, asides=True).replace(GONE, "").replace(TAIL, "")
    return re.sub(r"\n\s*\n", "\n\n", "\n".join(map(str.strip, shown.split("\n")))).strip()


def _masking_elements(text: str, names: Container[str]) -> Iterator[str]:
    """Yield the text in pieces, with comments and these elements masked where they are closed."""
    stretches: list[tuple[int, int, str]] = []
    opened: dict[str, int] = {}
    for end in _ELEMENT_END.finditer(text):
        name = end[2].lower() if end[2] else "--"
        if name != "--" and name not in names:
            continue
        if not (end[1] or end[0] == "-->"):
            opened.setdefault(name, end.start())
        elif (start := opened.pop(name, None)) is not None:
            while stretches and stretches[-1][0] >= start:
                stretches.pop()
            stretches.append((start, end.end(), "\n\n" * (name in _BESIDE)))
            opened = {other: at for other, at in opened.items() if at < start}
    position = 0
    for start, stop, breaks in stretches:
        yield text[position:start] + breaks.rjust(stop - start, GONE)
        position = stop
    yield text[position:]


def _masking_tags(text: str) -> Iterator[str]:
    """Yield the text in pieces, with line breaks or nothing visible in place of each tag."""
    position = 0
    for tag in _TAG_START.finditer(text):
        if tag.start() >= position and (end := _tag_end(text, tag.end())):
            breaks = "\n\n" if tag[1] else "\n" * (tag[2].lower() == "br")
            yield text[position : tag.start()] + breaks.rjust(end - tag.start(), GONE)
            position = end
    yield text[position:]


def _tag_end(text: str, name_end: int) -> int | None:
    """Return where the tag ends. One whose quotes do not pair ends at the first ">"."""
    parser = _AttributeParser()
    if reach := _REACH.match(text, name_end):
        # What follows the tag must not be parsed, and entities need not be.
        parser.feed("<a" + reach[0].replace("<", "`").replace("&", "`"))
    if parser.length:
        return name_end + parser.length - len("<a")
    rest = _UNQUOTED_REST.match(text, name_end)
    return rest.end() if rest else None


class _AttributeParser(HTMLParser):
    """Measures a start tag whose attributes are well formed."""

    length = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # A quote that is never closed pairs with the next tag's, and leaves scraps for names.
        runs_on = any(value and ">" in value and value.endswith("=") for _, value in attrs)
        if not runs_on and all(re.fullmatch(r"[\w:.@-]+", name) for name, _ in attrs):
            self.length = len(self.get_starttag_text() or "")


def _one_letter(match: re.Match[str]) -> str:
    letter = normalize("NFC", unescape(match[0]))
    return letter.ljust(len(match[0]), TAIL) if len(letter) == 1 else match[0]
