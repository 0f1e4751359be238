"""The report in headless Chromium."""

import os
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from report_data import NEWS, link, marked, placed

from browser import NO_CHROMIUM, find_chromium, open_browser
from spacy_eventcoref.report.html import render_report

pytestmark = pytest.mark.skipif(not (find_chromium() or os.environ.get("CI")), reason=NO_CHROMIUM)

WIDE, NARROW = {"width": 1200, "height": 700}, {"width": 360, "height": 700}
NAMES, GROUPS, HEADING = "#list .row .name", "#list h2", "#detail h2"
# Quicker than the pointer, and it returns when the page has been drawn anew.
CLICK_AND_WAIT = """(link) => new Promise((done, fail) => {
    if (link.hash === location.hash) fail(new Error("The link leads nowhere."));
    addEventListener("hashchange", () => done());
    link.click();
})"""


@pytest.fixture(scope="module")
def page():
    with open_browser() as browser:
        yield browser.new_page()


@pytest.fixture
def show(page, tmp_path):
    """Open a collection's report from a file. It may neither fail nor ask for anything else."""
    file, problems = tmp_path / "report.html", []
    listeners = {
        "pageerror": lambda error: problems.append(error),
        "console": lambda message: problems.append(message.text),
        "request": lambda request: request.url == file.as_uri() or problems.append(request.url),
    }

    def open_report(collection=NEWS, window=WIDE, **address):
        html = render_report([pair[0] for pair in collection], [pair[1] for pair in collection])
        file.write_text(html, encoding="utf-8")
        page.set_viewport_size(window)
        page.goto(f"{file.as_uri()}#{urlencode(address)}")

    for name, listener in listeners.items():
        page.on(name, listener)
    yield open_report
    for name, listener in listeners.items():
        page.remove_listener(name, listener)
    assert problems == []


def shows(page, selector, texts):
    expect(page.locator(selector)).to_have_text(texts)


def follow(page, selector, text=None):
    page.locator(selector, has_text=text).first.evaluate(CLICK_AND_WAIT)


def test_events_are_ranked_and_grouped(page, show):
    show()
    shows(page, "#totals", "6 documents · 3 stories · 5 events · 9 mentions")
    shows(page, "#list .group > header .aside", [
        "3 documents · 2 events", "2 documents · 2 events", "1 document · 1 event"
    ])  # fmt: skip
    shows(page, NAMES, ["purchase", "jump", "earthquake", "rescued", "bought"])
    facts = page.locator("#list .facts")
    expect(facts.first).to_have_text("who Norvale, Quillon when 6 May 2024 where Montréal")
    shows(page, HEADING, "purchase")

    follow(page, "#views a", "Ranking")
    shows(page, NAMES, ["purchase", "earthquake", "bought", "rescued", "jump"])
    shows(page, "#list .reach", ["3 docs", "2 docs", "1 doc", "1 doc", "1 doc"])

    follow(page, "#views a", "Generic events")
    shows(page, GROUPS, ["Commerce buy", "Moving in place", "Rescuing", "Event"])
    follow(page, "#list h2 a", "Commerce buy")
    shows(page, NAMES, ["purchase", "bought"])
    follow(page, "#views a", "Stories")
    shows(page, GROUPS, ["Ottawa reviews the purchase.", "A farmer has bought forty goats."])
    follow(page, "#list h2 a", "farmer")
    shows(page, NAMES, ["bought"])
    follow(page, ".chip", "Story")
    shows(page, NAMES, ["purchase", "bought"])


def test_an_event_leads_to_its_documents_and_back(page, show):
    show(event="deal")
    shows(page, ".source .aside", ["deal-2 · 6 May 2024", "deal-1 · 7 May 2024", "deal-3"])
    shows(page, ".passage .mention", ["takeover", "buys", "purchase", "purchase"])
    expect(page.locator(".passage").nth(2)).to_have_text("Shares jumped after the purchase.")

    page.locator(".passage .mention", has_text="buys").click()
    shows(page, ".text .mention", ["buys", "jumped", "purchase"])
    shows(page, ".text .chosen", ["buys", "purchase"])
    page.locator(".text .mention").first.hover()
    shows(page, ".text .pointed", ["buys", "purchase"])
    page.locator(".text .mention", has_text="jumped").click()
    shows(page, HEADING, "jump")

    page.go_back()
    shows(page, HEADING, "Norvale buys Quillon")
    page.reload()
    shows(page, ".text .chosen", ["buys", "purchase"])
    page.go_back()
    shows(page, HEADING, "purchase")


