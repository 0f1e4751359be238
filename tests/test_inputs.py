import csv
import gzip
import io
import json
import sys
import zipfile
import zlib
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
import tiny_corpora
from hypothesis import given
from hypothesis import strategies as st
from news_files import Reader
from properties import seeded, texts
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_eventcoref import EventCorefError
from spacy_eventcoref.formats.columns import Columns
from spacy_eventcoref.formats.corpora.reading import read_corpus
from spacy_eventcoref.formats.inputs import read_inputs
from spacy_eventcoref.io import limits
from spacy_eventcoref.io.folders import corpus_files
from spacy_eventcoref.records import InputDocument, text_hash
from spacy_eventcoref.text.dates import DateOrder, read_date

CLEAN = [
    InputDocument("1", "Zoë sold “Café”, for €5.", "2024-05-13"),
    InputDocument("2", "It rained; she left.", "2024-05-01"),
]
OBJECTS = [{"id": d.id, "text": d.text, "date": d.date} for d in CLEAN]
JSONL = "".join(json.dumps(fields, ensure_ascii=False) + "\n" for fields in OBJECTS)
CSV = "id,text,date\n" + "".join(f'{d.id},"{d.text}",{d.date}\n' for d in CLEAN)
TSV = "id\ttext\tdate\n" + "".join(f"{d.id}\t{d.text}\t{d.date}\n" for d in CLEAN)
TIMEML = """<?xml version="1.0" encoding="UTF-8"?><TimeML><DCT>
<TIMEX3 functionInDocument="CREATION_TIME" value="2013-03-22T10:00">Friday</TIMEX3></DCT>
<TEXT>Zoë <EVENT class="REPORTING">said</EVENT> so &amp; left.</TEXT></TimeML>"""
CONLL = """#begin document (nw/a); part 000
nw/a   0   0   Zoë      NNP   (TOP(S(NP*)   -   -   -   -   *   -
nw/a   0   1   opened   VBD   (VP*          -   -   -   -   *   (3|(3)
nw/a   0   2   fire     NN    *)))          -   -   -   -   *   3)

nw/a   0   0   Why      WRB   (TOP*)        -   -   -   -   *   -

#end document
#begin document (nw/a); part 001
nw/a   1   0   War      NN    (TOP*)        -   -   -   -   *   (3)

#end document
"""
CAT = tiny_corpora.cat_xml(["Zoë [bought|A] it .", "It [rose|] ."])


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)


def words(document):
    return [document.text[m.start : m.end] for m in document.mentions]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", JSONL),
        ("a.json", json.dumps(OBJECTS, indent=1, ensure_ascii=False)),
        ("a.csv", CSV),
        ("a.tsv", TSV),
        ("a.conll", CONLL),
        ("a.tml", TIMEML),
        ("a.xml", CAT),
    ],
    ids=lambda value: value[:7],
)
def test_every_format_reads_alike_however_it_is_saved(read, monkeypatch, name, content):
    expected = read(name, content)
    assert "Zoë" in expected[0].text
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
        assert not read.warnings
        data = content.replace("\n", "\r\n").encode(encoding)
        assert read(name, data) == read(f"{name}.gz", gzip.compress(data)) == expected
    assert ["Windows-1252" in warning for warning in read.warnings] == [True, True]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(content.encode()))))
    piped = read_inputs([Path("-")], warn=pytest.fail)
    assert [(d.text, d.date) for d in piped] == [(d.text, d.date) for d in expected]


@pytest.mark.parametrize(
    "text", ["Hi", "It\u2019s", "30°C", "5 €", "A £5 café", "Jyväskylä äänestää"]
)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_short_texts_are_read_in_their_own_encoding(read, text, encoding):
    assert read("a.txt", text.encode(encoding)) == [InputDocument("a.txt", text)]
    assert bool(read.warnings) == (encoding == "cp1252" and not text.isascii())


