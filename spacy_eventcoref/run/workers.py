"""Where tasks run: in this process, in local processes, or on a Dask cluster."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from numbers import Integral
from typing import Any

from ..errors import EventCorefError
from ..io.messages import Warn
from .cluster import connect

# Like the built-in `map`: the results come in the order of the arguments.
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
# Enough to keep workers busy while the driver waits for the oldest task.
_TASKS_PER_WORKER = 3


def open_workers(count: int, scheduler: str | None, warn: Warn) -> AbstractContextManager[Map]:
    if not isinstance(count, Integral) or count < 1:
        raise EventCorefError(f"The number of workers is {count!r}. Give 1 or more.")
    if scheduler is not None and count != 1:
        raise EventCorefError("A scheduler has its own workers. Give it or a number, not both.")
    if scheduler is not None:
        return _on_cluster(scheduler, warn)
    return _in_processes(int(count)) if count > 1 else nullcontext(map)


def _map_in_order(
    submit: Callable[..., Any],
    result: Callable[[Any], Any],
    count_workers: Callable[[], int],
    task: Callable[[Any], Any],
    arguments: Iterable[Any],
) -> Iterator[Any]:
    """Yield the results in order. An executor's `map` would hold all arguments at once."""
    pending: deque[Any] = deque()
    for argument in arguments:
        pending.append(submit(task, argument))
        while len(pending) >= _TASKS_PER_WORKER * count_workers():
            yield result(pending.popleft())
    while pending:
        yield result(pending.popleft())


@contextmanager
def _on_cluster(address: str, warn: Warn) -> Iterator[Map]:
    with connect(address, warn) as cluster:
        yield partial(_map_in_order, cluster.submit, cluster.result, cluster.count_workers)


@contextmanager
def _in_processes(count: int) -> Iterator[Map]:
    pool = ProcessPoolExecutor(count, initializer=_follow_driver)
    try:
        yield partial(_map_in_order, pool.submit, Future.result, lambda: count)
    except BrokenProcessPool:
        raise EventCorefError(
            "A worker process died, perhaps for want of memory. Try fewer workers."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_driver() -> None:
    """Make a worker end in silence on Ctrl-C, and when its driver is killed."""

    def exit_with_driver() -> None:
        if driver := multiprocessing.parent_process():
            driver.join()
            os._exit(1)

    # The driver may have been forked while another of its threads had the collector off.
    gc.enable()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=exit_with_driver, daemon=True).start()
