"""Score the links of all of a newswire's mentions, by the groups that were labelled in it."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import SupportsFloat

import numpy as np
import typer

from groups import addresses_of, number_groups, read_groups
from link_corpora import OWN, Annotator
from spacy_eventcoref.coref.calibration import calibration_error, true_confidences
from spacy_eventcoref.coref.links.linkage import DEFAULT_THRESHOLD
from spacy_eventcoref.coref.links.model import Links
from spacy_eventcoref.coref.resolver import Resolver
from spacy_eventcoref.evaluation.feeds import score_wire
from spacy_eventcoref.formats.columns import Columns
from spacy_eventcoref.formats.corpora.feeds import Incident, read_labelled_feed
from spacy_eventcoref.pipeline.base_model import BASE_MODEL
from spacy_eventcoref.records import ResolvedDocument

_WIDELY_REPORTED = 30


def score_groups(
    groups: Sequence[Sequence[Sequence[int]]], resolved: Sequence[ResolvedDocument]
) -> dict[str, float]:
    """Return the figures in per cent. Only links within one group can be judged.

    The calibration error alone takes a link between two groups for wrong.
    """
    links = [link for document in resolved for _, link in document.linked_mentions()]
    owners = [n for n, document in enumerate(resolved) for _ in document.record.mentions]
    # For each event that was found and each group, how many mentions each labelled event has.
    cells: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
    labels, chains = np.arange(len(links), dtype=np.intc), np.full(len(links), -1, np.intc)
    for number, group in enumerate(groups):
        for event in group:
            for mention in event:
                cells[links[mention].event_id, number][event[0]] += 1
                chains[mention] = event[0]
    documents, first = defaultdict(set), dict[str, int]()
    for mention, (link, owner) in enumerate(zip(links, owners, strict=True)):
        documents[link.event_id].add(owner)
        labels[mention] = first.setdefault(link.event_id, mention)
    right = sum(cell.total() - len(cell) for cell in cells.values())
    mixed = {event for (event, _), cell in cells.items() if len(cell) > 1}
    spread = sorted(
        (e for e in documents if len(documents[e]) > 1), key=lambda e: -len(documents[e])
    )
    is_linked = np.bincount(labels)[labels] > 1
    confidences = np.array([link.confidence for link in links], np.float32)[is_linked]
    shares: dict[str, SupportsFloat] = {
        "precision": right / sum(cell.total() - 1 for cell in cells.values()),
        "recall": right / sum(len(event) - 1 for group in groups for event in group),
        "calibration error": calibration_error(
            confidences, true_confidences(labels, chains)[is_linked]
        ),
        "pure, of the most widely reported": np.mean(
            [e not in mixed for e in spread[:_WIDELY_REPORTED]]
        ),
        "pure, of all in several documents": np.mean([e not in mixed for e in spread]),
    }
    return {name: round(100 * float(share), 1) for name, share in shares.items()}


def main(
    wire: Path,
    cache: Path,
    output: Path,
    threshold: float = DEFAULT_THRESHOLD,
    weights: Path | None = None,
    pipeline: str = BASE_MODEL,
) -> None:
    """Write the figures of wire dev, over its first paragraphs and over all labelled groups."""
    if not (articles := read_labelled_feed(wire, Columns(), print)):
        raise typer.BadParameter(f"{wire} has no labelled articles. Give wire dev.")
    documents = [article.document for article in articles]
    records = Annotator(pipeline, cache).detected(documents)
    resolver = Resolver(model=Links(threshold, weights), story_threshold=0.24, seed=0)
    resolved, _ = resolver.resolve(records)
    golds = [article.gold for article in articles if not isinstance(article.gold, Incident)]
    leads = {
        n: round(100 * f.share, 1) for n, f in score_wire(golds, resolved).items() if "link" in n
    }
    groups = number_groups(read_groups(OWN / "links" / "dev"), addresses_of(documents, records))
    results = {"first paragraphs": leads, "groups": score_groups(groups, resolved)}
    output.write_text(json.dumps(results, indent=2) + "\n")
    print(output.read_text())


if __name__ == "__main__":
    typer.run(main)
