"""`doomed`: each reason, and that the evidence for it holds."""

from dataclasses import replace

import pytest

from analyses.doom.doom import doom
from analyses.hidden.worlds import every_world
from analyses.solve.request import Request
from analyses.solve.solve import solve
from red7.api.doomed import doomed
from red7.wording.verdict import share_sentences
from solver.dealing import deal
from solver.game.cards import COLOURS
from solver.game.rules import after, is_stuck, moves_staying_in, outcomes
from solver.game.variant import MODES, Variant
from solver.position import parse_position
from solver.search.budget import PROMPT_SECONDS, Budget, Monitor
from tests.support.cli import run, run_json
from tests.support.naive import Naive
from tests.support.positions import random_position

STUCK = "V1I2/B4 | R7O6/G5Y3G2 rule=R"
OPENING = "R7O3G2Y1V5B6I2/B4 | ???????/G5"


def naive_reason(naive, position, seat):
    result = naive.result(position, seat)
    if result != "loss":
        return {"win": "wins", "open": "open"}[result]
    if seat == position.mover and is_stuck(position):
        return "stuck"
    return "hopeless" if naive.forced(position) is None else "forced"


def played(position, line):
    for move in line:
        position = position.play(move)
    return position


def check_refutations(naive, found):
    position, winner = found.position, found.forced - 1
    assert {each.move.naming(None) for each in found.refutations} == set(moves_staying_in(position))
    for each in found.refutations:
        ends = [end for _, end in outcomes(position, each.move.naming(None))]
        moves = each.winner_moves
        assert all(naive.forces_win(end, winner, moves) for end in ends)
        assert moves == 0 or not all(naive.forces_win(end, winner, moves - 1) for end in ends)
        assert naive.forces_win(played(position, (each.move, *each.line)), winner, max(0, moves - 1))


@pytest.mark.parametrize("mode", MODES)
def test_open_hands_agree_with_the_naive_solver(mode):
    seen = set()
    for seed in range(70):
        position = random_position(
            seed, mode, 2 + seed % 2, hand=2 + (mode == "basic"), unknown=seed % 3, pool=2
        )
        found, naive = doomed(position, exact=True), Naive()
        seen.add(found.reason)
        assert (
            found.reason
            == doomed(position, quick=True).reason
            == naive_reason(naive, position, position.mover)
        )
        assert [(fate.seat, fate.reason) for fate in found.seats] == [
            (seat + 1, naive_reason(naive, position, seat)) for seat in position.seats_in
        ]
        if found.reason == "forced":
            check_refutations(naive, found)
        elif found.reason == "wins":
            assert naive.move_result(position, found.best, position.mover) == "win"
        elif found.reason == "open":
            assert played(position, found.line).winner == found.seat
    assert seen >= {"stuck", "forced", "wins", "open"}


def test_hidden_hands_are_doomed_just_when_every_world_is_lost():
    seen = set()
    for seed in range(60):
        position = random_position(seed, players=2 + seed % 2, hidden=2, pool=1)
        found, naive = doomed(position, exact=True), Naive()
        seen.add(found.reason)
        results = [naive.result(world, position.mover) for world in every_world(position)]
        assert found.doomed == (set(results) == {"loss"})
        assert found.share == pytest.approx(results.count("win") / len(results))
        if found.reason == "open":
            assert naive.result(found.witness, position.mover) == (
                "win" if found.witness_winnable else "open"
            )
    assert seen == {"stuck", "every-world", "wins", "open"}


def test_sampling_never_proves_doom():
    position = "Y2Y1V4V1/I1 | ???????/R7R6O6Y5G5B4I3 rule=Y"
    found = doomed(position, nodes=2000, samples=5)
    assert (found.doomed, found.reason) == (None, "unsettled")


def test_a_stop_leaves_the_question_unsettled():
    monitor = Monitor()
    monitor.stop.set()
    found = doom(deal(1, players=4, variant=Variant("expert")), Request(), monitor)
    assert (found.doomed, found.interrupted) == (None, True)


def test_shortfalls_name_the_nearest_miss():
    misses = {miss["rule"]: miss for miss in doomed(STUCK).to_json()["shortfalls"]}
    summary = {rule: (miss["attempt"], miss["cards"], miss["short_by"]) for rule, miss in misses.items()}
    assert summary["R"] == ("I2", "B4", 0)
    assert summary["I"] == (":I2", "B4", 1)
    assert summary["V"] == ("I2:V1", "I2", 1)
    assert [rule for rule, miss in misses.items() if not miss["reachable"]] == list("OYGB")


