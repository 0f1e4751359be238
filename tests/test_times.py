import gzip
import json
from datetime import date

import pytest
from spacy.tokens import Doc

import evaluate_times
from spacy_eventcoref.annotate.predicate import Predicate
from spacy_eventcoref.annotate.times.reading import read_times
from spacy_eventcoref.annotate.words.flat import FlatDoc

WEDNESDAY = date(2024, 3, 6)
RANGE = "2024-03-11/2024-03-15"


@pytest.fixture(scope="module")
def read(base):
    """Read the times of the words marked with a star, in their order."""

    def call(marked, today=WEDNESDAY):
        doc = base(marked.replace("*", ""))
        stars = [i for i, character in enumerate(marked) if character == "*"]
        offsets = {star - n for n, star in enumerate(stars)}
        heads = [token for token in doc if token.idx in offsets]
        return read_times(
            FlatDoc(doc), [Predicate(doc[t.i : t.i + 1], t, None, {}) for t in heads], today
        )

    return call


def times(intervals):
    return [interval and interval.time for interval in intervals]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kestrel Motors will *close its Dorset plant, the company *said on Tuesday.", [None, 5]),
        ("Mayor Ann Tolland *announced on Monday that she will *resign.", [4, None]),
        ("A man who *died in a *crash on Sunday will be *buried.", [3, 3, None]),
        ("The ministers are due to *meet on Friday.", [8]),
        ("The trial is scheduled to *begin on Thursday.", [7]),
        ("Ministers to *meet on Friday", [8]),
        ("The court *postponed the *hearing until Friday.", [None, 8]),
        ("The *vote is *set for Monday.", [11, None]),
        ("Police are investigating a *crash in Karsk on Monday.", [4]),
        ("He invited a friend to *play games on Tuesday.", [5]),
        ("The trial *begins on Monday.", [11]),
        ("The mayor *resigned on Wednesday.", [6]),
        ("The mayor will *speak on Wednesday.", [6]),
        ("The police will *investigate Monday's *attack.", [None, 4]),
        ("Shares *fell ahead of Friday's *vote.", [None, 8]),
        ("Two men tried to *rob the bank on Monday.", [4]),
        ("On Monday a man was *shot, police *said.", [4, None]),
    ],
)
def test_a_weekday_goes_by_the_tense_of_its_own_verb(read, text, expected):
    assert times(read(text)) == [day and f"2024-03-{day:02}" for day in expected]


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("yesterday", "2024-03-05"),
        ("last night", "2024-03-05"),
        ("early Sunday", "2024-03-03"),
        ("shortly before 1 a.m. Tuesday", "2024-03-05"),
        ("last Wednesday", "2024-02-28"),
        ("on Tuesday last week", "2024-02-27"),
        ("on Dec. 19", "2023-12-19"),
        ("on February 29", "2024-02-29"),
        ("on the 3rd of May 2019", "2019-05-03"),
        ("on Friday, May 3, 2019", "2019-05-03"),
        ("on 2019-05-03", "2019-05-03"),
        ("on 26-Feb-1987", "1987-02-26"),
        ("on 13/04/2019", "2019-04-13"),
        ("on 03/04/2019", None),
        ("on February 30", None),
        ("on Christmas Eve", "2023-12-24"),
        ("in May", "2023-05"),
        ("in late January", "2024-01"),
        ("in June last year", "2023-06"),
        ("last month", "2024-02"),
        ("last week", "2024-02-26/2024-03-03"),
        ("over the weekend", "2024-03-02/2024-03-03"),
        ("in the third quarter of 2022", "2022-07/2022-09"),
        ("last summer", "2023"),
        ("two years ago", "2022"),
        ("three days ago", "2024-03-03"),
        ("more than ten years ago", None),
        ("in the 1990s", "1990/1999"),
        ("from 1977 to 1995", "1977/1995"),
        ("between March and May 2010", "2010-03/2010-05"),
        ("on March 1-3", "2024-03-01/2024-03-03"),
        ("at 1430 GMT", None),
        ("with 2000 tonnes in stock", None),
        ("for two years", None),
        ("every Monday", None),
        ("in the last week of the season", None),
        ("in fiscal 2023", None),
        ("after a visit by Theresa May", None),
    ],
)
def test_the_spellings_of_a_past_time(read, when, expected):
    assert times(read(f"The plant *closed {when}.")) == [expected]


