"""WordNet beyond first senses: "buy" is a way to "acquire", and "kill" is to cause to "die"."""

from functools import cache

from ...records import MentionRecord
from ...tables import DATA, read_table

FORMAT = 1
_POS = {"VERB": "v", "NOUN": "n", "ADJECTIVE": "a"}


@cache
def _table() -> dict[str, str]:
    senses: dict[str, str] = read_table(DATA / "senses.msgpack.gz", FORMAT)["senses"]
    return senses


def senses_of(mention: MentionRecord) -> tuple[list[str], list[str]]:
    """The trigger's commonest senses, and those with the senses one step away."""
    features, table = mention.features, _table()
    key = f"{features.get('HL')} {_POS.get(features.get('HWC', ''))}"
    own, _, near = (table.get(key) or table.get(f"{features.get('HV')} v", "")).partition("\t")
    return own.split(), near.split()
