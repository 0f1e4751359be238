from ..base_model import BASE_MODEL
from ..formats.columns import Columns
from ..formats.inputs import read_inputs
from ..formats.outputs import check_output, check_page, write_page, write_results
from .options import (
    Code,
    DateColumn,
    Features,
    Html,
    IdColumn,
    Inputs,
    Model,
    Order,
    Output,
    OutputFormat,
    Pipeline,
    Quiet,
    Seed,
    Settings,
    TextColumn,
    start_job,
    tell,
)


def resolve(
    inputs: Inputs,
    output: Output = None,
    output_format: OutputFormat = None,
    html: Html = None,
    model: Model = None,
    settings: Settings = None,
    seed: Seed = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    date_column: DateColumn = None,
    date_order: Order = None,
    pipeline: Pipeline = BASE_MODEL,
    code: Code = None,
    features: Features = None,
    quiet: Quiet = False,
) -> None:
    """Say which mentions in a collection of documents are the same event."""
    columns = Columns(text_column, id_column, date_column, date_order)
    documents = read_inputs(inputs, columns, warn=tell, outputs=(output, html))
    check_output(output, output_format)
    check_page(html, output)
    job = start_job(pipeline, model, settings, seed, code, features)
    records = job.annotate(documents, progress=not quiet)
    resolved, _ = job.resolver.resolve(records, progress=not quiet)
    write_results(documents, resolved, output, output_format, language=job.language, warn=tell)
    if html is not None:
        write_page(documents, resolved, html)
