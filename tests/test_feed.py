import gzip
import io
import json
import tracemalloc

import pytest

from spacy_eventcoref import EventCorefError
from spacy_eventcoref.formats.columns import Columns
from spacy_eventcoref.formats.feed import read_feed
from spacy_eventcoref.io import limits
from spacy_eventcoref.records import InputDocument
from spacy_eventcoref.text.dates import DateOrder

TEXT = "Café “Zoë” shut."
LINE = json.dumps({"id": "a", "text": TEXT}, ensure_ascii=False)


class Pipe(io.RawIOBase):
    """Gives the pieces one read at a time, and fails where a real pipe would wait."""

    def __init__(self, pieces):
        self.pieces, self.rest = iter(pieces), b""

    def readable(self):
        return True

    def readinto(self, buffer):
        piece = self.rest or next(self.pieces, None)
        assert piece is not None, "read on after the last line"
        piece, self.rest = piece[: len(buffer)], piece[len(buffer) :]
        buffer[: len(piece)] = piece
        return len(piece)


def read(data, *columns, warn=pytest.fail):
    return list(read_feed(io.BytesIO(data), *columns, warn=warn))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("size", [1, 3, 1000])
def test_a_line_comes_as_soon_as_it_is_complete(encoding, size):
    data = f"{LINE}\r\n\r\n{LINE}\n".encode(encoding)
    pipe = io.BufferedReader(Pipe(data[i : i + size] for i in range(0, len(data), size)))
    feed = read_feed(pipe, warn=pytest.fail)
    assert [next(feed), next(feed)] == [(n, InputDocument("a", TEXT)) for n in (1, 3)]
    feed.close()
    assert not pipe.closed


def test_a_short_first_line_is_not_held_back():
    number, error = next(read_feed(io.BufferedReader(Pipe([b"x\n"]))))
    assert (number, str(error)[:8]) == (1, "not JSON")


def test_a_bad_line_spoils_only_itself():
    bad = [b'{"text": "cut', b'{"text": "\xc3\xa9 \xff"}', b'{"text": "", "date": "03/04/2024"}']
    *errors, last = read(b"\n".join([*bad, LINE.encode()]))
    causes = ["not JSON", "not UTF-8", "ambiguous"]
    assert [n for (n, e), cause in zip(errors, causes, strict=True) if cause in str(e)] == [1, 2, 3]
    assert last == (4, InputDocument("a", TEXT))


def test_windows_1252_is_read_with_one_warning():
    warnings = []
    found = read(f"{LINE}\n{LINE}".encode("cp1252"), warn=warnings.append)
    assert [document.text for _, document in found] == [TEXT, TEXT]
    assert ["Windows-1252" in warning for warning in warnings] == [True]


def test_columns_and_the_order_of_dates_can_be_named():
    line = json.dumps({"Prose": TEXT, "n": 7, "day": "03/04/2024"}).encode()
    columns = Columns("prose", "n", "day", DateOrder.DAY_FIRST)
    assert read(line, columns) == [(1, InputDocument("7", TEXT, "2024-04-03"))]


def test_an_overlong_line_is_refused_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 1000)
    pipe = Pipe([*[b"x" * 8000] * 3000, f"\n{LINE}\n".encode(), b""])
    tracemalloc.start()
    (_, error), second = read_feed(io.BufferedReader(pipe))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "limit of 1,000 characters" in str(error)
    assert second == (2, InputDocument("a", TEXT))
    assert peak < 8_000_000


def test_gzip_is_unpacked_and_a_cut_is_reported():
    packed = gzip.compress(f"{LINE}\n".encode("utf-16"))
    assert read(packed) == [(1, InputDocument("a", TEXT))]
    for cut in (packed[:-4], f"{LINE}\n{LINE}".encode("utf-16")[:-1]):
        first, (number, error) = read(cut)
        assert first == (1, InputDocument("a", TEXT))
        assert (number, type(error)) == (2, EventCorefError)
