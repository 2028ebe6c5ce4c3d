"""The README's examples run, and print what it says."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import red7
from solver.search.prover import COMPILED
from tests.support.cli import run

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def test_the_first_command_prints_the_output_shown():
    position = re.search(r'\.venv/bin/red7-solve "(.+)"', README)[1]
    shown = re.search(r"```text\n(.*?)```", README, re.DOTALL)[1]
    without_seconds = re.compile(r"[\d.]+ s\.$")
    assert without_seconds.sub("", run(position).stdout) == without_seconds.sub("", shown)


@pytest.mark.skipif(not COMPILED or not shutil.which("dot"), reason="needs the compiled kernel and Graphviz")
def test_the_other_commands_do_what_the_readme_says(tmp_path):
    commands = re.findall(r"^red7-solve (.+)", README, re.MULTILINE)
    said = [
        re.findall(r"```text\n(.*?)```", README, re.DOTALL)[1],
        r"Winnable in [\d,]+ of [\d,]+ worlds",
        r"Play R3 always: 65.5% against equilibrium play",
        r"expected points: [-+][\d/]+.*\nExact;",
        r"is not doomed: it can win against at least one possible hand",
        r"exactly +11106379/73960402824",
        r"1,000 deals.*starter",
        r"The same deals with pass=stuck.*paired intervals",
        r"instant +[\d.]+%.*greedy +[\d.]+%",
        r"wrote 12 puzzles",
        r"Wrote tree.svg",
        r"Wrote proof.json",
        r"Verified: seat 1 forces the win",
    ]
    said[0] = re.escape(said[0])
    for arguments, claim in zip(commands, said, strict=True):
        done = run(*shlex.split(arguments), cwd=tmp_path)
        assert re.search(claim, done.stdout + done.stderr, re.DOTALL), arguments
    assert (tmp_path / "puzzles.jsonl").read_text() == (ROOT / "examples/puzzles.jsonl").read_text()


def test_the_python_example():
    outcome = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_puzzle_has_the_solution_shown():
    position, line = re.search(r"`(.+)` is won by `(.+)`", README).groups()
    assert [str(move.move) for move in red7.solve(position).moves if move.result == "win"] == line.split()[:1]
    end = red7.parse(position)
    for move in line.split():
        end = end.play(move)
    assert end.winner == 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
