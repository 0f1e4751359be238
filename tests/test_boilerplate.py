"""Footers and sidebars count for nothing, and an article's own repeated sentences still count."""

import json
from dataclasses import replace
from functools import partial
from itertools import permutations

import pytest
from conftest import mention
from store_data import ids_of, partition

from spacy_eventcoref import EventStore, make_doc, resolve_documents
from spacy_eventcoref.coref.blocks import plan_around_boilerplate
from spacy_eventcoref.coref.boilerplate import find_boilerplate
from spacy_eventcoref.coref.online.memory import Arrival, ProcessMemory
from spacy_eventcoref.coref.online.window import Limits
from spacy_eventcoref.coref.views import view_of
from spacy_eventcoref.run import driver
from spacy_eventcoref.store import proposal
from spacy_eventcoref.store.stream import StoreMemory

# Worded so that only its recurring shows it. `make_doc` leaves out a sidebar of a usual wording.
SIDEBAR = (
    "Elsewhere in the Courier\n\n"
    "Police arrest the mayor of Oskerry after a bribery inquiry\n\n"
    "Ferry sinks off Cape Dunlin, killing three passengers\n\n"
    "Join the readers of our morning newsletter and never miss a story."
)
FIRE = "A fire destroyed a furniture warehouse in Tolmouth on Monday"
ARTICLES = {
    "fire-1": f"{FIRE}. Firefighters rescued two guards.",
    "tram": "The Brenwick council approved a new tram line on Tuesday. Construction begins in May.",
    "signing": (
        "Striker Ilo Marenko signed for Caldby Rovers on Wednesday. The club paid a record fee."
    ),
}
PAGES = {name: f"{text}\n\n{SIDEBAR}" for name, text in ARTICLES.items()}
PAGES["fire-2"] = f"{FIRE}, and two guards were rescued."
DOCUMENTS = [{"id": name, "text": text} for name, text in PAGES.items()]
DEAL = (
    "Norvik Shipping agreed to buy Baltic Ferries for $310 million on Monday. "
    "Norvik will take over twelve ferries and the terminal at Karsk. "
    "Baltic Ferries lost $40 million last year as fuel prices rose."
)


@pytest.fixture(scope="module")
def coref(make_nlp):
    return make_nlp().get_pipe("event_coref")


@pytest.fixture(scope="module", params=["as it is", "make_doc"])
def read(request, make_nlp, coref):
    """Without `make_doc`, the parser takes the whole sidebar for one sentence."""
    nlp = make_nlp(("event_detector", "event_features"))
    prepare = partial(make_doc, nlp) if request.param == "make_doc" else str
    return lambda *texts: [coref.record(doc) for doc in nlp.pipe(map(prepare, texts))]


@pytest.fixture(scope="module")
def arrivals(read):
    return [Arrival(*page, r) for page, r in zip(PAGES.items(), read(*PAGES.values()), strict=True)]


def assert_only_the_fires_are_one(stories, events):
    """Take each page's story and the ids of its events, in the order of `PAGES`."""
    assert partition(stories) == [0, 1, 2, 0]
    first, tram, signing, second = map(set, events)
    assert len(first & second) >= 2
    assert len(tram) > 4 and len(signing) > 4
    assert not tram & signing and not (tram | signing) & (first | second)


def check(resolved):
    assert_only_the_fires_are_one([d.story for d in resolved], map(ids_of, resolved))


def check_lines(lines):
    events = ([each["event"] for each in line["mentions"]] for line in lines)
    assert_only_the_fires_are_one([line["story"] for line in lines], events)


def test_a_collection_in_any_order(coref, arrivals):
    records = [arrival.record for arrival in arrivals]
    resolved, _ = coref.resolver.resolve(records)
    check(resolved)
    assert coref.resolver.resolve(records[::-1])[0] == resolved[::-1]


def test_a_sidebar_is_known_in_blocks_that_each_have_it_once(coref, arrivals):
    check(replace(coref.resolver, block_size=20).resolve([a.record for a in arrivals])[0])


def test_the_driver_tells_each_block_its_sidebar(monkeypatch):
    def plan(sketches, _, load, **options):
        blocks = plan_around_boilerplate(sketches, 20, load, **options)
        assert len(blocks) > 2
        return blocks

    monkeypatch.setattr(driver, "plan_around_boilerplate", plan)
    check_lines(list(resolve_documents(DOCUMENTS)))


def test_on_arrival_in_any_order(coref, arrivals):
    for order in permutations(range(4)):
        memory = ProcessMemory(coref.resolver, Limits(100))
        resolved = {i: memory.link(arrivals[i]) for i in order}
        check([resolved[i] for i in range(4)])


