import csv
import io
import json
from dataclasses import fields

import pytest
from conftest import ROOT
from spacy.tokens import DocBin

from spacy_eventcoref import EventCorefError, Filter, Story, make_doc, to_dataframe
from spacy_eventcoref.coref.merging import Report, merge_facts

WEEK = ROOT / "examples" / "week.jsonl"
ARTICLES = [json.loads(line) for line in WEEK.read_text("utf-8").splitlines()]
QUAKE, DEAL = ("quake-1", "quake-2", "quake-3", "quake-4"), ("deal-1", "deal-2")
GROUPS = {QUAKE, DEAL, ("dividend-1",), ("dividend-2",)}
CLIPS = (
    "1:05 Zoo keepers welcome a lion cub\n\n2:10 Grandmother mourns five relatives killed in a "
    "bus crash\n\n0:48 Council votes to widen the harbour bridge\n\n3:12 Bakers raise bread prices"
)


@pytest.fixture(scope="module")
def read(make_nlp):
    """Return the Docs and the stories of some texts or lines, resolved together."""

    def resolve(*articles):
        nlp = make_nlp()
        lines = [each if isinstance(each, dict) else {"text": each} for each in articles]
        given = (make_doc(nlp, **{"id": str(i), **line}) for i, line in enumerate(lines))
        docs, coref = list(nlp.pipe(given, disable=["event_coref"])), nlp.get_pipe("event_coref")
        coref.resolve(docs)
        return docs, coref.stories(docs)

    return resolve


@pytest.fixture(scope="module")
def week(read):
    return read(*ARTICLES)[1]


def lines(result):
    status, out, err = result
    assert status == 0, err
    return [json.loads(line) for line in out.splitlines()]


def figures(story):
    return {quantity.kind: quantity.value for quantity in story.quantities}


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Norvik said it agreed to buy Baltic Freight, which it sued last year.", "buy"),
        ("Norvik said it signed a letter of intent to acquire Baltic Freight.", "acquire"),
        ("Norvik said it completed the sale of its ferries.", "sale"),
        ("Two people were killed in a crash near Leeds, police said.", "crash"),
        ("Police arrested a man on Friday over a shooting in Memphis.", "arrested"),
        (
            "Norvik recalls ferries\n\nSign in to read on.\n\nNorvik recalled two ferries.",
            "recalled",
        ),
    ],
)
def test_the_main_event_is_the_point_of_the_lead(read, text, word):
    (doc,), _ = read(text)
    assert word in [
        span.text for span in doc.spans["events"] if span._.event_id == doc._.main_event
    ]


def test_a_document_without_events_is_a_story_under_its_first_line(read):
    (doc,), (story,) = read("<p>The blue sky</p>\n<p>Green grass.</p>")
    assert (doc._.main_event, story.main_event, story.type, story.events) == (None, None, None, ())
    assert story.title == "The blue sky"


def test_look_alike_notices_are_stories_of_their_own_with_dates_or_without(read, week):
    assert {story.documents for story in week} == GROUPS
    _, undated = read(*({**article, "date": None} for article in ARTICLES))
    assert {story.documents for story in undated} == GROUPS


def test_like_shootings_months_apart_are_two_stories_until_one_dates_the_other(read):
    def shooting(day, date):
        text = f"A man was shot and killed outside a bar in Memphis on {day}, Memphis police said."
        return {"text": text, "date": date}

    assert len(read(shooting("Monday", "2024-01-09"), shooting("Friday", "2024-05-04"))[1]) == 2
    assert len(read(shooting("Monday", "2024-01-09"), shooting("January 8", "2024-05-04"))[1]) == 1


def test_a_story_has_its_figures_as_they_stand_and_says_where_from(week):
    quake = week[0]
    assert (quake.type, quake.time, quake.location.country) == (
        "earthquake",
        "2024-03-04",
        "Turkey",
    )
    assert figures(quake) == {"magnitude": 6.2, "killed": 11, "injured": 30}
    texts = {article["id"]: article["text"] for article in ARTICLES}
    (killed,) = (quantity for quantity in quake.quantities if quantity.kind == "killed")
    assert texts[killed.document][killed.start : killed.end] in ("11", "Eleven")
    for story in week:
        source = story.summary_source
        assert story.summary == texts[source.document][source.start : source.end]
    assert "four" not in f"{quake.title} {quake.summary}"


def test_a_denial_is_the_status_the_title_and_the_summary(week):
    deal = week[1]
    assert (deal.type, deal.status) == ("acquisition", "negated")
    assert "not" in deal.title.split()
    assert "not" in deal.summary.split()


def test_the_order_of_the_documents_does_not_matter(read, week):
    def facts(stories):
        names = (each.name for each in fields(Story) if each.name != "documents")
        return {name: {s.story: getattr(s, name) for s in stories} for name in names}

    assert facts(read(*reversed(ARTICLES))[1]) == facts(week)


