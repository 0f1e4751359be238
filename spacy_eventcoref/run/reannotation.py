"""A store's documents through today's pipeline."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ..coref.online.window import Limits
from ..errors import EventCorefError
from ..pipeline.base_model import BASE_MODEL
from ..records import DocumentRecord, InputDocument
from ..store.database import Database
from ..store.provenance import Provenance, read_provenance
from ..store.reannotation import Tally, reannotate
from ..store.settings import RecordedModel
from .recipe import Recipe


def reannotate_store(
    path: Path,
    recipe: Recipe,
    *,
    memory_size: int | None,
    memory_days: int | None,
    keep_mentions: bool,
    warn: Callable[[str], None],
    progress: bool,
    timeout: float | None = None,
) -> Tally:
    """Renew a store with a recipe's pipeline. What is not given is as a stream would have it."""
    database = Database(path, timeout=timeout)
    with database.transaction() as db:
        recorded = RecordedModel.read(db)
        if recipe.pipeline == BASE_MODEL:
            _require_english(read_provenance(db, None), path)
    job = recipe.start()
    if recipe.model is None and recipe.pipeline == BASE_MODEL:
        job.use_resolver(recorded.resolver())
    recorded.require_same_model(RecordedModel.of(job.resolver), path)
    saved = job.coref.limits
    size = saved.documents if memory_size is None else memory_size
    days = saved.days if memory_days is None else memory_days

    def read(documents: Sequence[InputDocument]) -> list[DocumentRecord]:
        # Or the vocabulary would grow with the store.
        with job.nlp.memory_zone():
            return job.annotate(documents, progress=False)

    return reannotate(
        database,
        job.resolver,
        read,
        job.annotator,
        limits=Limits(size, days),
        warn=warn,
        detect=job.can_detect and not keep_mentions,
        progress=progress,
    )


def _require_english(provenance: Sequence[Provenance], path: Path) -> None:
    """Refuse to read a store in English that pipelines for other languages have filled."""
    pipelines = sorted({each.annotator["pipeline"] for each in provenance if each.annotator})
    # spaCy's xx stands for any language.
    if pipelines and not any(name.startswith(("en_", "xx_")) for name in pipelines):
        raise EventCorefError(
            f"{path} was annotated by {', '.join(pipelines)}, and {BASE_MODEL} reads English. "
            "Give the --pipeline that you gave to `stream`."
        )
