"""With an unknown deck, `solve` may stop at close bounds, which must hold the true values."""

from fractions import Fraction

import pytest

import red7
from analyses import portions
from analyses.solve import tolerances
from benchmarks.chance import KEEPS_DRAWING
from red7.wording.numbers import bounds_words
from solver.search.budget import Budget
from solver.search.prover import COMPILED, Prover
from tests.support.cli import run
from tests.support.differential import sample

compiled_only = pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernel")


@compiled_only
@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(("mode", "players"), [("advanced", 2), ("advanced", 3), ("expert", 2)])
def test_close_bounds_hold_the_value_and_the_line_is_best(mode, players, quick, monkeypatch):
    """Small positions stop early only with a loose tolerance, and no nodes for the fractions."""
    monkeypatch.setattr(portions, "FRACTION_NODES", 0)
    monkeypatch.setitem(tolerances.TOLERANCES, "points", 8)
    stopped_early = 0
    for seed in range(16):
        position, prover = sample(seed, mode, players, True)[0], Prover(Budget(seconds=None))
        seat = position.seat_after(position.mover) if seed % 3 == 0 else position.mover
        answer = red7.solve(position, objective="points", seat=seat + 1, quick=quick, nodes=10**8)
        assert answer.close != answer.exact and answer.advice is None
        stopped_early += answer.close
        value = prover.value(position, seat, "points")
        values = {move: prover.move_value(position, move, seat, "points") for move in position.moves()}
        for row, truth in [(answer, value), *((row, values[row.move]) for row in answer.moves)]:
            low, high = row.limits
            assert low <= truth <= high <= low + 8 and row.result != "unknown"
        assert all(values[move] == value for move in answer.best)
        for move in answer.line:
            assert prover.move_value(position, move, seat, "points") == prover.value(position, seat, "points")
            position = position.play(move)
        assert quick or position.is_over
    assert stopped_early


@compiled_only
def test_what_soon_is_exact_stays_exact(monkeypatch):
    text = "V7V4R2R1/B6R5R3O3 | V6Y3Y1V1/R6G4I3Y2 rule=B turn=1 mode=advanced"
    answer, exact = red7.solve(text, nodes=10**9), red7.solve(text, exact=True)
    assert answer.exact and not answer.close and "close" not in answer.to_json()
    assert (answer.moves, answer.line, answer.branches) == (exact.moves, exact.line, exact.branches)
    monkeypatch.setattr(portions, "FRACTION_NODES", 0)
    assert red7.solve(text, nodes=10**9).close


@compiled_only
def test_endless_draws_stop_at_close_bounds_unless_exact(monkeypatch):
    monkeypatch.setattr(portions, "FRACTION_NODES", 1_000_000)
    answer = red7.solve(KEEPS_DRAWING, nodes=10**9).to_json()
    assert (answer["close"], answer["exact"], answer["value"], answer["best"]) == (True, False, None, ["R7"])
    assert answer["nodes"] < 1_100_000 and answer["line"][-1] == "pass"
    low, high = map(Fraction, answer["bounds"])
    assert high - Fraction(1, 100) <= low < Fraction("2.66676") < high
    exact = red7.solve(KEEPS_DRAWING, nodes=2_000_000, exact=True)
    assert (exact.nodes, exact.close) == (2_000_000, False)

    printed = run("solve", KEEPS_DRAWING, "--nodes", "1G").stdout
    assert "Best for points: play red 7." in printed
    assert "expected points: +2.67, proved to lie between +2.66" in printed
    assert "Proved to within 0.01;" in printed


def test_close_bounds_are_rounded_outwards():
    assert bounds_words((Fraction("2.6646"), Fraction("2.66761")), "points") == "+2.6646 to +2.6677"
