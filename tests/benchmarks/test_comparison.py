"""The comparison with a commit, without building one."""

import subprocess
import sys
from pathlib import Path

import pytest

import red7
from benchmarks.comparison import building
from benchmarks.comparison.contest import Contest
from benchmarks.comparison.copies import ComparisonError, Copy, Run
from benchmarks.comparison.positions import hidden_cards_within, weak_to_strong
from benchmarks.comparison.rows import run_rows
from benchmarks.measuring import ROOT, ROUNDS
from benchmarks.sets import DUELS
from tests.support.provers import compiled_only

HERE = Copy("here", Path(sys.executable), ROOT)


class Scripted:
    """A copy that answers from a table, and notes when it is asked."""

    def __init__(self, name, answers, asked):
        self.name, self._answers, self._asked = name, answers, asked

    def solve(self, position, *flags):
        self._asked.append(self.name)
        return Run(1.0, [self._answers[position]])


def test_the_copies_take_turns_and_only_proved_answers_must_agree(capsys):
    def answer(value, move_value=None):
        return {"value": value, "moves": [{"move": "R7", "value": move_value}]}

    asked = []
    old = Scripted(
        "old", {"a": answer(None), "b": answer("1"), "c": answer("1", "1"), "d": answer(None)}, asked
    )
    new = Scripted(
        "new", {"a": answer("1"), "b": answer("0"), "c": answer("1", "0"), "d": answer(None)}, asked
    )
    contest = Contest(old, new)
    contest.settle("set", list("abcd"), (), lambda found: found["value"] is not None)
    assert asked == ["old", "new", "new", "old"] * 2
    assert contest.differences == 2
    assert capsys.readouterr().out.splitlines() == [
        "  the answers differ: b",
        "  the answers differ: c",
        "  set, settled of 4: 2 by old, 3 by new",
    ]


def test_a_race_is_between_the_best_rounds(capsys):
    old, new = Copy("old", Path()), Copy("new", Path())
    seconds = {old: [9.0] * (ROUNDS - 1) + [6.0], new: [2.0] + [5.0] * (ROUNDS - 1)}

    def work(copy, file):
        return Run(seconds[copy].pop(), [{"value": "1"} for _ in file.read_text().splitlines()])

    Contest(old, new).race("set", DUELS.deals(2), work)
    assert capsys.readouterr().out.splitlines() == [
        "  set, ms a deal over 2: 3000.000 by old, 1000.000 by new",
        "  3.00 times as fast",
    ]


@compiled_only
def test_the_search_timer_answers_as_the_command_does(tmp_path):
    file = tmp_path / "deals.txt"
    file.write_text("".join(f"{position}\n" for position in DUELS.deals(10)))
    alone, whole = HERE.search(file), HERE.solve("--file", file, "--quick", "--jobs", 1)
    values = [answer["value"] for answer in alone.answers]
    assert values == [answer["value"] for answer in whole.answers]
    assert set(values) == {"0", "1"}


def test_a_copy_runs_its_own_code_and_must_be_compiled(tmp_path, monkeypatch):
    (tmp_path / "red7.py").write_text("""print('{"compiled": false}')""")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.chdir(ROOT)
    with pytest.raises(ComparisonError, match="kernel of other is not compiled"):
        Copy("other", Path(sys.executable), tmp_path).check_compiled()


def test_a_failure_names_the_copy_and_the_cause(tmp_path):
    with pytest.raises(ComparisonError, match=r"(?s)here failed.*status 2.*R9"):
        HERE.solve("R9/B4 | Y6/G5")
    with pytest.raises(ComparisonError, match="gone failed: cannot run"):
        Copy("gone", tmp_path / "python").solve()


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """Two commits, of which only the second is new enough to compare."""
    commit = "-c user.name=a -c user.email=a@example.org commit --allow-empty -m empty"
    for words in ("init", commit, commit):
        subprocess.run(["git", *words.split()], cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setattr(building, "OLDEST", "HEAD")
    return tmp_path


def test_a_commit_that_cannot_be_compared_is_refused_before_any_build(repository, monkeypatch):
    kept = repository / "kept"
    with pytest.raises(ComparisonError, match="cannot find commit 1234567"):
        building.installed("1234567", kept, repository)
    with pytest.raises(ComparisonError, match="HEAD~ must be HEAD or later"):
        building.installed("HEAD~", kept, repository)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ComparisonError, match="cannot run git"):
        building.installed("HEAD", kept, repository)
    assert not kept.exists()


def test_only_a_finished_build_of_the_same_hash_is_reused(repository):
    commit = subprocess.check_output(["git", "rev-parse", "--short", "HEAD"], cwd=repository, text=True)
    venv = repository / f"red7-solve-{commit.strip()}-{sys.implementation.cache_tag}"
    venv.mkdir()
    (venv / "bin").touch()  # so that a new build fails at once
    with pytest.raises(ComparisonError, match="cannot make a venv"):
        building.installed("HEAD", repository, repository)
    (venv / "finished").touch()
    assert building.installed("HEAD", repository, repository).python.is_relative_to(venv)


def test_an_unknown_row_is_refused():
    with pytest.raises(ComparisonError, match="no row nine: choose from batch, search"):
        run_rows("HEAD", ["batch", "nine"], 1, None)


@compiled_only
def test_hands_go_from_weak_to_strong():
    weak, strong = (red7.solve(view, quick=True).share for view in weak_to_strong(2, 2))
    assert weak < strong
    assert [hidden_cards_within(share) for share in (5, 1, 0.99, 0.01, 1e-9)] == [7, 7, 6, 4, 1]
