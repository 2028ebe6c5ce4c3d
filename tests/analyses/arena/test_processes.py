"""Bots from files and programs, each in a process of its own."""

import json
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from functools import reduce
from pathlib import Path
from textwrap import dedent

import psutil
import pytest

import red7
from analyses.rounds.reading import parse_rounds
from tests.support.cli import COMMAND, run, run_json, run_process

FIRST = "def choose(position):\n    return position.moves()[0]\n"
EXAMPLE = Path(__file__).parents[3] / "examples" / "bot.mjs"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell and signals")


def bot_in(folder, code, **neighbours):
    for name, text in {"bot": code, **neighbours}.items():
        path = folder / f"{name}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text))
    return f"{folder}/bot.py:choose"


def program_in(folder, code):
    bot_in(folder, code)
    return f"run:{shlex.quote(sys.executable)} {folder}/bot.py"


def failing_bot(folder, deed):
    """It does the deed in the fourth deal."""
    palettes = red7.deal(seed=0, count=4)[3].palettes
    code = f"""
        import os, pathlib, subprocess, time
        def choose(position, start, moves):
            if start.palettes == {palettes}:
                {deed}
            return position.moves()[0]
        """
    return bot_in(folder, code)


def is_soon(condition):
    return any(condition() or time.sleep(0.05) for _ in range(1200))


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_each_bot_imports_its_own_neighbours_and_an_edit_counts_at_once(tmp_path):
    code = "from policy import AT\ndef choose(position):\n    return position.moves()[AT]"
    old, new = (
        bot_in(tmp_path / "old", code, policy="AT = -1"),
        bot_in(tmp_path / "new", code, policy="AT = +0"),
    )
    assert red7.arena([old, new], deals=3, jobs=1).bots[0].wins == 0
    (tmp_path / "old" / "policy.py").write_text("AT = +0")
    assert red7.arena([old, new], deals=3, jobs=1).bots[0].wins == 3


def test_a_bot_has_its_own_solver_and_analyses_and_red7_still_has_ours(tmp_path):
    code = """
        import red7, solver
        import analyses.solve
        from analyses.solve import AT
        def choose(position):
            assert analyses.solve.AT == AT and red7.solve("R7O3G2/B4 | Y6I5V1/G5").result == "win"
            return solver.pick(position, AT)
        """
    own = {"solver": "pick = lambda position, at: position.moves()[at]", "analyses/solve": "AT = 0"}
    bot = bot_in(tmp_path, code, **own, **{"analyses/__init__": ""})
    assert red7.arena([bot, "random"], deals=1, hand=2, jobs=1).deals == 1


def test_a_bot_that_uses_random_repeats_whatever_the_jobs(tmp_path, monkeypatch):
    code = """
        import numpy, random
        SHIFT = random.randrange(100)
        def choose(position):
            moves = list({str(move) for move in position.moves()[:-1]}) or ["pass"]
            return moves[(random.randrange(100) + numpy.random.randint(100) + SHIFT) % len(moves)]
        """
    bots, alone, shared = [bot_in(tmp_path, code), "random"], [], []
    red7.arena(bots, deals=20, games=alone.append, jobs=1)
    monkeypatch.setattr("analyses.parallel.scheduling.TRIAL_SECONDS", 0)
    red7.arena(bots, deals=20, games=shared.append, jobs=2)
    assert alone == shared


def test_a_bot_that_picks_from_a_set_of_moves_repeats(tmp_path):
    bot = bot_in(tmp_path, "def choose(position):\n    return set(position.moves()).pop()\n")
    first, second = [], []
    for games in (first, second):
        red7.arena([bot, "random"], 8, games=games.append, jobs=1)
    assert first == second


def test_no_instance_meets_a_deal_twice_or_sits_in_two_seats(tmp_path):
    code = f"""
        import os
        def choose(position, start, moves):
            with open({str(tmp_path / "met")!r}, "a") as file:
                print(os.getpid(), sum(start.palettes), position.turn, len(moves) < 3, file=file)
            return position.moves()[0]
        """
    red7.arena(["random", bot_in(tmp_path, code)], deals=4, players=3, jobs=1)
    met = [line.split() for line in (tmp_path / "met").read_text().splitlines()]
    first_turns = Counter((pid, deal) for pid, deal, _, is_first in met if is_first == "True")
    assert set(first_turns.values()) == {1}
    assert len({(pid, seat) for pid, _, seat, _ in met}) == len({pid for pid, *_ in met}) == 6
    assert all(is_gone(pid) for pid, *_ in met)


@posix_only
def test_what_a_bot_and_its_children_print_stays_off_stdout(tmp_path):
    code = """
        import os, sys
        print("loading")
        def choose(position):
            os.write(1, b"raw\\n"), os.system("echo child; cat"), print("hm", file=sys.__stdout__)
            return position.moves()[0]
        """
    done = run_process("arena", "--bot", bot_in(tmp_path, code), "--bot", "Random", "--deals", 1, "--json")
    assert json.loads(done.stdout)["bots"][1]["name"] == "random"
    assert set(done.stderr.split()) == {"loading", "raw", "child", "hm"}


