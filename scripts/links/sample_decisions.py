"""Draw decisions of `links` on whole articles, to be labelled by corpora/links/GUIDELINES.md."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import typer

from decisions import Address, read_decisions
from link_corpora import Annotator, read_whole_articles
from spacy_eventcoref.coref.links.linkage import DEFAULT_THRESHOLD
from spacy_eventcoref.coref.links.model import Links
from spacy_eventcoref.coref.links.table import MentionTable
from spacy_eventcoref.coref.model import UNKNOWN
from spacy_eventcoref.pipeline.base_model import BASE_MODEL
from spacy_eventcoref.records import DocumentRecord, InputDocument

_CONTEXT = 130
_MOST_PER_MENTION = 2


def draw(table: MentionTable, model: Links, seed: int) -> Iterator[tuple[int, int]]:
    """Yield pairs of rows, first the doubtful ones and those that tie documents together."""
    second, chances = model.score_pairs(table)
    a, b = second.pairs
    doubt = 4 * chances * (1 - chances)
    is_across = table.document_of[a] != table.document_of[b]
    has_one_type = (table.types["type"][a] == table.types["type"][b]) & (
        table.types["type"][a] != 0
    )
    weights = doubt**2 + 0.3 * is_across * (chances > DEFAULT_THRESHOLD) + 0.1 * has_one_type
    weights *= np.where(table.traits["reporting"][a] > 0, 0.15, 1)
    used: Counter[int] = Counter()
    for pair in np.argsort(np.random.default_rng(seed).exponential(size=len(a)) / (weights + 1e-9)):
        rows = int(a[pair]), int(b[pair])
        if all(used[row] < _MOST_PER_MENTION for row in rows):
            used.update(rows)
            yield rows


def addresses(
    table: MentionTable, documents: Sequence[InputDocument], records: Sequence[DocumentRecord]
) -> dict[int, Address]:
    """Return where each row's mention is. Of reprints, the first stands for all."""
    every = [
        Address(document.id, mention.start, mention.end)
        for document, record in zip(documents, records, strict=True)
        for mention in record.mentions
    ]
    return dict(zip(reversed(table.row_of.tolist()), reversed(every), strict=True))


def excerpt(document: InputDocument, address: Address, *, with_lead: bool) -> str:
    text, (_, start, end) = document.text, address
    around = (
        f"{text[max(0, start - _CONTEXT) : start]}[[{text[start:end]}]]{text[end : end + _CONTEXT]}"
    )
    lead = f"({text[:_CONTEXT]}...) " if with_lead and start > _CONTEXT else ""
    return " ".join(f"{lead}{around}".split())


def main(
    corpora: Path,
    labels: Path,
    cache: Path,
    output: Path,
    count: int = 1500,
    weights: Path | None = None,
    pipeline: str = BASE_MODEL,
) -> None:
    """Write `count` new pairs of each source: their addresses as TSV, and excerpts as text."""
    annotator, model = Annotator(pipeline, cache), Links(DEFAULT_THRESHOLD, weights)
    decided = read_decisions(labels)
    rows: list[str] = []
    shown: list[str] = []
    for documents in read_whole_articles(corpora).values():
        records, by_id = annotator.detected(documents), {d.id: d for d in documents}
        table = MentionTable(records, [UNKNOWN] * sum(len(r.mentions) for r in records))
        address_of, wanted = addresses(table, documents, records), len(rows) + count
        for pair in draw(table, model, seed=len(decided)):
            x, y = sorted(address_of[row] for row in pair)
            has_gold = all(
                by_id[d].mentions and by_id[d].is_annotated_at(at) for d, at, _ in (x, y)
            )
            if not (has_gold or (x, y) in decided):
                rows.append("\t".join(map(str, (*x, *y))))
                is_across = x.document != y.document
                first, second = (excerpt(by_id[z.document], z, with_lead=is_across) for z in (x, y))
                where = "two articles" if is_across else "one article"
                shown.append(f"#{len(rows)} {where}\nA {first}\nB {second}")
            if len(rows) == wanted:
                break
    output.with_suffix(".tsv").write_text("\n".join(rows) + "\n", "utf-8")
    output.with_suffix(".txt").write_text("\n".join(shown) + "\n", "utf-8")


if __name__ == "__main__":
    typer.run(main)
