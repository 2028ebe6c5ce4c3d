from functools import partial

import pytest

from red7.board.screens import answers
from tests.support.board import serving, stage_of
from tests.support.browser import chromium, watched_page


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("state")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(autouse=True)
def stages_by_nodes(monkeypatch):
    """So that no answer hangs on the clock, or waits for rollouts."""
    monkeypatch.setattr(answers, "_STAGES", (stage_of(20_000),) * 3)


@pytest.fixture
def new_page(browser):
    return partial(watched_page, browser, "http://127.0.0.1:", reduced_motion="reduce")
