"""Driving pages in real headless Chromium."""

import os
import re
import shutil
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest

DESKTOP = {"width": 1200, "height": 900}
PHONE = {"width": 360, "height": 740}
OFFLINE_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    """Yield a Playwright browser. Skips the test without Chromium."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("needs Chromium on PATH (Debian: apt-get install chromium)")
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
    # Chromium hangs under the sanitizers that a checked kernel preloads.
    environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=OFFLINE_FLAGS, env=environment)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def watched_page(browser, home, viewport=DESKTOP, **options):
    """Yield a blank page; `options` go to `new_page`.

    Fails the test if a script throws, or the page asks for anything whose address does not begin with `home`.
    """
    page, faults = browser.new_page(viewport=viewport, **options), []

    def refuse(route):
        faults.append(f"the page asked for {route.request.url}")
        route.abort()

    page.set_default_timeout(15_000)
    page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
    page.route(re.compile(f"^(?!{re.escape(home)}|blob:)"), refuse)
    try:
        yield page
    finally:
        page.close()
        assert not faults, faults


@contextmanager
def open_page(path, viewport=DESKTOP, browser=None, **options):
    """Yield a watched page that shows an HTML file, in a browser of its own unless one is given."""
    address = Path(path).resolve().as_uri()
    with (
        nullcontext(browser) if browser else chromium() as running,
        watched_page(running, address, viewport, **options) as page,
    ):
        page.goto(address)
        yield page


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def use(page, card, action):
    page.click(f"button[data-card={card}]:enabled")
    press(page, action)


def cards_of(page, seat, row):
    cards = page.locator(f'.seat[aria-label^="Seat {seat}"] .{row} .card')
    return " ".join(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