@pytest.mark.parametrize(
    ("text", "first", "last", "time"),
    [
        ("The plant will *close next month.", "2024-04-01", "2024-04-30", "2024-04"),
        ("The plant will *close in January.", "2025-01-01", "2025-01-31", "2025-01"),
        ("The plant will *close this summer.", "2024-06-01", "2024-09-30", "2024"),
        ("The plant will *close next Friday.", "2024-03-08", "2024-03-15", None),
        ("Staff will *strike from Monday to Friday.", "2024-03-11", "2024-03-15", RANGE),
        ("The plant will *close by 2026.", "2024-03-06", "2026-12-31", None),
        ("The crew will *stay until Friday.", "2024-03-06", "2024-03-08", None),
        ("Prices have *risen since December 19.", "2023-12-19", "2024-03-06", None),
        ("The plant *closed.", None, "2024-03-06", None),
        ("The plant will *close.", "2024-03-06", None, None),
    ],
)
def test_bounds(read, text, first, last, time):
    (interval,) = read(text)
    assert (interval.first, interval.last, interval.time) == (first, last, time)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Output *rose 5 percent from a year earlier.", None),
        ("The firm *sold 41,000 cars, against 38,000 in 1986.", None),
        ("Output *fell to 5.7 million tonnes from 5.9 million in 2022.", None),
        ("Output *rose 2 percent in January, compared with 1 percent in December.", "2024-01"),
        ("He *scored twice in the fourth quarter.", None),
        ("Parliament passed the 2025 *budget.", None),
        ('"We *won today," she said on Monday.', None),
        ("He joined the firm in 2009. In May he was *promoted.", None),
        ("It declared a split, subject to approval at the April 23 *meeting.", None),
        ("The firm *expects better results in 2025.", None),
        ("Today the mill *employs 40 people.", None),
        ("Police are *investigating a crash in Karsk on Monday.", None),
        ("The bank *raised its rate. It last raised its rate in July.", None),
        ("Interest will be *paid to holders of record on March 15.", None),
        ("The storm *killed 20 people according to officials on Monday.", None),
        ("An autopsy on Tuesday found he *died of a gunshot wound.", None),
        ("Sources *said the jump in exports last week was a surprise.", "2024-03-06"),
        ("The crash *killed 1500 people.", None),
        ("LONDON, March 5 (Newswire) - The plant *closed.", None),
    ],
)
def test_a_time_that_is_not_the_events_is_not_given(read, text, expected):
    assert times(read(text)) == [expected]


def test_coordinated_harms_share_a_time_and_its_source(read):
    text = "Gunmen *killed 14 villagers and *wounded 30 in Karsk, Borovia, on Monday."
    intervals = read(text, date(2024, 5, 7))
    assert times(intervals) == ["2024-05-06"] * 2
    assert {interval.basis for interval in intervals} == {"stated", "inherited"}
    assert {text.replace("*", "")[each.start : each.end] for each in intervals} == {"Monday"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A bomb *exploded on Monday, *killing five people.", [4, 4]),
        ("Two people were *hurt when a bus *crashed on Monday.", [4, 4]),
        ("The *explosion *happened on Monday.", [4, 4]),
        ("He was *born in Ohio and *died on Monday.", [None, 4]),
        ("He was *arrested on Monday and later *released.", [4, None]),
        ("A boy *died on Monday after he was *shot.", [4, None]),
    ],
)
def test_a_time_passes_only_where_it_must_be_shared(read, text, expected):
    assert times(read(text)) == [day and f"2024-03-{day:02}" for day in expected]


def test_the_day_of_saying_only_bounds_what_was_said(read):
    (sold,) = read("The firm said on Monday that it *sold its mill.")
    assert (sold.first, sold.last, sold.time, sold.basis) == (None, "2024-03-04", None, "inherited")


def test_the_lead_dates_its_happening_and_not_the_background(read):
    intervals = read(
        "Strong *earthquake in Borovia. An *earthquake *struck Borovia on Monday. The *quake "
        "*destroyed 40 houses. The army *built a camp. The 2013 *quake *killed 200 people. It "
        "*destroyed the harbour."
    )
    assert times(intervals) == [*["2024-03-04"] * 5, None, "2013", "2013", None]
    assert [intervals[i].basis for i in (0, 3, 5, 6)] == ["lead", "lead", "tense", "stated"]


@pytest.mark.parametrize(
    ("sequel", "is_leads"),
    [
        ("At least 20 people *died.", True),
        ("The blast *damaged a school.", True),
        ("An explosion in the same town *killed 300 people.", False),
        ("The war *killed 5,000 people.", False),
        ("The *crash blocked a road.", False),
        ("Another *explosion was feared.", False),
    ],
)
def test_only_the_leads_own_mishap_takes_its_time(read, sequel, is_leads):
    (time,) = times(read(f"A bomb *exploded in Karsk on Monday. Police came. {sequel}")[1:])
    assert time == ("2024-03-04" if is_leads else None)