@pytest.mark.parametrize("mode", MODES)
def test_every_shortfall_is_a_turn_that_fails_only_to_lead(mode):
    stuck = filter(is_stuck, (random_position(seed, mode, hand=3) for seed in range(300)))
    misses = [(position, doomed(position, quick=True).shortfalls) for position in stuck]
    assert len(misses) > 10
    for position, found in misses:
        assert tuple(miss.rule for miss in found) == COLOURS
        for miss in (miss for miss in found if miss.attempt is not None):
            assert after(position, miss.attempt).rule == miss.rule
            assert miss.short_by >= 0
            with pytest.raises(ValueError, match=f"seat {miss.leader} would lead"):
                position.play(miss.attempt)


def test_another_seats_view():
    position = parse_position("R7O3G2/B4 | Y6I5V1/G5")
    found = doomed(position, seat=2)
    assert (found.seat, found.reason, found.forced, found.winner_moves) == (2, "forced", 1, 2)
    assert doomed(position.seen_by(1), samples=20).seat == 2


def test_the_command_explains():
    page = run("doomed", STUCK).stdout
    assert "Seat 1 is doomed: stuck now" in page
    assert "1 card short: I2 against seat 2's Y3 G2" in page
    assert "no green card in hand to discard" in page
    page = run("doomed", "V1I2/B4 | R7O6/G5").stdout
    assert "I2:V1  loses in 1  seat 2 answers R7:O6" in page
    assert "Seat 2  not doomed: can force the win" in page
    page = run("doomed", OPENING, "--samples", "50").stdout
    assert "A winnable world:" in page
    assert "Winnable in an estimated" in page
    assert "The engine's move, to win the round: " in page


def test_the_command_screens_a_file():
    answers = run_json("doomed", "--file", "-", "--quick", stdin=f"{STUCK}\nR9\n{OPENING}\n", status=2)
    assert [(answer.get("doomed"), answer.get("reason")) for answer in answers] == [
        (True, "stuck"),
        (None, None),
        (False, "open"),
    ]
    assert answers[1]["line"] == 2


def test_a_fresh_hand_over_an_unknown_deck_is_not_doomed():
    found = doomed("???????/B7 | Y7G7V7Y4R3O2Y2/Y1 mode=advanced", quick=True, nodes=200_000)
    assert (found.doomed, found.reason) == (False, "open")
    assert found.witness.seen_by(1) == found.position


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_fresh_hand_gets_its_fate(mode, players):
    for index in range(3):
        dealt = deal(20, index, players, Variant(mode))
        seat = (dealt.mover + index) % players
        assert doomed(dealt.seen_by(seat), seat=seat + 1, quick=True, nodes=500_000).doomed is not None


@pytest.mark.parametrize("mode", ["advanced", "expert"])
def test_a_witness_found_with_one_run_of_draws_is_not_lost_whatever_is_drawn(mode):
    seen = set()
    for seed in range(40):
        position = random_position(seed, mode, 2 + seed % 2, hand=2, known=0, unknown=2, pool=2, hidden=1)
        found, naive = doomed(position, exact=True, quick=True), Naive()
        seen.add(found.doomed)
        assert found.doomed == all(naive.result(w, position.mover) == "loss" for w in every_world(position))
        assert found.witness is None or naive.result(found.witness, position.mover) != "loss"
    assert seen == {True, False}


def test_a_share_that_counts_unsettled_worlds_as_lost_says_so():
    position, budget = "R7O7Y6G6B2I2V5/O3 | ???????/Y4 mode=icons", ("--nodes", 50_000)
    (found,) = run_json("doomed", position, *budget)
    assert 0 < found["unsettled"] <= found["samples"]
    solution = solve(parse_position(position), Request(budget=Budget.of(nodes=20_000)))
    told = share_sentences(replace(solution, interval=(0.4, 0.6)))[0]
    assert f"It counts as lost the {solution.unsettled} of them that were not settled." in told


@pytest.mark.parametrize(("flags", "is_prompt"), [([], True), (["--json"], False), (["--time", "10"], False)])
def test_only_plain_output_with_no_limit_cuts_the_share_short(flags, is_prompt, monkeypatch):
    budgets = []

    def noting(position, request, prover):
        budgets.append(request.budget.seconds)
        return solve(position, request, prover=prover)

    monkeypatch.setattr("analyses.doom.doom.solve", noting)
    run("doomed", "R7O3/B4 | ??/G5", *flags)
    assert [seconds <= PROMPT_SECONDS for seconds in budgets] == [is_prompt]
