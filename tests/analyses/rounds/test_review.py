import json
import random

import pytest

import red7
from analyses.rounds.game import advice_in
from analyses.rounds.record import Record
from red7.api.review import review
from solver.game.rules import outcomes
from tests.support.cli import run, run_json
from tests.support.naive import Naive
from tests.support.paths import SAMPLES
from tests.support.trees import SMALL, TABLES, small_positions

SAMPLE = SAMPLES / "record-1.txt"


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_with_hindsight_the_marks_are_the_naive_solvers(mode, players):
    naive, rng, marked = Naive(), random.Random(6), 0
    for start in small_positions(mode, players, 12):
        position, moves = start, []
        while not position.is_over:
            move, position = rng.choice(outcomes(position, rng.choice(position.moves())))
            moves.append(move)
        reviewed = review(
            str(Record(start, tuple(moves))), open=True, exact=True, objective=start.variant.default_objective
        )
        for entry in reviewed.moves:
            here, seat, move = entry.position, entry.seat - 1, entry.move.naming(None)
            before = naive.value(here, seat, reviewed.objective)
            after = naive.move_value(here, move, seat, reviewed.objective)
            assert (entry.before.value, entry.after.value) == (before, after)
            if after < before and move != entry.advice.best:
                assert entry.mark in ("threw-win", "lost-value")
                assert naive.move_value(here, entry.better.move, seat, reviewed.objective) == before
                assert entry.line[0].naming(None) == entry.better.move
                for step in entry.line:
                    here = here.play(step)
                marked += 1
            elif entry in reviewed.mistakes:
                assert entry.after.result != entry.better.result
    assert marked


def test_a_record_of_format_1_names_the_move_that_threw_the_win():
    report = run("review", SAMPLE, "--open").stdout
    assert "Move 1, :G2 by seat 1, threw the win away." in report
    assert "Line: R7, Y6:I5, " in report
    assert "Seat 2 won the round. 1 proved mistake." in report


def test_json_from_stdin_in_utf_16(tmp_path):
    (tmp_path / "round.txt").write_text(SAMPLE.read_text(), encoding="utf-16", newline="\r\n")
    (report,) = run_json("review", tmp_path / "round.txt", "--open")
    assert [report] == run_json("review", "-", "--open", stdin=SAMPLE.read_text())
    first = report["moves"][0]
    assert (report["winner"], report["mistakes"]) == (2, [1])
    assert (first["line_number"], first["mark"], first["better"]) == (3, "threw-win", "R7")
    assert (first["before"]["value"], first["after"]["value"]) == ("1", "0")


def test_points_that_are_thrown_away():
    entry, _ = review("Y7B6/V4 | V1/V6 mode=advanced deck=\nB6", open=True).moves
    assert (entry.mark, str(entry.better.move)) == ("lost-value", "Y7:B6")
    assert (entry.before.value, entry.after.value) == (11, 6)


def test_a_move_is_judged_by_what_its_player_could_know():
    one, other = (review(f"R7O3G2/B4 | {hand}/G5\n:G2", samples=50).moves[0] for hand in ("Y6I5V1", "V3V2V1"))
    assert str(one.position) == "R7O3G2/B4 | ???/G5 rule=R turn=1"
    assert one.to_json() | {"line": []} == other.to_json() | {"line": []}
    assert one.mark != "threw-win" == review(f"{SMALL}\n:G2", open=True).moves[0].mark


def test_a_sure_win_is_thrown_away_even_with_hidden_hands():
    (entry,) = review("R7O7/B7 | V1/G5 turn=1\npass").moves
    assert (entry.before.result, entry.mark) == ("win", "threw-win")
    assert entry.line_is_hindsight and len(entry.line) > 1


def test_a_hand_that_stays_hidden_is_not_judged():
    text = "R7O3G2/B4 | ???/G5\nR7 Y6:I5 :O3 pass"
    assert [entry.before is not None for entry in review(text, samples=20).moves] == [
        True,
        False,
        True,
        False,
    ]
    assert "not judged" in run("review", "-", "--samples", 20, stdin=text).stdout


def test_an_illegal_move_is_bad_input():
    done = run("review", "-", stdin=f"{SMALL}\n1. R7\n2. V1\n", status=2)
    assert "line 3" in done.stderr and "must lead" in done.stderr and not done.stdout


def test_the_report_cannot_replace_its_record(tmp_path):
    path = tmp_path / "round.txt"
    path.write_text(SMALL)
    run("review", path, "--out", path, status=2)
    assert path.read_text() == SMALL


FOLD_FOR_POINTS = "I3Y2B1/O3G6B3V3 | ???/Y4O6Y5I5 rule=Y turn=1 mode=advanced gone=O4Y3"


def test_the_first_round_of_a_match_is_reviewed_for_the_match_as_its_hint_was():
    game = red7.play(FOLD_FOR_POINTS, match=True, seed=11)
    hint = advice_in(game)
    reviewed = review(game.play(hint.best).record, nodes=2000)
    first = reviewed.moves[0]
    assert (reviewed.objective, hint.objective) == ("match", "match")
    assert first.advice.moves == hint.moves and (first.mark, first.lost) == (None, 0)


def test_python_and_the_command_agree_on_which_rounds_are_of_a_match():
    start = f"{SMALL} mode=advanced"
    text = f"{start}\npass\n{start} score=0,0\npass\n{start} score=0,5\npass\n"
    printed = run("review", "-", "--json", "--effort", "instant", "--nodes", 300, stdin=text).stdout
    objectives = [each.objective for each in review(text, effort="instant", nodes=300).rounds]
    assert objectives == [json.loads(line)["objective"] for line in printed.splitlines()]
    assert objectives == ["points", "match", "match"]


def test_a_bluff_that_the_advice_prefers_is_no_mistake():
    (entry,) = review("B7Y4Y1/Y6I5R2 | ?/R7O7R3O2 rule=Y turn=1 gone=O5B4Y3B2I1\nY4:B7").moves
    assert (entry.after.result, entry.mark) == ("loss", None)


@pytest.mark.parametrize("effort", ["instant", "normal"])
def test_a_move_is_doubtful_only_beyond_the_error_of_its_loss(effort):
    position = "R7G6O4B3I3V3Y2/O3 | ???????/Y4"
    ranked, marks = red7.advise(position, effort=effort).moves, set()
    for move in (ranked[1].move, ranked[4].move, ranked[-2].move):
        (found,) = run_json("review", "-", "--effort", effort, "--nodes", 100, stdin=f"{position}\n{move}")
        entry = found["moves"][0]
        lost, error = entry["estimate"]["lost"], entry["estimate"]["error"]
        assert error > 0 and (entry["mark"] == "doubtful") == (lost > error and lost >= 0.06)
        assert (entry["estimate"]["best"]["interval"] is None) == (effort == "instant")
        marks.add(entry["mark"])
    assert marks == {None, "doubtful"}


def test_an_unknown_effort_is_refused():
    with pytest.raises(ValueError, match="effort must be instant, normal or deep"):
        review(SMALL, effort="hard")
