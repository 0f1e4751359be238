"""Does a document cost more in a store of 100,000 than in one of 1,000?

Two stores are filled with synthetic articles, and then link the same new ones in turn. Nothing is
parsed, so the ratio is that of the searching, the linking and the writing alone.
"""

import shutil
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import typer
from synthetic_news import article, skewed
from tqdm import tqdm

from spacy_eventcoref.coref.online.memory import Arrival
from spacy_eventcoref.coref.online.window import Limits
from spacy_eventcoref.coref.registry import find_model
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.io.batches import in_batches
from spacy_eventcoref.records import Link, ResolvedDocument
from spacy_eventcoref.store.documents import put_document
from spacy_eventcoref.store.stream import StoreMemory

DOCUMENTS_A_DAY = 100
# A wire has about 70 different terms.
WORDS = 90
WARMING = 20


def open_store(path: Path) -> StoreMemory:
    resolver = Resolver(model=find_model("links"), story_threshold=0.24, seed=0)
    return StoreMemory(path, resolver, Limits())


def wire(random: Random, number: int, mentions: int) -> Arrival:
    """Return an article with a wire's vocabulary, of a day that rises with its number."""
    sent = article(random, str(number), mentions, number // DOCUMENTS_A_DAY)
    terms = {f"word{skewed(random, 30_000)}": 1 for _ in range(WORDS)}
    return sent._replace(record=replace(sent.record, terms={**sent.record.terms, **terms}))


def fill(path: Path, numbers: range, mentions: int) -> None:
    random, database = Random(0), open_store(path).database
    for batch in in_batches(tqdm(numbers, "Filling", unit="doc", disable=None), lambda _: 1, 2000):
        with database.transaction(write=True) as db:
            for number in batch:
                sent = wire(random, number, mentions)
                ids = (f"e{number}.{i}" for i in range(mentions))
                links = tuple(Link(name, "", "", 1.0, is_new=True) for name in ids)
                put_document(db, sent, ResolvedDocument(sent.record, f"s{number}", links))
    database.close()


def main(
    small: int = 1000,
    large: int = 100_000,
    mentions: int = 20,
    timed: int = 200,
    keep: Path | None = None,
) -> None:
    """With `keep`, the filled stores stay in that folder, and a later run uses them again."""
    with TemporaryDirectory() as folder:
        stores = {}
        for size in (small, large):
            filled = Path(keep or folder, f"{size}-{mentions}.db")
            if not filled.exists():
                fill(filled, range(large - size, large), mentions)
            stores[size] = open_store(Path(shutil.copy(filled, folder)) if keep else filled)
        random, seconds = Random(1), dict.fromkeys(stores, 0.0)
        for turn in range(WARMING + timed):
            sent = wire(random, large + turn, mentions)
            for size, store in stores.items():
                start = time.process_time()
                store.link(sent)
                seconds[size] += (turn >= WARMING) * (time.process_time() - start)
    for size, total in seconds.items():
        print(f"{size:7,} stored documents: {1000 * total / timed:.1f} ms of CPU for each new one")
    print(f"Large against small: {seconds[large] / seconds[small]:.2f}")


if __name__ == "__main__":
    typer.run(main)
