from dataclasses import replace

import pytest

import red7
from analyses.puzzles.difficulty import Demands, demands_of
from analyses.puzzles.themes import THEMES
from solver.game.cards import card_text, cards_in
from solver.game.rules import moves_staying_in
from tests.support.naive import Naive
from tests.support.positions import random_position
from tests.support.puzzle_proofs import played, prove_points, prove_win

PLAIN = "R7O3G2/B4 | Y6I5V1/G5"
LATER_DUAL = "B6G4G1/Y7O5B5Y2 | O6Y5V5/I7Y3G3I3 | B7R3I2/R7I5B4V3 rule=Y turn=1"
CONCESSION = "V7Y5V5/Y6B5Y2 | R6Y4G3B3B1/R2O1 rule=V turn=1 mode=advanced deck="

# Each position, its solution, and every theme that it shows.
THEMED = [
    (PLAIN, "R7 Y6:I5 G2:O3 pass", ""),
    ("G5I4Y3G3I3/B7G1 | Y4R3R1/B6B5G2 rule=V turn=1", "G3 R3 G5:Y3 pass", "quiet-play"),
    ("V7G6/Y6O2V2 | V4G2B2/Y7G4I2 rule=Y turn=1", ":G6 V4:B2 :V7 pass", "discard-only give-up-highest"),
    ("R6I2/O5V2O1 | I5I3Y2/V7Y4 rule=B turn=1", "R6:I2 pass", "extra-discard"),
    ("I5/I7B6I3 | O6Y5Y2/O7G3 rule=G turn=2", "O6 pass", "colour-tie-break"),
    ("R6Y6/R7Y3B2 | G5R2V1/B5B4Y2 rule=O turn=2", "R2 R6:Y6 V1:G5 pass", "quiet-play out-of-cards"),
    (
        "O7G4V4V3Y1/Y7B5O2 | V7G6O5G3/G5B4G2 rule=B turn=2 mode=advanced deck=V1B6G7",
        "O5:G6 V3:V4 G3:V7+ Y1 V1 pass",
        "give-up-highest colour-tie-break decline-draw drawn-card",
    ),
    (
        "B5O3B3/R7R5Y5 | Y4G2R1/B4I4R3 rule=G turn=1 mode=advanced deck=I1",
        "O3:B5+ Y4 I1 G2 B3 pass",
        "drawn-card",
    ),
    (
        "O4I3R2/R6B6Y5 | I5Y4B1/I7Y1 rule=I turn=2 mode=icons deck=",
        "I5.B1xY5 I3:O4 :Y4 pass",
        "steal icon-combination",
    ),
    (CONCESSION, "pass", "concede"),
]


def texts(moves):
    return " ".join(map(str, moves))


@pytest.mark.parametrize(("position", "solution", "themes"), THEMED)
def test_themes(position, solution, themes):
    puzzle = red7.puzzle(check=position, kind="points" if position == CONCESSION else None).puzzle
    assert (texts(puzzle.solution), " ".join(puzzle.themes)) == (solution, themes)


def test_every_theme_has_an_example_and_its_definition_in_the_manual(pytestconfig):
    assert {name for _, _, themes in THEMED for name in themes.split()} == set(THEMES)
    manual = (pytestconfig.rootpath / "docs/puzzles.md").read_text(encoding="utf-8")
    for name, theme in THEMES.items():
        assert f"| `{name}` | {theme.definition} |" in manual


def test_difficulty_follows_the_demands():
    easy, hard = (red7.puzzle(check=THEMED[index][0]).puzzle for index in (0, 6))
    assert demands_of(easy.steps) == Demands(2, 2, 1, obvious_move_fails=False, engine_move_fails=False)
    assert demands_of(hard.steps) == Demands(3, 8, 3, obvious_move_fails=True, engine_move_fails=True)
    assert (easy.difficulty, hard.difficulty) == (2, 5)


def test_the_naive_solver_proves_a_concession():
    prove_points(red7.puzzle(check=CONCESSION, kind="points").to_json())


@pytest.mark.parametrize(("mode", "players"), [("basic", 2), ("basic", 3), ("expert", 2)])
def test_verdicts_on_random_positions_agree_with_the_naive_solver(mode, players):
    verdicts = set()
    for seed in range(60):
        position, naive = random_position(seed, mode, players, known=1), Naive()
        check = red7.puzzle(check=position)
        moves = list(moves_staying_in(position))
        wins = {move for move in moves if naive.forces_win(position.play(move), position.mover)}
        first_moves = {second.move for second in check.second_solutions if not second.after}
        assert first_moves | set(check.solution[:1]) == wins
        if check.sound and not position.paused:
            prove_win(check.to_json())
        elif not check.sound:
            assert len(moves) < 3 or len(wins) != 1 or check.second_solutions
        verdicts.add(check.sound)
    assert verdicts == {True, False}


def test_a_second_solution_later_in_the_line_is_named():
    check = red7.puzzle(check=LATER_DUAL)
    assert (check.sound, check.faults) == (False, ("a later move is not unique",))
    (second,) = check.second_solutions
    for move in (second.move, second.instead_of):
        assert Naive().forces_win(played(check.position, (*second.after, move)), 0)


@pytest.mark.parametrize(
    ("position", "moves", "fault"),
    [
        ("R7/B4 | Y1/G5", None, "there are fewer than 3 legal moves besides passing"),
        (PLAIN + " mode=icons deck=", None, "no move forces a win"),
        ("R7O3G2/B4 | ???/G5", None, "no move forces a win against every hand"),
        (PLAIN, 3, "the solution's length is 2, not 3"),
    ],
)
def test_faults(position, moves, fault):
    check = red7.puzzle(moves, check=position)
    assert (check.sound, check.faults, check.puzzle) == (False, (fault,), None)


def test_a_removable_card_leaves_the_solution_and_no_other_card_does():
    check = red7.puzzle(check=THEMED[1][0])
    position, same = check.position, []
    for card in cards_in(sum(position.hands + position.palettes)):
        lighter = red7.puzzle(check=red7.parse(str(position).replace(card_text(card), "")))
        if lighter.sound and lighter.solution == check.solution:
            same.append(card)
    assert list(check.removable) == same != []


def test_an_unknown_draw_is_met_with_the_worst_card():
    position = red7.parse("G7R3/O7 | R7/G3 rule=R turn=1 mode=icons deck=?")
    blue_7_and_indigo_2 = red7.parse("B7I2/ | /").hands[0]
    position = replace(position, gone=position.unseen & ~blue_7_and_indigo_2)
    check = red7.puzzle(check=position)
    assert (texts(check.solution[:2]), check.win_in) == ("R3(I2) stop", 2)
    assert Naive().forces_win(position.play("R3(B7)"), 0, moves=1)


def test_a_spent_budget_is_not_a_verdict():
    check = red7.puzzle(check=str(red7.deal(count=1, seed=1)[0]), nodes=1)
    assert (check.sound, check.faults) == (None, ())


@pytest.mark.parametrize(
    ("position", "settings", "message"),
    [
        ("??/B4 | Y6/G5", {}, "show its whole hand"),
        (PLAIN, {"kind": "blind"}, "write a ?"),
        ("R7/B4 | ?/G5", {"kind": "win"}, "shows every hand"),
        (PLAIN + " mode=advanced", {"kind": "points"}, "needs a known deck"),
        (PLAIN, {"mode": "icons"}, "write mode=icons"),
        (PLAIN, {"count": 2}, "leave out count"),
    ],
)
def test_a_position_that_does_not_fit_is_refused(position, settings, message):
    with pytest.raises(ValueError, match=message):
        red7.puzzle(check=position, **settings)
