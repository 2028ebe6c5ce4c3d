"""The values of flags, as people write them."""

import pytest
import typer

from red7.commands import options
from red7.commands.failures import BadFlag
from tests.support.cli import run
from tests.support.positions import FIRST


def value_of(flag, text):
    app, found = typer.Typer(), {}

    @app.command()
    def command(
        nodes: options.NodesFlag = None,
        time: options.TimeFlag = None,
        memory: options.MemoryFlag = None,
        jobs: options.JobsFlag = None,
        seed: options.SeedFlag = 0,
        mode: options.ModeFlag = "basic",
    ):
        found.update(locals())

    app([f"--{flag}={text}"], standalone_mode=False)
    return found[flag]


@pytest.mark.parametrize(
    ("flag", "texts", "value"),
    [
        ("nodes", ["10,000,000", "10.000.000", "10 000 000", "10_000_000", "1e7", "10M", "10000k"], 10**7),
        ("nodes", ["1,500", "1.5k", "1,5K", "1500.0"], 1500),
        ("time", ["90", "90s", "1.5m", "1,5 min", "90000ms", "90 Seconds"], 90),
        ("time", ["0.250", ".25", "0,25", "250ms"], 0.25),
        ("memory", ["1024", "1G", "1 GiB", "1024mb"], 1024),
        ("seed", ["-123456789012345678901234567890123"], -123456789012345678901234567890123),
        ("mode", ["Expert", " EXPERT"], "expert"),
    ],
)
def test_values_mean_what_they_say(flag, texts, value):
    assert [value_of(flag, text) for text in texts] == [value] * len(texts)


@pytest.mark.parametrize(
    ("flag", "text", "cause"),
    [
        ("nodes", "10.000", "could be 10000 or 10"),
        ("time", "1,500", "could be 1500 or 1.5"),
        ("nodes", "1,2,3", "must be a whole number"),
        ("nodes", "2.5", "must be a whole number"),
        ("time", "2G", "must be a time"),
        ("memory", "nan", "must be a size"),
        ("jobs", "0", "from 1 up"),
        ("mode", "hard", "basic, advanced, icons or expert"),
    ],
)
def test_a_bad_value_is_named_in_our_own_words(flag, text, cause):
    with pytest.raises(BadFlag, match=cause):
        value_of(flag, text)


def test_it_is_one_line_with_status_2():
    done = run(FIRST, "--nodes", "lots", status=2)
    assert done.stderr == 'red7-solve: --nodes must be a whole number, such as 3, 10,000 or 1e6, not "lots"\n'


def test_a_repeated_flag_of_one_value_is_reported():
    done = run("deal", "--seed", 1, "--seed=2")
    assert done.stderr == "red7-solve: --seed was given 2 times, but takes one value: only the last counts\n"
    assert done.stdout == run("deal", "--seed", 2).stdout
