from typing import Annotated

import typer

from ..coref import explanation
from ..coref.resolver import document_key
from ..errors import EventCorefError
from ..formats.columns import Columns
from ..formats.inputs import read_inputs
from ..pipeline.base_model import BASE_MODEL
from ..records import InputDocument, ResolvedDocument
from .options import (
    DateColumn,
    IdColumn,
    Inputs,
    ModelSettings,
    Order,
    Pipeline,
    Quiet,
    TextColumn,
    TitleColumn,
    make_recipe,
    tell,
)

_HELP = "A document's id, a colon, and a character offset in the mention or else its text."


def explain(
    inputs: Inputs,
    first: Annotated[str, typer.Option("--first", "-a", metavar="ID:WHERE", help=_HELP)],
    second: Annotated[str, typer.Option("--second", "-b", metavar="ID:WHERE", help="The same.")],
    settings: ModelSettings = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    date_column: DateColumn = None,
    date_order: Order = None,
    title_column: TitleColumn = None,
    pipeline: Pipeline = BASE_MODEL,
    quiet: Quiet = False,
) -> None:
    """Resolve a collection, and say why two of its mentions are or are not one event."""
    columns = Columns(text_column, id_column, date_column, date_order, title_column)
    documents = read_inputs(inputs, columns, warn=tell)
    wanted = [_find_document(address, documents) for address in (first, second)]
    job = make_recipe(pipeline, "links" if settings else None, settings, None, None, None).start()
    resolved, _ = job.resolver.resolve(job.annotate(documents, progress=not quiet))
    order = sorted(range(len(resolved)), key=lambda i: document_key(resolved[i].record))
    places = [
        explanation.MentionIndex(order.index(number), _find_mention(where, resolved[number]))
        for number, where in wanted
    ]
    typer.echo(explanation.explain(job.resolver.model, [resolved[i] for i in order], *places))


def _find_document(address: str, documents: list[InputDocument]) -> tuple[int, str]:
    doc_id, _, where = address.rpartition(":")
    for number, document in enumerate(documents):
        if document.id == doc_id:
            return number, where
    raise EventCorefError(
        f"{address}: no document has the id {doc_id!r}. Write ID:WHERE, with an id as `resolve` "
        "gives it."
    )


def _find_mention(where: str, document: ResolvedDocument) -> int:
    mentions = document.record.mentions
    for number, mention in enumerate(mentions):
        if (
            mention.start <= int(where) < mention.end
            if where.isdecimal()
            else mention.text == where
        ):
            return number
    listed = ", ".join(f"{mention.text!r} at {mention.start}" for mention in mentions[:20])
    raise EventCorefError(
        f"There is no mention at {where!r}. The document has: {listed or 'none'}."
    )
