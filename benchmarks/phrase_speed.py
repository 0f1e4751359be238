"""Seconds per pass of three phrase models, and of prjava, the slides' own program.

Both start from random tables and make as many passes, those of the start included. Reading the
concordance is not timed.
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
from spacy_eventcoref.phrases.models.start import ANNEALED_PASSES
from spacy_eventcoref.phrases.models.training import fit_factors
from spacy_eventcoref.phrases.settings import PhraseSettings

_GROWING_PASSES = 5
_TRAINER = Path("build", "phrase", "Trainer.class")


class ModelName(str, Enum):
    em = "em"
    pr = "pr"
    agree_direction = "agree-direction"


class Run(NamedTuple):
    """The processor seconds of all the passes, and the objective in the last."""

    seconds: float
    objective: float


def train_ours(concordance: Path, settings: PhraseSettings) -> Run:
    columns, objectives = SlotColumns(read_concordance(concordance)), list[float]()
    began = time.process_time()
    fit_factors(columns, settings, 1, objectives.append)
    return Run(time.process_time() - began, objectives[-1])


def train_prjava(folder: Path, concordance: Path, settings: PhraseSettings) -> tuple[Run, float]:
    """Run prjava, and return also its peak memory."""
    passes = ANNEALED_PASSES + settings.iterations
    options = {
        "in": concordance,
        "topics": settings.tags,
        "iterations": passes,
        "skip-large-phrases": _GROWING_PASSES,
        "scale-phrase": settings.effective_sigma,
        "convergence-threshold": 0,
        "seed": settings.seed,
    }
    # One thread collects garbage, so that no idle thread counts as processor time.
    command = ["java", "-XX:+UseSerialGC", "-cp", f"{folder}/build:{folder}/lib/*"]
    command += ["phrase.Trainer", *(f"--{name}={value}" for name, value in options.items())]
    command += ["--agree-direction"] * (settings.model == "agree-direction")
    clock, objective, peak = [], 0.0, 0.0
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or ():
            if found := re.match(r"Running |ITER: \d+ objective: (\S+)", line):
                clock.append(processor_seconds(process.pid))
                objective, peak = float(found[1] or 0), max(peak, peak_megabytes(process.pid))
    if process.returncode or len(clock) <= passes:
        raise SystemExit(f"prjava stopped early. Its command was: {' '.join(command)}")
    return Run(clock[-1] - clock[0], objective), peak


def what_prjava_lacks(folder: Path) -> str | None:
    if not (folder / _TRAINER).is_file():
        return f"There is no {folder / _TRAINER}"
    return None if shutil.which("java") else "There is no java on PATH"


def main(
    concordance: Path,
    model: ModelName,
    prjava: Path = Path("assets/prjava"),
    runs: int = 1,
    passes: int = typer.Option(30, min=ANNEALED_PASSES + 1),
) -> None:
    if lack := what_prjava_lacks(prjava):
        print(
            f"{lack}, so prjava is not run and there is no ratio. Compile it as "
            "docs/speed-models.md says, and name its folder with --prjava or --vars.prjava.",
            file=sys.stderr,
        )
    ratios = []
    for seed in range(runs):
        settings = PhraseSettings(
            model=model.value, start="annealed", iterations=passes - ANNEALED_PASSES, seed=seed
        )
        ours, memory = run_alone(train_ours, concordance, settings)
        print(f"{model.value}, seed {seed}, {passes} passes")
        _print_side("ours", ours.seconds / passes, memory.peak, ours.objective)
        if lack:
            continue
        theirs, peak = train_prjava(prjava, concordance, settings)
        _print_side("prjava", theirs.seconds / passes, peak, theirs.objective)
        ratios.append(theirs.seconds / ours.seconds)
        print(f"  ratio {ratios[-1]:.1f}")
    if len(ratios) > 1:
        print(f"{model.value}: median ratio {median(ratios):.1f}")


def _print_side(name: str, pace: float, peak: float, objective: float) -> None:
    figures = f"{pace:.3f} s a pass, peak {peak:.0f} MB, objective {objective:,.0f}"
    print(f"  {name:8}{figures}", flush=True)


if __name__ == "__main__":
    typer.run(main)
