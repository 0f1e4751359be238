"""Feeds, workbooks, Parquet, web pages and archives' exports."""

import datetime
import gzip
import io
import json
import socket
import sys
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pyarrow
import pytest
from news_files import (
    ARCHIVES,
    ARTICLES,
    ATOM,
    FIRE,
    PAGE,
    RSS,
    TRAM,
    Reader,
    as_page,
    seen,
    word_document,
    workbook,
)
from pyarrow import parquet

from spacy_eventcoref import EventCorefError
from spacy_eventcoref.formats import extras
from spacy_eventcoref.formats.inputs import read_inputs
from spacy_eventcoref.formats.rows import EVENT_COLUMNS, MENTION_COLUMNS
from spacy_eventcoref.io import limits
from spacy_eventcoref.text.layout import TidyText

ROWS = [["Headline", "Date", "Text"], *map(list, ARTICLES)]


def as_parquet(rows):
    file = io.BytesIO()
    parquet.write_table(pyarrow.Table.from_pylist(rows), file)
    return file.getvalue()


FILES = {
    "a.rss": RSS.encode(),
    "atom.xml": ATOM.encode(),
    "a.xlsx": workbook(News=ROWS),
    "a.parquet": as_parquet([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]),
    "nexis-uni.docx": word_document(ARCHIVES["nexis-uni"]),
    "nexis-uni.html": as_page(ARCHIVES["nexis-uni"]).encode(),
    "factiva.html": as_page(ARCHIVES["factiva"]).encode(),
    **{f"{name}.txt": content.encode() for name, content in ARCHIVES.items()},
}


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a reader went online"))
    return Reader(tmp_path)


def piped(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    return read_inputs([Path("-")], warn=pytest.fail)


@pytest.mark.parametrize("name", FILES)
def test_a_container_gives_its_articles_from_a_file_or_a_pipe(read, monkeypatch, name):
    documents = read(name, FILES[name])
    assert seen(documents) == seen(piped(monkeypatch, FILES[name])) == ARTICLES
    assert seen(read(f"{name}.gz", gzip.compress(FILES[name]))) == ARTICLES
    assert read.warnings == []


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith(("txt", "rss", "xml"))])
def test_it_reads_alike_from_windows(read, name):
    data = FILES[name].decode("utf-8-sig").replace("\n", "\r\n").encode("utf-16")
    assert read(name, data) == read(name, FILES[name])


def test_a_feed_gives_ids_zones_and_metadata(read):
    fire, tram = read("a.xml", RSS)
    assert (fire.id, tram.id) == ("fire", "https://courier.example/tram")
    assert (fire.date, fire.text) == ("2024-05-07T23:00:00-05:00", FIRE.replace(". ", ".\n\n"))
    assert fire.meta == {
        "description": "Two saved.",
        "url": "https://courier.example/fire",
        "source": "Tolmouth Courier",
    }
    assert [d.text for d in read("a.xml", RSS, text="description")] == ["Two saved.", TRAM]


def test_a_feed_may_be_sloppy_and_in_its_own_encoding(read):
    sloppy = RSS.replace("utf-8", "koi8-r").replace("Tram approved", "Трамвай & bus")
    assert read("a.xml", sloppy.encode("koi8-r"))[1].title == "Трамвай & bus"
    assert ["not well formed" in warning for warning in read.warnings] == [True]


def test_a_feed_neither_expands_entities_nor_opens_what_it_names(read, tmp_path):
    (tmp_path / "other.xml").write_text(RSS)
    for value in ('"Fire"', f'SYSTEM "{(tmp_path / "other.xml").as_uri()}"'):
        declared = f"<!DOCTYPE rss [\n<!ENTITY e {value}>\n]>\n<rss"
        with pytest.raises(EventCorefError, match="declares XML entities"):
            read("a.rss", RSS.replace("<rss", declared).replace("Two saved.", "&e;"))
    with pytest.raises(EventCorefError, match="broken XML"):
        read("a.rss", str(tmp_path / "other.xml"))


def test_a_workbook_has_dates_numbers_and_several_sheets(read):
    first = [["Week 19"], [], ["ID", "Published", "Body", "Desk"], [7, 45419.0, FIRE, "City"]]
    data = workbook(Notes=[["Title", "Cuttings"]], May=first, June=[["id", "text"], [8, TRAM]])
    fire, tram = read("a.xlsx", data)
    assert (fire.id, fire.date, fire.meta, tram.id) == ("7", "2024-05-07", {"Desk": "City"}, "8")
    assert ["'Notes'" in read.warnings[0], "row 3" in read.warnings[1]] == [True, True]
    with pytest.raises(EventCorefError, match=r"a.xlsx, row 2: 'soon' is no date"):
        read("a.xlsx", workbook(News=[["text", "date"], [FIRE, "soon"]]))


