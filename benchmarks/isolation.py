"""Each side of a comparison runs in a process of its own, so that it has its own peak memory.

Memory and another program's processor time are read from /proc, so this needs Linux.
"""

import os
import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

_Result = TypeVar("_Result")


class PeakMemory(NamedTuple):
    """A process's peak in MB, and how much of it came after the imports and the arguments."""

    peak: float
    added: float


def run_alone(function: Callable[..., _Result], *arguments: Any) -> tuple[_Result, PeakMemory]:
    """Call a function in a new process, and return its result and that process's memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_with_memory, function, *arguments).result()


def _with_memory(function: Callable[..., _Result], *arguments: Any) -> tuple[_Result, PeakMemory]:
    before = peak_megabytes(os.getpid())
    result = function(*arguments)
    peak = peak_megabytes(os.getpid())
    return result, PeakMemory(peak, peak - before)


def peak_megabytes(pid: int) -> float:
    """Return a process's peak resident memory, or 0 if it has ended.

    `getrusage` will not do, since a child inherits its peak.
    """
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
