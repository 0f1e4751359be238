"""The connection to a Dask cluster, and its failures in plain words."""

import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from ..errors import EventCorefError
from ..formats.messages import Warn

_CONNECT_SECONDS = 5


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def submit(self, task: Callable[[Any], Any], argument: Any) -> Any:
        with warnings.catch_warnings(), self._reaching():
            # Dask advises scattering instead, but scattered data dies with its worker.
            warnings.filterwarnings("ignore", "Sending large graph")
            # As one opaque call, since Dask would search a list of arguments for tasks.
            return self._client.submit(_call, _Call(task, argument), pure=False)

    def count_workers(self) -> int:
        """At least 1, so that work waits on the scheduler for the first to come."""
        with self._reaching():
            return max(1, len(self._client.nthreads()))

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, OSError) or self._client.status != "running":
                raise _lost(self._address) from None
            raise


class _Call:
    def __init__(self, task: Callable[[Any], Any], argument: Any) -> None:
        self.task, self.argument = task, argument


def _call(call: _Call) -> Any:
    return call.task(call.argument)


def _lost(address: str) -> EventCorefError:
    return EventCorefError(f"Lost the Dask scheduler at {address}. Restart it, and run this again.")


@contextmanager
def connect(address: str, warn: Warn) -> Iterator[Cluster]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise EventCorefError('A scheduler needs: pip install "spacy-eventcoref[dask]"') from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise EventCorefError(
            f"Cannot reach a Dask scheduler at {address!r} ({error}). Start one with "
            "`dask scheduler`, and give the address that it prints, such as tcp://HOST:8786."
        ) from None
    with client:
        if not client.nthreads():
            warn(f"The scheduler has no worker yet. Waiting for `dask worker {address}`.")
        try:
            yield Cluster(client, address)
        except CancelledError:
            raise _lost(address) from None
        except KilledWorker:
            raise EventCorefError(
                "Several workers died on the same task. Give each at least 2 GB of memory, "
                "and look at their logs."
            ) from None
        except ImportError as error:
            raise EventCorefError(
                f"A worker cannot run this ({error}). Install spacy-eventcoref on every worker."
            ) from None
