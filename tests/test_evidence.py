from datetime import date

import pytest
from conftest import mention

from spacy_eventcoref.annotate.evidence.dates import document_date, find_times

WEDNESDAY = date(2024, 1, 3)


@pytest.mark.parametrize(
    ("text", "today", "expected"),
    [
        ("on Monday", WEDNESDAY, ["2024-01-01"]),
        ("on Wednesday, and last night", WEDNESDAY, ["2024-01-03", "2024-01-02"]),
        ("on Monday or yesterday", None, ["Monday"]),
        ("on Dec. 28", WEDNESDAY, ["2023-12-28"]),
        ("on June 15 , 2014 and 4th of August 2018", None, ["2014-06-15", "2018-08-04"]),
        ("on March 5", None, ["--03-05"]),
        ("in May 2002, in 1999 and last year", WEDNESDAY, ["2002-05", "1999", "2023"]),
        ("May we pay $2000 or 1,2000?", WEDNESDAY, []),
        ("February 30, 2023 and 2023-19-01", WEDNESDAY, []),
        ("at 1430 GMT, 2000 tonnes sold at 1850.25 in 1987.", WEDNESDAY, ["1987"]),
    ],
)
def test_times_are_resolved_against_the_documents_date(text, today, expected):
    assert [str(time) for _, time in find_times(text, today, False)] == expected


def test_a_weekday_lies_ahead_in_a_future_sentence():
    assert [str(time) for _, time in find_times("Monday", WEDNESDAY, True)] == ["2024-01-08"]


@pytest.mark.parametrize(
    ("given", "text", "expected"),
    [
        ("2024-01-03T10:00", "2020-01-01", WEDNESDAY),
        (None, "A headline\nJanuary 3 , 2024\nText", WEDNESDAY),
        ("soon", "It was January 3, 2024.", None),
    ],
)
def test_a_document_is_dated_by_its_metadata_or_a_line_of_its_own(given, text, expected):
    assert document_date(given, text) == expected


def bags(nlp, text, word):
    doc = nlp(text)
    record = nlp.get_pipe("event_coref").record(doc)
    return next(m.bags for m in record.mentions if m.start == mention(doc, word).start_char)


@pytest.mark.parametrize("subject", ["Hewlett-Packard", "It", "The company"])
def test_a_participant_is_known_by_its_initials_and_through_stand_ins(nlp, subject):
    found = bags(nlp, f"Hewlett-Packard grew fast. {subject} bought Compaq.", "bought")
    assert {"hp", "hewlett"} <= set(found["agent_name"])


def test_a_place_brings_its_regions_and_a_number_its_unit(nlp):
    found = bags(nlp, "Israeli police arrested four people in Chicago.", "arrested")
    assert found["places"] == ("israel", "chicago")
    assert {"illinois", "united states"} <= set(found["regions"])
    assert found["amounts"] == ("4 people",)
