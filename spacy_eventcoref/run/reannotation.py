"""A store's documents through today's pipeline."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ..coref.online.window import Limits
from ..pipeline.base_model import BASE_MODEL
from ..records import DocumentRecord, InputDocument
from ..store.database import Database
from ..store.reannotation import Tally, reannotate
from ..store.settings import Settings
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
) -> Tally:
    """Renew a store with a recipe's pipeline. What is not given is as a stream would have it."""
    database = Database(path)
    with database.transaction() as db:
        recorded = Settings.read(db)
    job = recipe.start()
    if recipe.model is None and recipe.pipeline == BASE_MODEL:
        job.use_resolver(recorded.resolver())
    recorded.require_same_model(Settings.of(job.resolver), path)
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
