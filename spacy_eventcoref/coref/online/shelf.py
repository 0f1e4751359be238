"""The earlier documents that a stream has used last, unpacked and with what was computed."""

from collections import OrderedDict
from typing import Any

from ...io.packing import unpack_record
from ..kept import KeptRecord

# Of packed records: some 800 wires. With their results they take about 30 times as much.
_BYTES = 4_000_000


class Shelf:
    """Finds a record by its packed bytes, so that none can be out of date."""

    def __init__(self, size: int = _BYTES) -> None:
        self._size = self._room = size
        self._records: OrderedDict[bytes, KeptRecord] = OrderedDict()

    def __reduce__(self) -> tuple[Any, ...]:
        return Shelf, (self._size,)

    def unpack(self, packed: bytes) -> KeptRecord:
        """Return the record that has these bytes."""
        if (record := self._records.get(packed)) is not None:
            self._records.move_to_end(packed)
            return record
        record = KeptRecord.of(unpack_record(packed, compact=True))
        self.keep(packed, record)
        return record

    def keep(self, packed: bytes, record: KeptRecord) -> None:
        """Take a record that has these bytes. Those unused for longest make room for it."""
        if self._records.setdefault(packed, record) is record:
            self._room -= len(packed)
        while self._room < 0:
            dropped, old = self._records.popitem(last=False)
            self._room += len(dropped)
            # Results refer to their record, which would have to wait for the garbage collector.
            old.results.clear()
