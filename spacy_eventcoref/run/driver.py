"""Hand out the work on a collection. Texts, records and results wait on disk, not in memory."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path

from tqdm import tqdm

from ..coref.blocks import Block, Sketch, plan_around_boilerplate
from ..coref.joining import Joints
from ..coref.online.memory import Arrival
from ..coref.online.window import day_of
from ..coref.witnesses import Judge
from ..errors import EventCorefError
from ..formats.inputs import OnBad, refuse
from ..io.batches import in_batches
from ..io.messages import Warn
from ..io.packing import unpack_record
from ..records import DocumentRecord, InputDocument, ResolvedDocument
from ..store.filling import fill
from . import tasks
from .fingerprint import fingerprint_of
from .job import Job
from .parcels import pack_input, unpack_input, unpack_outcome, unpack_sketch
from .recipe import Recipe
from .spool import Spool
from .work_folder import WorkFolder
from .workers import Map

# A few seconds of work. The cuts must not depend on the workers, as batches can round differently.
_TASK_CHARACTERS = 100_000


class Collection:
    """Documents to resolve together. It then yields each with its result, in the order given."""

    def __init__(self) -> None:
        self._inputs, self._records, self._outcomes = Spool(), Spool(), Spool()
        self._joints = self._join([], None)
        self.language = ""

    def resolve(
        self,
        documents: Iterable[InputDocument],
        recipe: Recipe,
        run_all: Map,
        *,
        progress: bool,
        on_bad: OnBad = refuse,
        warn: Warn | None = None,
        folder: WorkFolder | None = None,
    ) -> None:
        """Annotate and link the documents, once all of them are read and checked."""
        self._inputs.extend(map(pack_input, documents))
        with tasks.start_run(recipe) as (run, job):
            self._check(job, on_bad, warn)
            self.language, self.annotator = job.language, job.annotator
            self.resolver = job.resolver
            if folder:
                run_all = folder.keeping(run_all, fingerprint_of(run.recipe))
            blocks = plan_around_boilerplate(
                self._annotate(run, run_all, progress), job.resolver.block_size, self._record
            )
            packed = self._records.__getitem__
            parcels = (
                (
                    list(map(packed, own)),
                    list(map(packed, guests)),
                    None if struck is None else sorted(struck),
                )
                for own, guests, struck in blocks
            )
            results = run_all(partial(tasks.resolve_block, run), parcels)
            for outcomes in tqdm(
                results, "Linking", len(blocks), unit="block", disable=not progress
            ):
                self._outcomes.extend(outcomes)
            self._joints = self._join(blocks, job.resolver.judge)

    def _check(self, job: Job, on_bad: OnBad, warn: Warn | None) -> None:
        """Leave out the documents that the pipeline cannot read, if `on_bad` allows it."""
        bad = set()
        for number, document in enumerate(map(unpack_input, self._inputs)):
            try:
                job.check(document)
            except EventCorefError as error:
                on_bad(error)
                bad.add(number)
            if warn:
                job.warn_if_not_english(document, warn)
        if bad:
            inputs, self._inputs = self._inputs, Spool()
            self._inputs.extend(each for number, each in enumerate(inputs) if number not in bad)

    def _annotate(self, run: tasks.Run, run_all: Map, progress: bool) -> list[Sketch]:
        batches = in_batches(self._inputs, lambda d: len(unpack_input(d).text), _TASK_CHARACTERS)
        sketches = []
        with tqdm(desc="Reading", total=len(self), unit="doc", disable=not progress) as shown:
            for annotated in run_all(partial(tasks.annotate, run), batches):
                count = len(annotated) // 2
                self._records.extend(annotated[:count])
                sketches += map(unpack_sketch, annotated[count:])
                shown.update(count)
        return sketches

    def _record(self, number: int) -> DocumentRecord:
        return unpack_record(self._records[number])

    def _join(self, blocks: Sequence[Block], judge: Judge | None) -> Joints:
        starts = [0, *accumulate(len(block.own) + len(block.guests) for block in blocks)]
        outcomes = self._outcomes
        return Joints(
            blocks,
            lambda block, place: unpack_outcome(outcomes[starts[block] + place]),
            self._record,
            judge,
        )

    def __len__(self) -> int:
        return len(self._inputs)

    def __iter__(self) -> Iterator[tuple[InputDocument, ResolvedDocument]]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, number: int) -> tuple[InputDocument, ResolvedDocument]:
        resolved = ResolvedDocument(self._record(number), *self._joints[number])
        return unpack_input(self._inputs[number]), resolved

    def fill_store(self, path: Path, *, progress: bool) -> None:
        """Put the result into a new store, the oldest document first, as a stream would have."""

        def arrived(number: int) -> tuple[Arrival, ResolvedDocument]:
            given, resolved = self[number]
            source = self.annotator, given.mentions is None
            extras = given.title, given.meta
            return Arrival(given.id, given.text, resolved.record, *source, *extras), resolved

        order = sorted(range(len(self)), key=lambda number: day_of(self._record(number)) or "")
        shown = tqdm(order, "Storing", unit="doc", disable=not progress)
        fill(path, self.resolver, map(arrived, shown))
