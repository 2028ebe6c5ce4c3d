"""`red7.env`, over whole rounds."""

import runpy
import shutil
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import red7
from analyses.deals import Dealer
from analyses.environment.actions import MoveEntry, actions_of
from analyses.rounds.reading import parse_record
from solver.game.cards import cards_in
from solver.game.variant import MODES

TABLES = [(players, mode) for players in (2, 3, 4) for mode in MODES]


def steps(env, seed):
    """Plays a round at random, passing only when it must. Yields each agent's `last()`."""
    env.reset(seed=seed)
    rng = Random(seed)
    for agent in env.agent_iter(1000):
        seen, reward, is_over, _, _ = env.last()
        yield agent, seen, reward, is_over
        legal = list(np.flatnonzero(seen["action_mask"]))
        env.step(None if is_over else rng.choice([each for each in legal if each != 198] or legal))


def plain(seen):
    return {name: array.tolist() for name, array in seen.items()}


@pytest.mark.filterwarnings(
    "ignore:Observation space for each agent", "ignore:Action mask numpy array is all"
)
@pytest.mark.parametrize(("players", "mode"), TABLES)
def test_pettingzoos_own_tests(players, mode):
    api_test(red7.env(players=players, mode=mode), num_cycles=200)
    seed_test(lambda: red7.env(players=players, mode=mode))


@pytest.mark.parametrize(("players", "mode"), TABLES)
def test_whole_rounds_repeat_and_are_legal_and_rewarded(players, mode):
    env, twin = red7.env(players, mode), red7.env(players, mode)
    for seed in range(3):
        rewards = []
        for (agent, seen, reward, is_over), other in zip(steps(env, seed), steps(twin, seed), strict=True):
            assert (agent, plain(seen), reward) == (other[0], plain(other[1]), other[2])
            assert env.observation_space(agent).contains(seen) and seen["action_mask"].any() != is_over
            rewards += [(agent, reward)] * is_over
        end = parse_record(env.record).end
        stake = end.winning_points if mode in ("advanced", "expert") else 1
        expected = [(f"player_{at}", stake if at + 1 == end.winner else -stake) for at in range(players)]
        assert sorted(rewards) == expected and not env.agents


def test_the_actions_reach_every_legal_move_and_no_other():
    def reached(position, taken=()):
        entry = MoveEntry(position.moves())
        moves = [entry.take(action) for action in taken]
        if moves and moves[-1]:
            return [moves[-1]]
        return [move for action in entry.legal for move in reached(position, (*taken, action))]

    for text in (
        "R7Y5B3G1/O2 | ??/V6I4 turn=1 mode=expert losing=acts",
        "R7Y5/O6B3 | ??/V6 mode=expert step=discard turn=1",
    ):
        position = red7.parse(text)
        assert sorted(map(str, reached(position))) == sorted(map(str, position.moves()))


def test_action_numbers_are_fixed():
    names = red7.env().action_names
    assert {red7.env(*table).action_space("player_0").n for table in TABLES} == {len(names)} == {199}
    move = next(
        each for each in red7.parse("Y5R7/O6 | ?/V1 mode=expert turn=1").moves() if str(each) == "Y5.R7cO6+"
    )
    assert actions_of(move) == (16, 0, 155, 196)
    assert [names[action] for action in actions_of(move)] == ["play Y5", "play R7", "canvas O6", "draw"]


@pytest.mark.parametrize(("players", "mode"), [(2, "basic"), (3, "expert"), (4, "advanced")])
def test_an_observation_does_not_depend_on_a_card_that_its_seat_cannot_see(players, mode, monkeypatch):
    """The round is played again with the cards that seat 1 never saw changed round."""
    env, twin, usual = red7.env(players, mode), red7.env(players, mode), Dealer.deal
    draws = changed = 0
    for seed in range(8):
        monkeypatch.setattr(Dealer, "deal", usual)
        seen = [plain(env.observe("player_0")) for _, _, _, is_over in steps(env, seed) if not is_over]
        secrets, record = cards_in(env.position("player_0").unseen), parse_record(env.record)
        swap = dict(zip(secrets, secrets[1:] + secrets[:1], strict=True))
        draws += sum(move.drawn in swap for move in record.moves)

        def swapped(dealer, index, swap=swap):
            dealt = usual(dealer, index)
            hands = tuple(sum(1 << swap.get(card, card) for card in cards_in(hand)) for hand in dealt.hands)
            return replace(dealt, hands=hands, deck=tuple(swap.get(card, card) for card in dealt.deck))

        monkeypatch.setattr(Dealer, "deal", swapped)
        twin.reset(seed=seed)
        again = []
        for action in chain.from_iterable(map(actions_of, record.moves)):
            again.append(plain(twin.observe("player_0")))
            twin.step(action)
        assert again == seen
        changed += twin.record != env.record
    assert changed and bool(draws) == (mode != "basic")


def test_a_masked_action_is_refused_and_changes_nothing():
    env = red7.env()
    env.reset(seed=1)
    before = plain(env.last()[0])
    for action in (before["action_mask"].index(0), -1, None, "pass"):
        with pytest.raises(red7.IllegalMoveError, match=r"is masked.*198 \(pass\)"):
            env.step(action)
    assert plain(env.last()[0]) == before
    first = env.record
    env.reset()
    assert env.record != first


def test_the_example_trains_a_policy_that_beats_random_in_the_arena(tmp_path):
    script = shutil.copy(Path(__file__).parents[3] / "examples" / "train_policy.py", tmp_path)
    runpy.run_path(script)["train"](rounds=600)
    found = red7.arena([f"{script}:choose", "random"], until_decided=True, deals=500, jobs=1)
    assert found.differences[0].verdict == "ahead"