@pytest.mark.parametrize(
    ("deed", "words"),
    [
        ("os._exit(0)", "exited with status 0"),
        pytest.param(
            "subprocess.Popen(['sleep', '99']); os.kill(os.getpid(), 9)", "signal 9", marks=posix_only
        ),
        ("raise SystemExit", "SystemExit"),
        ("1 / 0", "bot.py, line 5"),
        ("return 'R7:R7'", "is not legal"),
        ("return 5", "is not a move"),
    ],
)
def test_a_fault_names_the_bot_and_the_position_and_keeps_the_results(tmp_path, deed, words):
    bot, games = failing_bot(tmp_path, deed), tmp_path / "games.txt"
    done = run("arena", "--bot", bot, "--bot", "random", "--games", games, "--jobs", 1, "--json", status=2)
    found = json.loads(done.stdout)
    assert (found["deals"], found["fault"]["bot"], len(parse_rounds(games.read_text()))) == (3, bot, 6)
    assert all(part in done.stderr for part in (bot, words, str(red7.parse(found["fault"]["position"]))))


def test_a_hang_meets_the_time_limit(tmp_path):
    with pytest.raises(red7.BotError, match=r"bot.py:choose\" gave no answer within 2 s in \".*\|") as caught:
        red7.arena([failing_bot(tmp_path, "time.sleep(999)"), "random"], time=2, jobs=1)
    assert caught.value.results.deals == 3


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_names_the_bot_that_hangs_and_keeps_the_results(tmp_path, jobs):
    mark = tmp_path / "hangs"
    # With workers, the first process to hang may be one that they took over from.
    deed = f"time.sleep(1); pathlib.Path('{mark}').write_text(str(os.getpid())); time.sleep(999)"
    flags = ["--bot", failing_bot(tmp_path, deed), "--bot", "random", "--jobs", str(jobs), "--json"]
    with subprocess.Popen(
        [*COMMAND, "arena", *flags], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        is_soon(mark.exists)
        process.send_signal(signal.SIGINT)
        printed, complaint = process.communicate(timeout=60)
    found = json.loads(printed)
    assert (process.returncode, found["deals"], found["interrupted"]) == (130, 3, True)
    assert 'bot.py:choose" was still thinking in' in complaint and is_gone(mark.read_text())


@pytest.mark.parametrize(
    ("code", "words"),
    [("def chose(): pass", 'has no function "choose"'), ("def choose(:", "SyntaxError"),
     ("import os; os._exit(3)", "exited with status 3 while loading")],
)  # fmt: skip
def test_a_bot_that_does_not_load_replaces_no_file(tmp_path, code, words):
    (games := tmp_path / "games.txt").write_text("earlier")
    done = run("arena", "--bot", bot_in(tmp_path, code), "--bot", "random", "--games", games, status=2)
    assert words in done.stderr and not done.stdout and games.read_text() == "earlier"


@pytest.mark.parametrize("flag", ["--out", "--games", "--log"])
def test_no_output_replaces_a_bots_source(tmp_path, flag):
    for bot in bot_in(tmp_path, FIRST), program_in(tmp_path, FIRST):
        done = run("arena", "--bot", bot, "--bot", "random", flag, tmp_path / "bot.py", status=2)
        assert "would be replaced" in done.stderr and (tmp_path / "bot.py").read_text() == FIRST


def test_a_program_reads_the_whole_view(tmp_path):
    code = f"""
        import json, sys
        for line in sys.stdin:
            with open({str(tmp_path / "read")!r}, "a") as file:
                file.write(line)
            print(json.loads(line)["legal"][0], end="\\r\\n")
        """
    found = red7.arena([program_in(tmp_path, code), "random"], deals=4, mode="expert", jobs=1)
    same = red7.arena([lambda position: position.moves()[0], "random"], deals=4, mode="expert")
    assert found.differences == same.differences
    for turn in map(json.loads, (tmp_path / "read").read_text().splitlines()):
        position = reduce(red7.Position.play, turn["moves"], red7.parse(turn["start"]))
        assert (str(position), list(map(str, position.moves()))) == (turn["position"], turn["legal"])
        assert red7.parse(turn["start"]).seat(3 - position.turn).hidden == 7


@posix_only
@pytest.mark.parametrize(
    ("command", "words"),
    [("no-such-program", "status 127"), ("true", "status 0"), ("echo thinking", 'the move "thinking"'),
     ("sleep 999", "no answer within"), ("cat /dev/zero", "illegal move")],
)  # fmt: skip
def test_a_faulty_program_is_named(command, words, monkeypatch):
    if "sleep" in command:
        monkeypatch.setattr("analyses.arena.guests.START_SECONDS", 0)
    done = run("arena", "--bot", f"run:{command}", "--bot", "random", "--time", 0.1, "--jobs", 1, status=2)
    assert f'the bot "run:{command}"' in done.stderr and words in done.stderr


@posix_only
def test_workers_leave_no_process_of_a_program_behind(tmp_path, monkeypatch):
    monkeypatch.setattr("analyses.parallel.scheduling.TRIAL_SECONDS", 0)
    command = f"sleep 999 & echo $! >> {tmp_path}/pids; while read line; do echo pass; done"
    red7.arena([f"run:{command}", "random"], deals=10, jobs=2)
    assert is_soon(lambda: all(map(is_gone, (tmp_path / "pids").read_text().split())))


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_example_in_javascript_beats_random():
    (found,) = run_json("arena", f"--bot=run:node {EXAMPLE}", "--bot=random", "--until-decided", "--jobs=1")
    assert found["differences"][0]["verdict"] == "ahead"


def test_cancelling_ends_a_wait_for_a_bot(tmp_path):
    cancel, mark = threading.Event(), tmp_path / "hangs"
    bot = failing_bot(tmp_path, f"pathlib.Path({str(mark)!r}).touch(); time.sleep(999)")
    threading.Thread(target=lambda: is_soon(mark.exists) and cancel.set()).start()
    found = red7.arena([bot, "random"], jobs=1, cancel=cancel)
    assert (found.interrupted, found.deals, found.fault.bot) == (True, 3, bot)
