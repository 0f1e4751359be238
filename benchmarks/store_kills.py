"""What is lost when writers are killed? Two at a time, at random moments, also while upgrading.

A writer reports each step before and after it. What it has reported as done must be in the store,
and of the step that it was in, all or nothing.
"""

import os
import pickle
import shutil
import signal
import sqlite3
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import typer
from synthetic_news import article, same_lemma
from tqdm import tqdm

from spacy_eventcoref import BadInputError, EventStore, NotFoundError
from spacy_eventcoref.coref.online.window import Limits
from spacy_eventcoref.store.stream import StoreMemory

OLD = Path(__file__).parent.parent / "tests" / "stored" / "store-format-1" / "events.db"
MENTIONS = 6
ROUNDS_A_STORE = 25
Report = Callable[..., None]
# Each lists the rows that are out of step with others.
CHECKS = (
    """SELECT id FROM events
    WHERE n_mentions != (SELECT count(*) FROM mentions WHERE event = events.serial)""",
    """SELECT id FROM stories
    WHERE n_documents != (SELECT count(*) FROM documents WHERE story = stories.id)""",
    f"""SELECT id FROM documents
    WHERE {MENTIONS} != (SELECT count(*) FROM mentions WHERE document = documents.serial)""",
    "INSERT INTO search (search, rank) VALUES ('integrity-check', 1)",
    "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
    "PRAGMA foreign_key_check",
)


def send(pipe: int, *message: object) -> None:
    os.write(pipe, pickle.dumps(message))


def kill(jobs: list[Callable[[Report], None]], seconds: float) -> list[list[Any]]:
    """Run jobs in processes of their own, kill them, and return what each reported."""
    children = []
    for job in jobs:
        reading, writing = os.pipe()
        if not (pid := os.fork()):
            try:
                job(partial(send, writing))
                signal.pause()
            except BaseException:
                traceback.print_exc()
            os._exit(1)
        os.close(writing)
        children.append((pid, reading))
    reports = []
    for pid, reading in children:
        time.sleep(seconds / len(jobs))
        os.kill(pid, signal.SIGKILL)
        if not os.WIFSIGNALED(os.waitpid(pid, 0)[1]):
            raise SystemExit("A writer failed by itself.")
        reports.append(own := list[Any]())
        with open(reading, "rb") as pipe, suppress(EOFError):
            while True:
                own.append(pickle.load(pipe))
    return reports


def write(path: Path, name: str, report: Report) -> None:
    """Add, replace and delete this writer's own documents, and correct and refine anyone's."""
    random, memory = Random(name), StoreMemory(path, same_lemma(), Limits(20))
    store, own = EventStore(path), list[str]()
    for number in count():
        step = random.choice(["add"] * 4 + ["replace", "delete", "merge", "detach", "refine"])
        doc_id = f"{name}-{number}" if step == "add" or not own else random.choice(own)
        if step in ("add", "replace") or not own:
            sent = article(random, doc_id, MENTIONS)
            report("begun", doc_id, sent.text)
            answer = memory.link(sent)
            report("text", doc_id, sent.text)
            report("ids", answer.story, *(link.event_id for link in answer.links))
            own = sorted({*own, doc_id})
        elif step == "delete":
            report("begun", doc_id, None)
            store.delete(doc_id)
            report("text", doc_id, None)
            own.remove(doc_id)
        elif step == "refine":
            store.refine(last=5)
        else:
            first, *_, last = store.find(document=doc_id) * 2
            mention = first.mentions[0]
            with suppress(BadInputError, NotFoundError):
                if step == "merge":
                    done = store.merge(first.id, last.id)
                else:
                    done = store.detach(mention.doc_id, mention.start)
                report("correction", done.number, done.other)


def audit(path: Path, reports: list[list[Any]]) -> Counter[str]:
    """Count what the writers of a store reported as done, and what of it is lost."""
    tally, texts = Counter[str](), dict[str, set[str | None]]()
    with EventStore(path) as store, closing(sqlite3.connect(path)) as db:
        corrections = {each.number: each.other for each in store.corrections()}
        ids = {n for (n,) in db.execute("SELECT id FROM events UNION SELECT id FROM stories")}
        for kind, *values in (message for own in reports for message in own):
            if kind == "begun":
                texts.setdefault(values[0], {None}).add(values[1])
            elif kind == "text":
                texts[values[0]] = {values[1]}
                tally["arrivals and deletions"] += 1
            elif kind == "ids":
                tally["lost ids"] += len(set(values) - ids)
            else:
                tally["corrections"] += 1
                tally["lost corrections"] += corrections.get(values[0]) != values[1]
        stored = dict(db.execute("SELECT id, text FROM documents"))
        tally["lost documents"] += sum(stored.get(name) not in texts[name] for name in texts)
        tally["inconsistent rows"] += sum(len(db.execute(check).fetchall()) for check in CHECKS)
    return tally


def upgrade(path: Path, report: Report) -> None:
    report("begun")
    EventStore(path).close()
    report("done")


def dump(path: Path) -> list[str]:
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def kill_upgrades(folder: Path, random: Random, rounds: int) -> Counter[str]:
    """Count the stores that a kill left as they were, upgraded, or as anything else."""
    tally, path = Counter[str](), folder / "old.db"
    before = dump(Path(shutil.copy(OLD, path)))
    for _ in range(2):
        start = time.monotonic()
        EventStore(shutil.copy(OLD, path)).close()
        seconds = time.monotonic() - start
    after = dump(path)
    for _ in tqdm(range(rounds), "Upgrades", disable=None):
        shutil.copy(OLD, path)
        reports = kill([partial(upgrade, path)] * 2, random.uniform(0, 2.5 * seconds))
        tally["kills inside an upgrade"] += reports.count([("begun",)])
        found = dump(path)
        EventStore(path).close()
        tally["stores left in format 1"] += found == before
        tally["lost stores"] += found not in (before, after) or dump(path) != after
    return tally


def main(kills: int = 1000, seconds: float = 0.4) -> None:
    """A fifth of the kills fall on upgrades. Other writers live for up to `seconds`."""
    random, upgrades = Random(0), kills // 10
    with TemporaryDirectory() as folder:
        tally = kill_upgrades(Path(folder), random, upgrades)
        rounds = kills // 2 - upgrades
        for first in tqdm(range(0, rounds, ROUNDS_A_STORE), "Stores", disable=None):
            path, reports = Path(folder, f"{first}.db"), []
            StoreMemory(path, same_lemma(), Limits(0)).database.close()
            for number in range(first, min(first + ROUNDS_A_STORE, rounds)):
                jobs: list[Callable[[Report], None]]
                jobs = [partial(write, path, f"{writer}{number}") for writer in "ab"]
                reports += kill(jobs, random.uniform(0, seconds))
            tally.update(audit(path, reports))
    print(f"{2 * (kills // 2):,} kills, with SQLite {sqlite3.sqlite_version}")
    for name, number in sorted(tally.items()):
        print(f"{name}: {number:,}")
    if any(number for name, number in tally.items() if name.startswith(("lost", "inconsistent"))):
        raise SystemExit(1)


if __name__ == "__main__":
    typer.run(main)
