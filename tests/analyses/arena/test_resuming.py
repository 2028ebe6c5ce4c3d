"""Stopping an arena, and going on from its log."""

import shutil
from pathlib import Path
from threading import Event

import pytest

import red7
from tests.support.cli import run

BOTS = ["greedy", "random"]
SAMPLE = Path(__file__).parents[2] / "samples" / "arena-1.jsonl"


@pytest.mark.parametrize("settings", [{"deals": 12, "mode": "advanced"}, {"until_decided": True}])
def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path, settings):
    whole = red7.arena(BOTS, games=tmp_path / "whole.txt", jobs=1, **settings)
    cancel, log = Event(), tmp_path / "log.jsonl"
    settings |= {"games": tmp_path / "games.txt", "log": log, "jobs": 1}
    stopped = red7.arena(BOTS, progress=lambda _: cancel.set(), cancel=cancel, **settings)
    assert stopped.interrupted and 0 < stopped.deals < whole.deals
    with log.open("a") as file:
        file.write('{"deal": 2, "wi')  # as a crash leaves it
    for _ in range(2):
        assert red7.arena(BOTS, **settings) == whole
        assert (tmp_path / "games.txt").read_text() == (tmp_path / "whole.txt").read_text()
        assert len(log.read_text().splitlines()) == whole.deals + 1


def test_stored_deals_are_not_played_again(tmp_path):
    calls = []

    def bot(position):
        return calls.append(position) or position.moves()[0]

    red7.arena([bot, "random"], 3, log=tmp_path / "log.jsonl")
    calls.clear()
    assert red7.arena([bot, "random"], 2, log=tmp_path / "log.jsonl").deals == 2 and not calls


def test_a_log_of_format_1_resumes(tmp_path):
    log = shutil.copy(SAMPLE, tmp_path)
    assert red7.arena(BOTS, 5, mode="advanced", log=log, jobs=1) == red7.arena(
        BOTS, 5, mode="advanced", jobs=1
    )


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"seed": 0', '"seed": 1', "seed is 1 there and 0 here"),
        ('"greedy"', '"instant"', "bot 1 is instant there and greedy here"),
        ('"format": 1', '"format": 2', "upgrade red7-solve"),
        ("red7-arena", "red7-survey", "is not an arena file"),
        ('"settings"', '"weights": "other", "settings"', "other weights"),
        ('"wins": [', '"wins": [1', "line 2 of"),
    ],
)
def test_another_runs_log_is_refused_and_left_alone(tmp_path, old, new, words):
    (log := tmp_path / "log.jsonl").write_text(text := SAMPLE.read_text().replace(old, new))
    done = run("arena", "--bot=greedy", "--bot=random", "--mode=advanced", "--log", log, status=2)
    assert words in done.stderr and log.read_text() == text


def test_an_edited_bot_does_not_resume(tmp_path):
    (bot := tmp_path / "bot.py").write_text("choose = lambda position: 'pass'")
    red7.arena([f"{bot}:choose", "random"], 1, log=tmp_path / "log.jsonl", jobs=1)
    bot.write_text("choose = lambda position: position.moves()[0]")
    with pytest.raises(red7.Red7Error, match="code of bot 1"):
        red7.arena([f"{bot}:choose", "random"], 2, log=tmp_path / "log.jsonl")


def test_a_program_that_writes_a_file_of_its_own_resumes(tmp_path):
    (tmp_path / "bot.sh").write_text('while read line; do echo "$line" >> "$1"; echo pass; done')
    for deals in (1, 2):
        flags = "--bot=run:sh bot.sh notes", "--bot=random", "--log=log.jsonl", "--jobs=1"
        run("arena", *flags, "--deals", deals, cwd=tmp_path)
    assert len((tmp_path / "notes").read_text().splitlines()) <= 4
    assert len((tmp_path / "log.jsonl").read_text().splitlines()) == 3


def test_two_outputs_cannot_share_a_file(tmp_path):
    done = run("arena", "--bot=greedy", "--bot=random", "--log=a", "--out=./a", cwd=tmp_path, status=2)
    assert "two outputs" in done.stderr
