"""The paper's tables in Markdown, and the three plots of its Figure 3."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from paper_protocol import METRICS, SCOPES

# By scope, metric and part, the mean and the standard deviation over runs, in per cent. Beside the
# scopes stand "events" and "untuned".
ModelFigures = Mapping[str, Any]


def format_table(title: str, rows: Mapping[str, ModelFigures]) -> Iterator[str]:
    for scope in SCOPES:
        yield f"\n## {title}, {scope}\n"
        yield "| Model | " + " | ".join(f"{m} {part}" for m in METRICS for part in "RPF") + " |"
        yield "|---" * (1 + 3 * len(METRICS)) + "|"
        for name, row in rows.items():
            cells = map(_format_score, row[scope].values())
            yield f"| {name} | {' | '.join(cells)} |"
    yield f"\n## {title}, beyond the paper\n"
    yield "| Model | Events among all mentions | CD B3 F on the test topics |\n|---|---|---|"
    for name, row in rows.items():
        yield f"| {name} | {row['events']:,.0f} | {row['untuned']:.1f} |"


def format_readings(readings: Mapping[str, Any]) -> Iterator[str]:
    yield "\n## Readings of the buffet, CD B3\n"
    yield "| Reading | Values sampled | Scheme | R | P | F |\n|---|---|---|---|---|---|"
    for name, reading in readings.items():
        for scheme, row in reading["schemes"].items():
            figures = " | ".join(f"{mean:.1f}" for mean, _ in row["CD"]["B3"].values())
            yield f"| {name} | {reading['per_cent']:.1f}% | {scheme} | {figures} |"


def _format_score(score: Mapping[str, list[float]]) -> str:
    (recall, _), (precision, _), (f1, spread) = score["recall"], score["precision"], score["f1"]
    return f"{recall:.1f} | {precision:.1f} | {f1:.1f} ± {spread:.1f}"


def draw_figure(results: Mapping[str, Any], path: Path) -> None:
    figure = Figure(figsize=(13, 3.8), layout="constrained")
    convergence, smoothing, selection = figure.subplots(1, 3)

    trace = results["convergence"]
    convergence.plot(trace["events"], color="C0")
    convergence.set(title="(a) HDP-flat, all four families", xlabel="Sweep")
    convergence.set_ylabel("Events, K", color="C0")
    likelihood = convergence.twinx()
    likelihood.plot([value / 1000 for value in trace["log_likelihood"]], color="C1", alpha=0.8)
    likelihood.set_ylabel("Log-likelihood, thousands", color="C1")

    lambdas = list(map(float, results["smoothing"]))
    for metric in METRICS:
        scores = [row["CD"][metric]["f1"][0] for row in results["smoothing"].values()]
        smoothing.semilogx(lambdas, scores, marker="o", label=metric)
    smoothing.set(title="(b) HDP-struct", xlabel="λ, the same for every type")
    smoothing.set(ylabel="F1 across documents", ylim=(0, 100))
    smoothing.legend()

    counts = results["selection"]
    bars = selection.bar(list(counts), [count["selected"] for count in counts.values()])
    selection.bar_label(bars, [f"{count['per_cent']:.1f}%" for count in counts.values()])
    selection.set(title="(c) iFHMM-iHMM", xlabel=r"$\alpha'$", ylabel="Feature values sampled")
    figure.savefig(path, dpi=90)
