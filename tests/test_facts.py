"""What users get of each event: through the components, the commands and a store."""

import csv
import io
import json
import shutil

import pytest
from conftest import ROOT, mention
from spacy.tokens import Doc

from spacy_eventcoref import EventStore, make_doc, to_dataframe

DEAL = [
    {
        "id": "a",
        "date": "2024-05-01",
        "text": "<p>Norvik Shipping said it agreed to buy\nBaltic Freight for $310 million.</p>",
    },
    {
        "id": "b",
        "date": "2024-07-03",
        "text": "Norvik Shipping bought Baltic Freight for $325 million on Tuesday.",
    },
]
DETAILS = {
    "scope": "Gunmen killed 14 villagers and wounded 30 in Karsk, Borovia, on Monday.",
    "rate": "The Bank of England raised its base rate to 5.25 percent from 5 percent.",
    "body": "MEMPHIS, Tenn. - A man was shot in the chest on Monday night.",
    "denial": "Norvik Corp denied that it will buy Baltic Freight for $400 million.",
    "upper": "NORVALE BOUGHT QUILLON FOR $4 BILLION ON MONDAY.",
}


@pytest.fixture
def ask(eventcoref, tmp_path):
    def call(command, documents, *options):
        (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, documents)))
        status, out, err = eventcoref(command, tmp_path / "in.jsonl", *options)
        assert status == 0, err
        return out

    return call


def lines(out):
    return list(map(json.loads, out.splitlines()))


def event_at(nlp, name, word):
    doc = nlp(make_doc(nlp, DETAILS[name], date="2024-05-07"))
    return next(event for event in doc._.events if event.name == word)


def figures(event):
    return {quantity.kind: quantity.value for quantity in event.quantities}


@pytest.mark.parametrize(
    "text",
    [
        "Four people were killed on Tuesday, a day after the earthquake.",
        "A bridge collapsed on Tuesday, killing four. It happened a day after the earthquake.",
        "A landslide killed 12 people on Tuesday, two days after an earthquake struck the region.",
    ],
)
def test_an_event_days_apart_shares_neither_day_nor_toll(nlp, text):
    doc = nlp(make_doc(nlp, text, date="2024-03-06"))
    facts = {span.text: span._.event_facts for span in doc.spans["events"]}
    assert "2024-03-05" in {each.interval.time for each in facts.values() if each.interval}
    assert (facts["earthquake"].interval, facts["earthquake"].quantities) == (None, ())


def test_the_small_cases_are_read_rightly(nlp):
    killed, wounded = (event_at(nlp, "scope", word) for word in ("killed", "wounded"))
    assert (
        (killed.time, killed.place)
        == (wounded.time, wounded.place)
        == ("2024-05-06", "Karsk, Borovia")
    )
    assert (figures(killed), figures(wounded)) == ({"killed": 14}, {"injured": 30})
    raised = event_at(nlp, "rate", "raised")
    assert raised.participants[0] == "Bank of England"
    assert figures(raised) == {"old_level": 5, "new_level": 5.25}
    shot = event_at(nlp, "body", "shot")
    assert (shot.place, shot.location.country) == ("Memphis, Tennessee", "United States")
    assert [name.lower() for name in shot.participants] == ["a man"]
    buy = event_at(nlp, "denial", "buy")
    assert (buy.status, buy.type, str(buy.parties[0])) == (
        "negated",
        "acquisition",
        "buyer: Norvik Corp",
    )
    assert figures(event_at(nlp, "upper", "bought")) == {"price": 4_000_000_000}


@pytest.mark.parametrize(
    ("date", "text", "word", "time"),
    [
        (
            "2024-03-06",
            "Kestrel Motors will close its Dorset plant, the company said on Tuesday.",
            "said",
            "2024-03-05",
        ),
        (
            "2024-03-06",
            "Mayor Ann Tolland announced on Monday that she will resign.",
            "announced",
            "2024-03-04",
        ),
        ("2024-03-06", "A man who died in a crash on Sunday will be buried.", "died", "2024-03-03"),
        ("2024-03-06", "The ministers are due to meet on Friday.", "meet", "2024-03-08"),
        ("2024-03-06", "The trial is scheduled to begin on Thursday.", "begin", "2024-03-07"),
        (None, "In 2010 people fled the floods.", "fled", "2010"),
    ],
)
def test_an_event_is_dated_by_its_own_verb(nlp, date, text, word, time):
    events = nlp(make_doc(nlp, text, date=date))._.events
    assert [event.time for event in events if event.name == word] == [time]


