"""Using the board's screens in a browser."""

from contextlib import contextmanager
from urllib.parse import urlencode

from tests.support.browser import press

THUMB = {"width": 390, "height": 720}
LAPTOP = {"width": 1280, "height": 800}


def visit(page, client, screen, **parameters):
    page.goto(f"{client.base_url}#/{screen}?{urlencode(parameters)}")


def expect(page, selector, words):
    page.locator(selector, has_text=words).first.wait_for()


def pick(page, cards):
    for card in cards.split():
        page.click(f".picker [data-card={card}]")


def downloaded(page, label):
    with page.expect_download() as download:
        press(page, label)
    return download.value.path().read_bytes()


def piled(page):
    return " ".join(
        page.locator(".piles .card").evaluate_all("cards => cards.map(card => card.dataset.card)")
    )


@contextmanager
def server_down(page):
    page.route("**/page/**", lambda route: route.abort())
    yield
    page.unroute("**/page/**")


def fails(page, label):
    press(page, label)
    expect(page, "#notice", "not answering")
    press(page, "Dismiss")


def out_of_view(page, selector):
    """What matches and is outside the window, or under something else."""
    script = """found => found.filter(each => {
        const box = each.getBoundingClientRect();
        const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        const isInside = box.top >= -1 && box.bottom <= innerHeight + 1;
        return box.height && !(isInside && each.contains(onTop));
    }).map(each => each.ariaLabel ?? each.textContent)"""
    assert page.locator(selector).count()
    return page.locator(selector).evaluate_all(script)
