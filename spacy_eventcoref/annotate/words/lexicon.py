"""What WordNet knows of a word, from the table that `scripts/tables/build_lexicon.py` compiles."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...io.tables import DATA, read_table

FORMAT = 1
_ENDINGS = {
    "n": (("s", ""), ("es", ""), ("ies", "y")),
    "v": (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "a": (),
}


class LexiconEntry(NamedTuple):
    """A word in one part of speech. Clusters are named after one of their members."""

    word: str
    pos: str
    first_sense_cluster: str
    all_senses_cluster: str
    lexicographer_file: str
    verb: str


class Lexicon:
    def __init__(self, path: Path) -> None:
        table = read_table(path, FORMAT)
        # An entry stays one string until it is asked for, which keeps loading fast.
        self._entries: dict[str, dict[str, str]] = table["entries"]
        self._irregular: dict[str, dict[str, str]] = table["irregular"]

    def words(self, pos: str) -> Iterable[str]:
        return self._entries[pos].keys()

    def get(self, word: str, pos: str) -> LexiconEntry | None:
        """Return the entry of a lower-case base form."""
        fields = self._entries[pos].get(word)
        if fields is None:
            return None
        first_sense, all_senses, lexicographer_file, verb = fields.split("\t")
        return LexiconEntry(
            word, pos, first_sense or word, all_senses or word, lexicographer_file, verb
        )

    def find(self, word: str, pos: str) -> LexiconEntry | None:
        """Return the entry of a lower-case word that may be inflected."""
        bases = [word, self._irregular[pos].get(word, word)]
        bases += [word.removesuffix(old) + new for old, new in _ENDINGS[pos] if word.endswith(old)]
        return next(filter(None, (self.get(base, pos) for base in bases)), None)


@cache
def shipped_lexicon() -> Lexicon:
    return Lexicon(DATA / "lexicon.msgpack.gz")
