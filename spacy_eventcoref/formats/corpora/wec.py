"""WEC-Eng (Eirew et al. 2021): a JSON array of mentions, each with its Wikipedia paragraph."""

import json
from pathlib import Path

from ...errors import EventCorefError
from ...io.files import read_bytes, read_text
from ...io.messages import Warn
from ...records import GivenMention, InputDocument


def is_wec(path: Path) -> bool:
    return b'"coref_chain"' in read_bytes(path).replace(b"\0", b"")


def read_wec(path: Path, warn: Warn | None = None) -> list[InputDocument]:
    """Return a document for each distinct paragraph, named after its first mention."""
    content = read_text(path, warn)
    try:
        entries = list(json.loads(content))
    except (RecursionError, ValueError, TypeError) as error:
        raise EventCorefError(f"{path}: not a JSON array ({error}). Give WEC-Eng.") from None
    if not entries:
        raise EventCorefError(f"{path}: found no mention. Give WEC-Eng.")
    paragraphs: dict[str, tuple[str, list[GivenMention]]] = {}
    for number, entry in enumerate(entries, start=1):
        try:
            words = entry["mention_context"]
            places = entry.get("tokens_number_context") or entry["tokens_number"]
            start = sum(len(word) + 1 for word in words[: places[0]])
            end = len(" ".join([*words[: places[-1]], words[places[-1]]]))
            mention = GivenMention(start, end, event=str(entry["coref_chain"]))
            name = f"{entry.get('subtopic_id', mention.event)}/{number}"
            paragraphs.setdefault(" ".join(words), (name, []))[1].append(mention)
        except (AttributeError, IndexError, KeyError, TypeError):
            raise EventCorefError(
                f"{path}, entry {number}: expected a mention of WEC-Eng, with mention_context, "
                "tokens_number_context and coref_chain."
            ) from None
    return [
        InputDocument(name, text, mentions=tuple(sorted(found, key=lambda m: (m.start, m.end))))
        for text, (name, found) in paragraphs.items()
    ]
