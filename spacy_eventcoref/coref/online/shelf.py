"""The earlier documents that a stream has used last, unpacked and with what was computed."""

from collections import OrderedDict
from typing import Any

from ...io.packing import unpack_record
from ..kept import KeptRecord

# Of packed records: some 600 wires. With their results they take about 30 times as much.
_BYTES = 4_000_000


class Shelf:
    """Finds a record by its packed bytes, so that none can be out of date."""

    def __init__(self, size: int = _BYTES) -> None:
        self._size = self._room = size
        self._records: OrderedDict[bytes, KeptRecord] = OrderedDict()

    def __reduce__(self) -> tuple[Any, ...]:
        return Shelf, (self._size,)

    def unpack(self, packed: bytes) -> KeptRecord:
        """Return the record, and drop those that were unused for longest if there is no room."""
        if (record := self._records.get(packed)) is not None:
            self._records.move_to_end(packed)
            return record
        record = self._records[packed] = KeptRecord.of(unpack_record(packed, compact=True))
        self._room -= len(packed)
        while self._room < 0:
            dropped, old = self._records.popitem(last=False)
            self._room += len(dropped)
            # Results refer to their record, which would have to wait for the garbage collector.
            old.results.clear()
        return record