def test_a_stray_cell_far_out_is_refused_before_it_fills_the_memory(read):
    with pytest.raises(EventCorefError, match=r"reaches to XFD1048576.*Delete the stray cells"):
        read("a.xlsx", workbook(News={"A1": "text", "A2": FIRE, "XFD1048576": "x"}))


def test_parquet_has_nested_and_typed_values(read):
    moment = datetime.datetime(2024, 5, 7, 8, tzinfo=datetime.timezone.utc)
    row = {"id": 7, "published": moment, "fields": {"body": FIRE, "seen": moment}, "tags": ["a"]}
    (fire,) = read("a.parquet", as_parquet([row, {"id": 8}]))
    assert (fire.id, fire.text, fire.date) == ("7", FIRE, "2024-05-07 08:00:00+00:00")
    assert fire.meta == {"fields": {"seen": "2024-05-07T08:00:00+00:00"}, "tags": ["a"]}
    assert ["row 2" in warning for warning in read.warnings] == [True]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.xlsx", workbook(A=ROWS)), ("a.parquet", as_parquet([{"text": FIRE * 9}] * 99))],
    ids=["xlsx", "parquet"],
)
def test_a_packed_file_is_measured_unpacked_and_a_cut_one_is_refused(
    read, monkeypatch, name, content
):
    with pytest.raises(EventCorefError, match=f"{name}: .* anew"):
        read(name, content[:-30])
    content = content if name == "a.parquet" else deflated(content)
    monkeypatch.setattr(limits, "FILE_BYTES", len(content) + 1)
    with pytest.raises(EventCorefError, match="bytes, unpacked"):
        read(name, content)


