"""An `--out` gets the format that its ending promises, or is refused before the work."""

import json
import os

import pytest

import red7
from tests.support.cli import run
from tests.support.paths import SAMPLES
from tests.support.positions import ENDLESS
from tests.support.trees import SMALL

REPORTS = {
    "solve": [SMALL],
    "advise": [SMALL, "--effort", "instant"],
    "doomed": [SMALL, "--quick"],
    "deal": ["--seed", 1],
    "odds": ["??/V1 | ??/R7"],
    "review": [SAMPLES / "record-1.txt", "--nodes", 100, "--jobs", 1],
    "arena": ["--bot", "greedy", "--bot", "random", "--deals", 1, "--jobs", 1],
}
COMMANDS = REPORTS | {"tree": [SMALL], "play": [SMALL], "puzzle": [], "survey": ["--deals", 1]}


@pytest.mark.parametrize("command", REPORTS)
def test_a_json_ending_gets_json(tmp_path, command):
    assert run(command, *REPORTS[command], "--out", tmp_path / "a.JSON").stderr == ""
    written = json.loads((tmp_path / "a.JSON").read_text())
    assert written.keys() == json.loads(run(command, *REPORTS[command], "--json").stdout).keys()


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["a.xlsx", "bot.py"])
def test_every_command_refuses_a_format_that_it_cannot_write(tmp_path, command, name):
    assert name in run(command, *COMMANDS[command], "--out", name, cwd=tmp_path, status=2).stderr
    assert not os.listdir(tmp_path)


@pytest.mark.parametrize(
    ("arguments", "name", "cure"),
    [
        (["solve", ENDLESS, "--exact", "--json"], "a.svg", "for SVG, leave out --json"),
        (["solve", SMALL], "a.jpg", ".svg, .png or .html"),
        (["solve", "--file", "-"], "a.svg", "one position in place of --file"),
        (["solve", "--file", "-"], "a.json", "end the name in .jsonl"),
        (["solve", "--file", "-", "--json"], "a.json", "end the name in .jsonl"),
        (["deal", "--count", 2, "--json"], "a.JSON", "end the name in .jsonl"),
        (["puzzle"], "a.json", "end the name in .jsonl"),
        (["puzzle", "--json", "--count", 2], "a.json", "end the name in .jsonl"),
        (["puzzle", "--repair", SMALL], "a.json", "end the name in .jsonl"),
        (["survey"], "a.json", "end the name in .jsonl"),
        (["advise", SMALL, "--json"], "a.csv", "for CSV, leave out --json"),
        (["deal", "--count", 2], "a.json", "end the name in .jsonl"),
        (["deal", "--seat", 1], "a.html", "leave out --seat"),
        (["puzzle", "--json"], "a.pdf", "leave out --json"),
        (["play"], "a.json", "review --json"),
    ],
)
def test_the_refusal_says_what_to_do(tmp_path, arguments, name, cure):
    assert cure in run(*arguments, "--out", name, cwd=tmp_path, status=2).stderr
    assert not os.listdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "flags", "start"),
    [("a.txt", [], "Rule"), ("a.txt", ["--json"], "{"), ("a", [], "Rule"), ("a.CSV", [], "\ufeffposition,")],
)
def test_a_fitting_ending_is_written(tmp_path, name, flags, start):
    assert run(SMALL, *flags, "--out", tmp_path / name).stderr == ""
    assert (tmp_path / name).read_text("utf-8").startswith(start)


def test_a_batch_gets_json_lines_by_the_ending(tmp_path):
    run("--file", "-", "--out", tmp_path / "a.jsonl", "--quick", stdin=f"{SMALL}\nbad\n", status=2)
    solved, refused = map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())
    assert (solved["result"], refused["line"]) == ("win", 2)


def test_save_refuses_an_ending_and_the_game_goes_on(tmp_path):
    shown = run("play", SMALL, stdin="save a.pdf\nsave a.txt\n", cwd=tmp_path).stdout
    assert "end the name in .txt" in shown and os.listdir(tmp_path) == ["a.txt"]


def test_a_json_file_takes_one_puzzle_but_no_log(tmp_path):
    run("puzzle", "--check", SMALL, "--out", tmp_path / "a.json")
    assert json.loads((tmp_path / "a.json").read_text())["position"].startswith(SMALL)
    refused = run("arena", *REPORTS["arena"], "--log", tmp_path / "b.json", status=2)
    assert "end the name in .jsonl" in refused.stderr
    with pytest.raises(ValueError, match=r"end the name in \.jsonl"):
        red7.puzzle(out=tmp_path / "b.json")


def test_a_batch_that_was_begun_resumes_in_a_json_file(tmp_path):
    for path in (SAMPLES / "batch-1").iterdir():
        (tmp_path / path.name.replace(".jsonl", ".json")).write_bytes(path.read_bytes())
    run("--file", "positions.txt", "--json", "--out", "out.json", "--resume", "--jobs", 1, cwd=tmp_path)
    assert len((tmp_path / "out.json").read_text().splitlines()) == 2


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_a_survey_that_was_begun_resumes_under_any_name(tmp_path, name):
    red7.survey(deals=1, hand=1, jobs=1, out=tmp_path / "a.jsonl")
    out = (tmp_path / "a.jsonl").rename(tmp_path / name)
    assert red7.survey(deals=2, hand=1, jobs=1, out=out).deals == 2


def test_tables_in_files_have_the_mark_that_excel_needs(tmp_path):
    (tmp_path / "in.csv").write_text(
        f"team;position\nPingüino;{SMALL}\nWeiß–Rot;{SMALL}\nCAFÉ’s;{SMALL}\n", "cp1252"
    )
    run("--file", "in.csv", "--out", "a.csv", "--quick", cwd=tmp_path)
    run("survey", "--deals", 1, "--jobs", 1, "--rows", "b.tsv", "--csv", "c.csv", cwd=tmp_path)
    texts = [(tmp_path / name).read_text("utf-8") for name in ("a.csv", "b.tsv", "c.csv")]
    assert [(text[0], text.count("\ufeff")) for text in texts] == [("\ufeff", 1)] * 3
    assert [line.split(",")[0] for line in texts[0].splitlines()[1:]] == ["Pingüino", "Weiß–Rot", "CAFÉ’s"]
    assert "\ufeff" not in run("survey", "--deals", 1, "--jobs", 1, "--rows", "-").stdout
