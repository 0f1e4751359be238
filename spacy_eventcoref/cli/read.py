import json

from ..formats.columns import Columns
from ..formats.inputs import iterate_inputs
from ..formats.json_output import input_fields
from ..formats.undated import DateWatch
from ..io.writing import check_writable, open_output
from .options import DateColumn, IdColumn, Inputs, Order, Output, TextColumn, TitleColumn, tell
from .skipping import SkipBad, Skipping


def read(
    inputs: Inputs,
    output: Output = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    date_column: DateColumn = None,
    date_order: Order = None,
    title_column: TitleColumn = None,
    skip_bad: SkipBad = False,
) -> None:
    """Write the documents as they are read, in JSON Lines, with the texts that offsets count."""
    columns = Columns(text_column, id_column, date_column, date_order, title_column)
    check_writable(output)
    skipping, dates = Skipping(skip_bad), DateWatch(columns, tell)
    documents = iterate_inputs(inputs, columns, tell, [output], on_bad=skipping, dates=dates)
    with open_output(output) as file:
        file.writelines(f"{json.dumps(input_fields(document))}\n" for document in documents)
    dates.report()
    skipping.finish()
