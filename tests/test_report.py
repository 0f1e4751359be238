"""The report's data and titles, displaCy, and printing."""

import re
from configparser import ConfigParser
from html import unescape

import pytest
import spacy
from conftest import ROOT
from report_data import STORIES, marked, told
from spacy.tokens import Span

from spacy_eventcoref import Event, EventCorefError, Mention, register_extensions, render_mentions
from spacy_eventcoref.records import InputDocument
from spacy_eventcoref.report.page_data import page_data
from spacy_eventcoref.report.titles import document_title, story_headlines


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("\n  Quake  hits Peru\r\nNine died.", "Quake hits Peru"),
        ("https://example.org/a/b\nWorld news\nMay 1, 2024\nQuake hits Peru", "Quake hits Peru"),
        ("21 July 2013 Last updated at 11:11 GMT\nQuake hits Peru", "Quake hits Peru"),
        ("Published: Monday, May 6\nQuake hits Peru", "Quake hits Peru"),
        ("Quake hits Peru at 3:30 am\nNine people died.", "Quake hits Peru at 3:30 am"),
        ("北海道发生强烈地震\nReported by the desk", "北海道发生强烈地震"),
        ("Quake", "Quake"),
        (
            f"Quake hits the south of Peru at dawn - {'Lima News, ' * 8}",
            "Quake hits the south of Peru at dawn",
        ),
        ("seventy " * 30, "seventy " * 12 + "seventy…"),
        ("震" * 200, "震" * 110 + "…"),
        (" \n", ""),
    ],
)
def test_a_document_is_titled_by_its_headline(text, title):
    assert document_title(text) == title


def test_a_story_takes_its_most_typical_title_in_any_order():
    texts = [
        ("deal", "What we think of the week\nNorvale buys Quillon."),
        ("deal", "Norvale buys Quillon\nIt is the deal of the week."),
        ("deal", "Ottawa reviews Quillon sale\nNorvale waits."),
        ("quake", "Quake of the week"),
    ]
    titles = {"deal": "Norvale buys Quillon", "quake": "Quake of the week"}
    members = [(story, InputDocument(text[:4], text)) for story, text in texts]
    assert story_headlines(members, {}) == story_headlines(members[::-1], {}) == titles
    deeds = {"deal": "Review of the sale of Quillon"}
    assert story_headlines(members, deeds)["deal"] == "Ottawa reviews Quillon sale"
    assert story_headlines(members, deeds, outdated={"Otta"}) == titles


def test_copies_of_a_document_count_once():
    data = page_data(*zip(*[marked("hash", "May 1, 2024\nIt [fell|fall].")] * 2, strict=True))
    assert [document["date"] for document in data["documents"]] == ["2024-05-01"]
    assert [row[-1] for row in data["events"]] == [[(0, 15, 19, "OCCURRENCE", 75)]]


def test_an_article_in_html_is_shown_without_its_tags():
    text = "<h1>Café &amp; bar <b>[shut|shut]</b></h1><p>&#128512; It [fell|fall].</p>"
    data = page_data(*zip(marked("a", text), strict=True))
    (document,) = data["documents"]
    assert document["text"].split() == ["Café", "&", "bar", "shut", "😀", "It", "fell."]
    assert document["title"] == data["stories"][0]["headline"] == "Café & bar shut"
    units = document["text"].encode("utf-16-le")
    spans = [row[-1][0][1:3] for row in data["events"]]
    assert [units[2 * a : 2 * b].decode("utf-16-le") for a, b in spans] == ["shut", "fell"]


def test_a_sum_of_another_event_is_no_change_of_a_figure():
    sums = [("price", 5, "USD", "$5")]
    other = {"title": "Quillon buys a van", "type": "purchase", "sums": sums}
    aside = told("van", "Quillon [bought|van] a van for $5.", "deal", "2024-05-05", van=other)
    data = page_data(*zip(*STORIES, aside, strict=True))
    ((current, *reported),) = data["stories"][0]["figures"]
    assert [figure[1] / 1e6 for figure in (current, *reported)] == [310, 300, 310]


