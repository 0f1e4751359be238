from ...formats.files import open_output, refuse_overwriting
from ...formats.jsonl import format_document
from ...store.store import read_documents
from ..options import Output
from .options import Store


def export(store: Store, output: Output = None) -> None:
    """Write a store's documents with their current events, as `resolve` does."""
    refuse_overwriting(store, output)
    with open_output(output) as file:
        for document, resolved in read_documents(store):
            file.write(f"{format_document(document.id, resolved)}\n")
