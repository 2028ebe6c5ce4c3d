"""Compares the kernel with the naive solver on seeded positions: here and in benchmarks/exactness.py."""

from contextlib import suppress
from dataclasses import dataclass
from math import inf

from solver.game.rules import after, outcomes
from solver.game.variant import MODES, OBJECTIVES
from solver.position import Position
from solver.search.prover import has_turns
from tests.support.naive import Naive, TooLarge
from tests.support.positions import random_position

MOST_ENTRIES = 2000
KINDS = [
    (mode, players, chance)
    for mode in MODES
    for players in (2, 3, 4)
    for chance in ((False,) if mode == "basic" else (False, True))
]
EDITIONS = [
    {"losing_acts": True},
    {"ones_spare": True},
    {"sevens_canvas": True},
    {"losing_acts": True, "ones_spare": True, "sevens_canvas": True},
]


def sample(seed, mode, players, chance, edition=None):
    """A position and a naive solver that has walked its whole tree. Hands shrink until that is quick."""
    hand = {"basic": 4, "advanced": 3, "icons": 3, "expert": 3}[mode] - (players > 2) - chance
    is_large = seed % 16 == 0
    deck = {"known": 1, "unknown": 2, "pool": 3} if chance else {"known": 2 if mode == "expert" else 3}
    for size in range(hand + 2 * is_large, -1, -1):
        position = random_position(seed, mode, players, size, **deck, edition=edition)
        naive = Naive(MOST_ENTRIES * (4 if is_large else 1))
        with suppress(TooLarge):
            answers(naive, position, seed)
            naive.most_entries = inf
            return position, naive
    raise AssertionError("a position with empty hands has a small tree")


def answers(solver, position, seed):
    """What a solver says of a position and its moves. `Naive` and `Prover` have the same methods."""
    objective = OBJECTIVES[seed % 3]
    seat = position.seat_after(position.mover) if seed % 5 == 0 else position.mover
    found = {
        "forced": solver.forced(position),
        "result": solver.result(position, seat),
        "has a line": solver.has_winning_line(position, seat),
        "wins in": solver.wins_in(position, seat, 1 + seed % 2),
        objective: solver.value(position, seat, objective),
    }
    with_turns = objective == "win" and has_turns(position)
    if with_turns:
        found["turns"] = solver.turns(position)
    for move in position.moves():
        found["result", move] = solver.move_result(position, move, seat)
        found[objective, move] = solver.move_value(position, move, seat, objective)
        if with_turns and not move.passes:
            found["turns", move] = solver.turns(after(position, move))
    return found


@dataclass(frozen=True)
class Reference:
    """What the naive solver says of one position."""

    position: Position
    seed: int
    answers: dict
    winning_moves: frozenset

    def faults_of(self, prover):
        position, expected = self.position, self.answers
        got = answers(prover, position, self.seed)
        faults = [f"{position}: {k} is {got[k]}, not {expected[k]}" for k in got if got[k] != expected[k]]
        move = prover.winning_move(position)
        if move not in (self.winning_moves or [None]):
            faults.append(f"{position}: the winning move is not {move}")
        return faults


def reference(seed, mode, players, chance, edition=None):
    position, naive = sample(seed, mode, players, chance, edition)
    winning_moves = frozenset(move for move in position.moves() if wins_after(naive, position, move))
    return Reference(position, seed, answers(naive, position, seed), winning_moves)


def wins_after(naive, position, move):
    return all(naive.forces_win(child, position.mover) for _, child in outcomes(position, move))


def disagreements(provers, seed, mode, players, chance, edition=None):
    expected = reference(seed, mode, players, chance, edition)
    return [fault for prover in provers for fault in expected.faults_of(prover)]