def test_like_reports_of_different_years_keep_their_own_dates(nlp):
    reports = {
        "2021-02-07": "Veldoria fired a rocket over the Karsk Sea on Sunday.",
        "2023-09-15": "Veldoria fired a missile over Ostmark on Friday.",
    }
    docs = list(nlp.pipe(make_doc(nlp, text, date=date) for date, text in reports.items()))
    assert [mention(doc, "fired")._.event_facts.interval.time for doc in docs] == list(reports)


def test_capitals_give_the_mentions_of_mixed_case(ask):
    def spans(text):
        (line,) = lines(ask("resolve", [{"text": text}]))
        return [(each["start"], each["end"], each["class"]) for each in line["mentions"]]

    mixed = spans("Norvale bought Quillon for $4 billion on Monday.")
    assert spans(DETAILS["upper"]) == mixed != []


def test_a_line_has_each_mentions_status_and_title(ask):
    (line,) = lines(ask("resolve", DEAL[:1]))
    buy = next(each for each in line["mentions"] if each["text"] == "buy")
    assert (buy["status"], buy["type"]) == ("planned", "acquisition")
    assert buy["title"] == "Norvik Shipping to buy Baltic Freight for $310 million"
    assert buy["participants"] == ["Norvik Shipping", "Baltic Freight"]


def test_an_event_has_its_latest_values_and_each_names_its_source(ask):
    deal = lines(ask("resolve", DEAL, "--format", "events"))[0]
    texts = {document["id"]: document["text"] for document in DEAL}

    def words(value):
        return texts[value["document"]][value["start"] : value["end"]]

    assert (deal["status"], deal["time"], deal["location"]) == ("happened", "2024-07-02", None)
    assert [(p["role"], p["name"], words(p)) for p in deal["parties"]] == [
        ("buyer", "Norvik Shipping", "Norvik Shipping"),
        ("goods", "Baltic Freight", "Baltic Freight"),
    ]
    (price,) = deal["quantities"]
    assert (price["value"], price["unit"], words(price)) == (325_000_000, "USD", "$325 million")
    assert (words(deal["source"]), deal["interval"]["basis"]) == ("bought", "stated")
    earlier = next(each for each in deal["mentions"] if each["document"] == "a")
    (offer,) = earlier["facts"]["quantities"]
    assert (earlier["status"], words({**offer, "document": "a"})) == ("planned", "$310 million")


def test_a_store_and_python_give_the_events_of_resolve(ask, eventcoref, nlp, tmp_path):
    def facts(event):
        return {
            k: event[k] for k in ("title", "type", "status", "parties", "interval", "quantities")
        }

    resolved = lines(ask("resolve", DEAL, "--format", "events"))[0]
    store = ("--store", tmp_path / "events.db")
    latest = lines(ask("stream", DEAL, *store))[1]["mentions"]
    (bought,) = (each for each in latest if each["text"] == "bought")
    assert bought["title"] == resolved["title"]
    for command in (["export", "--format", "events"], ["find", "--participant", "Baltic Freight"]):
        assert facts(lines(eventcoref(*command, *store)[1])[0]) == facts(resolved)
    deal = nlp.get_pipe("event_coref").resolve(nlp.pipe(make_doc(nlp, **d) for d in DEAL))[0]
    stored = EventStore(store[1]).find(limit=1)[0]
    assert (deal.title, deal.parties, deal.quantities) == (
        stored.title,
        stored.parties,
        stored.quantities,
    )
    assert to_dataframe([deal])["quantities"][0] == ("price: 325000000 USD",)


