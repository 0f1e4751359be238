"""Threads for kernels that release the GIL."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# Work is cut up alike for any number of threads, so that sums round alike.
EDGES_PER_TASK = 8192


def run_tasks(
    function: Callable[[_Task], _Result], tasks: Iterable[_Task], threads: int
) -> list[_Result]:
    """Apply a function to each task in threads, and return the results in the tasks' order."""
    tasks = list(tasks)
    if min(threads, len(tasks)) <= 1:
        return list(map(function, tasks))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, tasks))


def in_slices(size: int) -> list[slice]:
    """Return the slices that cut so many edges into tasks."""
    return [slice(start, start + EDGES_PER_TASK) for start in range(0, size, EDGES_PER_TASK)]
