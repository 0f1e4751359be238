"""The connection to a Dask cluster, and its failures in plain words."""

import asyncio
import pickle
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from ..errors import EventCorefError
from ..io.messages import Warn

_CONNECT_SECONDS = 5
# In a run, a busy scheduler gets longer to answer, and is asked this often.
_ANSWER_SECONDS = 60
_ASKING_SECONDS = 5


class _Call:
    """A call that is made when it is unpickled.

    So Dask sees only `pickle.loads` and bytes. The scheduler needs no copy of this package, and a
    worker without one fails the task, where it would otherwise exit without a word.
    """

    def __init__(self, task: Callable[[Any], Any], argument: Any) -> None:
        self._call = task, (argument,)

    def __reduce__(self) -> Any:
        return self._call


class Cluster:
    def __init__(self, client: Any, address: str, warn: Warn) -> None:
        self._client, self._address, self._warn = client, address, warn
        self._had_workers = True

    def submit(self, task: Callable[[Any], Any], argument: Any) -> Any:
        if self._client.status != "running":
            raise self._lost()
        with warnings.catch_warnings():
            # Dask advises scattering instead, but scattered data dies with its worker.
            warnings.filterwarnings("ignore", "Sending large graph")
            call = pickle.dumps(_Call(task, argument))
            return self._client.submit(pickle.loads, call, pure=False)

    def result(self, future: Any) -> Any:
        from distributed import KilledWorker

        asked = time.monotonic()
        while not future.done():
            time.sleep(0.01)
            if time.monotonic() - asked > _ASKING_SECONDS:
                self.count_workers()
                asked = time.monotonic()
        try:
            return future.result()
        except CancelledError:
            raise self._lost() from None
        except KilledWorker:
            raise EventCorefError(
                "Several workers died on the same task. Give each at least 2 GB of memory, "
                "and look at their logs."
            ) from None
        except ImportError as error:
            raise EventCorefError(
                f"A worker cannot run this ({error}). Install spacy-eventcoref on every worker."
            ) from None

    def count_workers(self) -> int:
        """Return the number of workers, or 1 so that work waits for the first to come."""
        try:
            count = _ask_for_workers(self._address, _ANSWER_SECONDS)
        except (OSError, asyncio.TimeoutError):
            raise self._lost() from None
        if self._had_workers and not count:
            self._warn(f"The scheduler has no worker. Waiting for `dask worker {self._address}`.")
        self._had_workers = count > 0
        return max(1, count)

    def _lost(self) -> EventCorefError:
        return EventCorefError(
            f"Lost the Dask scheduler at {self._address}. Restart it, and run this again."
        )


def _ask_for_workers(address: str, seconds: float) -> int:
    """Return the number of workers. A Client would wait for ever on a peer that stays silent."""
    from distributed import Security, rpc

    async def ask() -> int:
        arguments = Security().get_connection_args("client")
        async with rpc(address, timeout=_CONNECT_SECONDS, connection_args=arguments) as scheduler:
            return len(await scheduler.ncores())

    # In a thread, since a notebook's own already runs an event loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(ask(), seconds)).result()


@contextmanager
def connect(address: str, warn: Warn) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError:
        raise EventCorefError("A scheduler needs Dask. Run `pip install distributed`.") from None
    try:
        _ask_for_workers(address, _CONNECT_SECONDS)
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise EventCorefError(
            f"Cannot reach a Dask scheduler at {address!r} ({str(error) or 'no answer'}). Run "
            "`dask scheduler`, and give the address that it prints, such as tcp://HOST:8786."
        ) from None
    try:
        yield Cluster(client, address, warn)
    finally:
        with suppress(OSError, asyncio.TimeoutError):
            client.close(timeout=_CONNECT_SECONDS)
