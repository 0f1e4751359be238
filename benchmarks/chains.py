"""Timing a sampler's chains, and setting them beside another's."""

import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from isolation import PeakMemory

# A kernel's positional and keyword arguments.
KernelCall = tuple[tuple[Any, ...], dict[str, Any]]


class Timing(NamedTuple):
    """What a sampler's chains cost, and where they ended.

    A draw is one mention in one sweep. The events and the likelihood are of the last sweep.
    """

    seconds: float
    draws: int
    events: int
    log_likelihood: float | None

    @property
    def rate(self) -> float:
        return self.draws / self.seconds


Runs = Sequence[tuple[Timing, PeakMemory]]


def time_chains(sample_chain: Callable[..., Any], calls: Sequence[KernelCall]) -> Timing:
    """Time whole calls of a sampler, with their set-up, their first seating and their trace."""
    start = time.process_time()
    traces = [sample_chain(*arguments, **settings)[1] for arguments, settings in calls]
    seconds = time.process_time() - start
    draws = sum(len(call[0][0]) * len(trace) for call, trace in zip(calls, traces, strict=True))
    events, log_likelihood, *_ = np.sum([trace[-1] for trace in traces], axis=0)
    return Timing(seconds, draws, int(events), float(log_likelihood))


def print_comparison(title: str, ours: Runs, other_name: str, theirs: Runs) -> None:
    print(title)
    for name, runs in (("kernel", ours), (other_name, theirs)):
        timings, memories = zip(*runs, strict=True)
        peak, added = max(memories)
        line = f"  {name:9}{median(t.rate for t in timings):>11,.0f} draws/s"
        line += f", peak {peak:.0f} MB ({added:.0f} added)"
        line += f", events {_span([t.events for t in timings])}"
        if timings[0].log_likelihood is not None:
            line += f", log-likelihood {_span([t.log_likelihood for t in timings])}"
        print(line)
    ratios = [a.rate / b.rate for (a, _), (b, _) in zip(ours, theirs, strict=True)]
    print(f"  ratio {median(ratios):.1f}, from {min(ratios):.1f} to {max(ratios):.1f}", flush=True)


def _span(values: Sequence[float]) -> str:
    return f"{min(values):,.0f} to {max(values):,.0f}"