@pytest.mark.parametrize("block", [20, 1000])
def test_a_store_remembers_the_sidebar_and_refines_without_it(
    coref, arrivals, tmp_path, monkeypatch, block
):
    monkeypatch.setattr(proposal, "BLOCK_MENTIONS", block)
    answers = []
    for arrival in arrivals:
        memory = StoreMemory(tmp_path / "events.db", coref.resolver, Limits(100))
        answers.append(memory.link(arrival))
        memory.database.close()
    check(answers)
    check(memory.resolve(arrivals)[0])
    memory.resolve(arrivals[2:3])
    check(list(map(memory.link, arrivals)))
    memory.database.close()


def test_the_commands(eventcoref, tmp_path):
    pages, store = tmp_path / "pages.jsonl", tmp_path / "events.db"
    pages.write_text("\n".join(map(json.dumps, DOCUMENTS)))
    for command in (("resolve", pages), ("stream", "--store", store, pages)):
        status, out, err = eventcoref(*command)
        assert status == 0, err
        check_lines(list(map(json.loads, out.splitlines())))
    with EventStore(store) as events:
        assert [len(event.documents) for event in events.find(word="sink")] == [1, 1, 1]


def test_a_header_above_whole_articles(coref, read, news):
    articles = list(news.values())
    texts = [f"Buy the Oskerry Courier at your newsagent today.\n\n{text}" for text in articles]
    plain, headed = (coref.resolver.resolve(read(*each))[0] for each in (articles, texts))
    assert all(document.boilerplate for document in headed)
    assert partition(d.story for d in headed) == partition(d.story for d in plain)


def test_a_teaser_of_one_line(coref, read):
    teaser = "Ferry sinks off Cape Dunlin, killing three passengers."
    resolved, _ = coref.resolver.resolve(read(*(f"{t}\n\n{teaser}" for t in ARTICLES.values())))
    events = [event for document in resolved for event in set(ids_of(document))]
    assert len(events) == len(set(events))


def test_a_stock_phrase_stays_with_its_own_article(coref, read):
    stock = "He died at the scene."
    texts = (
        f"A cyclist was killed when a lorry hit him in Tolmouth on Monday. {stock}",
        f"A roofer fell from a church tower during repairs in Brenwick on Friday. {stock}",
    )
    first, second = coref.resolver.resolve(read(*texts))[0]
    assert first.boilerplate and not view_of(first.record, first.boilerplate).asides
    assert first.story != second.story and set(ids_of(first)).isdisjoint(ids_of(second))


def test_the_article_behind_a_teaser_keeps_it(coref, read):
    ferry = (
        "Ferry sinks off Cape Dunlin, killing three passengers\n\n"
        "Three passengers drowned when a ferry sank off Cape Dunlin in a gale."
    )
    *pages, article = coref.resolver.resolve(read(*list(PAGES.values())[:3], ferry))[0]
    assert all(page.boilerplate for page in pages) and not article.boilerplate
    assert article.story not in {page.story for page in pages}


def test_copies_of_a_page_have_the_same_events(coref, arrivals):
    records = [arrival.record for arrival in (*arrivals, arrivals[0])]
    first, *_, copy = coref.resolver.resolve(records)[0]
    assert first.boilerplate and first == copy


@pytest.mark.parametrize(
    "other",
    [
        f"By the Courier's business desk\n\n{DEAL}",
        f"{DEAL}\n\n{SIDEBAR}",
        f"Regulators cleared Norvik Shipping's purchase of Baltic Ferries on Friday. {DEAL}",
        "Unions at Baltic Ferries threatened to strike over the sale to Norvik Shipping. "
        "Crews fear that the new owner will cut their pay and close the Karsk route. "
        "A ballot of 900 sailors and dockers begins next week, a spokeswoman said. "
        + DEAL.partition(". ")[2],
    ],
    ids=["byline", "another site", "new lead", "follow-up"],
)
def test_reprints_and_follow_ups_are_no_boilerplate(coref, read, other):
    records = read(f"{DEAL}\n\nRead the Karsk Herald every day on your phone or tablet.", other)
    assert not find_boilerplate(records)
    first, second = coref.resolver.resolve(records)[0]
    assert first.story == second.story
    assert len(set(ids_of(first)) & set(ids_of(second))) >= 2


def test_a_record_of_format_1_has_no_sentences_and_is_left_whole(coref, arrivals):
    records = [replace(arrival.record, sentences=()) for arrival in arrivals]
    assert not any(document.boilerplate for document in coref.resolver.resolve(records)[0])


def test_explain_says_that_a_mention_is_in_a_sidebar(nlp):
    _, tram, signing, _ = nlp.pipe(PAGES.values())
    said = nlp.get_pipe("event_coref").explain(
        mention(tram, "killing"), mention(signing, "killing")
    )
    assert not said.linked and "footer or sidebar" in str(said)