def test_a_noun_takes_the_time_of_the_leads_verb(read):
    intervals = read("Norvik *bought Baltic Ferries on Monday. The *purchase doubles its fleet.")
    assert times(intervals) == ["2024-03-04"] * 2


def test_a_later_sentence_may_date_the_lead(read):
    intervals = read("A man was *shot outside a bar. It *happened at about 11:30 p.m. Sunday.")
    assert times(intervals) == ["2024-03-03"] * 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Norvik *said it *sold a ship. It *said that the price was fair.", [6, None, 6]),
        ("Norvik *said it was hiring. It *sold a ship. Critics *said no.", [6, None, None]),
        ("Norvik *said in a newspaper interview that it was hiring.", [None]),
        ("Norvik had *said it was hiring.", [None]),
        ("A ferry *sank on Monday, police *said.", [4, None]),
    ],
)
def test_the_leads_speaker_speaks_on_the_articles_day(read, text, expected):
    assert times(read(text)) == [day and f"2024-03-0{day}" for day in expected]


def test_a_thursday_night(read):
    text = "MEMPHIS, Tenn. - A man was *shot in the chest on Thursday night."
    assert times(read(text, date(2024, 5, 10))) == ["2024-05-09"]


@pytest.mark.parametrize(
    ("today", "where", "day"),
    [
        (date(2021, 2, 7), "a rocket over the Karsk Sea", "Sunday"),
        (date(2023, 9, 15), "a missile over Ostmark", "Friday"),
    ],
)
def test_like_reports_of_different_years_keep_their_own_dates(read, today, where, day):
    text = (
        f"Veldoria *fired {where} on {day}. "
        f"The Security Panel called an emergency *meeting for later {day}."
    )
    assert times(read(text, today)) == [today.isoformat()] * 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In 2010 people *fled the floods.", ("2010-01-01", "2010-12-31", "2010")),
        ("People *fled on March 5.", (None, None, "--03-05")),
        ("People *fled on Monday.", (None, None, "Monday")),
        ("People *fled yesterday.", None),
        ("People *fled.", None),
    ],
)
def test_without_a_date_only_what_is_stated_is_given(read, text, expected):
    (interval,) = read(text, None)
    assert (interval and (interval.first, interval.last, interval.time)) == expected


def test_this_summer_is_this_years_whatever_the_governors_tense(read):
    assert times(read("The firm prepared for this summer's *merger.")) == ["2024"]


def test_wrapped_text(read):
    assert times(read("The plant *closed on\nMarch\n   1, 2019.")) == ["2019-03-01"]


@pytest.mark.parametrize("today", [date.min, date.max])
def test_the_ends_of_the_calendar(read, today):
    text = "It *closed a year ago and yesterday. It will *open next year and tomorrow."
    assert None in times(read(text, today))


def test_docs_without_words_or_a_parse(base):
    assert read_times(FlatDoc(base("")), [], WEDNESDAY) == []
    doc = Doc(base.vocab, words=["\n", "\u0130", "closed on Monday", " "])
    assert read_times(FlatDoc(doc), [Predicate(doc[2:3], doc[2], None, {})], WEDNESDAY) == [None]


def test_the_scorer_on_a_tiny_corpus(tmp_path, monkeypatch, make_nlp):
    lines = [
        'filename:<doc id="1">:SNT_LIST',
        "March 6 , 2024",
        "The plant closed on Monday .",
        "Workers protested .",
        "The mayor will resign .",
        "EDGE_LIST",
        "0_0_3\tTimex\t-1_-1_-1\tDepend-on",
        "1_4_4\tTimex\t0_0_3\tDepend-on",
        "1_2_2\tEvent\t1_4_4\tincluded",
        "2_1_1\tEvent\t1_4_4\tincluded",
        "3_3_3\tEvent\t0_0_3\tafter",
    ]
    corpus, output = tmp_path / "times.txt.gz", tmp_path / "times.json"
    corpus.write_bytes(gzip.compress("\n".join(lines).encode()))
    monkeypatch.setattr(evaluate_times, "load_base_model", lambda name: make_nlp(()))
    evaluate_times.main(corpus, output)
    scores = json.loads(output.read_text())
    assert scores["in_expression"]["reader"] == {"events": 2, "answered": 50, "agree": 100}
    assert [scores["beside_date"][who]["agree"] for who in ("reader", "baseline")] == [100, 0]


def test_a_term_and_a_time_in_what_is_said_do_not_date_the_verb(read):
    assert times(read("The waivers have been *extended through April 30.")) == [None]
    text = "Economists *said uncertain rain, after bad weather last year, may strain prices."
    assert times(read(text)) == [WEDNESDAY.isoformat()]
