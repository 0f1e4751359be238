"""The fields of news services and tools, missing texts, bad documents, and our advice."""

import json
import re
import shlex

import pandas
import pytest
from news_files import ARTICLES, FIRE, TRAM, Reader, as_lines, seen

from spacy_eventcoref import EventCorefError, EventStream, resolve_documents
from spacy_eventcoref.io.packing import pack

OTHER = {"id": "other", "title": "Other", "description": "Other.", "created_at": "2001-01-01"}
# Each makes an article's object from its id, title, day and text. Then come what holds the
# objects, and whether the id is the document's.
SERVICES = {
    "newsapi": lambda i, title, day, text: {
        "source": {"id": "courier", "name": "Courier"},
        "title": title,
        "description": "In short.",
        "publishedAt": f"{day}T08:00:00Z",
        "content": text,
    },
    "guardian": lambda i, title, day, text: {
        "id": i,
        "webTitle": title,
        "webPublicationDate": f"{day}T08:00:00Z",
        "fields": {"body": f"<p>{text}</p>", "bodyText": text, "lastModified": "2025-01-01"},
        "tags": [OTHER],
    },
    "new-york-times": lambda i, title, day, text: {
        "_id": i,
        "abstract": "In short.",
        "lead_paragraph": text,
        "headline": {"main": title, "kicker": None},
        "pub_date": f"{day}T08:00:00+0000",
        "document_type": "article",
        "byline": {"person": [{"title": "Dr"}]},
    },
    "news-please": lambda i, title, day, text: {
        "date_download": "2025-01-01 00:00:00",
        "date_publish": f"{day} 08:00:00",
        "maintext": text,
        "text": None,
        "title": title,
        "title_page": "Courier",
    },
    "trafilatura": lambda i, title, day, text: (
        {"id": i, "title": title, "date": day, "filedate": "2025-01-01", "raw_text": text[:9]}
        | {"text": text, "comments": "", "excerpt": "In short."}
    ),
    "newspaper": lambda i, title, day, text: (
        {"title": title, "publish_date": f"{day}T08:00:00", "summary": "", "text": text}
    ),
    "media-cloud": lambda i, title, day, text: (
        {"stories_id": i, "title": title, "publish_date": day, "story_text": text}
        | {"collect_date": "2025-01-01", "description": "In short."}
    ),
    "wordpress": lambda i, title, day, text: (
        {"id": i, "date": day, "title": {"rendered": title}, "content": {"rendered": text}}
    ),
    "elasticsearch": lambda i, title, day, text: (
        {"_id": i, "_source": {"headline": title, "published": day, "body": [text]}}
    ),
}
WITHOUT_IDS = ("newsapi", "news-please", "newspaper")
WRAPPERS = {
    "array.json": json.dumps,
    "lines.jsonl": as_lines,
    "answer.json": lambda objects: json.dumps({"response": {"meta": {}, "docs": objects}}),
    "feed.json": lambda objects: json.dumps({"title": "Courier", "items": objects}, indent=1),
    "pages.jsonl": lambda objects: as_lines({"results": page} for page in (objects, [])),
    "pages.json": lambda objects: json.dumps([{"articles": [each]} for each in objects]),
    "by-url.json": lambda objects: json.dumps(dict(zip(("a.b/1", "a.b/2"), objects, strict=True))),
    "jq.json": lambda objects: "\n".join(json.dumps(each, indent=2) for each in objects),
    "appended.json": lambda objects: "".join(json.dumps([each]) for each in objects),
    "columns.json": lambda objects: pandas.DataFrame(objects).to_json(),
    "split.json": lambda objects: pandas.DataFrame(objects).to_json(orient="split"),
    "flat.csv": lambda objects: pandas.json_normalize(objects).to_csv(),
}


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)


@pytest.mark.parametrize("service", SERVICES)
def test_a_services_articles_are_read_however_they_are_saved(read, service):
    objects = [SERVICES[service](f"n{i}", *article) for i, article in enumerate(ARTICLES)]
    for name, wrap in WRAPPERS.items():
        if (name, service) != ("flat.csv", "elasticsearch"):
            documents = read(name, wrap(objects))
            assert seen(documents) == ARTICLES, name
            assert (documents[1].id == "n1") == (service not in WITHOUT_IDS), name
    assert seen(read("one.json", json.dumps(objects[0]))) == ARTICLES[:1]
    assert all("'lead_paragraph' is read" in warning for warning in read.warnings)


