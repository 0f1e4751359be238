"""What a worker does. A task depends on its arguments alone, so a lost one can be run again."""

import os
import secrets
import threading
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from .. import __version__
from ..coref.errands import Shelf
from ..coref.joining import Changes
from ..coref.resolver import sketch_of
from ..errors import EventCorefError
from ..formats.json_output import format_document
from ..io.gzip_parts import Part, deflated
from ..io.packing import pack_record, unpack_record
from ..pipeline.collector import without_collector
from .job import Job
from .parcels import pack_outcome, pack_sketch, unpack_input, unpack_outcome, unpack_result
from .recipe import Recipe

# A pipeline remembers every word that it has seen, so it is loaded afresh after this many.
_MOST_WORDS = 300_000
# Two, so that runs that share a cluster do not take turns at loading.
_KEPT_JOBS = 2


class Run(NamedTuple):
    """What each task is told. `token` is new each run: files may change while workers live on."""

    recipe: Recipe
    token: str
    versions: str


_jobs: dict[str, Job] = {}
# spaCy's pipelines are not safe for threads, and Dask's workers may have several.
_lock = threading.Lock()


def _after_fork() -> None:
    """Renew the lock, since another thread of the parent may have been in a task."""
    global _lock
    _lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


@contextmanager
def start_run(recipe: Recipe) -> Iterator[tuple[Run, Job]]:
    """Yield a Run and the driver's Job, which tasks here and in forked processes share."""
    recipe = recipe.from_any_folder()
    job = recipe.start()
    run = Run(recipe, secrets.token_hex(8), _versions(job))
    _jobs[run.token] = job
    try:
        yield run, job
    finally:
        _jobs.pop(run.token, None)


def _versions(job: Job) -> str:
    return f"spacy-eventcoref {__version__} and {job.pipeline_name}"


@contextmanager
def _job_of(run: Run) -> Iterator[Job]:
    with _lock:
        job = _jobs.pop(run.token, None)
        if job is None or job.words_seen > _MOST_WORDS:
            job = _start_on_worker(run)
        _jobs[run.token] = job
        for token in list(_jobs)[:-_KEPT_JOBS]:
            del _jobs[token]
        try:
            yield job
        except EventCorefError as error:
            # With Dask imported, its cause is pickled too, and a user's own class may not be.
            error.__cause__ = error.__context__ = None
            raise


def _start_on_worker(run: Run) -> Job:
    try:
        job = run.recipe.start()
    except EventCorefError as error:
        raise EventCorefError(f"On a worker: {error}") from None
    if _versions(job) != run.versions:
        raise EventCorefError(
            f"A worker has {_versions(job)}, and this machine has {run.versions}. "
            "Install the same versions on all."
        )
    return job


def annotate(run: Run, inputs: Sequence[bytes]) -> list[bytes]:
    """Return the documents' records, then their sketches, and then any warnings about them."""
    documents, warnings = list(map(unpack_input, inputs)), list[str]()
    with _job_of(run) as job:
        records = job.annotate(documents, progress=False)
        for document in documents:
            job.warn_if_not_english(document, warnings.append)
    sketches = (pack_sketch(sketch_of(record)) for record in records)
    return [*map(pack_record, records), *sketches, *map(str.encode, warnings)]


def resolve_block(
    run: Run, block: tuple[Sequence[bytes], Sequence[bytes], Collection[str] | None]
) -> list[bytes]:
    """Return the outcomes for a block's own records and its guests', given their boilerplate."""
    with _job_of(run) as job, without_collector():
        own, guests = (list(map(unpack_record, records)) for records in block[:2])
        struck = None if block[2] is None else frozenset(block[2])
        outcomes, _ = job.resolver.resolve_block(own, guests, struck)
        return list(map(pack_outcome, outcomes))


def do_errand(
    run: Run,
    work: Callable[[Shelf, Any], Any],
    errand: tuple[Any, Mapping[int, bytes], Mapping[int, bytes]],
) -> Any:
    """Return what `work` makes of an argument, given some records and outcomes by number."""
    argument, records, outcomes = errand
    with _job_of(run) as job, without_collector():
        loads = (lambda n: unpack_record(records[n]), lambda n: unpack_outcome(outcomes[n]))
        return work(Shelf(*loads, job.resolver.judge), argument)


def apply_changes(block: tuple[Changes, Sequence[bytes]]) -> list[bytes]:
    """Return a block's outcomes as they are after the joining."""
    changes, outcomes = block
    return [pack_outcome(changes.apply(unpack_outcome(outcome))) for outcome in outcomes]


def write_lines(compress: bool, results: Sequence[tuple[bytes, bytes, bytes]]) -> Part:
    """Return some documents' part of the JSON Lines."""
    lines = "".join(f"{format_document(*unpack_result(*each))}\n" for each in results).encode()
    return Part(lines, deflated(lines) if compress else b"")
