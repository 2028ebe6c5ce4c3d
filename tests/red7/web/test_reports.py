"""The pages to share."""

import pytest

from analyses.rounds.record import rounds_text
from tests.support.browser import chromium, open_page, scrolls_sideways
from tests.support.cli import run
from tests.support.habit_bots import HabitBot, rounds_of
from tests.support.positions import FIRST

MARKUP = "<img src=x onerror=alert(1)>"
QUICK = ("--effort", "instant", "--jobs", 1)
ENDING = "B7Y5O2/O7O4O3R2G1 | ???/Y6B4G3Y2 rule=G turn=1 gone=G5"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def shared(tmp_path, browser):
    """The text of a command's page on a phone, and how many cards and charts it draws."""

    def read(*arguments):
        run(*arguments, "--out", tmp_path / "page.html")
        with open_page(tmp_path / "page.html", {"width": 390, "height": 720}, browser) as page:
            assert not scrolls_sideways(page) and not page.locator("img, script:not([type])").count()
            return page.text_content("body"), *(
                page.locator(each).count() for each in (".cards use", ".chart")
            )

    return read


def test_solve_and_advise(shared):
    text, cards, _ = shared("solve", FIRST)
    assert "Seat 1 wins in 2 moves" in text and "Why R7:" in text and "R7, Y6:I5" in text and cards == 8
    for command in (["advise"], ["solve", "--nodes", 100]):
        text, cards, _ = shared(*command, ENDING)
        assert "Advice for seat 1" in text and "Why B7:O2: Seat 2 is then stuck" in text and cards == 16


def test_review_keeps_names_and_comments_as_text(shared, tmp_path):
    record = tmp_path / f"{MARKUP}.txt"
    record.write_text(f"{ENDING}\n:B7  # </pre>{MARKUP}\n" * 2)
    text, cards, _ = shared("review", record, *QUICK, "--nodes", 100)
    assert f"{MARKUP}.txt, round 2" in text and f"# </pre>{MARKUP}" in text and str(tmp_path) not in text
    assert "Total of 2 rounds" in text and "Why, from seat 1's side" in text and cards == 4 * 16


def test_coach_has_charts_and_examples(shared, tmp_path):
    record = tmp_path / f"{MARKUP}.txt"
    record.write_text(rounds_text(each.record for each in rounds_of(HabitBot("discarding-too-early"), 30)))
    text, cards, charts = shared("coach", record, *QUICK)
    assert "Discarding too early" in text and MARKUP in text and cards > 20 and charts == 2


def test_a_page_is_of_one_position(tmp_path):
    done = run("advise", "--file", "-", "--out", tmp_path / "page.html", stdin=FIRST, status=2)
    assert "one position" in done.stderr
