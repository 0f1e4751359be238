"""The fields between two lines of dashes that scraping tools and site builders put above a text."""

import re

_BLOCK = re.compile(
    r"\ufeff?---[ \t]*\r?\n((?:[a-z][\w-]*:[^\n]*\n(?:[ -] [^\n]*\n){0,50}){1,50})---[ \t]*\r?\n"
)
_FIELD = re.compile(r"^([\w-]+):(.*)", re.MULTILINE)


def front_matter(text: str) -> tuple[dict[str, str], int]:
    """Return the fields that fit on their lines, and the offset at which the article begins."""
    block = _BLOCK.match(text)
    if block is None:
        return {}, 0
    fields = {name: _unquoted(value.strip()) for name, value in _FIELD.findall(block[1])}
    return {name: value for name, value in fields.items() if value}, block.end()


def _unquoted(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] in "\"'" else value
