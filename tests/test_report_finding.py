"""Finding one's way in the report: search, links, scrolling and the keyboard."""
# pytest finds the fixtures by their names.

from playwright.sync_api import expect
from report_browser import HEADING, NAMES, NARROW, follow, go_back, search, shows
from report_browser import page as page
from report_browser import show as show
from report_data import STORIES, link, marked, placed

OVERFLOW = "(pane) => pane.scrollWidth - pane.clientWidth"
LINES = "".join(f"Line {number} [fell|e{number}].\n" for number in range(100))


def test_search_finds_events_by_their_own_words_before_their_headlines(page, show):
    show(view="ranking")
    for query, names in {
        "MONTREAL": ["purchase"],
        "hokkaido": ["earthquake", "rescued"],
        "hokkaido rescued": ["rescued"],
        "commerce farm": ["bought"],
        "Norvale Corp.": ["purchase", "jump"],
        "ale": [],
        "(.*": [],
        "goats": ["bought"],
        "family": [],
    }.items():
        assert search(page, query) == names, query
    follow(page, "#list a", "1 document with these words")
    shows(page, NAMES, ["Earthquake strikes Hokkaido"])
    go_back(page)
    go_back(page)
    expect(page.locator("#search")).to_have_value("")
    page.fill("#search", "soldiers")
    shows(page, NAMES, ["rescued"])


def test_search_looks_past_punctuation(page, show):
    texts = {
        "dots": "The U.S. fines O'Brien's firm 1,200 dollars.",
        "plain": "US courts free O\u2019Brien of a 4.2 percent levy.",
        "small": "They told us that used cars, free of the\nlevy, go to Łódź and Cafe\u0301s.",
        "other": "北海道发生地震 in 42 towns of the AT&T network",
    }
    collection = [
        marked(name, f"{name} is here\n\n{text}", story=name) for name, text in texts.items()
    ]
    show(collection)
    for query, names in {
        "US": "dots plain",
        "U.S.": "dots plain",
        "u.s": "dots plain",
        "O\u2019Brien": "dots plain",
        "o'brien\u2019s,": "dots plain",
        "free levy": "plain small",
        '"free of the levy"': "small",
        "\u201cO'Brien firm\u201d": "dots",
        '"car"': "",
        '"courts': "plain",
        "1200": "dots",
        "4.2": "plain",
        "42": "other",
        "lodz cafés": "small",
        "地震": "other",
        "at&t": "other",
    }.items():
        assert [name.split()[0] for name in search(page, query)] == names.split(), query


def test_search_knows_a_party_by_all_its_names_and_offers_statements(page, show):
    show(STORIES, view="ranking")
    assert search(page, "NVC") == ["Norvale to buy Quillon", "Norvale's staff do not strike"]
    assert search(page, "police") == []
    follow(page, "#list a", "1 statement")
    shows(page, NAMES, ["Police say it came"])


def test_a_document_opened_from_a_search_shows_the_words(page, show):
    show([marked("a", f"{LINES}A zebra [fell|last] among Zebras.")], q="zebra")
    shows(page, "#list .passage", "A zebra fell among Zebras.")
    follow(page, ".source h4 a")
    shows(page, ".text mark", ["zebra", "Zebra"])
    expect(page.locator(".text mark").first).to_be_in_viewport()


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

    go_back(page)
    shows(page, HEADING, "Norvale buys Quillon")
    page.reload()
    shows(page, ".text .chosen", ["buys", "purchase"])
    go_back(page)
    shows(page, HEADING, "purchase")


def test_a_mention_takes_the_focus_and_is_in_view_each_time(page, show):
    show([marked("a", LINES)], event="e90")
    for _ in range(2):
        page.locator(".passage .mention").press("Enter")
        expect(page.locator(".text .chosen")).to_be_in_viewport()
        expect(page.locator(".text .chosen")).to_be_focused()
        page.locator(".text .mention").first.scroll_into_view_if_needed()
        follow(page, ".back", "To the event")


def test_a_shared_link_brings_its_row_into_view(page, show):
    collection = [marked(f"d{n}", f"Day {n} [fell|e{n}]", story=f"s{n}") for n in range(120)]
    for address in {"story": "s90"}, {"event": "e90"}, {"view": "generic", "event": "e90"}:
        show(collection, **address)
        current = page.locator("#list .row[aria-current]")
        expect(current).to_be_in_viewport()
        expect(current).to_contain_text("Day 90")
    page.get_by_text("Show earlier (87)").click()
    expect(page.locator(NAMES).first).to_have_text("e37")


def test_at_phone_width_the_way_back_skips_nothing(page, show):
    show(STORIES, NARROW)
    for selector, text in (
        ("#list .row", "bid"),
        ("#detail .row", None),
        (".passage .mention", None),
    ):
        follow(page, selector, text)
    for level in "event", "story", "list":
        assert page.locator("#detail").evaluate(OVERFLOW) == 0
        page.get_by_text(f"To the {level}").click()
    shows(page, "#list :focus .deed", "Norvale to buy Quillon")


def test_a_narrow_window_shows_one_pane_and_back_keeps_the_place(page, show):
    show([marked("long" * 40, LINES)], NARROW, view="ranking")
    expect(page.locator("#detail")).to_be_hidden()
    expect(page.locator(NAMES)).to_have_count(50)
    page.get_by_text("Show more (50)").click()
    row = page.locator("#list .row").nth(80)
    row.click()
    expect(page.locator("#list")).to_be_hidden()
    page.locator(".passage .mention").click()
    expect(page.locator(".text .chosen")).to_be_in_viewport()
    assert page.locator("#detail").evaluate(OVERFLOW) == 0
    go_back(page)
    go_back(page)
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
    for heading in "bought", "purchase":
        page.keyboard.press("Escape")
        shows(page, HEADING, heading)
    shows(page, "#list :focus .name", "bought")
