"""The confusion between induced tags and supervised labels, as a picture."""

import io
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import EventCorefError
from ...wording import one_line
from .scoring import Confusion, PhraseEvaluation

_FORMATS = (".png", ".svg", ".pdf")
_LABELS_SHOWN = 40
_CELL_INCHES = 0.2
_TALLEST_PANEL = 20
# A label such as PRP$ is text, not the start of a formula.
_STYLE: dict[Any, Any] = {"text.parse_math": False, "font.size": 8, "svg.fonttype": "none"}


def check_picture(path: Path) -> None:
    """Raise an error if the picture could not be drawn, before the work that it is to show."""
    if path.suffix.lower() not in _FORMATS:
        raise EventCorefError(f"{path}: end the picture's name in one of {', '.join(_FORMATS)}.")
    if find_spec("matplotlib") is None:
        raise EventCorefError("The picture needs matplotlib. Run `pip install matplotlib`.")


def arrange(confusion: Confusion, labels: list[str]) -> tuple[list[int], list[str], np.ndarray]:
    """Return tags, labels and each label's share of each tag, ordered to bring out a diagonal."""
    totals = confusion.counts.sum(axis=0)
    ranked = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    shown, rest = ranked[:_LABELS_SHOWN], ranked[_LABELS_SHOWN:]
    names, counts = [labels[i] for i in shown], confusion.counts[:, shown]
    order = np.lexsort((-counts.max(axis=1), counts.argmax(axis=1)))
    if len(rest):
        names.append(f"{len(rest)} others")
        counts = np.column_stack([counts, confusion.counts[:, rest].sum(axis=1)])
    shares = counts / counts.sum(axis=1, keepdims=True)
    return [confusion.tags[i] for i in order], names, shares[order]


def draw_confusions(evaluation: PhraseEvaluation, suffix: str) -> bytes:
    """Return a picture in the format of `suffix`, with a panel for each labels file."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    panels = {name: arrange(c, evaluation.labels) for name, c in evaluation.confusions.items()}
    heights = [min(len(tags) * _CELL_INCHES, _TALLEST_PANEL) + 1.4 for tags, *_ in panels.values()]
    with rc_context(_STYLE), warnings.catch_warnings():
        # A character that the font lacks is drawn as a box.
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure((_LABELS_SHOWN * _CELL_INCHES + 2, sum(heights)), layout="constrained")
        grid = figure.subplots(len(panels), squeeze=False, height_ratios=heights)
        for axes, (name, (tags, labels, shares)) in zip(grid[:, 0], panels.items(), strict=True):
            image = axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
            axes.set_xticks(range(len(labels)), list(map(one_line, labels)), rotation=90)
            axes.set_yticks(range(len(tags)), list(map(str, tags)))
            axes.set(title=one_line(name), ylabel="Induced tag")
            axes.set_xlabel("Supervised label, the commonest first")
            figure.colorbar(image, label="Share of the tag's spans", pad=0.02)
        picture = io.BytesIO()
        figure.savefig(picture, format=suffix.lower().removeprefix("."), dpi=150)
    return picture.getvalue()