def test_the_sources_of_the_page_are_package_data():
    setup, package = ConfigParser(), ROOT / "spacy_eventcoref"
    setup.read(ROOT / "setup.cfg")
    patterns = setup["options.package_data"]["spacy_eventcoref"].split()
    shipped = {file for pattern in patterns for file in package.glob(pattern)}
    assert set((package / "report" / "page").iterdir()) <= shipped


@pytest.fixture(scope="module")
def make_doc():
    """A mention is its first token, its end, its label, and the name and id of its event."""
    nlp = spacy.blank("en")
    register_extensions()

    def make(text, *mentions):
        doc = nlp(text)
        doc.spans["events"] = [Span(doc, *mention[:3]) for mention in mentions]
        for span, (*_, event) in zip(doc.spans["events"], mentions, strict=True):
            span._.event_id = span._.event_name = event
        return doc

    return make


def words_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def test_displacy_gives_an_event_one_label_and_colour_across_documents(make_doc):
    first = make_doc("AMD bought it and grew", (4, 5, "STATE", "growth"), (1, 2, "", "deal"))
    second = make_doc("The fall after the sale", (1, 2, "", "fall"), (4, 5, "", "deal"))
    html = render_mentions(iter([first, second, second[:2]]))
    assert words_of(html) == (
        "AMD bought deal #1 it and grew STATE The fall fall #2 after the sale deal #1 "
        "The fall fall #2"
    )
    deal, once, fall, *again = re.findall(r"background: ([^;]+)", html)
    assert again == [deal, fall]
    assert len({deal, once, fall}) == 3
    assert words_of(render_mentions(first[3:])) == "and grew STATE"


def test_displacy_shows_overlapping_and_unlinked_mentions(make_doc):
    doc = make_doc("a heart attack struck", (1, 3, "LONG", None), (2, 3, "SHORT", None))
    assert words_of(render_mentions(doc)) == "a heart LONG attack SHORT struck"
    assert words_of(render_mentions(make_doc(""))) == ""


@pytest.mark.parametrize("first_end", [1, 2], ids=["apart", "overlapping"])
def test_displacy_keeps_markup_as_text(make_doc, first_end):
    markup = "<img>&amp;{0}"
    mentions = [(0, first_end, "", markup), (1, 2, "", markup), (2, 3, markup, None)]
    doc = make_doc(f"one two three x{markup}x", *mentions)
    doc._.doc_id = markup
    html = render_mentions(doc, page=True)
    assert "<img" not in html
    assert words_of(html).replace(" ", "").count(markup) == 5


def test_displacy_says_what_it_lacks(make_doc):
    with pytest.raises(EventCorefError, match="Run texts through nlp"):
        render_mentions("AMD bought ATI.")
    with pytest.raises(EventCorefError, match=r'doc.spans\["mine"\]. Add event_detector'):
        render_mentions(make_doc("AMD bought ATI."), spans_key="mine")


def test_events_and_mentions_print_on_one_line():
    mention = Mention("a.txt", 4, 13, "took\nover", "OCCURRENCE", 0.7512)
    assert str(mention) == '"took over" in a.txt at 4-13'
    assert repr(mention) == '<Mention "took over" in a.txt at 4-13, OCCURRENCE, confidence 0.75>'
    event = Event("e1", "buy", "Commerce_buy", (mention, mention), ("AMD", "ATI"), "2006", "Ohio")
    assert str(event) == "buy (2 mentions in 1 document); who: AMD, ATI; when: 2006; where: Ohio"
    bare = Event("e2", "\x1b[2Jfell", "Fall", (mention,))
    assert repr(bare) == "<Event e2: \ufffd[2Jfell (1 mention in 1 document)>"
