"""Ranges, graded packs and trimming."""

import json

import pytest

import red7
from analyses.puzzles.difficulty import Demands, demands_of
from analyses.puzzles.ranges import numbers_in
from tests.support.cli import run
from tests.support.paths import ROOT, SAMPLES
from tests.support.puzzle_proofs import prove_win

SAMPLE = SAMPLES / "puzzles-format-1.jsonl"


@pytest.mark.parametrize(
    "given", ["2-4", "2..4", "2–4", "2 to 4", "4, 2,3", "2,3-4", range(2, 5), [2, "3-4"], {4, 3, 2}]
)
def test_a_range_is_read_as_people_write_it(given):
    assert numbers_in("moves", given, 5) == (2, 3, 4)


def test_a_range_may_be_open_at_one_end():
    assert [numbers_in("moves", text, 5) for text in ("4+", "4-", "..2")] == [(4, 5), (4, 5), (1, 2)]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("4-2", "runs backwards: write 2-4"),
        ("2-999999999", "at most 5"),
        (range(10**12), "at least 1"),
        ("2-3-4", "or a range"),
        ("-", "or a range"),
        ([], "names no number"),
        (2.5, "whole number"),
    ],
)
def test_a_bad_range_is_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        red7.puzzle(difficulty=given)


def test_a_range_mixes_its_lengths_and_repeated_flags_add_up():
    flags = ["--moves", 2, "--moves", 3, "--difficulty", "2..3", "--difficulty", 4, "--count", 4, "--jobs", 1]
    done = run("puzzle", *flags, "--json")
    pack = [json.loads(line) for line in done.stdout.splitlines()]
    assert pack == red7.puzzle("2-3", 4, difficulty=range(2, 5)).to_json() and not done.stderr
    assert {fields["win_in"] for fields in pack} == {2, 3}
    assert {fields["difficulty"] for fields in pack} <= {2, 3, 4}


def test_the_example_pack_is_graded_varied_and_lean():
    """Another test holds this file to its command."""
    pack = red7.puzzle(from_=ROOT / "examples/puzzles.jsonl")
    grades = [puzzle.difficulty for puzzle in pack]
    assert grades == sorted(grades) and all(grades.count(grade) in (2, 3) for grade in range(1, 6))
    assert len({puzzle.win_in for puzzle in pack}) >= 3
    assert len({theme for puzzle in pack for theme in puzzle.themes}) >= 4
    assert all(puzzle.themes and red7.puzzle(check=puzzle.position).removable == () for puzzle in pack)
    for puzzle in pack:
        is_fooled = red7.advise(puzzle.position, effort="instant").best != puzzle.solution[0]
        assert demands_of(puzzle.steps).engine_move_fails == is_fooled
        assert is_fooled or puzzle.difficulty < 5


def test_an_idea_counts_for_more_than_length():
    long_and_plain, short_and_surprising = Demands(4, 4, 2, False, False), Demands(2, 4, 2, False, True)
    assert short_and_surprising.score > long_and_plain.score


def test_a_grade_that_cannot_be_met_gives_its_places_to_the_nearest(monkeypatch):
    monkeypatch.setattr("analyses.puzzles.grading._DEALS_A_PUZZLE", 25)
    pack = red7.puzzle(1, 2, graded=True, difficulty=[1, 5], exact=True)
    assert [(puzzle.win_in, puzzle.difficulty) for puzzle in pack] == [(1, 1)] * 2 and not pack.shortfall


def test_a_graded_run_that_is_cut_short_keeps_what_it_found_in_order():
    pack = red7.puzzle(count=500, graded=True, nodes=100_000)
    grades = [puzzle.difficulty for puzzle in pack]
    assert f"found {len(pack)} of 500" in pack.shortfall and grades == sorted(grades) != []


def test_a_saved_pack_can_be_graded():
    assert [puzzle.difficulty for puzzle in red7.puzzle(from_=SAMPLE, graded=True)] == [1, 2, 3, 3, 4, 4]
    assert [puzzle.difficulty for puzzle in red7.puzzle(from_=SAMPLE, graded=True, count=2)] == [1, 4]


def test_trimmed_puzzles_are_sound_and_have_no_idle_card(tmp_path):
    pack = red7.puzzle(2, 4, seed=5, trim=True, out=tmp_path / "pack.jsonl")
    assert any(puzzle.removed for puzzle in pack) and red7.puzzle(from_=tmp_path / "pack.jsonl") == pack
    for puzzle in pack:
        prove_win(puzzle.to_json())
        assert red7.puzzle(check=puzzle.position).removable == ()


def test_trimming_a_saved_pack_or_a_composition_keeps_the_solution():
    saved, lighter = red7.puzzle(from_=SAMPLE), red7.puzzle(from_=SAMPLE, trim=True)
    assert [puzzle.solution for puzzle in lighter] == [puzzle.solution for puzzle in saved]
    assert lighter != saved
    trimmed = red7.puzzle(check="R7O3G2/B4 | Y6I5V1/G5", trim=True).to_json()["trimmed"]
    assert (trimmed["position"], trimmed["removed"]) == ("R7O3G2/B4 | Y6I5/G5 rule=R turn=1", ["V1"])


def test_the_command_names_its_diagrams_and_warns_of_a_title_that_nothing_shows(tmp_path):
    flags = ["puzzle", "--from", SAMPLE, "--count", 2, "--title", "Club night", "--out"]
    assert run(*flags, "p.svg", cwd=tmp_path).stderr.endswith('2 puzzles to "p-1.svg" ... "p-2.svg"\n')
    assert "Club night" in (tmp_path / "p-2.svg").read_text(encoding="utf-8")
    assert "has a --title" in run(*flags, "p.txt", cwd=tmp_path).stderr


def test_a_bad_title_is_refused_before_the_search(tmp_path):
    with pytest.raises(ValueError, match="at most 200 characters"):
        red7.puzzle(moves=1, difficulty=5, nodes=100, out=tmp_path / "p.html", title="x" * 201)


def test_json_in_a_file_named_as_a_booklet_is_refused(tmp_path):
    done = run(
        "puzzle", "--from", SAMPLE, "--json", "--out", "p.pdf", "--out", "p.jsonl", cwd=tmp_path, status=2
    )
    assert "for PDF, leave out --json" in done.stderr and not list(tmp_path.iterdir())
