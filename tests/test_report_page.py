"""What the report shows, in headless browsers."""
# pytest finds the fixtures by their names.

import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from report_browser import GROUPS, HEADING, NAMES, NARROW, WIDE, follow, shows
from report_browser import page as page
from report_browser import show as show
from report_data import STORIES, link, marked, placed, told

AXE = Path(sys.prefix) / "node_modules" / "axe-core" / "axe.min.js"
QUAKE, DEAL = "Toll rises to seven", "NVC raises bid for Quillon to $310 million"
STRIKE = "No strike at Norvale Corp in Lima"
OPEN_ROWS = "#detail .row:visible .name"


def test_it_opens_on_the_stories_under_their_current_headlines(page, show):
    show(STORIES)
    shows(page, "#totals", "3 stories · 5 documents · 6 events")
    shows(page, NAMES, [QUAKE, DEAL, STRIKE])
    shows(page, "#list .deed", [
        "Quake hits Sapporo", "Norvale to buy Quillon", "Norvale's staff do not strike"
    ])  # fmt: skip
    shows(page, "#list .badge", ["happened", "planned", "negated"])
    shows(page, "#list .facts", [
        "when 8 May 2024 where Sapporo, Hokkaido killed 7",
        "buyer Norvale Corp target Quillon reported 6 May 2024 price 310 million USD",
        "employer Norvale Corp reported 7 May 2024 where Lima, Lima Province",
    ])  # fmt: skip
    shows(page, HEADING, QUAKE)


def test_a_story_has_its_events_in_order_its_figures_and_its_sources(page, show):
    show(STORIES, story="quake")
    shows(page, OPEN_ROWS, ["Quake hits Sapporo", "Family rescued", "Soldiers leave"])
    page.get_by_text("1 statement").click()
    shows(page, "#detail details .name", ["Police say it came"])
    shows(page, ".steps li", ["4 (9 May 2024)", "7 (10 May 2024)"])
    shows(page, ".source h4", ["Sapporo quake kills four", QUAKE])
    shows(page, ".updates", ["new", "update killed: 4 -> 7"])
    shows(page, ".source .web", ["example.org"])
    follow(page, ".steps a")
    shows(page, ".text mark", ["four"])
    follow(page, ".back", "To the story")
    follow(page, "[aria-label='The source for when']")
    shows(page, ".text mark", ["Wednesday"])


def test_a_party_has_its_names_stories_and_companions(page, show):
    show(STORIES, view="parties")
    shows(page, NAMES, ["Norvale Corp", "Quillon"])
    shows(page, "#detail dd", ["NORVALE, NVC", "buyer, employer", "Quillon"])
    shows(page, "#detail .story .name", [STRIKE, DEAL])
    follow(page, "#detail .story", "bid")
    shows(page, ".back", "← To the party")
    follow(page, "#detail dd a", "Quillon")
    shows(page, "#list [aria-current] .name", "Quillon")


def test_the_map_puts_each_place_on_land_and_keeps_its_zoom(page, show):
    show(STORIES, view="map")
    shows(page, GROUPS, ["Sapporo, Hokkaido, Japan", "Lima, Lima Province, Peru", "Not on the map"])
    shows(page, ".map figcaption", "2 of 3 stories in 2 places.")
    is_on_land = """(dot, shift) => {
        const land = document.querySelector(".land");
        const point = new DOMPoint(dot.cx.baseVal.value + shift, dot.cy.baseVal.value);
        const inverse = land.parentNode.transform.baseVal.consolidate().matrix.inverse();
        return land.isPointInFill(point.matrixTransform(inverse));
    }"""
    sapporo = page.locator(".dot", has_text="Sapporo").locator("circle")
    assert [sapporo.evaluate(is_on_land, shift) for shift in (0, 20)] == [True, False]
    sapporo.click()
    shows(page, NAMES, [QUAKE])
    page.get_by_label("Zoom in").click()
    shows(page, ".map text", ["Sapporo"])
    box = sapporo.bounding_box()
    page.mouse.move(box["x"] + 4, box["y"] + 4)
    page.mouse.down()
    page.mouse.move(box["x"] - 46, box["y"] + 4, steps=2)
    page.mouse.up()
    dragged = sapporo.get_attribute("cx")
    assert sapporo.bounding_box()["x"] == pytest.approx(box["x"] - 50, abs=2)
    follow(page, ".chip", "Place")
    assert sapporo.get_attribute("cx") == dragged


