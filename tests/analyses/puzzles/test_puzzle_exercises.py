import json

import pytest

import red7
from tests.support.cli import run_json
from tests.support.naive import Naive
from tests.support.paths import SAMPLES

RECORD, PACK = SAMPLES / "record-1.txt", SAMPLES / "puzzles-format-1.jsonl"
FOUR_WAYS = "R7O3G2V5/B4 | Y6I5V1/G5\n:G2\n"
BLIND = "B5B4V4/R5Y5I5 | ?/R2O2B2I2 rule=O turn=1 gone=O4O3B3Y1V1\nV4:B5\n"
TWO_ROUNDS = "R7O3G2/B4 | Y6I5V1/G5\nR7 Y6:I5 :O3 pass\n" + FOUR_WAYS


def test_an_exercise_accepts_exactly_the_winning_moves():
    (exercise,) = red7.puzzle(from_=FOUR_WAYS, kind="win")
    position, (step,) = exercise.position, exercise.steps
    wins = {move for move in position.moves() if Naive().forces_win(position.play(move), 0)}
    assert set(step.right_moves) == wins and len(wins) == 4
    assert "the mistake was to discard green 2 (:G2)" in " ".join(exercise.explanation)


def test_the_exercises_are_the_thrown_wins_of_a_review():
    record = "R7O3G2V5/B4 | Y6I5V1O6/G5\nR7:O3 Y6:I5 G2:V5 pass"
    for text in (record, RECORD, "R7O3G2/B4 | Y6I5V1/G5\npass"):
        thrown = [move.number for move in red7.review(text, open=True).moves if move.mark == "threw-win"]
        assert [each.lapse.number for each in red7.puzzle(from_=text, kind="win")] == thrown != []


def test_a_win_that_the_player_could_see_is_set_blind():
    for record in (BLIND, BLIND.replace("?", "Y7")):
        (exercise,) = red7.puzzle(from_=record)
        assert (exercise.kind, exercise.position) == ("blind", red7.parse(BLIND.splitlines()[0]))
    assert red7.puzzle(from_=BLIND.replace("?", "Y7"), kind="win")[0].kind == "win"


def test_records_and_packs_mix_and_a_repeated_file_adds_nothing(tmp_path):
    (tmp_path / "match.txt").write_text(TWO_ROUNDS, encoding="utf-16")
    lines = run_json("puzzle", "--from", PACK, "--from", RECORD, tmp_path / "match.txt", RECORD)
    assert [fields["format"] for fields in lines] == [2] * 7
    lapses = [fields["lapse"] for fields in lines if fields.get("lapse")]
    assert lapses == [{"record": "match.txt", "round": 2, "number": 1, "move": ":G2"}]


def test_a_players_own_exercises_show_no_other_hand():
    saved = "# red7-solve record, format 2, seat 1{}\n" + FOUR_WAYS + BLIND.replace("?", "Y7")
    for found in (red7.puzzle(from_=saved.format("")), red7.puzzle(from_=saved.partition("\n")[2], seat=1)):
        assert found and not any(exercise.position.hands[1] for exercise in found)
    for found in (red7.puzzle(from_=saved.format(", open")), red7.puzzle(from_=saved.format(""), kind="win")):
        assert [exercise.kind for exercise in found] == ["win", "win"]


def test_saved_exercises_open_with_nothing_lost():
    sample = SAMPLES / "puzzles-format-2.jsonl"
    stored = [json.loads(line) for line in sample.read_text().splitlines()]
    for fields, line in zip(red7.puzzle(from_=sample).to_json(), stored, strict=True):
        assert fields | {"explanation": None} == line | {"explanation": None}


def test_no_exercise_is_told_apart_from_no_verdict():
    assert red7.puzzle(from_=RECORD, seat=2).shortfall == "found no thrown win in " + f'"{RECORD}"'
    assert "left out 1 of the positions" in red7.puzzle(from_=FOUR_WAYS, nodes=1).shortfall


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"from_": "R7O3G2/B4 | Y6I5V1/G5\nY7"}, "the record, line 2"),
        ({"from_": RECORD, "trim": True}, "leave out trim"),
        ({"from_": RECORD, "kind": "points"}, "thrown win"),
        ({"from_": []}, "names no file"),
        ({"from_": 7}, "must be a path"),
    ],
)
def test_a_bad_source_is_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        red7.puzzle(**settings)
