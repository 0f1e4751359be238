import csv
import gzip
import io
import json
import os
import sys
import threading

import pytest
from conftest import NEWS, run

from spacy_eventcoref.formats.inputs import read_inputs
from spacy_eventcoref.io.writing import open_output
from spacy_eventcoref.records import text_hash

TEXT = "😀 Norvale bought Quillon.\r\nThe buyback\u2028failed."


def lines(*documents):
    return "".join(json.dumps(document, ensure_ascii=False) + "\n" for document in documents)


@pytest.fixture
def resolve(tmp_path, eventcoref):
    def call(*documents):
        (tmp_path / "in.jsonl").write_text(lines(*documents))
        status, out, err = eventcoref("resolve", tmp_path / "in.jsonl", "-q")
        assert status == 0
        assert all(": no dates" in line for line in err.splitlines())
        return [json.loads(line) for line in out.splitlines()]

    return call


def test_a_folder_is_written_in_order_with_progress(tmp_path, eventcoref, news):
    status, out, err = eventcoref("resolve", NEWS, "-o", tmp_path / "out.jsonl")
    assert (status, out) == (0, "")
    assert "9/9" in err
    results = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [result["id"] for result in results] == [f"{name}.txt" for name in news]


def test_the_text_report_of_the_demo(eventcoref):
    _, out, _ = eventcoref("resolve", NEWS, "--format", "text")
    assert out.count("Story ") == 4
    assert "  Sources  quake-north-1.txt, quake-north-2.txt\n" in out
    assert "  Who      buyer: Norvale; goods: Quillon\n  Figures  price: 4,200,000,000 USD\n" in out


def test_the_text_report_passes_on_no_control_characters(tmp_path, eventcoref):
    (tmp_path / "a.txt").write_text("\x1b[2J Norvale bought Quillon. It bought\x07 Quillon.")
    _, out, _ = eventcoref("resolve", tmp_path, "--format", "text")
    assert "Norvale" in out
    assert not {"\x1b", "\x07"} & set(out)


def test_offsets_count_characters_of_the_text_as_given(resolve):
    (result,) = resolve({"id": 7, "text": TEXT, "date": "2024-05-01", "source": "ignored"})
    assert (result["id"], result["date"]) == ("7", "2024-05-01")
    assert result["mentions"][0]["text"] == "bought"
    assert all(TEXT[m["start"] : m["end"]] == m["text"] for m in result["mentions"])


def test_given_mentions_come_back_as_given(resolve):
    # Out of order, cutting a token, overlapping, repeated, and a bare space.
    offsets = [(32, 35), (10, 16), (35, 39), (10, 24), (10, 16), (9, 10)]
    given = [{"start": start, "end": end} for start, end in offsets]
    given[0]["class"] = "MINE"
    result, none = resolve({"text": TEXT, "mentions": given}, {"text": TEXT, "mentions": []})
    assert [(m["start"], m["end"]) for m in result["mentions"]] == offsets
    assert [m["text"] for m in result["mentions"]] == [TEXT[a:b] for a, b in offsets]
    assert [m["class"] for m in result["mentions"][:3]] == ["MINE", "OCCURRENCE", "OCCURRENCE"]
    assert result["id"] == text_hash(TEXT)
    assert none["mentions"] == []


def test_a_long_document_keeps_its_place(resolve):
    results = resolve({"text": "It rained."}, {"text": "x" * 70_000 + " He left."}, {"text": ""})
    assert [[m["text"] for m in r["mentions"]][-1:] for r in results] == [["rained"], ["left"], []]