def test_events_are_told_apart_and_ranked(read):
    (doc,), (story,) = read(ARTICLES[0])
    kinds = [(span.text, story.kinds[span._.event_id]) for span in doc.spans["events"]]
    expected = [("earthquake", "main"), ("injuring", "part"), ("said", "statement")]
    assert {*expected, ("damaged", "part"), ("killed", "background")} <= set(kinds)
    ranked = [story.kinds[event] for event in story.events]
    assert (story.events[0], ranked[1], ranked.count("main")) == (story.main_event, "part", 1)


def test_the_story_of_an_arrest_is_the_shooting(read):
    text = (
        "Police arrested a man on Friday over a shooting in Memphis on March 2 that killed two "
        "people. In 2019, six people died in a shooting in Dayton, Ohio."
    )
    (doc,), (story,) = read({"text": text, "date": "2024-03-15"})
    assert (story.type, story.time, story.place) == ("shooting", "2024-03-02", "Memphis, Tennessee")
    assert figures(story) == {"killed": 2}
    assert story.kinds[doc._.main_event] == "part"


def test_a_later_article_on_one_victim_does_not_lower_the_toll(read):
    first = "Three people were killed in a shooting at the Lantern Club in Memphis on Monday."
    later = "Dara Voss was killed in Monday's shooting at the Lantern Club in Memphis, police said."
    _, (story,) = read({"text": first, "date": "2024-03-05"}, {"text": later, "date": "2024-03-07"})
    assert figures(story) == {"killed": 3}


def test_teasers_under_a_headline_count_for_nothing(read):
    def page(headline, lead):
        return f"{headline}\n\n{CLIPS}\n\n{lead}"

    _, stories = read(
        page("Boy hurt in Memphis shooting", "A boy was hurt in a shooting at a Memphis park."),
        page(
            "Norvik recalls two ferries", "Norvik recalled two ferries over faulty engine valves."
        ),
    )
    assert [(s.type, figures(s).get("killed")) for s in stories] == [
        ("shooting", None),
        ("recall", None),
    ]


@pytest.mark.parametrize(
    ("conditions", "found"),
    [
        ({"type": "Acquisition, earthquake"}, {QUAKE, DEAL}),
        ({"status": "negated"}, {DEAL}),
        ({"party": "ardent steel corp."}, {("dividend-1",)}),
        ({"party": "Ard"}, set()),
        ({"place": "Erzincan, Turkey"}, {QUAKE}),
        ({"date": "2024-03-06/2024-03-07"}, {DEAL}),
        ({"min_documents": 2, "type": "dividend,acquisition"}, {DEAL}),
    ],
)
def test_a_filter_chooses_stories(week, conditions, found):
    assert {story.documents for story in filter(Filter(**conditions).matches, week)} == found


@pytest.mark.parametrize("flag", [("--status", "done"), ("--date", "May"), ("--party", "?")])
def test_a_bad_condition_is_refused_before_the_work(eventcoref, flag):
    status, out, err = eventcoref("resolve", "missing.txt", *flag)
    assert (status, out) == (1, "")
    assert repr(flag[1]) in err


def test_the_formats_and_python_agree(eventcoref, week):
    written = lines(eventcoref("resolve", WEEK, "--format", "stories"))
    assert set(written[0]) == {each.name for each in fields(Story)}
    assert [(s["story"], s["title"], s["events"]) for s in written] == [
        (s.story, s.title, list(s.events)) for s in week
    ]
    table = list(
        csv.DictReader(io.StringIO(eventcoref("resolve", WEEK, "--format", "stories-csv")[1]))
    )
    frame = to_dataframe(week)
    assert list(table[0]) == list(frame.columns) == list(to_dataframe([], rows="stories").columns)
    assert [row["killed"] for row in table] == ["11", "", "", ""]
    assert frame["n_documents"].tolist() == [4, 2, 1, 1]
    with pytest.raises(EventCorefError, match="from events alone"):
        to_dataframe(week, rows="mentions")


def test_conditions_work_alike_in_resolve_export_and_find(eventcoref, tmp_path):
    store, only = (
        ("--store", tmp_path / "events.db"),
        ("--type", "acquisition", "--party", "Tessaly"),
    )
    lines(eventcoref("stream", WEEK, *store))
    for command in (("resolve", WEEK), ("export", *store)):
        assert [line["id"] for line in lines(eventcoref(*command, *only))] == list(DEAL)
        (story,) = lines(eventcoref(*command, *only, "--format", "stories"))
        events = lines(eventcoref(*command, *only, "--format", "events"))
        assert events[0]["id"] == story["main_event"]
    assert [e["id"] for e in lines(eventcoref("find", *store, *only))] == [e["id"] for e in events]
    assert lines(eventcoref("find", *store, *only, "--stories")) == [story]


