"""`--file`: order, bad lines, streaming and workers."""

import json
import os
import select
import signal
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

from analyses.solve.request import Request
from analyses.solve.solve import solve
from red7.commands import batch
from red7.commands.query import Query
from red7.formats.rows import row_blocks
from solver.dealing import deal
from solver.search.budget import Budget, Monitor
from tests.support.cli import COMMAND, environment, run, run_json
from tests.support.positions import ENDLESS, FIRST

MIXED = f"# two good lines\n{FIRST}\n\nR9/B4 | Y6/G5\n?/B4 | ?/G5\n-/B4 | Y6/G5  # stuck\n"


def test_a_bad_line_takes_its_place_in_json():
    answers = run_json("--file", "-", stdin=MIXED, status=2)
    assert [answer.get("result") or answer["line"] for answer in answers] == ["win", 4, 5, "loss"]
    assert answers[1].keys() == {"line", "error"}
    assert '"R9"' in answers[1]["error"]


def test_a_bad_line_goes_to_stderr_in_plain_output():
    done = run("--file", "-", "--quick", stdin=MIXED, status=2)
    first, last = done.stdout.splitlines()
    assert first.startswith(f"2: {FIRST} rule=R turn=1 => Seat 1 wins")
    assert last.startswith("6: ")
    assert 'line 4: "R9"' in done.stderr


def test_an_empty_file_is_pointed_out():
    done = run("--file", "-", "--json", stdin="# nothing\n")
    assert done.stdout == ""
    assert "stdin holds no positions" in done.stderr


def test_out_receives_what_stdout_would(tmp_path):
    out = tmp_path / "answers.txt"
    arguments = ["--file", "-", "--quick"]
    assert run(*arguments, "--out", out, stdin=MIXED, status=2).stdout == ""
    assert out.read_text() == run(*arguments, stdin=MIXED, status=2).stdout


def test_out_never_destroys_a_file_for_nothing(tmp_path):
    path = tmp_path / "positions.txt"
    path.write_text(FIRST)
    assert "would be replaced" in run("--file", path, "--out", path, status=2).stderr
    run("--file", tmp_path / "absent.txt", "--out", path, status=2)
    assert path.read_text() == FIRST
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_stdin_is_answered_line_by_line(jobs):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    arguments = [*COMMAND, "--file", "-", "--json", "--jobs", jobs]
    with subprocess.Popen(arguments, **pipes, text=True, env=environment()) as process:
        for position in (deal(1), deal(2)):
            print(position, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["position"] == str(position)


@dataclass
class Stamped:
    """An answer that tells which process found it."""

    fields: dict

    def to_json(self):
        return self.fields


def solve_and_stamp(view, request, monitor, prover):
    fields = solve(view.position, request, monitor, prover).to_json()
    return Stamped(fields | {"seconds": None, "process": os.getpid(), "memory": request.budget.memory_mb})


def test_workers_answer_as_one_process_does_and_share_the_memory(tmp_path, monkeypatch):
    path = tmp_path / "deals.txt"
    path.write_text("".join(f"{deal(3, index)}\n" if index % 50 else "bad\n" for index in range(200)))
    monkeypatch.setattr("analyses.parallel.scheduling.TRIAL_SECONDS", 0)

    def answers(jobs):
        query = Query(solve_and_stamp, Request(budget=Budget(None), quick=True, jobs=jobs), None)
        replies = [reply for found in batch.replies(query, row_blocks(path), Monitor()) for reply in found]
        assert [reply.row.line for reply in replies] == list(range(1, 201))
        found = [json.loads(reply.content) for reply in replies if not reply.error]
        return found, {(fields.pop("process") == os.getpid(), fields.pop("memory")) for fields in found}

    (alone, here), (shared, elsewhere) = answers(1), answers(2)
    assert len(alone) == 196
    assert shared == alone
    assert (here, elsewhere) == ({(True, 512)}, {(False, 256)})


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_keeps_the_answers_so_far(tmp_path, jobs):
    path = tmp_path / "positions.txt"
    path.write_text(f"{ENDLESS}\n" * 40)
    arguments = [*COMMAND, "--file", path, "--json", "--time", "0.4", "--jobs", jobs]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    # Unbuffered, or `communicate` would miss what `readline` had read ahead.
    with subprocess.Popen(arguments, **pipes, bufsize=0, start_new_session=True) as process:
        first = process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        rest, complaints = process.communicate(timeout=30)  # a worker left running would hold the pipes open
    answers = [json.loads(line) for line in (first + rest).splitlines()]
    assert process.returncode == 130
    assert len(answers) < 40
    assert b"interrupted after line" in complaints
    assert b"Traceback" not in complaints


@contextmanager
def interrupted_in_a_write(tmp_path, unbuffered):
    """A batch, and the pipe that its first line has filled, after one Ctrl-C."""
    path = tmp_path / "long.jsonl"
    path.write_text(f"{json.dumps({'position': FIRST, 'columns': {'note': 'x' * 68_000}})}\n" * 40)
    arguments = [*COMMAND, "--file", path, "--json", "--quick", "--jobs", "1"]
    reading, writing = os.pipe()
    settings = environment(PYTHONUNBUFFERED=unbuffered)
    with subprocess.Popen(arguments, stdout=writing, env=settings) as process, open(reading, "rb") as pipe:
        while select.select([], [writing], [], 0)[1] and process.poll() is None:
            time.sleep(0.01)
        os.close(writing)
        process.send_signal(signal.SIGINT)
        time.sleep(0.1)  # two signals at once would count as one
        yield process, pipe


def test_ctrl_c_lets_a_blocked_line_end(tmp_path):
    with interrupted_in_a_write(tmp_path, unbuffered="1") as (process, pipe):
        results = [json.loads(line)["result"] for line in pipe]
    assert (set(results), process.returncode) == ({"win"}, 130)


def test_a_second_ctrl_c_does_not_wait_for_the_reader(tmp_path):
    with interrupted_in_a_write(tmp_path, unbuffered="") as (process, _):
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=20) == 130
