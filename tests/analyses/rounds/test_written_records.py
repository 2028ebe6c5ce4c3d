"""Records as people write them: titles, marks, comments, results, evident passes and whole matches."""

import pytest

import red7
from analyses.rounds.reading import parse_record, parse_rounds
from tests.support.cli import run, run_json
from tests.support.positions import FIRST as A

LINE = [":G2", "Y6", "R7:O3", "I5", "pass"]
WON_BY_7 = f"{A} mode=advanced deck=\nR7 Y6:I5 :O3"


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n1. :G2?? Y6! 2. R7:O3!? I5 ? 3. pass",
        f"{A} {{a deal | to/keep}}\n1. :G2 {{evens, #1\nor R7/B4 | Y6/G5}} Y6 # {{\nR7:O3 I5 pass 0-1",
        f'[Event "Ann | Bob"]\nFriday 3/11, table 2\n\n{A}\n:G2 Y6 R7:O3 I5\nResult: 0–1',
        f"{A}\n:G2 Y6 R7:O3 I5 pass\nSeat 2 wins.",
        "Friday\n7R3O2G/4B ｜ 6Y5I1V/5G\n:G2 Y6 R7:O3 I5 pass",
        "{R7, O3, G2}/{B4} | {Y6, I5, V1}/{G5}\n:G2 Y6 R7:O3 I5 pass",
    ],
)
def test_what_stands_around_the_moves_changes_nothing(text):
    record = parse_record(text)
    assert (record.start, list(map(str, record.moves))) == (red7.parse(A), LINE)


def test_a_seat_that_is_proved_stuck_need_not_be_written_as_passing():
    review = red7.review(WON_BY_7, open=True).to_json()
    assert (review["winner"], review["points"]) == (1, 7)
    assert parse_record(f"{WON_BY_7} 7-0").end.winner == 1
    skipped = parse_record("R7O3/B4 | Y1/V5 | Y6I5/G5 turn=1\nR7 Y6:I5")
    assert list(map(str, skipped.moves)) == ["R7", "pass", "Y6:I5"]


def test_advice_is_still_given_to_a_stuck_seat():
    assert str(red7.advise(record=WON_BY_7).best) == "pass"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{A}\nR7 Y6", "write Y6.out or pass"),
        ("R7O3/B4 | Y1V1/V5 | Y6I5/G5 turn=1\nR7 Y6:I5", "seat 3's move, write pass for seat 2"),
        ("R7O3/B4 | ?/V5 | Y6I5/G5 turn=1\nR7 Y6:I5", "seat 3's move, write pass for seat 2"),
        (f"{A}\n{' '.join(LINE)} 1-0", "contradicts the moves, by which seat 2 wins"),
        (f"{WON_BY_7} 9-0", "seat 1 wins, for 7 points"),
        (f"{A}\nR7 1-0", "seat 2 is to move"),
        (f"{A}\nR7 {{good", "line 2: the comment"),
        (f"{WON_BY_7}\n{A}", "line 3: R7 was scored earlier"),
    ],
)
def test_a_contradiction_is_named_with_its_cure(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_record(text)


def test_a_later_round_carries_on_the_mode_the_scores_and_the_scored_cards():
    text = f"Round 1\n{WON_BY_7}\n\nRound 2\nO7/B4 | Y2/G5 turn=1\nO7"
    assert str(parse_rounds(text)[1].start) == "O7/B4 | Y2/G5 rule=R turn=1 mode=advanced gone=R7 score=7,0"
    match = red7.review(text, open=True, nodes=2000)
    assert (match.scores, [each.objective for each in match.rounds]) == ((14, 0), ["match"] * 2)
    assert "Scores: seat 1 has 14, seat 2 has 0." in run("review", "-", "--nodes", 2000, stdin=text).stdout


def test_a_match_is_saved_reviewed_and_resumed_as_one_file(tmp_path):
    path = tmp_path / "match.txt"
    start = ["play", "--match", "--seed", 4, "--level", 1]
    run(*start, stdin=f"pass\nnext\npass\nnext\nsave match {path}\n")
    rounds = parse_rounds(path.read_text())
    assert len(run_json("review", path, "--nodes", 200)) == len(rounds) == 3
    done = run("play", "--resume", path, "--out", path, "--seed", 4, "--level", 1, stdin="pass\n")
    assert "A match to 40" in done.stdout and list(tmp_path.iterdir()) == [path]
    assert parse_rounds(path.read_text())[:2] == rounds[:2]