@pytest.mark.parametrize(
    ("second_line", "message"),
    [
        ('{"text": "cut', "not JSON"),
        ("[" * 100_000, "not JSON"),
        ('["text"]', 'a string in "text"'),
        ('{"prose": "x"}', "cannot find the text among 'prose'"),
        ('{"id": "a", "text": "x"}', "is taken by"),
        ('{"id": 1.5, "text": "x"}', "whole number"),
        ('{"ID": "b", "id": "c", "text": "x"}', "--id-column"),
        ('{"text": "x\\ud83d"}', "half a character"),
        ('{"text": "x", "date": "03/04/2024"}', "ISO 8601"),
        ('{"text": "x", "date": "2024-02-30"}', "ISO 8601"),
        ('{"text": "x", "mentions": {}}', "must be a list"),
        ('{"text": "x", "mentions": [{"start": 0, "end": 2}]}', "outside the text"),
        ('{"text": "x", "mentions": [{"start": "0", "end": 1}]}', "whole numbers"),
        ('{"text": "é x", "mentions": [{"start": 0, "end": 2, "text": "é"}]}', "not bytes"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named_and_the_old_output_stays(tmp_path, eventcoref, second_line, message):
    (tmp_path / "in.jsonl").write_text('{"id": "a", "text": "x"}\n' + second_line)
    (tmp_path / "out.jsonl").write_text("old")
    status, _, err = eventcoref("resolve", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl")
    assert status == 1
    assert "in.jsonl, line 2: " in err
    assert message in err
    assert (tmp_path / "out.jsonl").read_text() == "old"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "no such file"),
        (["empty"], "nothing to read"),
        (["a.pdf"], "cannot read this kind"),
        (["russian.txt"], "russian.txt, line 2: this is not UTF-8"),
        (["cut.txt.gz"], "cannot unpack"),
        (["long.txt"], "limit is 1,000,000"),
        (["a.txt", "-o", "a.txt"], "both input and output"),
        (["a.txt", "-o", "missing/out.jsonl"], "cannot write there"),
        (["a.txt", "-o", "empty"], "is a folder"),
        (["a.txt", "-o", "out.xlsx"], "does not write .xlsx"),
        (["a.txt", "--model", "nope"], "no model 'nope'"),
        (["a.txt", "--pipeline", "en_nope"], "eventcoref download"),
        (["a.txt", "--pipeline", "numpy"], "Cannot load numpy"),
    ],
)
def test_mistakes_get_one_message(tmp_path, monkeypatch, eventcoref, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    files = {
        "a.txt": b"x",
        "a.pdf": b"x",
        "russian.txt": "\nюлия".encode("cp1251"),
        "cut.txt.gz": gzip.compress(b"text")[:-9],
        "long.txt": b"x" * 1_000_001,
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    status, out, err = eventcoref("resolve", *arguments)
    assert (status, out) == (1, "")
    assert message in err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings_gzip_and_line_ends_read_alike(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(TEXT.encode(encoding))
    data = (lines({"text": TEXT}) + "\n").replace("\n", "\r\n").encode(encoding)
    (tmp_path / "b.JSONL.gz").write_bytes(gzip.compress(data))
    assert [document.text for document in read_inputs([tmp_path], warn=pytest.fail)] == [TEXT] * 2


def test_a_folder_is_read_in_depth_and_skips_nothing_in_silence_but_hidden_files(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ("a.txt", "sub/a.txt", ".DS_Store", "photo.png"):
        (tmp_path / name).write_text("x")
    warnings = []
    assert [d.id for d in read_inputs([tmp_path], warn=warnings.append)] == ["a.txt", "sub/a.txt"]
    assert len(warnings) == 1
    assert "photo.png" in warnings[0]


def test_linked_folders_are_followed_but_not_in_circles(tmp_path):
    for name in ("news", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "elsewhere" / "a.txt").write_text("x")
    (tmp_path / "news" / "link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere" / "back").symlink_to(tmp_path / "news")
    assert [d.id for d in read_inputs([tmp_path / "news"], warn=pytest.fail)] == ["link/a.txt"]


def test_json_lines_without_a_suffix_are_not_taken_for_prose(tmp_path):
    (tmp_path / "part-0").write_text(lines({"text": TEXT}))
    (tmp_path / "story").write_text("Prose.")
    assert [d.text for d in read_inputs([tmp_path], warn=pytest.fail)] == [TEXT, "Prose."]


def test_a_saved_pipeline_keeps_its_settings_even_where_disabled(make_nlp, tmp_path, eventcoref):
    nlp = make_nlp(event_coref={"story_threshold": 0.0})
    nlp.disable_pipe("event_coref")
    nlp.to_disk(tmp_path)
    _, out, _ = eventcoref("resolve", NEWS, "--pipeline", tmp_path, "--format", "text")
    assert out.count("Story ") == 1


def test_dev_stdout_appends_under_a_redirect_whatever_the_encoding(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "log").write_text("old\n")
    script = '"$0" -m spacy_eventcoref resolve a.txt --format text -o /dev/stdout >> log'
    run("sh", "-c", script, sys.executable, cwd=tmp_path, PYTHONIOENCODING="ascii")
    log = (tmp_path / "log").read_text()
    assert log.startswith("old\nStory 1: ")
    assert "? Norvale" in log


def test_a_table_goes_in_and_comes_out_by_the_options(tmp_path, eventcoref):
    (tmp_path / "in.csv").write_text("Nr;Prose;Day\n7;Norvale bought Quillon.;03/04/2024\n")
    options = ["--text-column", "prose", "--id-column", "nr", "--date-column", "day"]
    command = ["resolve", tmp_path / "in.csv", "-o", tmp_path / "out.csv", *options]
    assert "line 2: the date 03/04/2024 is ambiguous" in eventcoref(*command)[2]
    assert eventcoref(*command, "--date-order", "dmy", "-q") == (0, "", "")
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row[name] for name in ("id", "date", "text")] == ["7", "2024-04-03", "bought"]


def test_stdin(eventcoref, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines({"text": TEXT}).encode())))
    assert json.loads(eventcoref("resolve", "-")[1])["mentions"][0]["text"] == "bought"


def test_output_appears_whole_or_not_at_all(tmp_path):
    with pytest.raises(KeyboardInterrupt), open_output(tmp_path / "out.jsonl") as file:
        file.write("half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []
    with open_output(tmp_path / "out.jsonl.gz") as file:
        file.write("whole")
    assert gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()) == b"whole"


def test_output_to_a_pipe_does_not_replace_it(tmp_path):
    pipe, received = tmp_path / "pipe", []
    os.mkfifo(pipe)
    reader = threading.Thread(target=lambda: received.append(pipe.read_text()), daemon=True)
    reader.start()
    with open_output(pipe) as file:
        file.write("through")
    reader.join(10)
    assert received == ["through"]
    assert pipe.is_fifo()