VARIANTS = {
    "semicolons.csv": CSV.replace(',"', ';"').replace('",', '";').replace("d,text,", "d;text;"),
    "sep-line.csv": "sep=,\n" + CSV,
    "header-case.csv": CSV.replace("id,text,date", " Doc ID , BODY ,Published At"),
    "padded.csv": CSV.replace(',"', ', "').replace('",', '", ').replace("d,text,", "d, text, "),
    "title.csv": 'Content\n"May, by "Ann\n,,\n' + CSV,
    "blank-rows.csv": CSV.replace("\n", "\n\n,,\n"),
    "trailing-commas.csv": CSV.replace("\n", ",\n"),
    "old-mac.csv": CSV.replace("\n", "\r"),
    "joined.csv": CSV.replace("\n2,", "\n\ufeffid,text,date\n2,"),
    "us-dates.csv": CSV.replace("2024-05-13", "5/13/2024").replace("2024-05-01", "5/1/2024"),
    "uk-dates.csv": CSV.replace("2024-05-13", "13/05/24").replace("2024-05-01", "01/05/24"),
    "float-ids.csv": CSV.replace("\n1,", "\n1.0,").replace("\n2,", "\n2.0,"),
    "tabs.csv": TSV,
    "delimiters-in-names.csv": TSV.replace("\t", "|")
    .replace("\n", "|x\n")
    .replace("date|x", "date|Price, net; EUR"),
    "unicode-text.txt": TSV,
    "lines.json": JSONL,
    "lines.txt": JSONL,
    "joined.jsonl": JSONL.replace("\n", "\n\ufeff"),
    "array.jsonl": json.dumps(OBJECTS),
    "wrapped.json": json.dumps({"message": "ok", "articles": OBJECTS}),
    "numeric-ids.jsonl": JSONL.replace('"1"', "1").replace('"2"', "2.0"),
    "key-case.jsonl": JSONL.replace('"id"', '"ID"').replace('"text"', '"Content "'),
    "pandas.jsonl": JSONL.replace('"2024-05-01"', "1714521600000"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_file_as_people_save_it_gives_the_clean_documents(read, name):
    assert read(name, VARIANTS[name]) == CLEAN


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,Body\nx,y", "line 1: 'text' and 'Body' could each be the text"),
        ("a.csv", "text,text\nx,y", "Rename one"),
        ("a.csv", "Title\nn,prose\n1,x", "line 2: cannot find the text among 'n', 'prose'"),
        ("a.csv", 'id,text\n1,"x\ny"\n1,z', "line 4: the id '1' is taken by .*line 2"),
        ("a.csv", "id,text\n1,x\n2,One, two", "line 3: the row has 3 cells"),
        ("a.csv", "id,text\n1,x\nTotal: 1", "line 3: the row has 1 cells"),
        ("a.csv", 'id,text\n1,"open\n2,y\n3,z', "line 2: cannot read this row"),
        ("a.csv", "text,date\nx,03/04/2024", "line 2: the date 03/04/2024 is ambiguous"),
        ("a.csv", "text,date\nx,13/4/24\ny,4/13/24\nz,3/4/24", "line 4: .* is ambiguous"),
        ("a.csv", b"PK\x03\x04\0", "office file"),
        ("a.json", '[{"body": "x", "content": "y"}]', "entry 1: .* --text-column"),
        ("a.json", '[\n{"text": "x"},\n]', "line [23], column .*: not JSON"),
        ("a.json", '{"a": [{"text": "x"}], "b": [{"text": "y"}]}', "both hold documents"),
        ("a.jsonl", '{"text": "x", "text": "y"}', "line 1: an object has the key 'text' twice"),
        ("a.jsonl", '{"text": 5}', 'line 1: expected a string in "text"'),
        ("a.jsonl", '{"text": null}', "line 1: it has no text"),
        ("a.txt", "é\n".encode() + b"\xe9", "line 2: this is not UTF-8"),
        ("a.txt", "東京で地震".encode("shift_jis"), "line 1: this is not UTF-8"),
        ("a.jsonl", '{"id": "a", "text": "Пожар"}'.encode("cp1251"), "line 1: this is not UTF-8"),
        ("a.txt", b"It rained.\n\0Ten died.\n", "line 2: .*NUL bytes"),
        ("a.txt", "Rain".encode("utf-16")[:-1], "UTF-16 text is damaged"),
        ("a.xml", "<urlset/>", "neither CAT nor TimeML"),
        ("a.tml", '<!DOCTYPE TimeML [<!ENTITY e "x">]><TimeML>&e;</TimeML>', "entities"),
        ("a.conll", "1\tZoë\tZoë\tPROPN\tNNP\t_\t0\troot\t_\tSpaceAfter=No", "line 1: expected"),
        ("a.spacy", zlib.compress(b"text"), "not a DocBin"),
    ],
)
def test_what_is_ambiguous_or_broken_is_refused_by_its_cause(read, name, content, message):
    with pytest.raises(EventCorefError, match=f"{name}.*{message}"):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "News\nid,text\n1,x", "what is above it is skipped"),
        ("a.csv", "id,text\n1,\n2,", "no text"),
        ("a.csv", "text,id\nbroken\nline,1", "shorter than the header"),
        ("a.csv", "text,mentions\nx,[]", "mentions is not read"),
        ("a.csv", "text,date\nx,01.05.2024\ny,02.05.2024", "day.month.year"),
        ("a.jsonl", '{"text": "x", "body": "y"}\n' * 2, "not from 'body'"),
    ],
)
def test_what_is_assumed_or_skipped_is_said_once(read, name, content, message):
    read(name, content)
    assert [message in warning for warning in read.warnings] == [True]