def test_saved_docs_keep_their_main_event_and_give_their_stories(nlp, week):
    coref = nlp.get_pipe("event_coref")
    docs = [nlp(make_doc(nlp, **article), disable=["event_coref"]) for article in ARTICLES]
    with pytest.raises(EventCorefError, match="not linked"):
        coref.stories(docs)
    coref.resolve(docs)
    saved = DocBin(store_user_data=True, docs=docs).to_bytes()
    docs = list(DocBin().from_bytes(saved).get_docs(nlp.vocab))
    assert (docs[0]._.main_event, docs[0]._.novelty) == (week[0].main_event, None)
    assert coref.stories(docs) == week


def test_each_arrival_is_new_an_update_or_a_repeat(eventcoref, nlp):
    answers = lines(eventcoref("stream", WEEK))
    alerts = {a["id"]: (a["novelty"], *(each["text"] for each in a["updates"])) for a in answers}
    assert [alerts[name] for name in ("quake-1", "deal-1", "dividend-1", "dividend-2")] == [
        ("new",)
    ] * 4
    assert alerts["quake-2"] == ("update", "killed: 4 -> 11")
    assert alerts["quake-3"] == ("repeat",)
    assert alerts["deal-2"] == ("update", "status: planned -> negated")
    (arrest,) = answers[-1]["updates"]
    assert (arrest["kind"], arrest["event"]) == ("development", answers[-1]["main_event"])
    docs = list(nlp.pipe(make_doc(nlp, **article) for article in ARTICLES))
    assert [(d._.novelty, d._.updates) for d in docs] == [
        (a["novelty"], a["updates"]) for a in answers
    ]
    assert nlp(make_doc(nlp, **{**ARTICLES[4], "id": "copy"}))._.novelty == "repeat"


def test_a_revised_price_is_an_update(nlp):
    texts = [f"Norvik agreed to buy Baltic Freight for ${price} million." for price in (310, 325)]
    docs = [nlp(make_doc(nlp, text, date=f"2024-05-0{day}")) for day, text in enumerate(texts, 1)]
    assert [each["text"] for each in docs[1]._.updates] == ["price: 310000000 USD -> 325000000 USD"]


@pytest.mark.parametrize(
    ("first", "second", "figure", "status"),
    [
        (
            "Norvik Shipping agreed to buy Baltic Ferries for $310 million.",
            "Norvik Shipping raised its offer for Baltic Ferries to $340 million.",
            {"price": 340e6},
            "planned",
        ),
        (
            "Two people were killed in a shooting at a supermarket in Tulsa on Monday.",
            "The death toll from Monday's shooting at a Tulsa supermarket rose to three.",
            {"killed": 3},
            "happened",
        ),
    ],
)
def test_a_figure_that_rises_is_the_storys(read, first, second, figure, status):
    _, (story,) = read(
        {"text": first, "date": "2024-05-06"}, {"text": second, "date": "2024-05-07"}
    )
    assert (figures(story), story.status) == (figure, status)


@pytest.mark.parametrize(
    ("template", "one", "other"),
    [
        ("Norvik Shipping said it agreed to buy {}.", "Baltic Ferries", "Orsted Tugs"),
        ("Norvik Shipping said {}.", "it agreed to buy a rival", "its chief executive resigned"),
        ("{} died on Monday at home in London.", "Jane Holt", "Peter Wray"),
        ("First National Bank of {} raised its prime rate to 7.75 percent.", "Ohio", "Texas"),
        ("An earthquake struck {} on Monday, killing two people.", "Chile", "Japan"),
    ],
)
def test_two_documents_that_differ_in_what_matters_are_two_stories(read, template, one, other):
    _, stories = read(*({"text": template.format(x), "date": "2024-05-06"} for x in (one, other)))
    assert len(stories) == 2


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("2024-03-05T18:00:00+09:00", "2024-03-05T07:00:00-05:00"),
        ("2024-03-05T09:00:00", "2024-03-05 12:00:00"),
    ],
)
def test_the_latest_toll_stands_however_its_time_is_written(read, early, late):
    text = "{} people were killed in a shooting at the Lantern Club in Memphis on Monday."
    docs, (story,) = read(
        {"text": text.format("Three"), "date": early}, {"text": text.format("Five"), "date": late}
    )
    assert figures(story) == {"killed": 5} and story.reported == (early, late)
    said = (mention.facts for doc in docs for e in doc._.events for mention in e.mentions)
    deaths = [Report(facts.reported, facts) for facts in said if facts.type == "death"]
    assert [quantity.value for quantity in merge_facts(deaths).quantities] == [5]


@pytest.mark.parametrize("dateline", ["", "GENEVA \u2013 ", "GENEVA (AP)\u2013", "GENEVA\u2014"])
def test_a_summary_loses_its_dateline_and_no_name(read, dateline):
    lead = "U.S.\u2013China trade talks resumed in Geneva on Monday."
    _, (story,) = read(dateline + lead)
    assert story.summary == lead


def test_a_headline_that_ends_in_an_abbreviation_lends_the_body_no_name(read):
    lead = "China raised tariffs on soybeans on Monday."
    _, (story,) = read(f"China retaliates against U.S.\n\n{lead}")
    assert story.summary == lead
    assert [party.name for party in story.parties if party.is_named] == ["China"]