TWEET = {"created_at": "Tue May 07 08:00:00 +0000 2024", "id_str": "9001", "user": OTHER}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", as_lines([TWEET | {"id": 9000, "text": FIRE, "quoted_status": {"text": "x"}}])),
        ("a.jsonl", as_lines([TWEET | {"text": "A…", "extended_tweet": {"full_text": FIRE}}])),
        ("a.jsonl", as_lines([TWEET | {"tweet": FIRE, "mentions": [], "hashtags": []}])),
        (
            "a.jsonl",
            as_lines([{"data": [TWEET | {"text": FIRE}], "includes": {"tweets": [OTHER]}}]),
        ),
        ("a.jsonl", as_lines([{"data": TWEET | {"text": FIRE}}, {"limit": {"track": 5}}])),
        (
            "tweets.js",
            f"window.YTD.tweets.part0 = {json.dumps([{'tweet': TWEET | {'text': FIRE}}])}",
        ),
    ],
    ids=range(6),
)
def test_tweets(read, name, content):
    (tweet,) = read(name, content)
    assert (tweet.id, tweet.date, tweet.text) == ("9001", "2024-05-07T08:00:00+00:00", FIRE)
    assert (tweet.title, tweet.mentions) == (None, None)


def test_other_fields_are_metadata_that_can_be_stored(read):
    odd = {
        "big": 10**30,
        "nan": float("nan"),
        "half": "\ud83d",
        "deep": json.loads("[" * 99 + "]" * 99),
    }
    fields = {"title": "A &amp; B", "fields": {"body": FIRE, "byline": "Ann"}, "url": "u"}
    plain, strange = read("a.jsonl", as_lines([fields, {"text": TRAM, **odd}]))
    assert (plain.title, plain.meta) == ("A & B", {"fields": {"byline": "Ann"}, "url": "u"})
    assert [strange.meta[name] for name in ("big", "nan", "half")] == [str(10**30), None, "?"]
    assert pack(strange)


@pytest.mark.parametrize("start", ["", "found.rows.", "found.rows[]."])
def test_a_dotted_path_names_any_field(read, start):
    rows = [{"a": {"n": 7, "top": "T", "on": "2024-05-07", "parts": [{"prose": FIRE}]}}]
    paths = {"text": "a.parts[0].prose", "id": "a.n", "date": "a.on", "title": "a.top"}
    content = json.dumps({"found": {"rows": rows}})
    (fire,) = read("a.json", content, **{field: start + path for field, path in paths.items()})
    assert (fire.id, *seen([fire])) == ("7", ("T", "2024-05-07", FIRE))


def test_a_missing_text_falls_back_or_is_passed_over(read):
    articles = [
        {"title": None, "content": None},
        {"title": "T", "description": TRAM, "content": None},
        {"title": "T", "description": FIRE, "content": "ONLY AVAILABLE IN PAID PLANS"},
        {"title": "Ferry sinks", "description": " "},
        {"title": "[Removed]", "content": "[Removed]"},
        {"url": "https://courier.example"},
        {"title": "T", "text": "", "mentions": []},
    ]
    documents = read("a.json", json.dumps({"articles": articles}))
    assert [document.text for document in documents] == [TRAM, FIRE, "Ferry sinks", ""]
    said = [re.search(r"(Skipped)?.*(entry \d)", warning).groups() for warning in read.warnings]
    assert sorted(said, key=lambda each: each[1]) == [
        *(("Skipped", "entry 1"), (None, "entry 2"), (None, "entry 4")),
        *(("Skipped", "entry 5"), ("Skipped", "entry 6")),
    ]


@pytest.mark.parametrize("command", ["resolve", "stream"])
def test_a_crawl_with_failed_pages_is_resolved(eventcoref, tmp_path, command):
    files = {
        "a.json": {"title": None, "maintext": None},
        "b.json": {"maintext": FIRE, "date_publish": "2024-05-07 08:00:00"},
        "c.json": {"status": "error", "message": "You have made too many requests."},
    }
    for name, fields in files.items():
        (tmp_path / name).write_text(json.dumps(fields))
    status, out, err = eventcoref(command, tmp_path)
    assert (status, json.loads(out)["date"]) == (0, "2024-05-07 08:00:00")
    assert re.findall(r"Skipped .*/(\w)\.json", err) == ["a", "c"]
    assert eventcoref(command, tmp_path / "a.json")[:2] == (1, "")


def test_what_two_files_share_is_read_once(eventcoref, tmp_path):
    for name, ids in {"a.jsonl": "12", "b.jsonl": "23"}.items():
        (tmp_path / name).write_text(as_lines({"id": i, "text": i} for i in ids))
    _, out, err = eventcoref("read", tmp_path)
    assert ([json.loads(line)["id"] for line in out.splitlines()], "once" in err) == (
        [*"123"],
        True,
    )


@pytest.mark.parametrize("command", ["read", "stream"])
def test_missing_dates_are_said_once(eventcoref, tmp_path, command):
    for name in "abcde":
        (tmp_path / f"{name}.jsonl").write_text(as_lines([{"text": name}] * 2))
    (tmp_path / "dated.txt").write_text(f"7 May 2024\n{FIRE}")
    (warning,) = eventcoref(command, tmp_path)[2].splitlines()
    assert "c.jsonl and 2 more: no dates" in warning
    assert eventcoref(command, tmp_path, "--date-column", "")[2] == ""


DATED = {"text": FIRE, "date": "2024-05-07"}


