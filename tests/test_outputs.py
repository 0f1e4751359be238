import csv
import gzip
import io
import json
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from properties import seeded, spans_in, texts
from scorch import conll
from spacy.tokens import DocBin

from spacy_eventcoref import EventCorefError, to_dataframe
from spacy_eventcoref.coref.events import collect_events
from spacy_eventcoref.formats.conll_output import format_conll
from spacy_eventcoref.formats.docbin import format_docbin
from spacy_eventcoref.formats.inputs import read_inputs
from spacy_eventcoref.formats.outputs import Format, write_each
from spacy_eventcoref.io.writing import open_output
from spacy_eventcoref.records import (
    Argument,
    Details,
    DocumentRecord,
    InputDocument,
    Link,
    MentionRecord,
    ResolvedDocument,
)

ENGLISH = spacy.blank("en")


def resolve(document, *mentions):
    """A result with the given (start, end, event) mentions. The first character is their agent."""
    text, details = document.text, Details(("Zoë", "=Bo"), "2024", None)
    agent = {"ARG0": Argument(0, 1, text[:1])}
    records = [MentionRecord(a, b, text[a:b], "STATE", {"HL": "x"}, agent) for a, b, _ in mentions]
    links = [Link(event, "sale", "Commerce", 0.5, None, details) for _, _, event in mentions]
    return ResolvedDocument(
        DocumentRecord("", document.date, {}, tuple(records)), "s", tuple(links)
    )


DOCUMENTS = [
    InputDocument("a b", "😀 Zoë sold it. The buyback failed.", "2024-05-01"),
    InputDocument("=1+1", "A sale"),
    InputDocument("empty", ""),
]
RESOLVED = [
    resolve(DOCUMENTS[0], (6, 10, "e1"), (19, 22, "e2")),
    resolve(DOCUMENTS[1], (2, 6, "e1")),
    resolve(DOCUMENTS[2]),
]


@st.composite
def results(draw):
    document = InputDocument(
        draw(texts.filter(lambda name: name.strip() not in ("", "[]"))), draw(texts)
    )
    spans = draw(spans_in(document.text))
    return document, resolve(document, *((*span, draw(st.sampled_from("xy"))) for span in spans))


@pytest.fixture
def write(tmp_path):
    def call(name, output_format=None, documents=DOCUMENTS, resolved=RESOLVED):
        results = zip(documents, resolved, strict=True)
        write_each(results, tmp_path / name, output_format, language="en", warn=pytest.fail)
        return (tmp_path / name).read_bytes()

    return call


def table(data, **dialect):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), **dialect))


def test_the_suffix_chooses_the_format_unless_one_is_given(write):
    lines = write("a.jsonl")
    assert lines == write("a.out") == write("a.csv", Format.JSONL)
    assert json.loads(write("a.JSON")) == list(map(json.loads, lines.splitlines()))
    assert table(write("a.tsv"), delimiter="\t") == table(write("a.csv"))
    assert write("a.txt").startswith(b"Story 1")


@pytest.mark.parametrize("output_format", Format)
def test_gzip_holds_no_name_and_no_time(write, output_format):
    packed = write("a.gz", output_format)
    assert gzip.decompress(packed) == write("a", output_format)
    # The flags and the time of the header.
    assert packed[3:8] == bytes(5)
    assert gzip.decompress(write("none.gz", output_format, [], [])) != gzip.decompress(packed)


def test_gzipped_text_is_written_whole_and_alike_every_time(tmp_path):
    with pytest.raises(KeyboardInterrupt), open_output(tmp_path / "a.gz"):
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []
    with open_output(tmp_path / "a.gz") as file:
        file.write("Zoë")
    packed = (tmp_path / "a.gz").read_bytes()
    assert (packed[3:8], gzip.decompress(packed).decode()) == (bytes(5), "Zoë")


def test_csv_of_mentions_and_of_events(write):
    first, _, last = table(write("a.csv"))
    names = ("id", "start", "end", "text", "event", "participants", "date", "ARG0", "ARG1")
    expected = ["a b", "6", "10", "sold", "e1", "Zoë | =Bo", "2024-05-01", "😀", ""]
    assert [first[name] for name in names] == expected
    assert last["id"] == "'=1+1"
    sale, _ = table(write("a.csv", Format.EVENTS_CSV))
    names = ("event", "n_documents", "documents", "mentions")
    assert [sale[name] for name in names] == ["e1", "2", "a b | =1+1", "sold | sale"]