def deflated(data):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as stored, zipfile.ZipFile(file, "w") as packed:
        for name in stored.namelist():
            packed.writestr(name, stored.read(name) + b" " * 9000, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def test_parquet_is_written_with_types_that_do_not_depend_on_the_result(eventcoref, tmp_path):
    tables = []
    for text in (FIRE, ""):
        (tmp_path / "a.txt").write_text(text)
        for options in ((), ("--format", "events")):
            output = tmp_path / "out.parquet"
            assert eventcoref("resolve", tmp_path / "a.txt", "-o", output, *options)[0] == 0
            tables.append(parquet.read_table(output))
    mentions, events, no_mentions, no_events = tables
    assert (mentions.schema, events.schema) == (no_mentions.schema, no_events.schema)
    assert (mentions.column_names, events.column_names) == ([*MENTION_COLUMNS], [*EVENT_COLUMNS])
    assert "rescued" in [FIRE[row["start"] : row["end"]] for row in mentions.to_pylist()]
    assert events.to_pylist()[0]["documents"] == ["a.txt"]


def test_a_page_is_reduced_to_its_article(read, monkeypatch):
    single_file = EmailMessage()
    single_file.add_related(PAGE, subtype="html", cte="quoted-printable")
    (page,) = read("a.html", PAGE)
    assert (page.id, page.meta["url"]) == ("a.html", "https://courier.example/fire")
    others = [*piped(monkeypatch, PAGE.encode()), *read("a.mhtml", single_file.as_bytes())]
    assert seen([page, *others]) == [ARTICLES[0]] * 3
    assert seen(read("a.htm", f"<p>{FIRE}</p><p>Since 3 March 1999.</p>"))[0][1] is None


def test_a_page_is_read_in_the_encoding_that_it_declares(read):
    page = PAGE.replace("utf-8", "windows-1250").replace("Tolmouth", "Łódź")
    assert all("Łódź" in read("a.html", page.encode(e))[0].text for e in ("cp1250", "utf-8"))


def test_a_saved_pages_folder_and_our_own_report_are_no_articles(eventcoref, tmp_path):
    (tmp_path / "a_files").mkdir()
    for name in ("a.html", "a_files/frame.html"):
        (tmp_path / name).write_text(PAGE)
    for _ in range(2):
        status, out, _ = eventcoref("resolve", tmp_path, "--html", tmp_path / "report.html")
        assert (status, json.loads(out)["id"]) == (0, "a.html")


def test_a_missing_extra_is_named(eventcoref, monkeypatch, tmp_path):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    for name, content in {"a.html": PAGE.encode(), "b.parquet": b"PAR1", "c.txt": b"x"}.items():
        (tmp_path / name).write_bytes(content)
    for arguments, status, library in [
        (["read", tmp_path / "a.html"], 1, "trafilatura"),
        (["read", tmp_path], 0, "pyarrow"),
        (["resolve", tmp_path / "c.txt", "-o", tmp_path / "out.parquet"], 1, "pyarrow"),
    ]:
        found, _, err = eventcoref(*arguments)
        assert (found, f"pip install {library}" in err) == (status, True)


def test_read_gives_the_text_that_offsets_count_and_can_be_read_again(eventcoref, tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("a.rss", "nexis.txt"):
        (tmp_path / "in" / name).write_bytes(FILES[name])
    assert eventcoref("read", tmp_path / "in", "-o", tmp_path / "a.jsonl") == (0, "", "")
    written = (tmp_path / "a.jsonl").read_text()
    assert eventcoref("read", tmp_path / "a.jsonl") == (0, written, "")
    results = eventcoref("resolve", tmp_path / "in")[1].splitlines()
    for document, result in zip(written.splitlines(), results, strict=True):
        text, mentions = json.loads(document)["text"], json.loads(result)["mentions"]
        assert (
            [text[m["start"] : m["end"]] for m in mentions] == [m["text"] for m in mentions] != []
        )


@pytest.mark.parametrize(
    ("name", "id"),
    [("nexis", "a.txt#1"), ("factiva", "TOLCOU0020240507ek5700101"), ("proquest", "101")],
)
def test_an_export_gives_ids_and_metadata(read, name, id):
    fire, _ = read("a.txt", ARCHIVES[name])
    assert (fire.id, fire.meta["source"]) == (id, "Tolmouth Courier")
    assert fire.meta["author"].endswith("Marta Quill")


def test_a_label_within_an_exported_text_stays(read):
    text = f"{FIRE}\n\nSubject: arson, the memo began.\n\nNobody was hurt."
    export = ARCHIVES["nexis"].replace(FIRE.replace(". ", ".\n"), text)
    assert read("a.txt", export)[0].text == text


@pytest.mark.parametrize(
    "text",
    [
        f"Fire\n\n{FIRE}\n\n-----\n\nTram\n\n{TRAM}",
        f"---\ntitle: Fire\ndate: 2024-05-07\n---\n\n{FIRE}",
        f"Fire\n====\n\n7 May 2024\n\n{FIRE}\n\nTram\n====\n\n{TRAM}",
        f"Fire\n\nArticle 1 of 3\n\n{FIRE}",
        f"{FIRE}\n\nEnd of document\n",
    ],
    ids=range(5),
)
def test_one_text_with_rules_or_marks_is_no_export(read, text):
    assert [document.text for document in read("a.txt", text)] == [text]


def test_a_headline_that_is_a_sentence_is_no_part_of_an_exported_text(read):
    headline = "Guards escape as their warehouse burns down."
    fire, _ = read("a.txt", ARCHIVES["nexis"].replace("Warehouse burns", headline))
    assert seen([fire]) == [(headline, *ARTICLES[0][1:])]


def test_a_word_document_is_one_text_and_a_broken_one_is_passed_over(read, tmp_path):
    assert [(d.id, d.text) for d in read("a.docx", word_document(FIRE))] == [("a.docx", FIRE)]
    (tmp_path / "b.docx").write_bytes(word_document(TRAM)[:-30])
    assert len(read_inputs([tmp_path], warn=read.warnings.append)) == 1
    assert "b.docx: cannot read it as Word's" in read.warnings[0]


def test_a_scrapers_xml_and_front_matter_give_the_title_and_the_date(read):
    xml = f'<doc title="Warehouse burns" date="2024-05-07"><main><p>{FIRE}</p></main></doc>'
    assert seen(read("a.xml", xml)) == ARTICLES[:1]
    text = f'---\ntitle: "Warehouse burns"\ntags:\n  - Crews fought\ndate: 2024-05-07\n---\n{FIRE}'
    for given in (text, text.replace("\n", "\r\n")):
        (fire,) = read("a.md", given)
        assert (fire.title, fire.date, fire.text) == (*ARTICLES[0][:2], given)
        assert TidyText(given).text == FIRE


def test_a_feeds_odd_date_or_trailing_publisher_does_no_harm(read):
    item = (
        "<item><guid>a</guid><pubDate>Di, 07 Mai 2024</pubDate><source>Courier</source>"
        "<description>Warehouse burns&amp;nbsp;&amp;nbsp;Courier</description></item>"
    )
    (fire,) = read("a.rss", f"<rss version='2.0'><channel>{item}</channel></rss>")
    assert (fire.text, fire.date, fire.meta) == ("Warehouse burns", None, {"source": "Courier"})
    assert "a date that cannot be read" in read.warnings[0]


def test_an_entry_with_an_unclosed_tag_does_not_cost_the_others(read):
    broken = ATOM.replace("burns</title>", "burns</t>")
    assert seen(read("a.atom", broken))[-1] == ARTICLES[1]
