from collections.abc import Iterable
from typing import Annotated

import typer

from ...coref.filters import Filter
from ...formats.meta_choice import MetaChoice
from ...formats.outputs import (
    Result,
    check_output,
    check_page,
    in_stories,
    unzip_results,
    write_each,
    write_page,
)
from ...store.connections import refuse_overwriting_store
from ...store.store import read_documents
from ..options import (
    Html,
    Meta,
    MinDocuments,
    OfParty,
    OfStatus,
    Output,
    OutputFormat,
    Period,
    Place,
    Type,
    tell,
)
from .options import Store


def export(
    store: Store,
    output: Output = None,
    output_format: OutputFormat = None,
    html: Html = None,
    meta: Meta = None,
    kind: Type = None,
    status: OfStatus = None,
    party: OfParty = None,
    place: Place = None,
    date: Period = None,
    min_documents: MinDocuments = None,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="Whose tokeniser cuts the text of DocBin and CoNLL.")
    ] = "en",
) -> None:
    """Write a store's documents with their current events, as `resolve` does."""
    refuse_overwriting_store(store, output, html)
    only = Filter(
        type=kind, status=status, party=party, place=place, date=date, min_documents=min_documents
    )
    check_output(output, output_format)
    check_page(html, output)
    choice = MetaChoice(meta)
    results: Iterable[Result] = ((choice(given), each) for given, each in read_documents(store))
    if html is not None:
        # Read once, so that both outputs show one state of the store.
        results = list(results)
        write_page(*unzip_results(list(in_stories(results, only))), html)
    write_each(results, output, output_format, language=language, warn=tell, only=only)
    choice.report(tell)
