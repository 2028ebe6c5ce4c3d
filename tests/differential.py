"""Compares the kernel with the naive solver on seeded positions, in the tests and in benchmarks/exactness.py."""

from solver.engine import has_turns
from solver.rules import after, outcomes
from solver.variant import MODES, OBJECTIVES
from tests.naive import Naive
from tests.positions import random_position

KINDS = [
    (mode, players, chance)
    for mode in MODES
    for players in (2, 3, 4)
    for chance in ((False,) if mode == "basic" else (False, True))
]


def sample(seed, mode, players, chance):
    if chance:
        return random_position(seed, mode, players, hand=3 if players == 2 else 2, known=1, unknown=2, pool=3)
    hand = {"basic": 6, "advanced": 6, "icons": 5, "expert": 5}[mode] - min(players, 3) + (seed % 8 == 0)
    return random_position(seed, mode, players, hand=hand - (players == 4 and mode != "basic"))


def answers(solver, position):
    """What a solver says of a position and of its moves. `Naive` and `Engine` have the same methods."""
    mover = position.mover
    found = {"forced": solver.forced(position)}
    for seat in position.seats_in:
        found["result", seat] = solver.result(position, seat)
        found["line", seat] = solver.has_winning_line(position, seat)
    for objective in OBJECTIVES:
        for seat in (mover, position.seat_after(mover)):
            found[objective, seat] = solver.value(position, seat, objective)
    if has_turns(position):
        found["turns"] = solver.turns(position)
    for move in position.moves():
        found["result", move] = solver.move_result(position, move, mover)
        for objective in OBJECTIVES:
            found[objective, move] = solver.move_value(position, move, mover, objective)
        if has_turns(position) and not move.passes:
            found["turns", move] = solver.turns(after(position, move))
    for moves in (1, 2):
        found["wins in", moves] = solver.wins_in(position, mover, moves)
    return found


def disagreements(engines, position):
    naive = Naive()
    expected = answers(naive, position)
    faults = []
    for engine in engines:
        got = answers(engine, position)
        faults += [
            f"{position}: {key} is {got[key]}, not {expected[key]}"
            for key in got
            if got[key] != expected[key]
        ]
        move = engine.winning_move(position)
        if move and not (
            move in position.moves()
            and all(naive.forces_win(child, position.mover) for _, child in outcomes(position, move))
        ):
            faults.append(f"{position}: {move} does not win")
    return faults
