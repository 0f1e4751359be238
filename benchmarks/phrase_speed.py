"""Seconds per iteration of the phrase models em and pr, and of prjava, the slides' own program.

Both start from random tables, with five passes that admit phrases by growing length. Only the
iterations over all phrases are timed.
"""

import re
import shutil
import subprocess
import sys
import time
from enum import Enum
from pathlib import Path
from statistics import median
from typing import NamedTuple

import typer
from isolation import peak_megabytes, processor_seconds, run_alone

from spacy_eventcoref.phrases.formats.concordance import read_concordance
from spacy_eventcoref.phrases.models.slots import SlotColumns
from spacy_eventcoref.phrases.models.training import fit_factors
from spacy_eventcoref.phrases.settings import PhraseSettings

_GROWING_PASSES = 5
_TRAINER = Path("build", "phrase", "Trainer.class")


class ModelName(str, Enum):
    em = "em"
    pr = "pr"


class Progress(NamedTuple):
    """The processor time and the objective after each iteration over all phrases."""

    clock: list[float]
    objectives: list[float]

    def pace(self, iterations: int) -> float:
        """Return the mean seconds of the first so many iterations."""
        return (self.clock[iterations] - self.clock[0]) / iterations


def train_ours(concordance: Path, settings: PhraseSettings) -> Progress:
    progress = Progress([], [])

    def record(objective: float) -> None:
        progress.clock.append(time.process_time())
        progress.objectives.append(objective)

    fit_factors(SlotColumns(read_concordance(concordance)), settings, 1, record)
    return progress


def train_prjava(
    folder: Path, concordance: Path, settings: PhraseSettings, updates: int
) -> tuple[Progress, float]:
    """Run prjava, and return its progress and its peak memory.

    prjava prints the objective from before each update.
    """
    options = {
        "in": concordance,
        "topics": settings.tags,
        "iterations": _GROWING_PASSES + updates + 1,
        "skip-large-phrases": _GROWING_PASSES,
        "scale-phrase": settings.effective_sigma,
        "convergence-threshold": 0,
        "seed": settings.seed,
    }
    # One thread collects garbage, so that no idle thread counts as processor time.
    command = ["java", "-XX:+UseSerialGC", "-cp", f"{folder}/build:{folder}/lib/*"]
    command += ["phrase.Trainer", *(f"--{name}={value}" for name, value in options.items())]
    progress, peak = Progress([], []), 0.0
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or ():
            found = re.match(r"ITER: (\d+) objective: (\S+)", line)
            if found and int(found[1]) >= _GROWING_PASSES:
                progress.clock.append(processor_seconds(process.pid))
                progress.objectives.append(float(found[2]))
                peak = max(peak, peak_megabytes(process.pid))
    if process.returncode or len(progress.clock) <= updates:
        raise SystemExit(f"prjava stopped early. Its command was: {' '.join(command)}")
    return progress, peak


def what_prjava_lacks(folder: Path) -> str | None:
    if not (folder / _TRAINER).is_file():
        return f"There is no {folder / _TRAINER}"
    return None if shutil.which("java") else "There is no java on PATH"


def main(
    concordance: Path,
    model: ModelName,
    prjava: Path = Path("assets/prjava"),
    runs: int = 1,
    updates: int = typer.Option(
        24, min=1, help="Over all phrases. With 24, prjava makes 30 passes."
    ),
    start: str = typer.Option("random", help="Ours: random, as prjava's is, or classes."),
) -> None:
    if lack := what_prjava_lacks(prjava):
        print(
            f"{lack}, so prjava is not run and there is no ratio. Compile it as "
            "docs/speed-models.md says, and name its folder with --prjava or --vars.prjava.",
            file=sys.stderr,
        )
    ratios = []
    for seed in range(runs):
        # Ours goes on, in case it needs longer to reach prjava's objective.
        settings = PhraseSettings(model=model.value, start=start, iterations=3 * updates, seed=seed)
        ours, memory = run_alone(train_ours, concordance, settings)
        print(f"{model.value}, seed {seed}, after {updates} updates")
        _print_side("ours", ours.pace(updates), memory.peak, ours.objectives[updates - 1])
        if lack:
            continue
        theirs, peak = train_prjava(prjava, concordance, settings, updates)
        goal = theirs.objectives[updates]
        _print_side("prjava", theirs.pace(updates), peak, goal)
        ratios.append(theirs.pace(updates) / ours.pace(updates))
        needed = next((n for n, value in enumerate(ours.objectives, 1) if value >= goal), None)
        outcome = f"in {needed}" if needed else f"in none of {settings.iterations}"
        print(f"  ratio {ratios[-1]:.1f}; ours reaches prjava's objective {outcome} updates")
    if len(ratios) > 1:
        print(f"{model.value}: median ratio {median(ratios):.1f}")


def _print_side(name: str, pace: float, peak: float, objective: float) -> None:
    figures = f"{pace:.3f} s an iteration, peak {peak:.0f} MB, objective {objective:,.0f}"
    print(f"  {name:8}{figures}", flush=True)


if __name__ == "__main__":
    typer.run(main)
