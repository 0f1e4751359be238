"""Fixtures that open the report in each browser, and the steps that its tests share."""

import os
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from report_data import NEWS

from browser import PROGRAMS, find_browser, open_browser
from spacy_eventcoref.report.html import render_report

WIDE, NARROW = {"width": 1200, "height": 700}, {"width": 360, "height": 700}
NAMES, GROUPS, HEADING = "#list .row .name", "#list h2", "#detail h2"
# It returns when the page has been drawn anew.
_AND_WAIT = """(node) => new Promise((done) => {
    addEventListener("hashchange", () => done(), {once: true});
    %s
})"""


@pytest.fixture(scope="module", params=PROGRAMS)
def page(request):
    if not (find_browser(request.param) or os.environ.get("CI")):
        pytest.skip(f"{request.param} is not on PATH")
    expect.set_options(timeout=20_000)
    with open_browser(request.param) as browser:
        yield browser.new_page()


@pytest.fixture
def show(page, tmp_path):
    """Open a collection's report from a file. It may neither fail nor ask for anything else."""
    files, problems = [], []
    listeners = {
        "pageerror": lambda error: problems.append(error),
        "console": lambda message: problems.append(message.text),
        "request": lambda request: (
            request.url.startswith((tmp_path.as_uri(), "data:")) or problems.append(request.url)
        ),
    }

    def open_report(collection=NEWS, window=WIDE, **address):
        html = render_report([pair[0] for pair in collection], [pair[1] for pair in collection])
        files.append(tmp_path / f"report-{len(files)}.html")
        files[-1].write_text(html, encoding="utf-8")
        page.set_viewport_size(window)
        page.goto(f"{files[-1].as_uri()}#{urlencode(address)}")

    for name, listener in listeners.items():
        page.on(name, listener)
    yield open_report
    for name, listener in listeners.items():
        page.remove_listener(name, listener)
    assert problems == []


def shows(page, selector, texts):
    expect(page.locator(selector)).to_have_text(texts)


def follow(page, selector, text=None):
    """Follow a link, which is quicker without the pointer."""
    click = "if (node.hash === location.hash) throw new Error('It leads nowhere.'); node.click();"
    page.locator(selector, has_text=text).first.evaluate(_AND_WAIT % click)


def go_back(page):
    page.evaluate(_AND_WAIT % "history.back();")


def search(page, query):
    """Return the names in the rows that a query finds."""
    return page.evaluate(
        """([query, names]) => {
            const box = document.getElementById("search");
            box.value = query;
            box.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
            return [...document.querySelectorAll(names)].map((name) => name.textContent);
        }""",
        [query, NAMES],
    )