def test_search(page, show):
    show(view="ranking")
    for query, names in {
        "MONTREAL": ["purchase"],
        "hokkaido": ["earthquake"],
        "hokkaido rescued": ["rescued"],
        "commerce farm": ["bought"],
        "ale": [],
        "takeover": ["purchase"],
        "(.*": [],
        "goats": ["bought"],
        "family": [],
    }.items():
        page.fill("#search", query)
        page.keyboard.press("Enter")
        assert page.locator(NAMES).all_inner_texts() == names, query
    follow(page, "#list a", "1 document with these words")
    shows(page, NAMES, ["Earthquake strikes Hokkaido"])
    page.go_back()
    page.go_back()
    expect(page.locator("#search")).to_have_value("")
    page.fill("#search", "quillon")
    shows(page, NAMES, ["purchase"])


def test_the_timeline_takes_the_stated_date_or_else_the_first_report(page, show):
    show(view="timeline")
    days = [f"{day} May 2024" for day in (6, 7, 8, 9)]
    shows(page, GROUPS, [*days, "Tuesday, date unknown"])
    shows(page, NAMES, ["purchase", "jump", "earthquake", "rescued", "bought"])
    page.get_by_label("8 May 2024: 1 event").click()
    shows(page, NAMES, ["earthquake"])


@pytest.mark.parametrize(
    ("times", "bars", "groups"),
    [
        (
            ["1066-10-14", "2024", *["2024-02-28", "2024-03-01"] * 4],
            4,
            ["28 Feb 2024", "1 Mar 2024", "Earlier: 14 Oct 1066", "Some time in 2024"],
        ),
        (["2023-11-30", "2024-03"], 5, ["November 2023", "March 2024"]),
        (["1066", "1990", "1992", "9999"], 5, ["1990", "1992", "Earlier: 1066", "Later: 9999"]),
        (["2023-11-06/2023-11-12", "2024-03"], 5, ["November 2023", "March 2024"]),
        (["1990-01/1990-03", "1992"], 3, ["1990", "1992"]),
        ([None, "Friday", "--06-01"], 0, ["June, year unknown", "Friday, date unknown", "No date"]),
    ],
)
def test_the_timeline_chooses_its_unit_and_loses_no_event(page, show, times, bars, groups):
    mentions = [(0, 1, link(f"e{number}", when=time)) for number, time in enumerate(times)]
    show([placed("a", "text", mentions)], view="timeline")
    shows(page, GROUPS, groups)
    assert (page.locator(".column").count(), page.locator(NAMES).count()) == (bars, len(times))


def test_a_row_has_its_title_and_an_interval_in_words(page, show):
    talks = link("talks", when="2024-05-06/2024-05-12", title="Norvale holds talks")
    show([placed("a", "text", [(0, 1, talks)])], q="norvale")
    shows(page, NAMES, ["Norvale holds talks"])
    shows(page, "#list .fact", ["when 6 May 2024 to 12 May 2024"])


def test_an_event_that_crosses_stories_is_in_both_and_leads_the_larger(page, show):
    stories = {"a": "Aside", "b": "Main", "c": "Main"}
    show([marked(name, f"{story} [hit|crash]", story=story) for name, story in stories.items()])
    shows(page, GROUPS, ["Main hit", "Aside hit"])
    shows(page, NAMES, ["crash", "crash"])


def test_offsets_survive_emoji_overlaps_and_line_ends(page, show):
    text = "😀👩‍🚀 A\r\nheart attack risk 😀 fell\0"
    places = {"heart attack": "outer", "attack risk": "crossing", "attack": "inner", "fell": "fall"}
    mentions = [(text.index(w), text.index(w) + len(w), link(name)) for w, name in places.items()]
    show([placed("a", text, [*mentions, (*mentions[3][:2], link("twin"))])], document="a")
    assert page.text_content(".text") == text
    shows(page, ".text .mention", ["heart", "attack", "risk", "fell"])
    shows(page, ".text .overlap", ["attack", "fell"])
    shows(page, "#detail .row .name", [*places.values(), "twin"])
    follow(page, ".text .mention", "attack")
    shows(page, HEADING, "inner")


