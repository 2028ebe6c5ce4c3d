"""Answers that must agree with each other, keep their budget and say what they assume."""

from fractions import Fraction

import networkx
import pytest

import red7
from red7.wording.numbers import bounds_words
from red7.wording.verdict import is_proved_best
from solver.game.rules import FEW_MOVES
from tests.support.cli import run, run_json
from tests.support.positions import FIRST
from tests.support.provers import compiled_only

MILLIONS_OF_MOVES = "R5O5Y5G5B5I5V5R7O7R1/V1V2V3 | R6O6Y6G6B6I6R4/V7I7 mode=expert turn=1"


@pytest.mark.parametrize("command", ["solve", "doomed", "tree"])
def test_a_round_so_far_is_answered_as_its_last_position(command):
    def answer(*arguments, stdin=""):
        (fields,) = run_json(command, *arguments, stdin=stdin)
        return fields | {"seconds": None}

    expected = answer(str(red7.parse(FIRST).play("R7").play("Y6:I5")))
    assert answer(FIRST, "R7", "Y6:I5") == answer("--record", "-", stdin=f"{FIRST}\nR7 Y6:I5") == expected


@pytest.mark.parametrize(
    "written", ["rule=I5", "canvas=I5", "canvas = indigo 5 rule=I", "canvas=I5 gone=[I5]"]
)
def test_the_canvas_card_sets_the_rule_and_is_gone(written):
    assert str(red7.parse(f"R7/B4 | Y6/G5 {written}")) == "R7/B4 | Y6/G5 rule=I turn=1 gone=I5"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("rule=G canvas=I5", "different rules"),
        ("canvas=I5O2", "only the top card"),
        ("canvas=R7", "is repeated"),
    ],
)
def test_a_canvas_that_cannot_be_is_refused(written, cause):
    with pytest.raises(red7.NotationError, match=cause):
        red7.parse(f"R7/B4 | Y6/G5 {written}")


@compiled_only
@pytest.mark.parametrize(
    "ask",
    [
        lambda: red7.tree(MILLIONS_OF_MOVES, depth=1, time=1e-6),
        lambda: red7.tree(MILLIONS_OF_MOVES, keep="best", time=1e-6),
        lambda: red7.solve(MILLIONS_OF_MOVES, time=1e-6),
        lambda: red7.doomed(MILLIONS_OF_MOVES, time=1e-6, quick=True),
        lambda: red7.puzzle(check=MILLIONS_OF_MOVES, time=1e-6),
    ],
    ids=["tree", "best", "solve", "doomed", "check"],
)
def test_listing_moves_ends_with_the_time(monkeypatch, ask):
    from solver.game import rules

    endings, count = rules._endings, []
    monkeypatch.setattr(rules, "_endings", lambda *given: count.append(1) or endings(*given))
    ask()
    assert len(count) < 5 * FEW_MOVES


def test_a_line_for_three_says_what_it_assumes():
    assumption = "assumes that the others combine against seat"
    assert assumption in run("O1/O3 | O7V7G2/G5 | B2/I2 rule=Y mode=advanced deck=I7R2").stdout
    assert assumption not in run(FIRST).stdout


@compiled_only
def test_bounds_that_separate_prove_the_best_move_and_show_enough_digits():
    solution = red7.solve("R7O3/B4 | Y6I5/G5 mode=advanced", nodes=1_500_000, samples=2)
    assert not solution.exact and is_proved_best(solution)
    close = Fraction(266_666, 100_000), Fraction(266_671, 100_000)
    assert bounds_words(close, "points") == "+2.666660 to +2.666710"


@pytest.mark.parametrize("position", ["V4/R5Y7 | ?/I6 rule=G turn=1", "O2/V4 | ??/R7", "R7O3G2/B4 | ??/G5"])
@pytest.mark.parametrize("quick", [False, True])
def test_doomed_names_the_same_forced_seat_as_solve(position, quick):
    assert red7.doomed(position, quick=quick).forced == red7.solve(position).forced is not None


@pytest.mark.parametrize(
    ("ending", "read"),
    [("gexf", networkx.read_gexf), ("dot", networkx.nx_pydot.read_dot), ("graphml", networkx.read_graphml)],
)
def test_a_proof_that_networkx_read_back_is_verified(tmp_path, ending, read):
    path = tmp_path / f"proof.{ending}"
    red7.tree("R7O3/B4 | Y6I5/G5", keep="proof", out=path)
    graph = read(path)
    assert red7.verify(graph).valid
    graph.remove_edge(*list(graph.edges)[-1])
    assert not red7.verify(graph).valid


def test_graphviz_is_quoted_when_it_fails(tmp_path):
    dot = tmp_path / "dot"
    dot.write_text("#!/bin/sh\necho 'no fonts found' >&2\nexit 1\n")
    dot.chmod(0o755)
    done = run("tree", FIRST, "--out", tmp_path / "tree.svg", env={"PATH": str(tmp_path)}, status=2)
    assert "no fonts found" in done.stderr and "--max-nodes" not in done.stderr
