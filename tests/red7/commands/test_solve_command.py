"""`red7-solve solve` and the program around it, run as a user runs them."""

import re
import shlex
import signal
import subprocess
import sys

import pexpect
import pytest

from red7.commands.catalogue import COMMANDS
from tests.support.cli import COMMAND, environment, help_examples, run, run_json, run_process
from tests.support.positions import ENDLESS, FIRST

ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def in_terminal(*arguments, **settings):
    return pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], *arguments],
        env=environment(TERM="xterm-256color", **settings),
        encoding="utf-8",
        dimensions=(40, 100),
        timeout=60,
    )


def test_solve_is_the_default_command():
    answers = [
        run_json(FIRST),
        run_json("solve", FIRST),
        run_json("--time", "5", "solve", FIRST),
        run_json("--seed", "1", FIRST, "rule=R"),
    ]
    for (answer,) in answers:
        assert (answer["position"], answer["best"], answer["turns"]) == (FIRST + " rule=R turn=1", ["R7"], 3)


@pytest.mark.parametrize("flags", [[], ["--quick"]])
def test_the_shortcut_past_typer_has_typers_defaults(flags):
    (short,), (long,) = run_json(FIRST, *flags), run_json(FIRST, *flags, "--seed", "0")
    assert short | {"seconds": 0} == long | {"seconds": 0}


def test_a_position_may_begin_with_a_dash():
    (answer,) = run_json("-/B4 | Y6/G5")
    assert (answer["result"], answer["best"]) == ("loss", ["pass"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["slove", FIRST], "did you mean solve?"),
        (["R8/B4 | Y6/G5", "--json"], '"R8"'),
        (["[bold]R7/B4 | Y6/G5"], "[bold]"),
        ([FIRST, "--seat", "3"], "seat"),
        (["?/B4 | ?/G5"], "survey"),
        ([FIRST, "--time", "nan"], "above 0"),
        ([FIRST, "--file", "-"], "not both"),
        (["solve"], "give a position"),
        (["--file", "absent.txt"], "absent.txt"),
        ([FIRST, "--out", "absent/answer.txt"], "absent/answer.txt"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    done = run(*arguments, status=2)
    assert done.stdout == ""
    (complaint,) = [line for line in done.stderr.splitlines() if "not compiled" not in line]
    assert message in complaint


def test_version_and_overview():
    assert re.fullmatch(r"red7-solve \d+\.\d+\S*\n", run("--version").stdout)
    overview = run().stdout
    assert all(re.search(rf"^  {name} ", overview, re.MULTILINE) for name in COMMANDS)


@pytest.mark.parametrize("command", [[], ["solve"], ["doomed"], ["rules"]], ids=str)
def test_the_examples_in_help_run(command):
    examples = help_examples(*command)
    assert examples
    for example in examples:
        script = example.replace("red7-solve", shlex.join(COMMAND))
        done = subprocess.run(script, shell=True, capture_output=True, text=True, env=environment())
        assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


def test_rules_fit_a_screen_and_name_every_option():
    lines = run("rules", env={"COLUMNS": "100"}).stdout.splitlines()
    assert len(lines) <= 30
    for name in ("rule", "turn", "mode", "deck", "gone", "score", "step", "start", "ones", "pass"):
        assert f"{name}=" in "\n".join(lines)


def test_colour_is_for_terminals_without_no_color():
    coloured, plain = in_terminal(FIRST).read(), in_terminal(FIRST, NO_COLOR="1").read()
    assert "\x1b[" in coloured
    assert "\x1b" not in plain + run(FIRST).stdout
    assert ESCAPE.sub("", coloured).splitlines()[:-1] == plain.splitlines()[:-1]  # the last line has the time


def test_a_console_that_is_not_utf8():
    ascii_only = {"PYTHONIOENCODING": "ascii"}
    assert "wins in 2 moves" in run_process(FIRST, env=ascii_only).stdout
    assert "azul" in run_process("azul 7/B4 | Y6/G5", env=ascii_only, status=2).stderr  # its cure has an ñ


@pytest.mark.parametrize("arguments", [[FIRST], ["--file", "-", "--json"]], ids=["one", "batch"])
def test_a_closed_pipe_ends_quietly(arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *arguments], **pipes, env=environment(), text=True) as process:
        process.stdout.close()
        process.stdin.write(FIRST + "\n")
        process.stdin.close()
        assert process.wait(60) == 141
        assert "Error" not in process.stderr.read()


def test_progress_shows_and_ctrl_c_answers_with_what_is_proved():
    terminal = in_terminal(ENDLESS, "--exact", NO_COLOR="1")
    terminal.expect(r"\d s")
    terminal.sendintr()
    output = terminal.read()
    terminal.close()
    assert terminal.exitstatus == 130
    assert "Interrupted; seat" in output
    assert "proved to lie between" in output


def test_ctrl_c_while_waiting_for_stdin():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "--file", "-", "--json"], **pipes, text=True) as process:
        print(FIRST, file=process.stdin, flush=True)
        process.stdout.readline()
        # This comment is more than a pipe holds, so the write returns only once the process is reading.
        print("#" * 2_000_000, file=process.stdin, flush=True)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert "interrupted after line 1" in process.stderr.read()


def run_main(preparation, *arguments):
    script = f"import sys\n{preparation}\nfrom red7.__main__ import main\nmain()"
    return subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, input=""
    )


@pytest.mark.parametrize(("flags", "unwanted"), [([], set()), (["--json"], {"rich"})])
def test_a_solve_loads_no_heavy_library(flags, unwanted):
    done = run_main(
        "import atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr))", FIRST, *flags
    )
    loaded = set(done.stderr.split())
    assert "solver.search.prover" in loaded
    assert loaded.isdisjoint({"sympy", "joblib", "networkx", "jinja2", "typer", "chardet", *unwanted})


def test_an_uncompiled_kernel_is_announced_once(tmp_path):
    (tmp_path / "positions").write_text(f"{FIRST}\n" * 3)
    done = run_main(
        "import solver.search.prover; solver.search.prover.COMPILED = False", "--file", tmp_path / "positions"
    )
    assert done.returncode == 0
    assert done.stderr.count("not compiled") == done.stderr.count("C compiler") == 1
