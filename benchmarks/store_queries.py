"""Does a page of `find` stay quick and small in a store of a million mentions?

Two stores are filled with synthetic articles through the store's own code, and asked in turn.
"""

import time
import tracemalloc
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import typer
from synthetic_news import article, same_lemma, skewed
from tqdm import tqdm

from spacy_eventcoref import EventStore
from spacy_eventcoref.coref.online.window import Limits
from spacy_eventcoref.io.batches import in_batches
from spacy_eventcoref.records import Link, ResolvedDocument
from spacy_eventcoref.store.documents import put_document
from spacy_eventcoref.store.stream import StoreMemory

MENTIONS = 25
DOCUMENTS_A_DAY = 100
PAGE = 50
QUERIES: list[tuple[str, dict[str, Any]]] = [
    ("find", {}),
    ("find", {"offset": 20_000}),
    ("find", {"word": "said"}),
    ("find", {"word": "acquire"}),
    ("find", {"word": "verb4000"}),
    ("find", {"participant": "Firm0"}),
    ("find", {"party": "Firm9", "word": "kill"}),
    ("find", {"type": "death", "status": "planned", "place": "Town3"}),
    ("find", {"status": "negated"}),
    ("find", {"date": "2024"}),
    ("find", {"date": "2024-01-09"}),
    ("stories", {}),
    ("stories", {"party": "Firm9"}),
]


def fill(path: Path, mentions: int) -> None:
    """Make a store in which a story has one to nine articles, and an event a lemma of a story."""
    random, database = Random(0), StoreMemory(path, same_lemma(), Limits(0)).database
    story, left, known = 0, 0, set[str]()
    numbers = tqdm(range(mentions // MENTIONS), "Filling", unit="doc", disable=None)
    for batch in in_batches(numbers, lambda _: 1, 500):
        with database.transaction(write=True) as db:
            for number in batch:
                if not left:
                    story, left, known = story + 1, skewed(random, 10) + 1, set()
                left -= 1
                sent = article(random, str(number), MENTIONS, number // DOCUMENTS_A_DAY)
                ids = [f"e{story}{mention.text}" for mention in sent.record.mentions]
                links = tuple(Link(name, "", "", 1.0, is_new=name not in known) for name in ids)
                known.update(ids)
                put_document(db, sent, ResolvedDocument(sent.record, f"s{story}", links))
    database.close()


def measure(store: EventStore, method: str, conditions: dict[str, Any]) -> tuple[float, float, int]:
    """Return the processor's milliseconds, Python's peak megabytes, and the results of a page."""
    ask, seconds = getattr(store, method), []
    for _ in range(3):
        start = time.process_time()
        found = len(ask(limit=PAGE, **conditions))
        seconds.append(time.process_time() - start)
    tracemalloc.start()
    ask(limit=PAGE, **conditions)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return 1000 * sorted(seconds)[1], peak / 1e6, found


def main(small: int = 50_000, large: int = 1_000_000, keep: Path | None = None) -> None:
    """With `keep`, the stores stay in that folder, and a later run uses them again."""
    with TemporaryDirectory() as folder:
        paths = {size: Path(keep or folder, f"{size}.db") for size in (small, large)}
        for size, path in paths.items():
            if not path.exists():
                fill(path, size)
            print(f"{size:,} mentions: {path.stat().st_size / 1e6:.0f} MB")
        stores = list(map(EventStore, paths.values()))
        for method, conditions in QUERIES:
            (few, _, n_few), (many, peak, n) = (measure(s, method, conditions) for s in stores)
            print(
                f"{method} {conditions}: {few:.0f} ms for {n_few}, then {many:.0f} ms for {n} "
                f"(ratio {many / max(few, 0.1):.1f}) in {peak:.0f} MB"
            )


if __name__ == "__main__":
    typer.run(main)