def test_named_columns_settle_a_choice_and_an_empty_name_reads_none(read):
    table = "id,text,body,date\n1,x,y,soon\n1,x,z,later"
    found = read("a.csv", table, text="Body", id="", date="")
    assert found == [InputDocument(text_hash(text), text) for text in "yz"]
    with pytest.raises(EventCorefError, match="cannot find 'day' among"):
        read("a.csv", table, text="body", date="day")
    read("a.jsonl", JSONL, date="day")
    assert "no 'day'" in read.warnings[0]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", 'text\nOne, two; three.\n"Four,\nfive."', ["One, two; three.", "Four,\nfive."]),
        ("a.tsv", 'id\ttext\n1\t"Go," he said.\n2\tNo.', ['"Go," he said.', "No."]),
        ("a.tsv", 'id\ttext\n1\t"Go on\n2\tA 12"', ['"Go on', 'A 12"']),
        ("a.csv", f"id,text\n1,{'x' * 200_000}", ["x" * 200_000]),
        ("a.csv", "body,kind,state\nOne.,article,published\nTwo.,blog,draft", ["One.", "Two."]),
        ("a.json", '["One.", "Two."]', ["One.", "Two."]),
        ("a.json", '{\n"text": "x",\n"mentions": [{"start": 0, "end": 1, "text": "x"}]}', ["x"]),
    ],
    ids=range(7),
)
def test_texts_come_back_as_written(read, name, content, expected):
    limit = csv.field_size_limit()
    assert [document.text for document in read(name, content)] == expected
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize(
    "text",
    ["Text, photos by Ann\nOne, two.", "[Reuters] Rain.", '["We won," she said]', "Story\nRain."],
)
def test_prose_is_not_taken_for_data(read, text):
    assert read("a.txt", text) == [InputDocument("a.txt", text)]


def test_annotated_formats_give_their_mentions(read):
    first, second = read("a.v4_gold_conll", CONLL)
    assert (first.id, second.id, first.text) == ("nw/a", "nw/a#1", "Zoë opened fire\nWhy")
    assert words(first) == ["opened", "opened fire"]
    assert first.mentions[0].event == first.mentions[1].event != second.mentions[0].event
    (timeml,) = read("a.tml", TIMEML)
    assert (timeml.text, timeml.date) == ("Zoë said so & left.", "2013-03-22")
    assert (words(timeml), timeml.mentions[0].label) == (["said"], "REPORTING")
    assert words(read("a.xml", CAT)[0]) == ["bought", "rose"]


