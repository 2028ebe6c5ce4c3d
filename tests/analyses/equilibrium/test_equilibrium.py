"""The solver against known values and against a linear program over the whole game."""

import json
from pathlib import Path
from threading import Event

import pytest

import red7
from analyses.equilibrium.game import showing
from solver.errors import TooLargeError
from solver.game.cards import set_of
from solver.game.variant import Variant
from solver.kernel.equilibrium import builder, regrets
from solver.search import tree_parts
from tests.support.differential import EDITIONS
from tests.support.provers import compiled_only
from tests.support.sequence_form import game_value, hidden_duel

VALUES = [json.loads(line) for line in Path(__file__).with_name("values.jsonl").read_text().splitlines()]
SMALL = VALUES[5]["position"]
THREE_AGAINST_TWO = "??/G4R3O2Y2 | B7B4G1/R7V6G3 rule=B turn=2 gone=G7V5B3R1"
SLACK = 1e-7  # of the linear program
# The mode, the hidden cards, the spare ones, the players and the most known cards of a hand.
KINDS = [
    ("basic", (2, 2), 3, 2, 0),
    ("basic", (3, 2), 1, 3, 0),
    ("advanced", (2, 3), 1, 2, 0),
    ("basic", (2, 1), 3, 4, 1),
    ("icons", (2, 2), 1, 2, 0),
    ("expert", (2, 2), 1, 3, 0),
    ("expert", (1, 1), 3, 2, 1),
    ("icons", (3, 1), 1, 2, 0),
]


def all_gone_but(cards):
    return "gone=" + "".join(str(card) for card in red7.Card if str(card) not in cards)


def holds(bounds, value):
    return bounds[0] - SLACK <= value <= bounds[1] + SLACK


def overlap(first, second):
    return first[0] <= second[1] + 1e-6 and second[0] <= first[1] + 1e-6


def root_strategy(found):
    """For `game_value`: the mover's first move is the one in the range."""
    plays = {each.hand: {play.move: play.probability for play in each.played} for each in found.range}
    return lambda side, hidden, moves, now: None if moves else plays[now.hands[now.mover]]


@compiled_only
@pytest.mark.parametrize("case", VALUES, ids=range(len(VALUES)))
def test_known_values(case):
    found = red7.equilibrium(case["position"], exact=True)
    assert overlap(found.bounds, case["bounds"])
    assert found.converged and found.exploitability <= 0.001


@compiled_only
@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_the_bounds_close_on_the_value_of_the_linear_program(kind):
    for seed in range(4):
        edition = EDITIONS[seed] | {"pass_stuck": True} if seed % 2 and Variant(kind[0]).icons else None
        position = hidden_duel(seed, *kind, edition)
        value, found = game_value(position), red7.equilibrium(position, gap=1e-6, exact=True)
        assert holds(found.bounds, value) and found.exploitability <= 1e-6, str(position)
        assert holds(red7.equilibrium(position, nodes=1).bounds, value), str(position)


@pytest.mark.parametrize("case", VALUES[:3], ids=range(3))
def test_the_strategy_that_is_shown_secures_the_lower_bound(case):
    position = red7.parse(case["position"])
    for budget in ({"exact": True}, {"nodes": 1}):
        found = red7.equilibrium(position, range=True, **budget)
        assert game_value(position, fixed=root_strategy(found)) >= found.bounds[0] - SLACK
        assert sum(hand.share for hand in found.range) == pytest.approx(1)
        assert holds(found.bounds, sum(hand.share * hand.chance for hand in found.range))


@compiled_only
def test_compiled_and_interpreted_give_the_same_answer(monkeypatch):
    positions = [hidden_duel(1, *kind) for kind in KINDS[::2]]
    compiled = [red7.equilibrium(position, exact=True) for position in positions]
    monkeypatch.setattr(tree_parts, "TreeBuilder", builder.TreeBuilder)
    monkeypatch.setattr(tree_parts, "RegretPasses", regrets.RegretPasses)
    for position, expected in zip(positions, compiled, strict=True):
        found = red7.equilibrium(position, exact=True)
        assert (found.bounds, found.nodes) == (expected.bounds, expected.nodes)


@compiled_only
def test_replies_without_icons_are_those_of_the_move_generator():
    """With only even cards unseen no icon acts, but the tree is built move by move."""
    odd = [card for card in red7.Card if card.number % 2]
    palettes = "??/R7Y3V1 | ??/O5G5B3"
    gone = "".join(str(card) for card in odd if str(card) not in palettes)
    for rule in "ROYGBIV":
        text = f"{palettes} rule={rule} turn=1 gone={gone}"
        assert red7.equilibrium(text).bounds == red7.equilibrium(f"{text} mode=icons deck=").bounds


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_tree_in_parts_gives_the_same_answer(monkeypatch, jobs):
    position = VALUES[10]["position"].replace("???", "R7G5B3", 1)
    whole = red7.equilibrium(position, range=True, gap=0.01)
    monkeypatch.setattr(tree_parts, "MOST_PAIRS_IN_ONE_PART", 0)
    found = red7.equilibrium(position, range=True, gap=1e-6, jobs=jobs)
    assert overlap(found.bounds, VALUES[10]["bounds"]) and found.converged
    assert [hand.moves[0].is_sure for hand in found.range] == [hand.moves[0].is_sure for hand in whole.range]
    assert found.replies and found.replies[0].move == whole.replies[0].move
    assert found.bounds == red7.equilibrium(position, gap=1e-6, jobs=3 - jobs).bounds
    with pytest.raises(TooLargeError):
        red7.equilibrium(THREE_AGAINST_TWO, memory=12, jobs=jobs)


