"""`red7-solve equilibrium` as a user reads it."""

import csv
import shlex

import pytest

import red7
from tests.support.cli import help_examples, run, run_json
from tests.support.provers import compiled_only

TABLE = "/G4Y2Y1 | ??/Y5Y4B2I1 rule=Y turn=1"
GONE = "gone=O7Y7G7B7I7V7R6O6Y6G6B6I6V6R5V5R4O4I4V4R3O3Y3G3I3V3R2O2G2I2V2R1O1B1"
RANGE, MIXED, PLAIN = (f"{hand}{TABLE} {GONE}" for hand in ("???", "O5B4V1", "R7G5B3"))


def said(*arguments, **settings):
    return " ".join(run("equilibrium", *arguments, **settings).stdout.split())


def test_a_mix_comes_with_its_cost():
    (answer,) = run_json("equilibrium", MIXED)
    assert sum(play["probability"] > 0 for play in answer["moves"]) > 1 and answer["mixing_gain"] > 0.01
    text = said(MIXED)
    assert "Mix " in text and f"playing only {answer['best']} would cost this hand" in text


def test_one_move_reads_as_always_and_shows_the_replies():
    (answer,) = run_json("equilibrium", PLAIN)
    text = said(PLAIN)
    assert f"Play {answer['best']} always: {answer['chance']:.1%} against equilibrium play." in text
    assert f"How seat 2 should reply to {answer['best']}:" in text and "Mix " not in text


def test_a_tie_is_not_a_mix():
    """Either card leaves the same replies, and then the other is of no use."""
    text = "R7O7/V1 | ?/V2 rule=R turn=1"
    (answer,) = run_json("equilibrium", text)
    assert answer["moves"][0]["chance"] == answer["moves"][1]["chance"]
    assert answer["moves"][0]["probability"] == 1 and "always" in said(text)


def test_a_stuck_seat():
    text = "V4/V5 | ??/R7O7 rule=R turn=1"
    assert run_json("equilibrium", text)[0]["moves"] == [{"move": "pass", "probability": 1, "chance": 0}]
    assert "stuck" in said(text)


def test_the_range_is_the_same_as_json_text_and_csv(tmp_path):
    (answer,) = run_json("equilibrium", RANGE, "--range")
    assert "moves" not in answer and len(answer["range"]) == 84
    assert "O5 B4 V1" in said(RANGE, "--range")
    run("equilibrium", RANGE, "--range", "--out", tmp_path / "range.csv")
    assert (tmp_path / "range.csv").read_text(encoding="utf-8").startswith("\ufeffhand,")
    rows = csv.DictReader((tmp_path / "range.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["hand"], row["move"], float(row["probability"])) for row in rows] == [
        (hand["hand"], play["move"], play["probability"])
        for hand in answer["range"]
        for play in hand["moves"]
    ]


def test_a_file_keeps_its_order_and_its_errors(tmp_path):
    lines = f"{PLAIN}\n??/R7 | ??/O6 | ??/Y5\n{RANGE}\n"
    first, error, last = run_json("equilibrium", "--file", "-", "--jobs", 1, stdin=lines, status=2)
    assert first["bounds"] == last["bounds"] and error["line"] == 2 and "advise" in error["error"]
    run("equilibrium", "--file", "-", "--jobs", 1, "--out", tmp_path / "all.csv", stdin=lines, status=2)
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert rows[0]["best"] == first["best"] and float(rows[2]["bounds_0"]) == last["bounds"][0]


def test_the_gap_is_read_as_people_write_it():
    assert run_json("equilibrium", RANGE, "--gap", "0.001%")[0]["exploitability"] <= 1e-5
    assert "--gap" in run("equilibrium", RANGE, "--gap", "tiny", status=2).stderr


def test_against_a_bot():
    assert "With random in seat 2, a best response gains" in said(
        RANGE.replace("???", "?"), "--against", "random"
    )
    assert "unknown bot" in run("equilibrium", RANGE, "--against", "nobody", status=2).stderr


@compiled_only
@pytest.mark.parametrize("example", range(3))
def test_the_examples_of_the_help(example):
    run(*shlex.split(help_examples("equilibrium")[example])[1:])


def test_python_too_takes_the_movers_view_of_a_record():
    record = "B7G1/R7V6G3 | O5I6Y5/G4R3O2 rule=B turn=2 gone=G7V5B3R1\nY5\n"
    assert red7.equilibrium(record=record).position.hidden == (0, 2)
    with pytest.raises(ValueError, match="has no"):
        red7.equilibrium(record=record, open=True)
