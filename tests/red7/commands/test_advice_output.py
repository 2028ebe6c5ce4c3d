"""The engine's advice, as `advise`, `solve`, `doomed`, `review`, `play` and `survey` give it."""

import pytest

import red7
from analyses.answers import advised
from analyses.solve.request import Request
from solver.game.view import View
from solver.search.budget import Budget
from tests.support.cli import run, run_json
from tests.support.positions import FIRST
from tests.support.provers import compiled_only

pytestmark = compiled_only
OPENING = "G6O4B3I3V3Y2B1/O3 | ???????/Y4"
FOLD = "I3Y2B1/O3G6B3V3 | ???/Y4O6Y5I5 rule=Y turn=1 mode=advanced gone=O4Y3"
MATCH_POINT = "Y3Y7/O3I4 | R3B2/G1Y5 rule=G turn=2 mode=advanced score=39,20"


def test_moves_after_the_position_and_a_record_give_what_python_does():
    expected = red7.advise(OPENING, ["G6", "I7"]).to_json()
    assert run_json("advise", OPENING, "G6", "I7") == [expected]
    assert run_json("advise", "--record", "-", stdin=f"{OPENING}\n1. G6 I7") == [expected]
    assert list(expected) == ["position", "seat", "objective", "effort", "best", "why", "moves", "reads"]
    assert list(expected["moves"][0]) == [
        "move",
        "chance",
        "points",
        "match",
        "proved",
        "interval",
        "rollouts",
    ]
    page = run("advise", OPENING, "G6", "I7").stdout
    assert f"({expected['best']})." in page and "Seat 2 holds 6 cards of the 39 unseen" in page


def test_solve_carries_advice_where_proof_is_not_enough():
    assert red7.solve(OPENING, samples=5).to_json()["advice"]["best"] == str(red7.advise(OPENING).best)
    assert red7.solve(red7.deal(seed=7)[0], nodes=10).advice is not None
    for plain in (red7.solve(FIRST), red7.solve(OPENING, samples=5, quick=True)):
        assert "advice" not in plain.to_json()
    assert red7.solve("R7O3/B4 | ??/G5 turn=2").advice is None


def test_plain_solve_opens_with_the_advice_and_prints_no_empty_share():
    page = run("R7O6G6B5I4V3Y2/O3 | ???????/Y4 mode=advanced", "--nodes", 300).stdout
    assert page.split("\n\n")[1].startswith("Advice for seat 1, playing for points: ")
    assert "to win the round" in page and "To prove more" in page
    assert "innable" not in page


@pytest.mark.parametrize(("budget", "seconds"), [(Budget.of(), 1), (Budget.of(time=10), 10)])
def test_only_the_default_budget_is_cut_short_for_a_reader(monkeypatch, budget, seconds):
    monkeypatch.setattr(advised, "solve", lambda position, request, *_: request.budget.seconds)
    monkeypatch.setattr(advised, "_needs_advice", lambda *_: False)
    assert advised.solve_for_a_reader(View.at(red7.parse(OPENING)), Request(budget=budget)) == seconds
    assert advised.solve_for_a_reader(View.at(red7.parse(FIRST)), Request(budget=budget)) == 10


def test_under_points_the_mean_orders_the_moves():
    solution = red7.solve(FOLD, samples=20, nodes=400_000)
    means = [row.mean for row in solution.moves]
    assert means == sorted(means, reverse=True)
    assert str(solution.best[0]) == str(solution.advice.best) == "pass"


@pytest.mark.parametrize("palette", ["O3", "R4"])  # the second does not start
def test_doomed_gives_the_chance_and_the_percentile(palette):
    weak, strong = (
        red7.doomed(f"{hand}/{palette} | ???????/Y4", nodes=5000).to_json()
        for hand in ("V1I1B1G1V3I3B3", "R7O7Y6G6B2I2V5")
    )
    assert 0 < weak["chance"] < 0.4 < 0.6 < strong["chance"] < 1
    assert 0 <= weak["percentile"] < 20 < 80 < strong["percentile"] <= 100
    assert ("advice" in weak) == (palette == "O3")


def test_a_proved_doom_has_no_chance():
    assert red7.doomed("V1I2/B4 | R7O6/G5").chance == 0


def test_play_and_review_value_the_match():
    assert str(red7.play(MATCH_POINT, match=True, open=True, seat=1).moves[0].naming(None)) == ":R3+"
    kept, passed = (
        red7.review(f"{MATCH_POINT}\n{move}", open=True, nodes=200_000) for move in (":R3+", "pass")
    )
    assert (kept.objective, kept.moves[0].mark) == ("match", None)
    assert passed.moves[0].lost > 0 and str(passed.moves[0].better.move) == ":R3+"


def test_a_review_separates_luck_from_error_and_estimates_from_proofs():
    record = "R7G6O4B3I3V3Y2/O3 | I7V7O6Y5G2B2I1/Y4\nB3:V3 O6:G2 pass"
    review = red7.review(record, samples=5)
    first = review.moves[0]
    assert first.mark == "doubtful" and first not in review.mistakes and first.lost > 0.1
    assert first.luck is None and review.moves[2].luck is not None
    for seat in review.seats:
        own = [entry for entry in review.moves if entry.seat == seat.seat]
        assert seat.lost == pytest.approx(sum(entry.lost for entry in own))
        assert seat.start + seat.luck - seat.lost == pytest.approx(seat.end) == (seat.seat == 2)
    page = run("review", "-", "--samples", 5, stdin=record).stdout
    assert "? doubtful" in page and "Each seat's round, by the engine:" in page


def test_a_level_is_checked_and_named():
    assert "level 2" in run("play", "--level", 2, "--seed", 1, stdin="hint").stdout
    assert "level must be at most 5" in run("play", "--level", 6, status=2).stderr


def test_a_survey_plays_out_with_the_engine():
    found = red7.survey(deals=20, hand=4, policy="engine", quick=True, jobs=1).to_json()
    assert found["settings"]["policy"] == "engine" and sum(found["playout_wins"]) == 20
