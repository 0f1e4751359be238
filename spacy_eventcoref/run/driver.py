"""Hand out the work on a collection. Texts, records and results wait on disk, not in memory."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..coref.blocks import Block, Homes, plan_around_boilerplate
from ..coref.errands import Delegate
from ..coref.joining import Joints
from ..coref.online.memory import Arrival
from ..coref.online.window import day_of
from ..coref.sketches import Sketch
from ..errors import EventCorefError
from ..formats.inputs import OnBad, refuse
from ..io.batches import in_batches
from ..io.gzip_parts import Part
from ..io.messages import Warn
from ..io.packing import unpack_record
from ..records import InputDocument, ResolvedDocument
from ..store.filling import fill
from . import tasks
from .fingerprint import fingerprint_of
from .job import Job
from .parcels import pack_input, unpack_input, unpack_outcome, unpack_result, unpack_sketch
from .recipe import Recipe
from .spool import Spool
from .work_folder import WorkFolder
from .workers import Map

# A few seconds of work. The cuts must not depend on the workers, as batches can round differently.
_TASK_CHARACTERS = 100_000


class Collection:
    """Documents to resolve together. It then yields each with its result, in the order given.

    Records and outcomes pass through it as bytes, and workers do all that needs them unpacked.
    """

    def __init__(self) -> None:
        self._inputs, self._records = Spool(unpack_input), Spool(unpack_record)
        # The outcomes block by block, and where each block's begin.
        self._outcomes, self._starts, self._homes = Spool(unpack_outcome), [0], Homes([])
        # The numbers of the documents of each task.
        self._parts: list[range] = []
        self.language = ""

    def add(self, documents: Iterable[InputDocument]) -> None:
        self._inputs.extend(map(pack_input, documents))

    def resolve(
        self,
        recipe: Recipe,
        run_all: Map,
        *,
        progress: bool,
        on_bad: OnBad = refuse,
        warn: Warn = lambda _: None,
        folder: WorkFolder | None = None,
    ) -> None:
        """Annotate and link the documents that were added."""
        with tasks.start_run(recipe) as (run, job):
            self._check(job, on_bad)
            self.language, self._annotator = job.language, job.annotator
            self._resolver = job.resolver
            run_kept = folder.keeping(run_all, fingerprint_of(run.recipe)) if folder else run_all
            blocks = plan_around_boilerplate(
                self._annotate(run, run_kept, progress, warn),
                job.resolver.block_size,
                self._records.__getitem__,
                delegate=self._delegate(run, run_all),
            )
            self._link(blocks, run, run_kept, progress)
            if any(block.guests for block in blocks):
                self._join(blocks, run, run_all)

    def _check(self, job: Job, on_bad: OnBad) -> None:
        """Cut the input into parts, less what the pipeline cannot read if `on_bad` allows it."""
        good, lengths = array("q"), array("q")
        for number, document in enumerate(self._inputs):
            try:
                job.check(document)
            except EventCorefError as error:
                on_bad(error)
            else:
                good.append(number)
                lengths.append(len(document.text))
        if len(good) < len(self):
            inputs, self._inputs = self._inputs, Spool(unpack_input)
            self._inputs.extend(map(inputs.packed, good))
        batches = in_batches(range(len(self)), lengths.__getitem__, _TASK_CHARACTERS)
        self._parts = [range(batch[0], batch[-1] + 1) for batch in batches]

    def _annotate(
        self, run: tasks.Run, run_all: Map, progress: bool, warn: Warn
    ) -> Sequence[Sketch]:
        sketches = Spool(unpack_sketch)
        parcels = (list(map(self._inputs.packed, part)) for part in self._parts)
        results = run_all(partial(tasks.annotate, run), parcels)
        with tqdm(desc="Reading", total=len(self), unit="doc", disable=not progress) as shown:
            for result, count in zip(results, map(len, self._parts), strict=True):
                self._records.extend(result[:count])
                sketches.extend(result[count : 2 * count])
                for message in result[2 * count :]:
                    warn(message.decode())
                shown.update(count)
        return sketches

    def _link(self, blocks: Sequence[Block], run: tasks.Run, run_all: Map, progress: bool) -> None:
        packed = self._records.packed
        parcels = (
            (
                [*map(packed, own)],
                [*map(packed, guests)],
                None if struck is None else sorted(struck),
            )
            for own, guests, struck in blocks
        )
        results = run_all(partial(tasks.resolve_block, run), parcels)
        for outcomes in tqdm(results, "Linking", len(blocks), unit="block", disable=not progress):
            self._outcomes.extend(outcomes)
        self._starts = [0, *accumulate(len(block.own) + len(block.guests) for block in blocks)]
        self._homes = Homes(blocks)

    def _join(self, blocks: Sequence[Block], run: tasks.Run, run_all: Map) -> None:
        """Replace the outcomes with those in which the blocks' events and stories are merged."""
        apart, starts = self._outcomes, self._starts
        joints = Joints(
            blocks,
            lambda block, place: apart[starts[block] + place],
            self._records.__getitem__,
            delegate=self._delegate(run, run_all),
            new_pile=partial(Spool, bytes),
        )
        parcels = (
            (joints.changes(n), [apart.packed(starts[n] + i) for i in range(len(block.own))])
            for n, block in enumerate(blocks)
        )
        self._outcomes = Spool(unpack_outcome)
        for outcomes in run_all(tasks.apply_changes, parcels):
            self._outcomes.extend(outcomes)
        self._starts = [0, *accumulate(len(block.own) for block in blocks)]

    def _delegate(self, run: tasks.Run, run_all: Map) -> Delegate:
        """Return what has workers do errands, on the records and on any outcomes so far."""

        def parcel(errand: tuple[Any, Iterable[int]]) -> Any:
            argument, numbers = errand
            outcomes = {n: self._packed_outcome(n) for n in numbers} if self._outcomes else {}
            return argument, {n: self._records.packed(n) for n in numbers}, outcomes

        def delegate(work: Callable[..., Any], errands: Iterable[Any]) -> Iterator[Any]:
            return run_all(partial(tasks.do_errand, run, work), map(parcel, errands))

        return delegate

    def _packed_outcome(self, number: int) -> bytes:
        block, place = self._homes[number]
        return self._outcomes.packed(self._starts[block] + place)

    def _packed(self, number: int) -> tuple[bytes, bytes, bytes]:
        given, record = self._inputs.packed(number), self._records.packed(number)
        return given, record, self._packed_outcome(number)

    def __len__(self) -> int:
        return len(self._inputs)

    def __iter__(self) -> Iterator[tuple[InputDocument, ResolvedDocument]]:
        return (unpack_result(*self._packed(number)) for number in range(len(self)))

    def json_lines(self, run_all: Map, compress: bool) -> Iterator[Part]:
        """Yield the result as JSON Lines, in parts that the workers write."""
        parcels = (list(map(self._packed, part)) for part in self._parts)
        return run_all(partial(tasks.write_lines, compress), parcels)

    def fill_store(self, path: Path, *, progress: bool) -> None:
        """Put the result into a new store, the oldest document first, as a stream would have."""

        def arrived(number: int) -> tuple[Arrival, ResolvedDocument]:
            given, resolved = unpack_result(*self._packed(number))
            source = self._annotator, given.mentions is None
            extras = given.title, given.meta
            return Arrival(given.id, given.text, resolved.record, *source, *extras), resolved

        order = sorted(range(len(self)), key=lambda number: day_of(self._records[number]) or "")
        shown = tqdm(order, "Storing", unit="doc", disable=not progress)
        fill(path, self._resolver, map(arrived, shown))
