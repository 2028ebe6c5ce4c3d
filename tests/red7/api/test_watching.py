"""Watching and stopping long calls from Python."""

from threading import Event

import pytest

import red7
from tests.support.positions import ENDLESS, FIRST


def cancelled_at_first_report(function, *arguments, **settings):
    cancel, reports = Event(), []

    def progress(report):
        reports.append(report)
        cancel.set()

    result = function(*arguments, **settings, progress=progress, cancel=cancel)
    assert isinstance(reports[0], red7.Progress)
    assert reports[0].stage
    return result


@pytest.mark.parametrize("function", [red7.solve, red7.doomed])
def test_a_cancelled_search_answers_with_what_it_has(function):
    answer = cancelled_at_first_report(function, ENDLESS, exact=True)
    assert (answer.interrupted, answer.result) == (True, "unknown")


def test_a_cancelled_survey_puzzle_run_tree_and_review_keep_their_part(tmp_path):
    assert cancelled_at_first_report(red7.survey, deals=10**9, jobs=1).interrupted
    assert "interrupted" in cancelled_at_first_report(red7.puzzle, count=10**6).shortfall
    out = tmp_path / "tree.json"
    assert cancelled_at_first_report(red7.tree, ENDLESS, exact=True, out=out).graph["notes"]
    assert not out.exists()
    review = cancelled_at_first_report(red7.review, f"{ENDLESS}\npass", exact=True)
    assert review.interrupted


def test_a_call_with_no_partial_answer_raises_cancelled():
    with pytest.raises(red7.Cancelled):
        cancelled_at_first_report(red7.odds, players=4)
    with pytest.raises(red7.Cancelled):
        cancelled_at_first_report(red7.verify, red7.tree(FIRST, keep="proof"))


@pytest.mark.parametrize("setting", ["progress", "cancel"])
def test_a_wrong_watcher_is_named(setting):
    with pytest.raises(red7.Red7Error, match=f"{setting} must be"):
        red7.solve(FIRST, **{setting: True})