@pytest.mark.parametrize(
    ("name", "content", "field", "expected"),
    [
        (
            "a.jsonl",
            as_lines([{"text": FIRE, "x": {"Seen On": "7 May 2024"}}] * 2),
            "date",
            "2024-05-07",
        ),
        ("a.csv", f"text,when\n{FIRE},2024-05-07\n", "date", "2024-05-07"),
        ("a.csv", f"title,date,Report Copy\nFire,2024-05-07,{FIRE}\n", "text", FIRE),
        ("a.json", json.dumps({"a": [DATED], "b": [{"text": TRAM}]}), "text", FIRE),
        ("a.csv", f"text,date\n{FIRE},07/05/2024\n", "date", "2024-05-07"),
        ("a.csv", f"text,date\n{FIRE},soon\n", "text", FIRE),
        ("a.csv", f"id,text,date\n1,{FIRE},2024-05-07\n1,{TRAM},\n", "text", FIRE),
        ("a.txt", FIRE, "text", FIRE),
    ],
    ids=range(8),
)
def test_advice_works_when_it_is_followed(eventcoref, tmp_path, name, content, field, expected):
    (tmp_path / name).write_text(content)
    advice = re.search(r"""--[\w-]+ (?:""|dmy|'.*'$|\S+$)""", eventcoref("read", tmp_path)[2], re.M)
    status, out, err = eventcoref("read", tmp_path, *shlex.split(advice[0]))
    assert (status, err, json.loads(out.splitlines()[0])[field]) == (0, "", expected)


def test_resolve_can_skip_bad_documents_and_files(eventcoref, tmp_path):
    files = {
        "a.json": json.dumps([DATED | {"id": 1}, {"text": 5}, DATED | {"id": 2}]),
        "b.csv": "id,text,date\n3,x,soon\n4,x,y,z\n1,y,\n5,z,2024-05-07\n",
        "c.jsonl": '{"text"\n' + as_lines([DATED | {"id": 6}]),
        "d.xml": "<broken",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    status, out, err = eventcoref("resolve", tmp_path, "-q")
    assert (status, out, err.endswith("give --skip-bad.")) == (1, "", True)
    status, out, err = eventcoref("resolve", tmp_path, "-q", "--skip-bad")
    assert (status, [json.loads(line)["id"] for line in out.splitlines()]) == (1, [*"1256"])
    assert re.findall(r"Skipped \S*/(.*?):", err) == [
        "a.json, entry 2",
        *(f"b.csv, line {number}" for number in (2, 3, 4)),
        *("c.jsonl, line 1", "d.xml"),
    ]


def test_a_document_that_the_pipeline_cannot_read_is_skipped_too(eventcoref, tmp_path):
    (tmp_path / "a.jsonl").write_text(as_lines([DATED, DATED | {"id": 1, "mentions": []}]))
    status, out, err = eventcoref("resolve", tmp_path, "--pipeline", "blank:en", "--skip-bad")
    assert (status, json.loads(out)["id"], "Skipped The mentions" in err) == (1, "1", True)


def test_a_program_is_advised_in_its_own_terms(eventcoref):
    documents = [{"prose": FIRE, "day": "07/05/2024"}, {"prose": 5}]
    with pytest.raises(EventCorefError, match="Name its column with text_column"):
        resolve_documents(documents)
    with pytest.raises(EventCorefError, match='Give date_order="dmy"'):
        EventStream(text_column="prose", date_column="day").send(documents[0])
    options = {"text_column": "prose", "date_column": "day", "date_order": "dmy"}
    with pytest.warns(UserWarning, match="Skipped documents, entry 2"):
        (result,) = resolve_documents(iter(documents), **options, skip_bad=True)
    assert result["date"] == "2024-05-07"


@pytest.mark.parametrize(
    "fields",
    [
        {"webTitle": "T", "blocks": {"body": [{"bodyTextSummary": t} for t in FIRE.split(" in ")]}},
        {"text": [FIRE[:7], {"type": "bold", "text": FIRE[7:16]}, FIRE[16:].replace(" in ", " ")]},
        {"items": "1", "feed": [{"title": "T", "summary": FIRE.replace(" in ", " ")}]},
    ],
)
def test_a_text_may_come_in_blocks_in_pieces_or_in_a_feed(read, fields):
    assert seen(read("a.json", json.dumps(fields)))[0][2] == FIRE.replace(" in ", " ")


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("undateable", None),
        ("0000-00-00 00:00:00", None),
        ("0001-01-01T00:00:00Z", None),
        ("1970-01-01T00:00:00Z", None),
        ("1970-01-01", "1970-01-01"),
        ("Published: May 7, 2024 | 8:00am", "2024-05-07T08:00:00"),
        ("2024-05-07T08:00:00+02:00[Europe/Oslo]", "2024-05-07T08:00:00+02:00"),
        ({"created": "2024-06-01", "original": "2024-05-07"}, "2024-05-07"),
    ],
)
def test_a_date_is_read_without_its_trimmings_and_a_stand_in_is_none(read, written, date):
    assert read("a.jsonl", as_lines([{"text": FIRE, "date": written}]))[0].date == date
