"""Draw groups of mentions that `links` comes near to joining, to be sorted into events.

corpora/links/GUIDELINES.md says how they are labelled.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from random import Random

import typer

from groups import Address, addresses_of, key_of, read_groups
from link_corpora import OWN, Annotator, read_whole_articles
from spacy_eventcoref.coref.links.conflicts import Conflicts
from spacy_eventcoref.coref.links.linkage import DEFAULT_THRESHOLD, link
from spacy_eventcoref.coref.links.model import Links
from spacy_eventcoref.coref.links.table import MentionTable
from spacy_eventcoref.coref.model import UNKNOWN
from spacy_eventcoref.pipeline.base_model import BASE_MODEL
from spacy_eventcoref.records import DocumentRecord, InputDocument

# Far under the default, so that a group also holds the links that the model misses.
_THRESHOLD = 0.13
_LARGEST = 36
_CONTEXT, _LEAD = 105, 90


def draw(
    documents: Sequence[InputDocument],
    records: Sequence[DocumentRecord],
    model: Links,
    random: Random,
) -> list[list[Address]]:
    """Return the groups in random order. Of reprints, the first stands for all."""
    every = addresses_of(documents, records)
    table = MentionTable(records, [UNKNOWN] * len(every))
    a, b, chances, _ = model.score_pairs(table)
    roots = link(table.known.tolist(), a, b, chances, _THRESHOLD, Conflicts(table.profiles))
    address_of = dict(zip(reversed(table.row_of.tolist()), reversed(every), strict=True))
    groups = defaultdict(list)
    for row, root in enumerate(roots.tolist()):
        groups[root].append(row)
    drawn = [
        [address_of[row] for row in sorted(random.sample(rows, min(len(rows), _LARGEST)))]
        for rows in groups.values()
        if len(rows) > 1
    ]
    return random.sample(drawn, len(drawn))


def excerpts(group: Sequence[Address], documents: Mapping[str, InputDocument]) -> Iterator[str]:
    """Yield the lines that show a group: each article's lead, and its numbered mentions."""
    for key, own in groupby(enumerate(group, 1), lambda each: each[1].document):
        text, date = documents[key].text, documents[key].date
        yield " ".join(f"> {(date or '')[:10]} {text[:_LEAD]}".split())
        for number, (_, start, end) in own:
            before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
            yield " ".join(f"{number} {before}[[{text[start:end]}]]{after}".split())


def main(
    corpora: Path,
    cache: Path,
    output: Path,
    count: int = 500,
    weights: Path | None = None,
    pipeline: str = BASE_MODEL,
) -> None:
    """Write `count` new groups of each source: their addresses as TSV, and excerpts as text."""
    annotator, model = Annotator(pipeline, cache), Links(DEFAULT_THRESHOLD, weights)
    done = {a for group in read_groups(OWN / "links") for event in group for a in event}
    rows: list[str] = []
    shown: list[str] = []
    for documents in read_whole_articles(corpora).values():
        by_key = {key_of(document.text): document for document in documents}
        drawn = draw(documents, annotator.detected(documents), model, Random(len(done)))
        for group in [each for each in drawn if not done.issuperset(each)][:count]:
            rows.append(" ".join(map(str, group)))
            shown += [f"#{len(rows)}", *excerpts(group, by_key)]
    output.with_suffix(".tsv").write_text("\n".join(rows) + "\n", "utf-8")
    output.with_suffix(".txt").write_text("\n".join(shown) + "\n", "utf-8")


if __name__ == "__main__":
    typer.run(main)