def test_timeml_may_have_its_text_in_the_root(read):
    (bare,) = read("a.tml", TIMEML.replace("\n<TEXT>", "").replace("</TEXT>", ""))
    assert [bare] == read("a.tml", TIMEML)


def test_files_without_annotations_have_their_mentions_detected(read):
    files = {
        "a.conll": "a 0 0 Rain -",
        "a.tml": "<TimeML><TEXT>Rain</TEXT></TimeML>",
        "a.xml": tiny_corpora.cat_xml(["Rain"]),
        "a.spacy.gz": gzip.compress(DocBin(docs=[Doc(Vocab(), ["Rain"], [False])]).to_bytes()),
    }
    for name, content in files.items():
        assert [(d.text, d.mentions) for d in read(name, content)] == [("Rain", None)]


def test_gold_documents_are_read_like_any_others(tmp_path):
    gold = [{"Prose": "Rain", "mentions": [{"start": 0, "end": 4, "event": 1}]}]
    (tmp_path / "a.json").write_text(json.dumps(gold), "utf-16")
    (tmp_path / "b.xml").write_text(CAT, "utf-8")
    _, documents = read_corpus(tmp_path, None, None, columns=Columns("prose"))
    assert list(map(words, documents)) == [["Rain"], ["bought", "rose"]]


def test_patterns_and_folders_pass_over_stray_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("news/sub").mkdir(parents=True)
    for name in (".DS_Store", "Thumbs.db", "desktop.ini", "~$a.csv", "core", "b.png"):
        Path("news", name).write_bytes(b"\0\0\1")
    for name in ("a[1].txt", "sub/c.txt"):
        Path("news", name).write_text("x")
    for paths in (["news/**"], ["news/*"], sorted(Path("news").glob("[abcs]*"))):
        warnings = []
        documents = read_inputs(list(map(Path, paths)), warn=warnings.append)
        assert [document.id for document in documents] == ["news/a[1].txt", "news/sub/c.txt"]
        assert [w.split(":")[0] for w in warnings] == ["Skipped news/b.png", "Skipped news/core"]


def test_prose_on_stdin_is_one_document(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"It rained.\n")))
    warnings = []
    (document,) = read_inputs([Path("-")], warn=warnings.append)
    assert document == InputDocument(text_hash("It rained.\n"), "It rained.\n")
    assert "one text" in warnings[0]


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("a.txt", b"\n" * 4_000_001, "4,000,000 bytes"),
        ("a.csv.gz", gzip.compress(b"\n" * 4_000_001), "4,000,000 bytes"),
        ("a.spacy", zlib.compress(b"\n" * 4_000_001), "4,000,000 bytes"),
        # Cut short: it is refused before its end is reached.
        ("a.jsonl.gz", gzip.compress(b"x" * 3_000_000)[:-20], "1,000 characters"),
        ("a.jsonl", '{"text": "x"}' + " " * 1000 + "\n{}", "line 1: .*1,000 characters"),
        ("a.csv", "id,text\n1," + "x" * 1000, "line 2: .*1,000 characters"),
        ("a.csv", "id,text\n1," + "x" * 101, "line 2: .*limit is 100"),
        ("a.txt", "x" * 101, "limit is 100"),
    ],
    ids=range(8),
)
def test_input_beyond_a_limit_is_refused(read, monkeypatch, name, content, limit):
    monkeypatch.setattr(limits, "FILE_BYTES", 4_000_000)
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 1000)
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 100)
    with pytest.raises(EventCorefError, match=limit):
        read(name, content)


