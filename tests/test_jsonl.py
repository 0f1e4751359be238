import gzip
import io
import json
import tracemalloc

import pytest

from spacy_eventcoref import EventCorefError
from spacy_eventcoref.formats.columns import USUAL_COLUMNS, Columns
from spacy_eventcoref.formats.inputs import iterate_inputs, read_arrivals, read_inputs, read_values
from spacy_eventcoref.formats.jsonl import read_jsonl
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


def read_feed(pipe, columns=USUAL_COLUMNS, warn=pytest.fail):
    """Yield each line's number with its document or its error."""
    for found in read_jsonl(pipe, "feed", columns, warn, is_pipe=True):
        is_bad = isinstance(found, EventCorefError)
        place = str(found).partition(":")[0] if is_bad else found[0]
        yield int(place.removeprefix("feed, line ")), found if is_bad else found[1]


def read(data, *columns, warn=pytest.fail):
    return list(read_feed(io.BytesIO(data), *columns, warn=warn))


def dated(*dates):
    return [{"text": str(i), "date": date} for i, date in enumerate(dates)]


def as_lines(objects):
    return "".join(f"{json.dumps(fields)}\n" for fields in objects).encode()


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
    assert number == 1
    assert str(error).startswith("feed, line 1: not JSON")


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


@pytest.mark.parametrize("proof_first", [True, False])
@pytest.mark.parametrize(("proof", "day"), [("13/04/2024", "04-03"), ("04/13/2024", "03-04")])
def test_all_inputs_have_one_rule_for_the_order_of_dates(tmp_path, proof_first, proof, day):
    step = 1 if proof_first else -1
    objects = dated(proof, "2024-05-01", "03/04/2024")[::step]
    expected = ["2024-04-13", "2024-05-01", f"2024-{day}"][::step]
    lines = as_lines(objects)
    files = {"a.jsonl": lines, "a.json": lines, "b.json": json.dumps(objects).encode()}
    for name, content in files.items():
        path = tmp_path / name
        path.write_bytes(content)
        assert [d.date for d in read_inputs([path], warn=pytest.fail)] == expected
        assert [d.date for _, d in read_arrivals([path], USUAL_COLUMNS, pytest.fail)] == expected
    for values in (objects, iter(objects)):
        assert [d.date for d in read_values(values, USUAL_COLUMNS, pytest.fail)] == expected


def test_a_pipe_goes_by_the_earlier_dates_that_are_real_and_agree():
    dates = dated("03/04/2024", "04/45/2024", "13/04/2024", "03/04/2024", "4/13/24", "3/4/24")
    found = [getattr(document, "date", "refused") for _, document in read(as_lines(dates))]
    assert found == ["refused", "refused", "2024-04-13", "2024-04-03", "2024-04-13", "refused"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_large_file_is_not_held_and_looking_ahead_loses_no_line(tmp_path, pack):
    dates = ["2024-04-03"] * 100 + ["03/04/2024"] * 299 + ["13/04/2024"]
    objects = [{"id": i, "text": "word " * 10_000, "date": date} for i, date in enumerate(dates)]
    path = tmp_path / "a.jsonl"
    path.write_bytes(pack(as_lines(objects)))
    expected = [(str(i), "2024-04-03") for i in range(399)] + [("399", "2024-04-13")]
    arrivals = (document for _, document in read_arrivals([path], USUAL_COLUMNS, pytest.fail))
    for documents in (iterate_inputs([path], USUAL_COLUMNS, pytest.fail, []), arrivals):
        tracemalloc.start()
        found = [(document.id, document.date) for document in documents]
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert found == expected
        assert peak < 10_000_000
