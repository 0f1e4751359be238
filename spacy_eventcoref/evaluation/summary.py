"""An evaluation with its protocol, as JSON data and as a table."""

from collections.abc import Iterator
from typing import Any

from .metrics import Score, conll_f1
from .protocol import Evaluation


def summarise(evaluation: Evaluation) -> dict[str, Any]:
    """Return an evaluation as JSON data, in which every figure is a percentage."""
    summary: dict[str, Any] = {"protocol": evaluation.protocol}
    if not evaluation.gold_mentions:
        summary["detection"] = percentages(evaluation.mentions.scores())
    if (accuracy := evaluation.mentions.class_accuracy) is not None:
        summary["class_accuracy"] = round(100 * accuracy, 2)
    if evaluation.calibration_error is not None:
        summary["calibration_error"] = round(100 * evaluation.calibration_error, 2)
    summary["coreference"] = [
        {
            "scope": scope,
            "singletons": singletons,
            "scores": percentages(scores),
            "conll_f1": round(100 * conll_f1(scores), 2),
        }
        for (scope, singletons), scores in evaluation.coreference.items()
    ]
    return summary


def percentages(scores: dict[str, Score]) -> dict[str, dict[str, float]]:
    return {
        name: {part: round(100 * getattr(score, part), 2) for part in ("recall", "precision", "f1")}
        for name, score in scores.items()
    }


def format_summary(summary: dict[str, Any]) -> Iterator[str]:
    """Yield the lines that `eventcoref evaluate` prints."""
    for name, value in summary["protocol"].items():
        yield f"{name + ':':11}{value}"
    if "detection" in summary:
        yield from _table("Mention detection", summary["detection"])
    if "class_accuracy" in summary:
        yield f"\nClass accuracy on matched mentions: {summary['class_accuracy']:.1f}"
    if "calibration_error" in summary:
        yield f"\nCalibration error of the confidences: {summary['calibration_error']:.1f}"
    if "figures" in summary:
        yield f"\n{'':48}{'%':>7}{'of':>7}"
        for name, figure in summary["figures"].items():
            yield f"  {name:46}{figure['percent']:7.1f}{figure['of']:7}"
    for row in summary.get("coreference", ()):
        singletons = "with" if row["singletons"] else "without"
        title = f"{row['scope'].capitalize()} documents, {singletons} singletons"
        yield from _table(title, row["scores"])
        yield f"  {'CoNLL':38}{row['conll_f1']:21.1f}"


def _table(title: str, scores: dict[str, dict[str, float]]) -> Iterator[str]:
    yield f"\n{title:40}{'R':>7}{'P':>7}{'F1':>7}"
    for name, score in scores.items():
        yield f"  {name:38}" + "".join(f"{value:7.1f}" for value in score.values())
