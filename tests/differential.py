"""Compares the kernel with the naive solver on seeded positions: here and in benchmarks/exactness.py."""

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
    """A position whose whole tree the naive solver can walk; every eighth has larger hands."""
    hand = {"basic": 4, "advanced": 3, "icons": 3, "expert": 3}[mode] - (players == 4 or chance)
    hand += seed % 8 == 0
    if chance:
        return random_position(seed, mode, players, hand, known=1, unknown=2, pool=3)
    return random_position(seed, mode, players, hand, known=2 if mode == "expert" else 3)


def answers(solver, position, seed):
    """What a solver says of a position and its moves. `Naive` and `Engine` have the same methods."""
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


def disagreements(engines, position, seed):
    naive = Naive()
    expected = answers(naive, position, seed)
    faults = []
    for engine in engines:
        got = answers(engine, position, seed)
        faults += [f"{position}: {k} is {got[k]}, not {expected[k]}" for k in got if got[k] != expected[k]]
        move = engine.winning_move(position)
        if (move is not None) != naive.forces_win(position, position.mover):
            faults.append(f"{position}: the winning move is {move}")
        elif move and not (
            move in position.moves()
            and all(naive.forces_win(child, position.mover) for _, child in outcomes(position, move))
        ):
            faults.append(f"{position}: {move} does not win")
    return faults
