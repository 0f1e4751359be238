"""What do corrections in one half of a corpus gain on the other half?

A simulated user goes through the labelled mentions of a store, and merges and detaches by the gold
chains. The weights that are trained on that serve for this measure alone.
"""

import json
import tempfile
from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import typer

from evaluate_links import resolve
from spacy_eventcoref import BadInputError, EventStore
from spacy_eventcoref.coref.links.adapting import adapt
from spacy_eventcoref.coref.links.annotated import stories_by_chains
from spacy_eventcoref.coref.links.linkage import DEFAULT_THRESHOLD
from spacy_eventcoref.coref.links.model import Links
from spacy_eventcoref.coref.links.scorer import shipped_scorer
from spacy_eventcoref.coref.online.memory import Arrival
from spacy_eventcoref.evaluation.mentions import match_mentions
from spacy_eventcoref.evaluation.metrics import conll_f1, score_clusters
from spacy_eventcoref.formats.columns import Columns
from spacy_eventcoref.formats.corpora.feeds import Incident, read_labelled_feed
from spacy_eventcoref.formats.corpora.reading import read_corpus
from spacy_eventcoref.records import DocumentRecord, GivenMention, InputDocument, ResolvedDocument
from spacy_eventcoref.run.job import Job
from spacy_eventcoref.store.database import Database
from spacy_eventcoref.store.documents import put_document
from spacy_eventcoref.store.lessons import read_lessons


class Labelled(NamedTuple):
    """The numbers of a document, of a detected mention in it, and of its gold chain."""

    document: int
    mention: int
    chain: int


def read_gold(corpus: Path) -> list[InputDocument]:
    if (articles := read_labelled_feed(corpus, Columns(), print)) is None:
        return read_corpus(corpus, None, None)[1]
    return [
        replace(document, mentions=tuple(GivenMention(e.start, e.end, "", e.chain) for e in gold))
        for document, gold in articles
        if not isinstance(gold, Incident)
    ]


def halves(
    gold: Sequence[InputDocument], records: Sequence[DocumentRecord]
) -> list[list[Labelled]]:
    """Return the detected gold mentions in two halves, which share no chain and no document."""
    numbers: dict[Hashable, int] = {}
    labelled = []
    for number, (document, record) in enumerate(zip(gold, records, strict=True)):
        own = document.mentions or ()
        matches = sorted(match_mentions(own, record.mentions).items())
        chains = [numbers.setdefault(own[g].event or (number, g), len(numbers)) for _, g in matches]
        labelled.append([Labelled(number, m, c) for (m, _), c in zip(matches, chains, strict=True)])
    stories = stories_by_chains([{each.chain for each in own} for own in labelled])
    flat = [each for own in labelled for each in own]
    return [[each for each in flat if stories[each.document] % 2 == half] for half in (0, 1)]


def fill(path: Path, gold: Sequence[InputDocument], resolved: Sequence[ResolvedDocument]) -> None:
    """Make a store that has this result."""
    known = set[str]()
    with Database(path, {}).transaction(write=True) as db:
        for number, each in enumerate(resolved):
            links = tuple(replace(link, is_new=link.event_id not in known) for link in each.links)
            known.update(link.event_id for link in links)
            arrival = Arrival(str(number), gold[number].text, each.record)
            put_document(db, arrival, replace(each, links=links))


def correct(
    store: EventStore, resolved: Sequence[ResolvedDocument], labelled: Sequence[Labelled], most: int
) -> int:
    """Put each mention with the earlier ones of its chain, and count the corrections."""
    given = {each: resolved[each.document].links[each.mention].event_id for each in labelled}
    first_of: dict[int, Labelled] = {}
    made = 0
    for each in labelled:
        events = {chain: store.fate(given[first]).current for chain, first in first_of.items()}
        own, right = store.fate(given[each]).current or "", events.get(each.chain)
        mention = resolved[each.document].record.mentions[each.mention]
        with suppress(BadInputError):
            if made < most and own != right and own in events.values():
                own = given[each] = store.detach(each.document, mention.start, mention.end).other
                made += 1
            if made < most and right not in (None, own):
                store.merge(str(right), own)
                made += 1
        first_of.setdefault(each.chain, each)
    return made


def score(labelled: Sequence[Labelled], events: Sequence[Hashable]) -> dict[str, float]:
    """Return MUC's precision, recall and F1, and CoNLL F1, in per cent."""
    sides: list[dict[Hashable, list[int]]] = [defaultdict(list), defaultdict(list)]
    for number, (each, event) in enumerate(zip(labelled, events, strict=True)):
        sides[0][each.chain].append(number)
        sides[1][event].append(number)
    scores = score_clusters(*(list(side.values()) for side in sides))
    muc = scores["MUC"]
    shares = {"precision": muc.precision, "recall": muc.recall, "F1": muc.f1}
    return {k: round(100 * v, 1) for k, v in (shares | {"CoNLL F1": conll_f1(scores)}).items()}


def measure(
    gold: Sequence[InputDocument], records: Sequence[DocumentRecord], most: int
) -> dict[str, object]:
    """Score both halves, with the shipped weights and after the other half's corrections."""
    shipped, parts = resolve(Links(DEFAULT_THRESHOLD, None), records), halves(gold, records)
    counts, events = [], defaultdict[str, list[Hashable]](list)
    for half, held_out in enumerate(parts):
        with tempfile.TemporaryDirectory() as folder:
            fill(path := Path(folder, "events.db"), gold, shipped)
            with EventStore(path) as store:
                counts.append(correct(store, shipped, parts[1 - half], most))
            scorer = adapt(shipped_scorer(), read_lessons(path))
        adapted = resolve(Links(DEFAULT_THRESHOLD, scorer), records)
        for name, resolved in (("shipped", shipped), ("adapted", adapted)):
            events[name] += [(half, resolved[d].links[m].event_id) for d, m, _ in held_out]
    return {"corrections": counts} | {k: score(parts[0] + parts[1], v) for k, v in events.items()}


def main(
    corpus: Path,
    output: Path,
    corrections: int = 100,
    pipeline: str = "en_core_web_sm",
) -> None:
    """Measure on a labelled newswire or a corpus that the weights have not seen, from raw text."""
    gold = read_gold(corpus)
    records = Job(pipeline).annotate([replace(d, mentions=None) for d in gold], progress=True)
    output.write_text(json.dumps(measure(gold, records, corrections), indent=2) + "\n")
    print(output.read_text())


if __name__ == "__main__":
    typer.run(main)
