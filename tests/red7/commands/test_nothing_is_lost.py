"""Answers that are done, and files that cannot be made again, outlive failures and slips."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack
from functools import partial
from hashlib import sha256
from itertools import chain
from pathlib import Path

import psutil
import pytest

import red7
from analyses.puzzles import mining
from red7.commands import app, batch_file, failures, review
from red7.commands.output import write_report
from solver.errors import WorkerKilledError
from solver.search.networks import weights_digest
from tests.support.cli import COMMAND, environment, run, run_process
from tests.support.paths import SAMPLES
from tests.support.positions import ENDLESS, FIRST
from tests.support.surveys import wait_until


def files_in(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("blow", ["worker", "terminal", signal.SIGTERM])
def test_a_batch_keeps_what_is_done_and_says_where(tmp_path, request, blow):
    positions, out = tmp_path / "positions.txt", tmp_path / "out.txt"
    positions.write_text(f"{FIRST}\nbad\n" + f"{ENDLESS}\n" * 4)
    command = [
        *COMMAND,
        "--file",
        positions,
        "--out",
        out,
        "--exact",
        "--jobs",
        "1" if blow == signal.SIGTERM else "2",
    ]
    # Under nohup the command would inherit an ignored SIGHUP. A handler is not inherited.
    request.addfinalizer(partial(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, lambda *_: None)))
    with (
        subprocess.Popen(
            [*command, "--quick"],
            stderr=subprocess.PIPE,
            text=True,
            env=environment(),
            start_new_session=True,
        ) as process,
        ExitStack() as at_the_end,
    ):
        at_the_end.callback(process.kill)
        wait_until(lambda: psutil.Process(process.pid).cpu_times().user > 1.6 or workers_of(process))
        if blow == "worker":
            wait_until(lambda: workers_of(process))
            workers_of(process)[0].kill()
        elif blow == "terminal":  # it hangs up on every process of the command
            wait_until(lambda: workers_of(process))
            os.killpg(process.pid, signal.SIGHUP)
        else:
            process.send_signal(blow)
        complaints = process.communicate(timeout=120)[1]
    assert process.returncode == (2 if blow == "worker" else 130)
    assert out.read_text().startswith(f"1: {FIRST} rule=R turn=1 => Seat 1 wins")
    assert "out.txt" in complaints and "add --resume" in complaints and "Traceback" not in complaints
    assert sorted(os.listdir(tmp_path)) == ["out.txt", "out.txt.resume", "positions.txt"]


def workers_of(process):
    return [
        child
        for child in psutil.Process(process.pid).children()
        if "LokyProcess" in " ".join(child.cmdline())
    ]


@pytest.mark.parametrize(("name", "is_released"), [("out.csv", False), ("out.csv", True), ("out.txt", False)])
def test_a_resumed_batch_ends_as_an_unbroken_one(tmp_path, monkeypatch, capsys, name, is_released):
    positions, out = tmp_path / "deals.csv", tmp_path / name
    positions.write_text(
        "id,position\n" + "".join(f"é{at},{deal}\n" for at, deal in enumerate(red7.deal(count=9, seed=1)))
    )
    arguments = ["--file", str(positions), "--out", str(out), "--quick", "--jobs", "1"]

    def status_of(*more):
        try:
            app.run([*arguments, *more])
        except SystemExit as exit:
            return exit.code
        return 0

    assert status_of() == 0
    whole, replies, asked = out.read_text(), batch_file.replies, []

    def failing(*given):
        for reply in chain.from_iterable(replies(*given)):
            if len(asked) in (4, 7):
                asked.append(None)
                raise WorkerKilledError("a worker was killed")
            asked.append(reply.row.line)
            yield [reply]

    monkeypatch.setattr(batch_file, "replies", failing)
    assert status_of() == 2
    assert out.with_stem("out.old").read_text() == whole != out.read_text()
    assert status_of("--resume", "--seed", "1") == 2 and "other positions, flags" in capsys.readouterr().err
    if is_released:  # which wrote no BOM
        bookmark, kept = tmp_path / f"{name}.resume", out.read_bytes()[3:]
        out.write_bytes(kept)
        older = {"bytes": len(kept), "output": sha256(kept).hexdigest()}
        bookmark.write_text(json.dumps(json.loads(bookmark.read_text()) | older))
    assert status_of("--resume") == 2
    assert status_of("--resume") == 0
    assert out.read_text() == whole and asked == [2, 3, 4, 5, None, 6, 7, None, 8, 9, 10]
    assert not out.with_name(f"{name}.resume").exists()


@pytest.mark.parametrize("weights", ["released", "same"])
def test_a_released_batch_resumes_with_a_word_on_its_weights(tmp_path, weights):
    shutil.copytree(SAMPLES / "batch-1", tmp_path, dirs_exist_ok=True)
    out, bookmark = tmp_path / "out.jsonl", tmp_path / "out.jsonl.resume"
    if weights == "same":
        bookmark.write_text(json.dumps(json.loads(bookmark.read_text()) | {"weights": weights_digest()}))
    kept = out.read_text().splitlines()[0]
    done = run("--file", tmp_path / "positions.txt", "--json", "--out", out, "--resume", "--jobs", 1)
    first, second = out.read_text().splitlines()
    assert first == kept and json.loads(second)["result"] == "loss"
    assert ("other weights" in done.stderr) == (weights == "released")


def test_a_pack_outlives_a_worker(tmp_path, monkeypatch):
    yields = mining._yields

    def failing(*given):
        for each in yields(*given):
            yield each
            if each.find:
                raise WorkerKilledError("a worker was killed")

    monkeypatch.setattr(mining, "_yields", failing)
    pack = red7.puzzle(2, 5, out=tmp_path / "pack.jsonl")
    assert len(pack) == len(files_in(tmp_path)["pack.jsonl"].splitlines()) == 1
    assert "a worker was killed" in pack.shortfall


def test_play_keeps_yesterdays_round(tmp_path):
    (tmp_path / "r.txt").write_text("yesterday")
    done = run("play", FIRST, "--out", tmp_path / "r.txt", stdin="R7\n")
    assert files_in(tmp_path).keys() == {"r.txt", "r.old.txt"} and "r.old.txt" in done.stderr
    assert files_in(tmp_path)["r.old.txt"] == "yesterday"


def test_a_survey_is_set_aside_but_a_list_of_deals_is_replaced(tmp_path):
    survey = (SAMPLES / "survey-1.jsonl").read_text()
    (tmp_path / "s.jsonl").write_text(survey)
    for _ in range(2):
        run("deal", "--seed", 1, "--out", tmp_path / "s.jsonl")
    assert files_in(tmp_path) == {"s.old.jsonl": survey, "s.jsonl": run("deal", "--seed", 1, "--json").stdout}


def test_a_batch_that_answers_nothing_or_reads_its_own_out_keeps_the_old_file(tmp_path):
    path = tmp_path / "p.txt"
    path.write_text(FIRST)
    with path.open() as stdin:
        subprocess.run(
            [*COMMAND, "--file", "-", "--out", path, "--json"], stdin=stdin, capture_output=True, check=True
        )
    answers = path.read_text()
    run("--file", "-", "--out", path, stdin="bad", status=2)
    assert files_in(tmp_path) == {"p.old.txt": FIRST, "p.old-2.txt": answers, "p.txt": ""}
    assert json.loads(answers)["result"] == "win"


def test_a_stream_is_appended_to(tmp_path):
    log = tmp_path / "log.txt"
    log.write_text("earlier\n")
    with log.open("a") as stdout:
        subprocess.run(
            [*COMMAND, "survey", "--deals", "3", "--csv", "/dev/stdout"], stdout=stdout, check=True
        )
    text = log.read_text()
    assert text.startswith("earlier\n3 deals") and "card,statistic" in text


@pytest.mark.parametrize("step", ["replace", "open"])
def test_a_finished_batch_is_kept_while_another_program_holds_its_out(tmp_path, monkeypatch, step):
    out, original = tmp_path / "out.csv", getattr(Path, step)
    out.write_text("yesterday")

    def locked(path, *more, **keywords):
        if out in (path, *more):
            raise PermissionError(13, "Permission denied")
        return original(path, *more, **keywords)

    with monkeypatch.context() as patched:
        patched.setattr(Path, step, locked)
        done = run("--file", "-", "--out", out, "--quick", stdin=f"{FIRST}\n" * 2, status=2)
    files = files_in(tmp_path)
    assert files.keys() == {"out.csv", "out.new.csv"} and "out.new.csv" in done.stderr
    assert (files["out.csv"], files["out.new.csv"].count(",win,win,")) == ("yesterday", 2)


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["arena", "--bot", "run:sh in.txt", "--bot", "random", "--out"], "txt"),
        (["review", "in.txt", "--out"], "txt"),
        (["advise", "--record", "in.txt", "--out"], "txt"),
        (["tree", "--record", "in.json", "--out"], "json"),
        (["puzzle", "--check", "--file", "in.txt", "--out"], "txt"),
        (["survey", "--file", "in.csv", "--rows"], "csv"),
    ],
)
def test_out_is_never_an_input_under_any_name(tmp_path, arguments, name):
    (tmp_path / f"in.{name}").write_text(FIRST)
    os.link(tmp_path / f"in.{name}", tmp_path / f"same.{name}")
    assert "is being read" in run(*arguments, f"same.{name}", cwd=tmp_path, status=2).stderr
    assert files_in(tmp_path) == {f"in.{name}": FIRST, f"same.{name}": FIRST}


def test_an_interrupted_result_goes_beside_an_earlier_one(tmp_path, capsys):
    for text in ("first", "second"):
        write_report(tmp_path / "a.txt", text, is_partial=True)
    assert files_in(tmp_path) == {"a.txt": "first", "a.partial.txt": "second"}
    assert "a.partial.txt" in capsys.readouterr().err


def test_ctrl_c_in_an_arena_leaves_the_earlier_result(tmp_path):
    bot = "import os, time\ndef choose(position):\n    os.kill(os.getppid(), 15)\n    time.sleep(99)\n"
    (tmp_path / "bot.py").write_text(bot)
    (tmp_path / "a.txt").write_text("yesterday")
    flags = ["--bot", "bot.py:choose", "--bot", "random", "--jobs", 1, "--out", "a.txt"]
    run_process("arena", *flags, cwd=tmp_path, status=130)
    assert (tmp_path / "a.txt").read_text() == "yesterday"


def test_an_interrupted_review_is_kept_beside_the_old_one(tmp_path, monkeypatch):
    review_record, out = review.review_record, tmp_path / "review.txt"

    def interrupted(record, request, is_open, monitor, effort):
        monitor.stop.set()
        return review_record(record, request, is_open, monitor, effort)

    monkeypatch.setattr(review, "review_record", interrupted)
    monkeypatch.setattr(failures, "_drop_output", bool)  # this process goes on
    out.write_text("earlier")
    done = run("review", SAMPLES / "record-1.txt", "--jobs", 1, "--out", out, status=130)
    assert "review.partial.txt" in done.stderr and out.read_text() == "earlier"
    assert "won the round" in files_in(tmp_path)["review.partial.txt"]
