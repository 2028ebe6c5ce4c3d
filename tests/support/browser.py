"""Opening a saved page in real headless Chromium."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

DESKTOP = {"width": 1200, "height": 900}
PHONE = {"width": 360, "height": 740}
_OFFLINE_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def open_page(path, viewport=DESKTOP, **options):
    """Yield a Playwright page that shows an HTML file; `options` go to `new_page`.

    Skips the test without Chromium. Fails it if a script throws or the page asks for any other file.
    """
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs Chromium on PATH (Debian: apt-get install chromium)")
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
    address = Path(path).resolve().as_uri()
    faults = []

    def refuse(route):
        faults.append(f"the page asked for {route.request.url}")
        route.abort()

    # Chromium hangs under the sanitizers that a checked kernel preloads.
    environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=_OFFLINE_FLAGS, env=environment)
        try:
            page = browser.new_page(viewport=viewport, **options)
            page.set_default_timeout(15_000)
            page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
            page.route(lambda url: url.partition("#")[0] != address, refuse)
            page.goto(address)
            yield page
        finally:
            browser.close()
            assert not faults, faults


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
