"""Train the frame labeller on FrameNet, and learn its map from roles to frame elements."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import typer
from thinc.api import fix_random_seed

from fitting import fit, read_docs, use_numpy_products
from frame_scores import CONTENT_WORDS, Target, aligned_roles, gold_targets
from spacy_eventcoref.annotate.learning.keys import Positions
from spacy_eventcoref.annotate.learning.loss import Scores, cross_entropy
from spacy_eventcoref.annotate.semantics.frames import (
    USUAL_ELEMENTS,
    build_frame_network,
    describe_targets,
    find_unit,
)
from spacy_eventcoref.annotate.semantics.network import save_network
from spacy_eventcoref.annotate.semantics.roles import RoleLabeller
from spacy_eventcoref.annotate.semantics.tree import Tree

BATCH = 256
# Running text is scarce, and is what the labeller is for.
FULL_TEXT_REPEATS = 2
# A few wrong parses must not outvote "Time" and "Place".
USUAL_COUNT = 5
IMPOSSIBLE = -1e4
# By unit, how often it evokes each of its frames.
Counts = dict[str, dict[int, float]]


def _plain_name(unit: str) -> str:
    """Without the hints in names such as "strike [out].v" and "put (together).v"."""
    word, _, pos = unit.lower().rpartition(".")
    return " ".join(re.sub(r"\(.*?\)|\[.*?\]|_", " ", word).split()) + f".{pos}"


def _count(choices: Counts, pairs: Iterable[tuple[str | None, int]]) -> Counts:
    counts = {unit: dict.fromkeys(frames, 0.0) for unit, frames in choices.items()}
    for unit, frame in pairs:
        if unit and frame in counts[unit]:
            counts[unit][frame] += 1
    return counts


def _smoothed(text: Counts, exemplars: Counts) -> Counts:
    """The counts in running text, with ties broken by the exemplars."""
    return {
        unit: {
            frame: n + 0.5 + 0.5 * exemplars[unit][frame] / (1 + sum(exemplars[unit].values()))
            for frame, n in counts.items()
        }
        for unit, counts in text.items()
    }


def _element_map(
    targets: Sequence[Target], units: Sequence[str | None], aligned: Iterable[tuple[int, str, str]]
) -> dict[str, str]:
    by_frame: dict[str, Counter[str]] = defaultdict(Counter)
    by_unit: dict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    for i, role, element in aligned:
        key = f"{targets[i].frame} {role}"
        by_frame[key][element] += 1
        by_unit[key, units[i]][element] += 1
    for key, counts in by_frame.items():
        if usual := USUAL_ELEMENTS.get(key.split()[-1]):
            counts[usual] += USUAL_COUNT
    elements = {key: counts.most_common(1)[0][0] for key, counts in by_frame.items()}
    for (key, unit), counts in by_unit.items():
        element, n = counts.most_common(1)[0]
        if unit and n > counts[elements[key]] + 1 and key.split()[-1] not in USUAL_ELEMENTS:
            elements[f"{key} {unit}"] = element
    return dict(sorted(elements.items()))


def main(corpus: Path, roles: Path, output: Path, epochs: int = 4, seed: int = 0) -> None:
    fix_random_seed(seed)
    use_numpy_products()
    entries = json.loads((corpus / "units.json").read_text(encoding="utf-8"))
    listed = sorted({(_plain_name(u), frame) for u, frame in entries if u.endswith(CONTENT_WORDS)})
    frames = sorted({frame for _, frame in listed})
    number = {frame: i for i, frame in enumerate(frames)}
    choices: Counts = {}
    for unit, frame in listed:
        choices.setdefault(unit, {})[number[frame]] = 0

    text_docs = read_docs(corpus / "train.spacy")
    docs = [*text_docs, *read_docs(corpus / "exemplars.spacy")]
    tree = Tree(docs)
    targets, heads = gold_targets(docs, tree.doc_starts)
    n_text = int(np.sum(heads < tree.doc_starts[len(text_docs)]))
    names = dict.fromkeys(choices, ())
    units = [find_unit(target.span, names) for target in targets]
    truths = np.array([number.get(target.frame, -1) for target in targets])
    pairs = list(zip(units, truths.tolist(), strict=True))
    in_exemplars = _count(choices, pairs[n_text:])
    in_text = _smoothed(_count(choices, pairs[:n_text]), in_exemplars)

    def loss_of(scores: Scores, rows: Positions) -> tuple[float, Scores]:
        """Each source has its own prior, so that the network learns the context's evidence."""
        priors = np.full_like(scores, IMPOSSIBLE)
        for prior, i in zip(priors, rows.tolist(), strict=True):
            for frame, n in (in_text if i < n_text else in_exemplars)[units[i] or ""].items():
                prior[frame] = np.log(n + 0.5 * (i >= n_text) - (frame == truths[i]))
        return cross_entropy(scores + priors, truths[rows])

    useful = np.flatnonzero(
        [
            unit is not None and frame in choices[unit] and len(choices[unit]) > 1
            for unit, frame in pairs
        ]
    )
    rows = np.repeat(useful, np.where(useful < n_text, FULL_TEXT_REPEATS, 1))
    model = build_frame_network(len(frames))
    batches = [
        np.array_split(np.random.permutation(rows), 1 + len(rows) // BATCH) for _ in range(epochs)
    ]
    fit(model, tree, describe_targets(tree, heads), batches, loss_of, dropout=0.3)

    aligned = aligned_roles(RoleLabeller.load(roles), tree, targets, heads)
    priors = {
        unit: [
            (f, round(float(np.log(counts[f])), 2))
            for f in sorted(counts, key=lambda f: -counts[f])
        ]
        for unit, counts in in_text.items()
    }
    elements = _element_map(targets, units, aligned)
    save_network(output, model, frames=frames, units=priors, elements=elements)


if __name__ == "__main__":
    typer.run(main)