def test_data_on_stdout_is_utf8_without_a_mark(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    results = zip(DOCUMENTS, RESOLVED, strict=True)
    write_each(results, None, Format.CSV, language="en", warn=pytest.fail)
    written = sys.stdout.buffer.getvalue().decode()
    assert written.startswith("id,") and "Zoë" in written


@seeded
@given(results())
def test_no_cell_begins_like_a_formula_and_no_text_is_lost(write, result):
    document, resolved = result
    rows = table(write("a.csv", None, [document], [resolved]))
    for row, mention in zip(rows, resolved.record.mentions, strict=True):
        assert row["text"] in (mention.text, f"'{mention.text}")
    rows += table(write("a.csv", Format.EVENTS_CSV, [document], [resolved]))
    for cell in (cell for row in rows for cell in row.values()):
        assert not cell.startswith(("\t", "\r")) and not cell.lstrip().startswith(tuple("=+-@"))


def test_a_docbin_has_the_extensions_of_the_components(write):
    doc, *_ = DocBin().from_bytes(write("a.spacy")).get_docs(ENGLISH.vocab)
    assert (doc._.doc_id, doc._.date, doc._.story_id) == ("a b", "2024-05-01", "s")
    assert doc._.events == collect_events(("a b", *pair) for pair in RESOLVED[0].linked_mentions())
    sold = doc.spans["events"][0]
    assert (sold._.event_args["ARG0"].text, sold._.event_features) == ("😀", {"HL": "x"})


@seeded
@given(results())
def test_a_docbin_reads_back_with_the_exact_text_and_offsets(tmp_path, result):
    document, resolved = result
    (tmp_path / "a.spacy").write_bytes(format_docbin([document], [resolved], ENGLISH))
    (found,) = read_inputs([tmp_path / "a.spacy"], warn=pytest.fail)
    assert (found.id, found.text) == (document.id, document.text)
    offsets = [[(m.start, m.end) for m in d.mentions] for d in (found, resolved.record)]
    assert offsets[0] == offsets[1]


def test_conll_is_one_block_so_that_a_scorer_sees_links_across_documents(write):
    lines = write("a.conll").decode().splitlines()
    assert "a%20b\t0\t1\tbuy\t(1)" in lines
    ((_, chains),) = conll.parse_file(lines)
    assert chains == {"0": [(0, "2", "2"), (2, "1", "1")], "1": [(1, "1", "1")]}


def test_conll_that_was_read_comes_back_row_for_row(tmp_path, write):
    key = "".join(
        # The reference scorer counts comments as tokens, and a space as part of the heading.
        f"#begin document (d); part 00{part} \n# text\nd\t{part}\t0\t//n\t*\t-\n# more\n"
        f"d\t{part}\t1\tdon't\t*\t(0\nd\t{part}\t2\te-mail\t*\t0)\n\n#end document\n"
        for part in (0, 1)
    )
    (tmp_path / "key.conll").write_text(key.replace("(0", "(7").replace("0)", "7)"))
    documents = read_inputs([tmp_path / "key.conll"], warn=pytest.fail)
    resolved = [resolve(d, (d.mentions[0].start, d.mentions[0].end, "e")) for d in documents]
    assert write("a.conll", None, documents, resolved).decode() == key


@seeded
@given(results())
def test_conll_holds_every_mention_or_says_how_many_it_cannot(tmp_path, result):
    document, resolved = result
    warnings = []
    lines = list(format_conll([document], [resolved], ENGLISH, warnings.append))
    (tmp_path / "a.conll").write_text("\n".join(lines), "utf-8")
    found = [
        "".join(d.text[m.start : m.end].split())
        for d in read_inputs([tmp_path / "a.conll"], warn=print)
        for m in d.mentions or ()
    ]
    assert set(found) <= {"".join(m.text.split()) for m in resolved.record.mentions}
    ((_, chains),) = conll.parse_file(lines)
    assert sum(map(len, chains.values())) == len(found)
    lost = len(resolved.links) - len(found)
    assert [f"hold {lost} of" in warning for warning in warnings] == [True] * bool(lost)


def test_events_become_a_dataframe(monkeypatch):
    events = collect_events(
        ("a", *pair) for result in RESOLVED for pair in result.linked_mentions()
    )
    assert to_dataframe(events)["mentions"].tolist() == [("sold", "sale"), ("buy",)]
    mentions = to_dataframe(events, rows="mentions")
    assert mentions.groupby("event")["start"].agg(list).to_dict() == {"e1": [6, 2], "e2": [19]}
    assert list(to_dataframe([])) == list(to_dataframe(events))
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(EventCorefError, match="pip install pandas"):
        to_dataframe(events)


def test_the_command_writes_a_conll_key_back_with_its_own_rows(eventcoref, tmp_path):
    key = "".join(
        f"#begin document (d); part 00{part} \n# text\nd\t{part}\t0\tdon't\t*\t-\n"
        f"d\t{part}\t1\t{word}\t*\t({part})\n\n#end document\n"
        for part, word in enumerate(("e-mail", "sink"))
    )
    (tmp_path / "key.conll").write_text(key)
    assert eventcoref("resolve", tmp_path / "key.conll", "--format", "conll")[:2] == (0, key)
