"""A saved game goes on as it was played, and keeps the engine's cards secret."""

import os
import subprocess

import pytest

import red7
from analyses.rounds.reading import parse_rounds
from red7.commands.status import CLOSED_PIPE
from tests.support.cli import COMMAND, environment, run, run_json
from tests.support.positions import FIRST

SAVED = f"# red7-solve record, format 2, seat 1, level 2\n{FIRST}\n:G2 Y6\n"
OLD = SAVED.replace("2, seat 1, level 2", "1")


def test_a_match_resumes_in_its_seat_at_its_level_and_stays_one_file(tmp_path):
    run("play", "--match", "--level", 2, "--seed", 11, "--out", "m.txt", stdin="pass\nquit\n", cwd=tmp_path)
    for rounds in (2, 3):
        shown = run(
            "play", "--resume", "m.txt", "--out", "m.txt", "--seed", 1, stdin="\npass\n", cwd=tmp_path
        )
        assert shown.stdout.startswith("A match to 40") and "level 2. You are seat 1." in shown.stdout
        assert all("?" in line for line in shown.stdout.splitlines() if "Seat 2  hand" in line)
        assert len(parse_rounds((tmp_path / "m.txt").read_text())) == rounds
    assert os.listdir(tmp_path) == ["m.txt"]


def test_flags_outrank_the_heading_and_an_open_game_stays_open(tmp_path):
    run("play", FIRST, "--open", "--level", 1, stdin="save g.txt\n", cwd=tmp_path)
    shown = run("play", "--resume", "g.txt", "--level", 3, cwd=tmp_path).stdout
    assert "level 3. You are seat 1. All hands are shown." in shown
    assert "?" not in run_json("solve", "--record", "g.txt", "--quick", cwd=tmp_path)[0]["position"]


def test_an_older_record_asks_for_the_seat_unless_it_hides_a_hand(tmp_path):
    (tmp_path / "old.txt").write_text(OLD)
    refused = run("play", "--resume", "old.txt", cwd=tmp_path, status=2)
    assert "add --seat" in refused.stderr and not refused.stdout
    assert "You are seat 1" in run("play", "--resume", "old.txt", "--seat", 1, cwd=tmp_path).stdout
    (tmp_path / "old.txt").write_text(OLD.replace("Y6I5V1", "???"))
    assert "You are seat 1" in run("play", "--resume", "old.txt", cwd=tmp_path).stdout


@pytest.mark.parametrize("record", [SAVED, OLD])
@pytest.mark.parametrize("command", ["advise", "solve", "doomed"])
def test_a_saved_game_is_answered_from_the_movers_view(command, record):
    seen, whole = (run_json(command, "--record", "-", *more, stdin=record)[0] for more in ([], ["--open"]))
    assert "| ??/Y6G5" in seen["position"] and "| I5V1/Y6G5" in whole["position"]
    function = getattr(red7, command)
    assert [str(function(record=record, open=is_open).position) for is_open in (False, True)] == [
        seen["position"],
        whole["position"],
    ]


@pytest.mark.parametrize("is_open", [False, True])
def test_a_tree_of_a_saved_game_has_the_true_hands_only_if_open(is_open):
    tree = red7.tree(record=SAVED, open=is_open, depth=1)
    assert ("I5V1/" in tree.nodes[tree.graph["root"]]["position"]) == is_open


def test_another_seat_gets_its_own_view():
    assert str(red7.solve(record=SAVED, seat=2).position).startswith("??/B4 | I5V1/")


def test_a_written_record_is_solved_whole_but_advised_from_the_movers_view():
    record = SAVED.partition("\n")[2]
    assert not red7.solve(record=record).position.has_hidden
    assert red7.advise(record=record, effort="instant").position.has_hidden
    with pytest.raises(ValueError, match="choose one"):
        red7.advise(record=record, blind=True, open=True)


@pytest.mark.parametrize(
    ("record", "warns"),
    [
        (f"{FIRST}\nR7", False),
        (f"{FIRST} deck=R1O1\nR7", True),
        (f"{FIRST} mode=advanced deck=R1O1\n:G2+", False),
        (f"{FIRST} mode=advanced deck=R1\nR7", True),
    ],
)
def test_only_a_deck_that_was_written_is_warned_of(record, warns):
    assert ("Warning" in run("solve", "--record", "-", "--quick", stdin=record).stdout) == warns


def test_play_ends_quietly_when_its_reader_has_gone():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "play", FIRST], env=environment(), text=True, **pipes) as game:
        while game.stdout.read(1) not in (">", ""):
            pass
        game.stdout.close()
        assert (game.communicate("\nquit\n", timeout=120)[1], game.returncode) == ("", CLOSED_PIPE)
