from functools import partial

import pytest

from red7.board.screens import answers
from tests.support.board import serving
from tests.support.browser import chromium, watched_page


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("state")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def new_page(browser, monkeypatch):
    """Its answers go no deeper than the first stage, which spares the rollouts."""
    monkeypatch.setattr(answers, "_STAGES", answers._STAGES[:1] * 3)
    return partial(watched_page, browser, "http://127.0.0.1:", reduced_motion="reduce")
