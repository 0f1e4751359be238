"""A document's text as the page shows it, and the way there from the offsets as given."""

import re
from bisect import bisect_left

from ..text.markup import GONE, TAIL, mask_markup

# A tag that is merely quoted in a plain text stays as it was written.
_HTML = re.compile(r"</p>|<br\s*/?>|^\s*<(?:p|div|article|h[1-6])[\s>]", re.IGNORECASE)
_HIDDEN = re.compile(f"[{GONE}{TAIL}]")
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class ShownText:
    """`text` is the given text, without its tags and entities if it is written in HTML."""

    def __init__(self, given: str) -> None:
        is_html = _HTML.search(given) is not None
        masked = mask_markup(given) if is_html else given
        self.text = _HIDDEN.sub("", masked) if is_html else given
        self._hidden = [match.start() for match in _HIDDEN.finditer(masked)] if is_html else []
        self._wide = [match.start() for match in _TWO_UNITS.finditer(masked)]

    def offset(self, given: int) -> int:
        """Return an offset in `text` as JavaScript counts it, where an emoji is two long."""
        return given - bisect_left(self._hidden, given) + bisect_left(self._wide, given)