def test_events_are_ranked_and_statements_wait_to_be_asked_for(page, show):
    show(STORIES, view="ranking")
    shows(page, "#found", "5 events")
    shows(page, "#list .reach", ["2 docs", "2 docs", "1 doc", "1 doc", "1 doc"])
    page.get_by_label("Statements").click()
    shows(page, "#found", "6 events")
    shows(page, "#list .row:has-text('Police say') .aside", "Sapporo quake kills four")


def test_events_without_facts_are_grouped_and_say_who_when_and_where(page, show):
    show(view="generic")
    shows(page, GROUPS, ["Commerce buy", "Moving in place", "Rescuing", "Event"])
    follow(page, "#list h2 a", "Commerce buy")
    shows(page, NAMES, ["purchase", "bought"])
    facts = page.locator("#list .facts")
    expect(facts.first).to_have_text("who Norvale, Quillon when 6 May 2024 where Montréal")


def test_filters_combine_and_outlast_a_choice(page, show):
    show(STORIES, view="timeline")
    shows(page, GROUPS, [f"{day} May 2024" for day in (6, 7, 8)])
    page.get_by_label("7 May 2024: 1 story").click()
    shows(page, NAMES, [STRIKE])
    expect(page.locator("a.column")).to_have_count(3)
    expect(page.locator(".column[aria-current]")).to_be_focused()
    follow(page, "#list .row")
    follow(page, "#detail .row")
    follow(page, "#detail dd a", STRIKE)
    follow(page, "#views a", "Stories")
    shows(page, NAMES, [STRIKE])
    follow(page, ".chip", "7 May 2024")
    page.get_by_label("Order").select_option("Latest first")
    shows(page, NAMES, [QUAKE, STRIKE, DEAL])
    page.get_by_label("Status").select_option("Planned (1)")
    shows(page, NAMES, [DEAL])
    shows(page, "[aria-label=Type] option", ["Any type", "Acquisition (1)"])


def test_the_timeline_takes_the_stated_date_or_else_the_first_report(page, show):
    show(view="timeline", of="events")
    days = [f"{day} May 2024" for day in (6, 7, 8, 9)]
    shows(page, GROUPS, [*days, "Tuesday, date unknown"])
    shows(page, NAMES, ["purchase", "jump", "earthquake", "rescued", "bought"])
    expect(page.locator(".chart figcaption")).to_contain_text("4 of 5 events")


def test_a_chosen_month_adds_a_chart_of_its_days(page, show):
    times = ["2024-01-05", "2024-06-01", "2024-06-03", "2024-12-01"]
    mentions = [(0, 1, link(f"e{number}", when=time)) for number, time in enumerate(times)]
    show([placed("a", "text", mentions)], view="timeline", of="events")
    follow(page, "[aria-label^='June 2024']")
    follow(page, "[aria-label^='3 Jun 2024']")
    shows(page, NAMES, ["e2"])
    assert [each.locator(".column").count() for each in page.locator(".chart").all()] == [12, 3]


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
        (["2024-05-31/2024-06-01"], 1, ["31 May 2024"]),
        (["1990-01/1990-03", "1992"], 3, ["1990", "1992"]),
        ([None, "Friday", "--06-01"], 0, ["June, year unknown", "Friday, date unknown", "No date"]),
    ],
)
def test_the_timeline_chooses_its_unit_and_loses_no_event(page, show, times, bars, groups):
    mentions = [(0, 1, link(f"e{number}", when=time)) for number, time in enumerate(times)]
    show([placed("a", "text", mentions)], view="timeline", of="events")
    shows(page, GROUPS, groups)
    assert (page.locator(".column").count(), page.locator(NAMES).count()) == (bars, len(times))


