"""Chromium and Firefox at a phone's size. Selenium drives both, as Playwright needs a Firefox of its own."""

import os
import shutil
from contextlib import contextmanager, suppress
from urllib.parse import urlencode

from selenium import webdriver
from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import OFFLINE_FLAGS, PHONE

PATIENCE_SECONDS = 60
_AIM = """
  window.isAiming = true;
  arguments[0].addEventListener("click", () => (window.isAiming = false));
  arguments[0].scrollIntoView({ block: "center" });
"""
_NOTE_FAULTS = """() => {
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) =>
    setTimeout(() => event.defaultPrevented || faults.push(String(event.reason))));
}"""
# The page's own transport, which the scripts of a test reach as `send`.
_WITH_SEND = """
  const link = document.querySelector('link[href$="/site/requests.js"]');
  const load = window.eval("(address) => import(address)");
  return load(link.href).then(async ({ send }) => { %s });
"""


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} must be on PATH: see .ci/site"
    return found


def chromium(downloads=None):
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = _program("chromium", "chromium-browser"), True
    for flag in ["--headless", "--hide-scrollbars", *OFFLINE_FLAGS, *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    if downloads:
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = _program("firefox-esr", "firefox"), True
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


class Tab:
    """Each method brings this tab to the front, and waits for what it names."""

    def __init__(self, driver, host):
        driver.switch_to.new_window("tab")
        self._driver, self.host, self.handle = driver, host, driver.current_window_handle
        driver.set_script_timeout(PATIENCE_SECONDS)
        driver.browsing_context.set_viewport(context=self.handle, viewport=PHONE)
        self.before_each_page(_NOTE_FAULTS)

    @property
    def driver(self):
        if self._driver.current_window_handle != self.handle:
            self._driver.switch_to.window(self.handle)
        return self._driver

    def before_each_page(self, function):
        self.driver.script.add_preload_script(function_declaration=function, contexts=[self.handle])

    def visit(self, screen=None, **parameters):
        self.driver.get(self.host.address + (f"#/{screen}?{urlencode(parameters)}" if screen else ""))

    def reload(self):
        """As a user does: WebDriver's own reload goes past Firefox's service workers."""
        self.run("window.isOld = true; setTimeout(() => location.reload())")
        self.until(lambda: self.run("return !window.isOld"), "new page")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def run_with_send(self, script, *arguments):
        return self.run(_WITH_SEND % script, *arguments)

    def until(self, condition, wanted):
        waiting = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.2, [WebDriverException])
        try:
            return waiting.until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"no {wanted} in: {self.text('body')}") from None

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.innerText).join(' ')"
        return self.run(script, selector)

    def expect(self, selector, words):
        self.until(lambda: words in self.text(selector), f"{words!r} in {selector}")

    def tap(self, selector, by=By.CSS_SELECTOR):
        """Again if it missed: the board ignores a tap on a control that has just come under the finger."""

        def tapped():
            for element in self.driver.find_elements(by, selector):
                with suppress(WebDriverException):  # hidden, covered, or drawn again meanwhile
                    self.run(_AIM, element)
                    element.click()
                    return self.run("return !window.isAiming")
            return False

        self.until(tapped, selector)

    def press(self, label):
        self.tap(f'//button[not(@disabled)][normalize-space()="{label}"]', By.XPATH)

    def pick(self, cards):
        for card in cards.split():
            self.tap(f".picker [data-card={card}]:enabled")


@contextmanager
def new_tab(driver, host):
    """Fails if a script throws, the page is too wide, or it asks for what is not the site's."""
    home = driver.window_handles[0]
    driver.switch_to.window(home)
    tab = Tab(driver, host)
    try:
        yield tab
        assert not tab.run("return window.faults") and not host.not_found
        assert tab.run("return document.documentElement.scrollWidth") <= PHONE["width"]
        fetched = tab.run("return performance.getEntriesByType('resource').map((each) => each.name)")
        assert all(address.startswith((host.address, "blob:")) for address in fetched), fetched
    finally:
        tab.driver.close()
        driver.switch_to.window(home)
