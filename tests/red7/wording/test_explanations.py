import json

import pytest

import red7
from red7.wording.explanations import explanation
from tests.support.cli import run
from tests.support.paths import SAMPLES
from tests.support.positions import random_position

SAMPLE = SAMPLES / "puzzles-format-1.jsonl"


def test_the_idea_the_dead_end_and_two_tries_are_told():
    idea, play, dead_end, *tries = red7.puzzle(check="R7O3G2/B4 | Y6I5V1/G5").puzzle.explanation
    assert idea.startswith("The key is to play red 7 (R7).")
    assert "save O3 for the canvas and finish under orange" in idea
    assert play.startswith("Seat 2 can only play yellow 6 and discard indigo 5 (Y6:I5).")
    assert dead_end == (
        "Seat 2 is stuck with V1 in hand. Under orange, its best, Y6, is below your R7. "
        "Under violet, none of its cards would count."
    )
    assert len(tries) == 2 and "(R7:O3)" in tries[0] and "you are stuck with G2 in hand" in tries[0]
    assert "That spends O3" in tries[0] and "spends G2" not in tries[1]  # :O3 ends it without G2


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (1, "(I3:G4), the engine's first choice"),
        (2, "The key scores 7, where the next best way to win scores 6."),
        (2, "Seat 2 passes early, to keep your score down. You score 7 with O7."),
        (3, "pass at once. That gives away 6, and any other move at least 11."),
        (4, "If the hidden cards include Y7, seat 2 can then play yellow 7"),
        (5, "Seat 3 is stuck, and out."),
        (6, "No other draw would be worse for you."),
    ],
)
def test_each_kind_of_a_stored_pack_is_explained(number, words):
    assert words in " ".join(red7.puzzle(from_=SAMPLE)[number - 1].explanation)


@pytest.mark.parametrize(("mode", "players"), [("basic", 3), ("advanced", 2), ("expert", 2)])
def test_any_sound_position_is_explained(mode, players):
    positions = (random_position(seed, mode, players, known=1) for seed in range(40))
    puzzles = [puzzle for position in positions for puzzle in red7.puzzle(check=position, memory=1).puzzles]
    assert puzzles
    for puzzle in puzzles:
        text = " ".join(puzzle.explanation)
        assert all(f"({move})" in text for move in puzzle.solution if str(move) not in ("pass", "stop"))


def test_a_try_that_fails_to_the_same_answer_is_not_told_again():
    puzzle = red7.puzzle(check="B5V3/O7B3 | V6Y5/O6Y3I2 rule=Y turn=2").puzzle
    assert {str(each.reply[0]) for each in puzzle.steps[0].refuted if each.reply} == {"V3:B5"}
    assert puzzle.explanation[-1].startswith("It is tempting")


def test_an_opponents_draw_is_named_before_the_card_is_used():
    position = "R5G3G2/Y6B5Y1G1 | V7O3B1/G5Y3 rule=R turn=2 mode=icons deck=R7B3I7Y2O5G7V1I2"
    assert "(R5.G3). It draws Y6." in red7.puzzle(check=position).puzzle.explanation[1]


def test_an_exercise_calls_no_card_needed():
    (exercise,) = red7.puzzle(from_="R7O3G2/B4 | Y6I5V1/G5\n:G2")
    assert "(:G2). But seat 2 can then" in " ".join(exercise.explanation)  # :O3 ends it without G2


def test_stored_words_are_made_again(tmp_path):
    fields = json.loads(SAMPLE.read_text().splitlines()[0]) | {"explanation": ["Anything wins."]}
    (tmp_path / "pack.jsonl").write_text(json.dumps(fields))
    assert explanation(red7.puzzle(from_=tmp_path / "pack.jsonl")[0])[0].startswith("The key is")


def test_the_terminal_says_what_the_json_does_and_lists_no_rows_of_tries():
    shown = " ".join(run("puzzle", "--from", SAMPLE, "--solutions").stdout.split())
    for fields in red7.puzzle(from_=SAMPLE).to_json():
        assert all(paragraph in shown for paragraph in fields["explanation"])
    assert "Wrong tries" not in shown and "You hand V5 G4 I3" in shown