def test_a_passage_has_whole_words_and_whole_emoji(page, show):
    wrapped = "Headline\n\nThe wrapped\nline [fell|fall] and\nwent on.\n\nNext."
    emoji = f"{'😀' * 99}.[fell|fall].{'😀' * 99}"
    texts = [wrapped, emoji, f"{'seventy ' * 40}[fell|fall]{' seventy' * 40}"]
    show([marked(str(number), text) for number, text in enumerate(texts)])
    shows(page, ".passage", [
        "The wrapped line fell and went on.",
        f"… {'😀' * 64}.fell.{'😀' * 64} …",
        f"… {'seventy ' * 16}fell{' seventy' * 16} …",
    ])  # fmt: skip


def test_right_to_left_paragraphs_begin_at_the_right(page, show):
    show([marked("a", "[ضرب|hit] زلزال المدينة\n[Quake|hit] hits the city")], document="a")
    text = page.locator(".text").bounding_box()
    arabic, english = (each.bounding_box() for each in page.locator(".text .mention").all())
    assert arabic["x"] + arabic["width"] == pytest.approx(text["x"] + text["width"], abs=2)
    assert english["x"] == pytest.approx(text["x"], abs=2)


@pytest.mark.parametrize(
    "text", ["</script><!--<script><img src=x>\"'&amp;{{ 1 }}#%zz+&q=\u2028\\.", "__proto__"]
)
def test_markup_in_any_field_stays_text(page, show, text):
    event = link(text, text, text, (text,), text, text)
    show([placed(text, text, [(0, len(text), event)], story=text, label=text)])
    follow(page, "#list h2 a")
    follow(page, "#list .row")
    follow(page, "#detail dd a")
    expect(page.locator(".chip", has_text="Generic event")).to_be_visible()
    assert page.text_content(HEADING) == text
    assert page.locator("#detail dd").all_text_contents()[:3] == [text] * 3
    follow(page, ".passage .mention")
    assert page.text_content(".text") == page.text_content("#detail dd") == text
    assert text in page.get_attribute(".text .mention", "title")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_odd_ids_and_a_blank_document_can_be_opened(page, show):
    show([placed("", " ", []), placed("caf\udce9", "Menu", [])], view="documents", q="")
    for title in ("Menu", "Untitled"):
        follow(page, "#list .row", title)
        shows(page, HEADING, title)
    follow(page, "#views a", "Stories")
    shows(page, "#list .notice", "No events were found in these documents.")


def test_an_empty_collection_and_a_stale_link_say_so(page, show):
    show([], view="constructor", event="gone", to="x")
    shows(page, ".notice", ["This collection has no documents.", "This report has no such event."])


def test_a_narrow_window_shows_one_pane_and_back_keeps_the_place(page, show):
    text = "".join(f"Line {number} [fell|e{number}].\n" for number in range(100))
    show([marked("long" * 40, text)], NARROW)
    expect(page.locator("#detail")).to_be_hidden()
    expect(page.locator(NAMES)).to_have_count(50)
    page.get_by_text("Show more (50)").click()
    row = page.locator("#list .row").nth(80)
    row.click()
    expect(page.locator("#list")).to_be_hidden()
    page.locator(".passage .mention").click()
    expect(page.locator(".text .chosen")).to_be_in_viewport()
    assert page.locator("#detail").evaluate("(pane) => pane.scrollWidth") == NARROW["width"]
    page.go_back()
    page.go_back()
    expect(row).to_be_in_viewport()
    expect(row).to_be_focused()


def test_a_long_document_is_whole_and_opens_at_the_chosen_mention(page, show):
    text = "It fell.\n\n" * 1200
    mentions = [(start, start + 4, link("fall")) for start in range(3, len(text), 10)]
    show([placed("a", text, mentions)], document="a", event="fall", at=11003)
    expect(page.locator(".text .mention").nth(1100)).to_be_in_viewport()
    assert page.text_content(".text") == text


def test_the_keyboard_alone_is_enough(page, show):
    show(view="ranking")
    for key in ["/", *"commerce", "ArrowDown", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    shows(page, HEADING, "bought")
    for key in ["ArrowRight", "Tab", "Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    shows(page, HEADING, "A farmer has bought forty goats.")
    page.keyboard.press("Escape")
    shows(page, HEADING, "purchase")
    shows(page, "#list :focus .name", "bought")
