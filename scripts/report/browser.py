"""Headless browsers, for the report's picture, benchmark and tests."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

PROGRAMS = {
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
# Playwright drives an ordinary Firefox, rather than its own build, through WebDriver BiDi.
_CHANNELS = {"firefox": "moz-firefox"}


def find_browser(name: str) -> str | None:
    return next(filter(None, map(shutil.which, PROGRAMS[name])), None)


@contextmanager
def open_browser(name: str = "chromium") -> Iterator[Browser]:
    if (executable := find_browser(name)) is None:
        raise SystemExit(f"Found no {name}. Put one of these on PATH: {', '.join(PROGRAMS[name])}.")
    with (
        sync_playwright() as playwright,
        playwright[name].launch(executable_path=executable, channel=_CHANNELS.get(name)) as browser,
    ):
        yield browser
