"""Compares what is counted and proved of hidden hands with the naive solver, run on every world."""

from contextlib import suppress
from dataclasses import dataclass
from math import inf

from analyses.hidden.proved_result import is_lost_in_every_world
from analyses.hidden.worlds import every_world
from analyses.solve.request import Request
from analyses.solve.root import Root
from analyses.solve.world_counts import count_every_world
from solver.game.variant import MODES
from solver.position import Position
from tests.support.differential import wins_after
from tests.support.naive import Naive, TooLarge
from tests.support.positions import random_position

MOST_ENTRIES = 800
HIDDEN_KINDS = [(mode, players) for mode in MODES for players in (2, 3, 4)]


@dataclass(frozen=True)
class HiddenReference:
    position: Position
    wins: dict  # the winnable worlds after each move, and under None those of the position
    is_lost: bool

    def faults_of(self, prover):
        position = self.position
        root = Root(position, position.mover, "win", Request(budget=prover.budget), prover)
        wins = dict(zip(self.wins, count_every_world(root, list(self.wins)).wins, strict=True))
        faults = [f"{position}: {m} wins {wins[m]}, not {n}" for m, n in self.wins.items() if wins[m] != n]
        if is_lost_in_every_world(prover, position, None, position.mover, 0) != self.is_lost:
            faults.append(f"{position}: lost in every world is {self.is_lost}")
        return faults


def hidden_reference(seed, mode, players):
    """Hands shrink until the naive solver is quick."""
    largest = (4 if mode == "basic" else 3) - (players > 2)
    for hand in range(largest, -1, -1):
        hidden = max(1, hand) if players == 2 else 1
        unknown = int(mode != "basic" and seed % 4 == 0)
        pool = 3 if players == 2 else 1
        position = random_position(seed, mode, players, hand, 2, unknown, pool, hidden)
        with suppress(TooLarge):
            return _reference_of(position, Naive(MOST_ENTRIES if hand else inf))
    raise AssertionError("a position with so few cards has a small tree")


def _reference_of(position, naive):
    seat, worlds = position.mover, list(every_world(position))
    wins = {None: sum(naive.forces_win(world, seat) for world in worlds)}
    wins |= {move: sum(wins_after(naive, world, move) for world in worlds) for move in position.moves()}
    return HiddenReference(position, wins, all(naive.result(world, seat) == "loss" for world in worlds))