def test_a_row_has_its_title_and_an_interval_in_words(page, show):
    talks = link("talks", when="2024-05-06/2024-05-12", title="Norvale holds talks")
    show([placed("a", "text", [(0, 1, talks)])], view="ranking")
    shows(page, NAMES, ["Norvale holds talks"])
    shows(page, "#list .fact", ["when 6 May 2024 to 12 May 2024"])


def test_an_event_that_crosses_stories_is_in_each_as_that_one_tells_it(page, show):
    def report(story, day):
        crash = {"title": f"Crash in {story}", "type": "crash"}
        return told(story, f"{story} [hit|crash]", story, f"2024-05-{day}", crash=crash)

    show([report("Ash", 10), report("Elm", 20)])
    for story, day in ("Ash", 10), ("Elm", 20):
        follow(page, "#list .row", story)
        shows(page, "#detail .row .name", [f"Crash in {story}"])
        shows(page, "#detail .row .facts", [f"reported {day} May 2024"])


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
    show([marked(str(number), text) for number, text in enumerate(texts)], event="fall")
    shows(page, ".passage", [
        "The wrapped line fell and went on.",
        f"… {'😀' * 64}.fell.{'😀' * 64} …",
        f"… {'seventy ' * 16}fell{' seventy' * 16} …",
    ])  # fmt: skip