def test_a_shown_hand_is_one_of_the_range():
    whole = red7.equilibrium(SMALL, range=True)
    position = red7.parse(SMALL.replace("??", "O6G1", 1))
    found = red7.equilibrium(position)
    entry = next(hand for hand in whole.range if hand.hand == position.hands[0])
    assert overlap(found.bounds, whole.bounds) and whole.moves is None
    assert (found.best, found.chance) == (entry.moves[0].move, entry.chance)
    assert sorted(str(play.move) for play in found.moves) == sorted(map(str, position.moves()))
    assert sum(play.probability for play in found.moves) == pytest.approx(1)
    assert sum(reply.probability for reply in found.replies) == pytest.approx(1, abs=0.01)
    for reply in found.replies:
        for hand in reply.hands:
            assert not hand & position.hands[0]
            assert reply.move is None or set_of(reply.move.plays) & ~hand == 0


def test_every_order_of_fives_and_every_way_out_is_listed():
    gone = all_gone_but("R5 O5 Y2 G1 B6 V7 I3 R1")
    position = red7.parse(f"R5O5Y2/G1 | ?/B6 rule=R turn=1 mode=icons deck= losing=acts {gone}")
    found = red7.equilibrium(position)
    assert sorted(str(play.move) for play in found.moves) == sorted(map(str, position.moves()))
    assert sum(play.probability for play in found.moves) == pytest.approx(1)


def test_the_moves_so_far_weigh_both_hands():
    gone = all_gone_but("R7 O6 Y6 G4 B3 I2 V2 R1 V4 I5")
    found = red7.equilibrium(f"O6G4B3/V4 | ???/I5 rule=R turn=1 {gone}", "O6 R7", gap=1e-6)
    firsts, seconds = (dict(zip(*side, strict=True)) for side in zip(*found.game[1:3], strict=True))
    assert found.moves_read == 2 and len(set(firsts.values())) > 1 and len(set(seconds.values())) > 1
    public = found.game.view.position
    assert public.hidden == (2, 2)
    assert holds(found.bounds, game_value(public, lambda first, second: firsts[first] * seconds[second]))


def test_a_card_that_lay_face_up_is_known_to_both():
    found = red7.equilibrium("R3V2I2/O4 | ???/B2 rule=R turn=2 mode=icons deck=", "Y1xO4 R3 G6")
    public = found.game.view.position
    assert public.hands[0] == 1 << red7.Card.O4 and public.hidden[0] == 2


@compiled_only
def test_a_budget_that_ends_before_the_tree_is_built_still_gives_proved_bounds():
    found = red7.equilibrium(VALUES[-1]["position"].replace("???", "R7B4G1"), nodes=1)
    assert overlap(found.bounds, VALUES[-1]["bounds"]) and not found.converged
    assert found.bounds[0] > 0 and found.bounds[1] < 1 and found.chance is None


@pytest.mark.parametrize("reports", [0, 3])
def test_cancelling_gives_proved_bounds(reports):
    cancel, seen = Event(), []

    def watch(progress):
        seen.append(progress)
        if len(seen) > reports:
            cancel.set()

    found = red7.equilibrium(SMALL, gap=1e-6, progress=watch, cancel=cancel)
    assert found.interrupted and overlap(found.bounds, VALUES[5]["bounds"]) and not found.converged


@pytest.mark.parametrize(
    "text",
    [
        "??/R7 | ??/O6 | ??/Y5",
        "R1O2/R7 | ??/O6 mode=advanced",
        "R1O2/R7 | ??/O6 mode=icons deck=B4",
        "??/R7 | R1O2/O6 turn=1",
        "???????/R7 | ???????/O6",
    ],
)
def test_what_it_cannot_solve_is_sent_to_advise(text):
    with pytest.raises(red7.Red7Error, match="advise"):
        red7.equilibrium(text)


@compiled_only
def test_a_tree_too_large_is_refused_long_before_the_memory_is_full():
    reports = []
    with pytest.raises(TooLargeError, match=r"--memory.*advise"):
        red7.equilibrium("????/R7V3 | ???/O6G2B1 rule=R turn=2 gone=Y5I4", progress=reports.append)
    assert reports[-1].nodes < 3_000_000
    with pytest.raises(TooLargeError):
        red7.equilibrium(THREE_AGAINST_TWO, memory=12)


@pytest.mark.parametrize("gap", [-1, 2, "0.1", float("nan")])
def test_a_bad_gap_is_refused(gap):
    with pytest.raises(red7.Red7Error, match="gap"):
        red7.equilibrium(SMALL, gap=gap)


def test_moves_that_tie_are_not_mixed():
    found = red7.equilibrium(SMALL, range=True)
    doubtful = [hand for hand in found.range if len(hand.moves) > 1 and 0.1 < hand.chance < 0.9]
    assert any(hand.moves[1].chance == pytest.approx(hand.chance, abs=1e-9) for hand in doubtful)
    assert found.mixed_share == 0 and all(len(hand.played) == 1 for hand in found.range)


def test_a_hand_is_proved_to_win_exactly_where_solve_proves_it():
    position = red7.parse(VALUES[8]["position"])
    hands = red7.equilibrium(position, range=True).range[::4]
    for hand in hands:
        solved = red7.solve(showing(position, 0, hand.hand), quick=True, exact=True)
        assert hand.moves[0].is_sure == (solved.result == "win")
    assert len({hand.moves[0].is_sure for hand in hands}) == 2
