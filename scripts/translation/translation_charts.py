"""The slides' comparison of labelled grammars, as a Markdown table and two bar charts."""

import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matplotlib.figure import Figure


class System(NamedTuple):
    """One grammar's figures.

    `margin` is half of BLEU's 95% interval. `p_value` is against the first system.
    """

    name: str
    labels: int
    entropy: float
    bleu: float
    margin: float
    p_value: float | None
    length_ratio: float


def format_systems(systems: Sequence[System]) -> Iterator[str]:
    yield f"| System | Labels | H | BLEU | p against {systems[0].name} | Length ratio |"
    yield "|---|---|---|---|---|---|"
    for s in systems:
        p_value = "" if s.p_value is None else f"{s.p_value:.3f}"
        yield (
            f"| {s.name} | {s.labels} | {s.entropy:.2f} | {s.bleu:.1f} ± {s.margin:.1f} "
            f"| {p_value} | {s.length_ratio:.2f} |"
        )


def draw_systems(systems: Sequence[System]) -> bytes:
    """Return bar charts of BLEU and of entropy as a PNG file.

    The bars start at 0, so that noise does not look like a difference.
    """
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    bleu, entropy = figure.subplots(1, 2, sharey=True)
    names = [s.name for s in systems]
    bars = bleu.barh(names, [s.bleu for s in systems], xerr=[s.margin for s in systems], capsize=3)
    bleu.bar_label(bars, fmt="%.1f", padding=3)
    bleu.set(title="BLEU, higher is better", xlabel="BLEU, with its 95% bootstrap interval")
    bars = entropy.barh(names, [s.entropy for s in systems], color="C1")
    entropy.bar_label(bars, fmt="%.2f", padding=3)
    entropy.set(title="Conditional entropy, lower is better", xlabel="H(label | tag), bits")
    bleu.invert_yaxis()
    for axes in (bleu, entropy):
        axes.margins(x=0.12)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=90)
    return picture.getvalue()
