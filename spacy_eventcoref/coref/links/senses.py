"""WordNet beyond first senses: "buy" is a way to "acquire", and "kill" is to cause to "die"."""

from functools import cache, lru_cache

from ...io.tables import DATA, read_table
from ...records import MentionRecord

FORMAT = 1
_POS = {"VERB": "v", "NOUN": "n", "ADJECTIVE": "a"}


@cache
def _table() -> dict[str, str]:
    senses: dict[str, str] = read_table(DATA / "senses.msgpack.gz", FORMAT)["senses"]
    return senses


def senses_of(mention: MentionRecord) -> tuple[list[str], list[str]]:
    """Return the trigger's commonest senses, and those together with the senses one step away."""
    features = mention.features
    return _senses(features.get("HL"), features.get("HWC", ""), features.get("HV"))


@lru_cache(maxsize=5_000)
def _senses(lemma: str | None, word_class: str, verb: str | None) -> tuple[list[str], list[str]]:
    entry = _table().get(f"{lemma} {_POS.get(word_class)}") or _table().get(f"{verb} v", "")
    own, _, near = entry.partition("\t")
    return own.split(), near.split()