def test_archives_have_the_same_limit(tmp_path, monkeypatch):
    tiny_corpora.write_all(tmp_path)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.tml.gz", gzip.compress(b" " * 2000))
    assert corpus_files(tmp_path / "a.zip", ".tml") == {"a.tml": b" " * 2000}
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    for name, suffix in (("a.zip", ".tml"), ("ecbplus/ECB+.zip", ".xml"), ("meantime.tar.gz", "")):
        with pytest.raises(EventCorefError, match="1,000 bytes"):
            corpus_files(tmp_path / name, suffix)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("2024-05-01T09:30:00Z", "2024-05-01T09:30:00Z"),
        ("Wed, 01 May 2024 09:30:00 +0200", "2024-05-01T09:30:00+02:00"),
        ("Wed May 01 2024 09:30:00 GMT+0200 (Summer Time)", "2024-05-01T09:30:00+02:00"),
        ("1 May 2024 09:30 UTC-3", "2024-05-01T09:30:00-03:00"),
        ("Wed May 01 2024 09:30:00 EST", "2024-05-01T09:30:00-05:00"),
        ("4/13/68", "1968-04-13"),
        ("4/13/2068", "2068-04-13"),
        (1714555800_000_000_000, "2024-05-01T09:30:00+00:00"),
        ("5/13/2024 9:30 PM", "2024-05-13T21:30:00"),
        (1714555800, "2024-05-01T09:30:00+00:00"),
        ("20240501093000", "2024-05-01T09:30:00"),
        *((value, "2024-05-01") for value in ("May 1st, 2024", "1-May-24", 20240501, 45413)),
        *((value, "2024-05-01") for value in (" 2024/5/1", "2024-05-01 00:00:00", "1.5.2024")),
        ("05/05/2024", "2024-05-05"),
        *((value, None) for value in (None, "", "N/A", "NaT")),
    ],
)
def test_spellings_of_dates(value, expected):
    assert read_date(value, None, print) == expected


@pytest.mark.parametrize(
    "value", ["May 2024", "May 1", 2024, "2024-13-01", "31/02/2024", "13/13/2024", "soon", True]
)
def test_no_part_of_a_date_is_made_up(value):
    with pytest.raises(EventCorefError, match="no date with a year, a month and a day"):
        read_date(value, None, pytest.fail)


@seeded
@given(st.dates(date(1900, 1, 1), date(2099, 12, 31)))
def test_any_day_survives_any_spelling(day):
    for pattern in ("%Y-%m-%d", "%Y%m%d", "%Y.%m.%d", "%d %B %Y", "%b %d, %Y", "%A, %B %d, %Y"):
        assert read_date(day.strftime(pattern), None, pytest.fail) == day.isoformat()
    for order, pattern in zip(DateOrder, ("%d/%m/%Y", "%m-%d-%Y"), strict=True):
        assert read_date(day.strftime(pattern), order, pytest.fail) == day.isoformat()


@seeded
@given(
    st.lists(texts, min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_texts_survive_tables_and_json(read, written, delimiter, quoting, encoding):
    expected = [InputDocument(str(i), text) for i, text in enumerate(written)]
    table = io.StringIO(newline="")
    rows = [("id", "text"), *enumerate(written)]
    csv.writer(table, delimiter=delimiter, quoting=quoting).writerows(rows)
    objects = [json.dumps({"id": i, "text": text}, ensure_ascii=False) for i, text in rows[1:]]
    files = {
        "a.csv": table.getvalue(),
        "a.jsonl": "\n".join(objects),
        "a.json": f"[{','.join(objects)}]",
    }
    for name, content in files.items():
        assert read(name, content.encode(encoding)) == expected


@seeded
@given(st.integers(0, 400), st.integers(0, 30), texts.map(str.encode) | st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_and_never_crashes(read, start, length, noise):
    files = {"a.jsonl": JSONL, "a.csv": CSV, "a.conll": CONLL, "a.tml": TIMEML, "a.xml": CAT}
    for name, content in files.items():
        data = content.encode()
        cut = start % len(data)
        with suppress(EventCorefError):
            for document in read(name, data[:cut] + noise + data[cut + length :]):
                assert all(words(document)) if document.mentions else document.id
