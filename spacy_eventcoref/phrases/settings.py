"""What a user can choose about training, and about growing lists."""

import math
import warnings
from dataclasses import dataclass
from numbers import Integral, Real

from ..errors import EventCorefError

MODELS = ("classes", "em", "pr", "agree-direction", "agree-language", "vb", "pyp")
PENALTIES = ("phrases", "contexts", "both")
SOLVERS = ("coordinate", "gradient")
STARTS = ("classes", "random", "annealed")
MAX_TAGS = 1000
# The phrases that a list may grow by.
LIST_MAX_WORDS = 5
LIST_MIN_COUNT = 2
_MAX_SIGMA = 1e6
# What a saved model can record.
_LARGEST = 2**63 - 1
_WITHOUT_PENALTY = ("em", "vb", "pyp")


@dataclass(frozen=True, kw_only=True)
class PhraseSettings:
    """The options of `eventcoref phrases train`, checked."""

    model: str = "classes"
    tags: int = 25
    # None is 100 for `pr`, and 0 for the others.
    sigma: float | None = None
    penalty: str = "phrases"
    solver: str = "coordinate"
    start: str = "classes"
    iterations: int = 30
    seed: int = 0
    min_count: int = 1

    def __post_init__(self) -> None:
        choices = {"model": MODELS, "penalty": PENALTIES, "solver": SOLVERS, "start": STARTS}
        for name, allowed in choices.items():
            if (value := getattr(self, name)) not in allowed:
                raise EventCorefError(
                    f"There is no {name} '{value}'. Choose one of {', '.join(allowed)}."
                )
        check_number("tags", self.tags, 1, MAX_TAGS)
        check_number("iterations", self.iterations, 1)
        check_number("seed", self.seed, 0, _LARGEST)
        check_number("min_count", self.min_count, 1, _LARGEST)
        if self.sigma is not None:
            check_number("sigma", self.sigma, 0, _MAX_SIGMA, kind=Real)
        if self.sigma and self.model in _WITHOUT_PENALTY:
            warnings.warn(
                f"{self.model} has no sparsity penalty, so sigma is ignored. pr has one.",
                stacklevel=2,
            )
        for name in ("penalty", "solver"):
            if getattr(self, name) != getattr(PhraseSettings, name) and not self.effective_sigma:
                warnings.warn(
                    f"There is no sparsity penalty here, so {name} is ignored. "
                    "Use pr with a sigma above 0.",
                    stacklevel=2,
                )

    @property
    def effective_sigma(self) -> float:
        """Return the penalty that training uses, which is 0 for a model that has none."""
        if self.sigma is None:
            return 100.0 if self.model == "pr" else 0.0
        return 0.0 if self.model in _WITHOUT_PENALTY else float(self.sigma)


def check_number(
    name: str, value: float, least: float, most: float = math.inf, *, kind: type = Integral
) -> None:
    """Raise an error unless the setting is a number of this kind in this range."""
    if not (isinstance(value, kind) and least <= value <= most):
        number = "a whole number" if kind is Integral else "a number"
        limit = "up" if most == math.inf else f"to {int(most):,}"
        raise EventCorefError(f"{name} is {value!r}. Give {number} from {least} {limit}.")
