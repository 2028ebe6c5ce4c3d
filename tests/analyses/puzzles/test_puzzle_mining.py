import json

import pytest

import red7
from analyses.puzzles.prospecting import blind_view
from solver.dealing import deal
from solver.game.rules import moves_staying_in
from tests.support.puzzle_proofs import played, prove_points, prove_win


def smallest(count, **brief):
    """The puzzles with the fewest cards among a few more."""
    pack = red7.puzzle(count=2 * count, seed=1, exact=True, **brief)
    return sorted(pack, key=lambda p: sum(map(p.position.hand_size, p.position.seats_in)))[:count]


def assert_as_asked(puzzle, kind, mode, players, moves):
    position, origin = puzzle.position, puzzle.origin
    assert (puzzle.kind, position.variant.mode, len(position.seats_in)) == (kind, mode, players)
    assert puzzle.win_in == moves
    assert all(len(list(moves_staying_in(step.position))) >= 3 for step in puzzle.steps[:-1])
    start = deal(origin.seed, origin.deal - 1, players, position.variant, known_deck=mode != "basic")
    reached = played(start, origin.moves)
    assert position == (blind_view(reached) if kind == "blind" else reached)


@pytest.mark.parametrize(
    ("mode", "players", "moves", "count"),
    [
        ("basic", 2, 1, 3),
        ("basic", 2, 2, 4),
        ("basic", 2, 3, 3),
        ("basic", 2, 4, 1),
        ("basic", 2, 5, 1),
        ("basic", 3, 2, 2),
        ("basic", 4, 2, 1),
        ("advanced", 2, 3, 2),
        ("icons", 2, 2, 2),
        ("expert", 2, 2, 2),
        ("expert", 3, 2, 1),
    ],
)
def test_the_naive_solver_proves_win_puzzles(mode, players, moves, count):
    for puzzle in smallest(count, mode=mode, players=players, moves=moves):
        assert_as_asked(puzzle, "win", mode, players, moves)
        prove_win(puzzle.to_json())


@pytest.mark.parametrize(
    ("mode", "players", "moves"), [("advanced", 2, 2), ("advanced", 3, 1), ("expert", 2, 1)]
)
def test_the_naive_solver_proves_points_puzzles(mode, players, moves):
    (puzzle,) = smallest(1, kind="points", mode=mode, players=players, moves=moves)
    assert_as_asked(puzzle, "points", mode, players, puzzle.win_in and moves)
    prove_points(puzzle.to_json())


def test_a_points_puzzle_is_a_pass_or_a_choice_between_wins():
    pack = red7.puzzle(count=25, kind="points", exact=True)
    passes = [puzzle for puzzle in pack if puzzle.solution[0].passes]
    assert 0 < len(passes) < len(pack) / 2
    for puzzle in pack:
        assert puzzle in passes or any(attempt.value > 0 for attempt in puzzle.steps[0].refuted)


@pytest.mark.parametrize(("moves", "count"), [(2, 3), (3, 1)])
def test_a_search_over_sets_of_worlds_proves_blind_puzzles(moves, count):
    for puzzle in smallest(count, kind="blind", moves=moves):
        assert_as_asked(puzzle, "blind", "basic", 2, moves)
        assert puzzle.position.has_hidden
        prove_win(puzzle.to_json())


@pytest.mark.parametrize(("mode", "players"), [("advanced", 2), ("icons", 2), ("basic", 3)])
def test_other_blind_puzzles_agree_with_solve(mode, players):
    (puzzle,) = red7.puzzle(2, 1, kind="blind", mode=mode, players=players, exact=True)
    assert_as_asked(puzzle, "blind", mode, players, 2)
    wins = [each.move for each in red7.solve(puzzle.position, nodes=200_000).moves if each.result == "win"]
    assert wins == [puzzle.solution[0]]


def test_the_naive_proof_rejects_a_second_solution():
    fields = red7.puzzle(check="R7O3G2/B4 | Y6I5V1/G5").to_json()
    prove_win(fields)
    last = fields["tree"]["accepted"][0]["then"]
    last["refuted"].append({"move": last["accepted"].pop()["move"], "refutation": ["pass"]})
    with pytest.raises(AssertionError):
        prove_win(fields)


def test_a_seed_gives_the_same_puzzles_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr("analyses.parallel.scheduling.TRIAL_SECONDS", 0)
    alone = red7.puzzle(3, 6, seed=2, jobs=1, exact=True)
    assert red7.puzzle(3, 6, seed=2, jobs=2, exact=True) == alone
    assert red7.puzzle(3, 1, seed=3, exact=True)[0] not in alone


def test_a_node_budget_keeps_the_same_first_puzzles_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr("analyses.parallel.scheduling.TRIAL_SECONDS", 0)
    cut = red7.puzzle(2, 10_000, nodes=50_000)
    assert f"found {len(cut)} of 10,000" in cut.shortfall and "budget" in cut.shortfall
    assert cut.puzzles == red7.puzzle(2, len(cut), exact=True).puzzles != ()
    assert red7.puzzle(2, 10_000, nodes=50_000, jobs=2) == cut


def test_an_impossible_request_gives_up_by_default(monkeypatch):
    monkeypatch.setattr("analyses.puzzles.gathering.PATIENCE_SECONDS", 0.2)
    pack = red7.puzzle(moves=1, difficulty=5)
    assert not pack and "0.2 s passed without a new one" in pack.shortfall


def test_exclude_goes_on_past_a_saved_pack(tmp_path):
    first = red7.puzzle(2, 3, out=tmp_path / "first.jsonl")
    more = red7.puzzle(2, 3, exclude=tmp_path / "first.jsonl")
    assert first.puzzles + more.puzzles == red7.puzzle(2, 6).puzzles
    assert len({puzzle.position for puzzle in (*first, *more)}) == 6


def test_exclude_covers_a_puzzle_that_is_the_end_of_another(tmp_path):
    (longer,) = red7.puzzle(3, 1)
    ending = red7.puzzle(check=longer.steps[1].position)
    (tmp_path / "ending.jsonl").write_text(json.dumps(ending.to_json()))
    assert ending.sound and red7.puzzle(3, 1, exclude=tmp_path / "ending.jsonl")[0] != longer


def test_theme_and_difficulty_are_met_and_choose_the_mode():
    pack = red7.puzzle(count=2, theme="Steal, out of cards", difficulty=2, exact=True)
    assert len(pack) == 2
    for puzzle in pack:
        assert {"steal", "out-of-cards"} <= set(puzzle.themes)
        assert (puzzle.difficulty, puzzle.position.variant.mode) == (2, "icons")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"moves": 6}, "moves must be at most 5"),
        ({"moves": "3"}, "moves must be a whole number"),
        ({"count": 0}, "count must be at least 1"),
        ({"players": 5}, "players must be at most 4"),
        ({"kind": "mate"}, "kind must be win, points or blind"),
        ({"theme": "fork"}, "theme must be quiet-play"),
        ({"theme": "steal", "mode": "basic"}, "choose icons or expert"),
        ({"kind": "points", "mode": "icons"}, "choose advanced or expert"),
        ({"theme": "concede", "kind": "win"}, "concede is a points puzzle"),
        ({"out": "pack.docx"}, "end it in .html"),
    ],
)
def test_a_senseless_request_is_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        red7.puzzle(**settings)