def test_text_and_the_report_show_the_title(ask, tmp_path):
    text = ask("resolve", DEAL, "--format", "text", "--html", tmp_path / "report.html")
    for shown in (text, (tmp_path / "report.html").read_text("utf-8")):
        assert "Norvik Shipping buys Baltic Freight for $325 million" in shown


def test_tables_gain_their_columns_at_the_end(ask):
    header, row, *_ = csv.reader(io.StringIO(ask("resolve", DEAL, "--format", "events-csv")))
    assert header[9:14] == ["mentions", "title", "type", "status", "parties"]
    assert row[11:14] == [
        "acquisition",
        "happened",
        "buyer: Norvik Shipping | goods: Baltic Freight",
    ]


def test_an_old_store_gains_the_facts_when_it_is_reannotated(eventcoref, tmp_path):
    path = shutil.copy(ROOT / "tests" / "stored" / "store-format-1" / "events.db", tmp_path)
    (old,) = EventStore(path).find(word="buy", participant="Quillon", limit=1)
    assert (old.title, old.parties) == (None, ())
    assert eventcoref("reannotate", "--store", path)[0] == 0
    new = EventStore(path).event(old.id)
    assert (new.type, new.parties[0].role, figures(new)["price"]) == ("acquisition", "buyer", 4.2e9)
    assert "Quillon" in new.title


def test_a_date_that_is_set_after_the_pipeline_still_counts(nlp):
    doc = nlp("The ferry sank yesterday.")
    doc._.date = "2024-05-02"
    assert [event.time for event in nlp.get_pipe("event_coref").resolve([doc])] == ["2024-05-01"]


@pytest.mark.filterwarnings("ignore:.*W101")
def test_facts_follow_their_mentions_into_a_joined_doc(nlp):
    joined = Doc.from_docs([nlp("It rained."), nlp(DEAL[1]["text"])])
    bought = mention(joined, "bought")
    (price,) = bought._.event_facts.quantities
    assert (bought._.event_status, joined.text[price.start : price.end]) == (
        "happened",
        "$325 million",
    )


def test_users_add_types(make_nlp):
    types = {"grounding": {"words": ["ground"], "roles": {"ARG0": "regulator", "ARG1": "fleet"}}}
    (event,) = make_nlp(event_features={"types": types})("Aviara has grounded Norvik Air.")._.events
    assert (event.type, [party.role for party in event.parties]) == (
        "grounding",
        ["regulator", "fleet"],
    )


def percentages(out_file):
    return {
        name: each["percent"] for name, each in json.loads(out_file.read_text())["figures"].items()
    }


def test_evaluate_scores_a_labelled_wire(ask, tmp_path):
    def label(document, word, chain, status, actor):
        start = document["text"].index(word)
        gold = {"start": start, "end": start + len(word), "chain": chain, "status": status}
        return {**document, "gold": [{**gold, "actor": actor, "main": True}]}

    wire = [
        label(DEAL[0], "buy", "deal", "planned", "Norvik"),
        label(DEAL[1], "bought", "deal", "negated", "Quellon"),
        label({"text": "The sky is blue."}, "sky", "deal", "happened", None),
    ]
    assert "status right" in ask("evaluate", wire, "-o", tmp_path / "scores.json")
    assert list(percentages(tmp_path / "scores.json").values())[:7] == [
        66.67,
        66.67,
        50,
        33.33,
        50,
        100,
        50,
    ]


def test_evaluate_scores_articles_on_known_incidents(ask, tmp_path):
    row = {"incident": "1", "day": "2024-05-06", "state": "Tennessee", "city": "Bartlett"}
    article = {
        "text": DETAILS["body"],
        "date": "2024-05-07",
        "gold": {**row, "killed": 0, "injured": 1},
    }
    ask("evaluate", [article, {**article, "id": "again"}], "-o", tmp_path / "scores.json")
    found = percentages(tmp_path / "scores.json")
    fields = ("day", "state", "city", "killed")
    assert [found[f"story's {field} right"] for field in fields] == [100, 100, 0, 100]
    assert found["on arrival, followers not called new"] == 100