def test_a_paragraph_has_the_direction_of_most_of_its_letters(page, show):
    text = "[ضرب|hit] زلزال المدينة\n[Quake|hit] hits the city\nדב כהן [resigned|hit] on Monday."
    show([marked("a", text)], document="a")
    frame = page.locator(".text").bounding_box()
    arabic, english, _ = (each.bounding_box() for each in page.locator(".text .mention").all())
    assert arabic["x"] + arabic["width"] == pytest.approx(frame["x"] + frame["width"], abs=2)
    assert english["x"] == pytest.approx(frame["x"], abs=2)
    directions = "(nodes) => nodes.map((node) => getComputedStyle(node).direction)"
    assert page.locator(".text p").evaluate_all(directions) == ["rtl", "ltr", "ltr"]
    follow(page, ".text .mention")
    assert page.locator(".passage").evaluate_all(directions) == ["rtl", "ltr", "ltr"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_hard_wrapped_text_flows_and_a_table_does_not(page, show, line_end):
    paragraphs = [
        "NORVALE TO BUY QUILLON FOR 310 MLN DLRS IN CASH\n\n",
        "Norvale said on Monday that\n"
        "Norvale Corp has at long last agreed in principle\nto buy all the shares of the chipmaker "
        "known as\nQuillon Inc, and that it will pay for them in cash.\nThe price is unchanged.\n",
        "    The deal needs the consent of the holders of\nboth firms.\n",
        "    Shr     12 cts\n    Net    310 mln\n",
        " Ends\n",
    ]
    text = "".join(paragraphs).replace("\n", line_end)
    show([placed("a", text, [])], NARROW, document="a")
    shows(page, ".text p", paragraphs)
    spacing = "(nodes) => nodes.map((node) => getComputedStyle(node).whiteSpace)"
    assert page.locator(".text p").evaluate_all(spacing) == [*["normal"] * 3, "pre-wrap", "normal"]


def test_metadata_is_shown_and_only_a_web_address_is_a_link(page, show):
    others = ["javascript:void(0)", "data:text/html,x", "//example.org", "ftp://example.org"]
    others += [
        "file:///x",
        "mailto:a@example.org",
        "https://",
        "http://[",
        "see https://example.org",
    ]
    image, own = "HTTP://example.org/a.png", 'https://example.org/"><b>'
    meta = {"image": image, "url": [*others, own], "n": 2**63, "by": {"name": "Desk"}, "no": None}
    show([told("a", "Text", "story", title="A <b> title", meta=meta)], document="a")
    shows(page, HEADING, "A <b> title")
    shows(page, "#detail dt", ["id", "story", "image", "url", "n", "by.name"])
    values = [image, ", ".join([*others, own]), str(2**63), "Desk"]
    shows(page, "#detail dd", ["a", "A <b> title", *values])
    outward, targets = "a:not([href^='#'])", "(all) => all.map((a) => a.getAttribute('href'))"
    assert page.locator(outward).evaluate_all(targets) == [image, own]
    follow(page, "#detail dd a")
    assert page.locator(outward).evaluate_all(targets) == [own]
    assert page.get_attribute(outward, "rel") == "noopener noreferrer"


@pytest.mark.parametrize(
    "text", ["</script><!--<script><img src=x>\"'&amp;{{ 1 }}#%zz+&q=\u2028\\.", "__proto__"]
)
def test_markup_in_any_field_stays_text(page, show, text):
    event = link(text, text, text, (text,), text, text)
    show([placed(text, text, [(0, len(text), event)], story=text, label=text)])
    follow(page, "#list .row")
    follow(page, "#detail .row")
    assert page.text_content(HEADING) == text
    assert page.locator("#detail dd").all_text_contents()[:3] == [text] * 3
    follow(page, "#detail dd a")
    expect(page.locator(".chip", has_text="Generic event")).to_be_visible()
    follow(page, ".passage .mention")
    assert page.text_content(".text") == page.text_content("#detail dd") == text
    assert text in page.get_attribute(".text .mention", "title")

    facts = {
        "title": text,
        "type": text,
        "who": [(text, text, "x")],
        "sums": [(text, 1, text, "x")],
    }
    show([told("a", "x [fell|fall]", "s", title=text, meta={text: text}, fall=facts)])
    for selector in "#detail dd a:not(.cite)", "#detail .row", ".source h4 a":
        follow(page, selector)
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    assert page.locator("#detail dt").all_text_contents()[-1] == text


def test_odd_ids_and_a_blank_document_can_be_opened(page, show):
    show([placed("", " ", []), placed("caf\udce9", "Menu", [])], view="documents", q="")
    for title in ("Menu", "Untitled"):
        follow(page, "#list .row", title)
        shows(page, HEADING, title)
    follow(page, "#views a", "Events")
    shows(page, "#list .notice", "No events were found in these documents.")


def test_an_empty_collection_and_a_stale_link_say_so(page, show):
    show([], view="constructor", event="gone", to="x")
    shows(page, ".notice", ["This collection has no documents.", "This report has no such event."])


@pytest.mark.skipif(not (AXE.exists() or os.environ.get("CI")), reason=f"{AXE} is not there")
@pytest.mark.parametrize("page", ["chromium"], indirect=True, scope="module")
@pytest.mark.parametrize(("window", "scheme"), [(WIDE, "light"), (NARROW, "dark")])
def test_axe_finds_no_fault(page, show, window, scheme):
    page.emulate_media(color_scheme=scheme)
    show(STORIES, window)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    check = """async (address) => {
        location.hash = address;
        await new Promise((done) => addEventListener("hashchange", done, {once: true}));
        const { violations } = await axe.run();
        return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [address, id, html]));
    }"""
    addresses = [
        "q=family",
        "story=quake",
        "view=timeline&from=2024-05-07",
        "view=map",
        "view=parties",
        "view=generic&event=deal",
        "view=documents&q=quake&event=quake&document=quake-2",
    ]
    assert [fault for address in addresses for fault in page.evaluate(check, address)] == []
