"""What a short search proves of the moves, and how that overrides the engine's estimates."""

import threading
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from analyses.advice.model import Proved
from analyses.hidden.proved_result import is_lost_in_every_world, is_sure_win
from analyses.hidden.worlds import count_worlds
from solver.game.move import Move
from solver.game.variant import Objective
from solver.position import Position
from solver.search.budget import Budget, Monitor
from solver.search.estimator import Estimator, Outlook
from solver.search.prover import Prover, Result

OPEN_NODES = 60_000
HIDDEN_NODES = 1500  # each lists hundreds of moves for the hidden cards
FIRST_TRY_NODES = 150
NODES_A_DRAW = 25  # charged for the Python work on each card that a move may draw
MEMO_MB = 32.0
# With hidden hands or an unknown deck, only estimates this extreme are worth a proof.
LIKELY_WIN = 0.7
LIKELY_LOSS = 0.03
MOST_WORLDS_REFUTED = 1000
MOST_CARDS_VALUED = 6  # in hand, for the exact value over an unknown deck
_THREAD = threading.local()


class Proof(NamedTuple):
    result: Proved | None
    # In a duel with both hands shown: the chance under `win`, else the points.
    value: Fraction | None = None
    bounds: tuple[Fraction, Fraction] | None = None


def _cheap_budget(position: Position) -> Budget:
    return Budget(None, HIDDEN_NODES if position.has_hidden else OPEN_NODES, MEMO_MB)


def has_the_last_cards(position: Position) -> bool:
    """Whether every seat but the mover has an empty hand."""
    return position.hands[position.mover] == sum(position.hands) and not position.has_hidden


def proved_moves(
    position: Position,
    guesses: Mapping[Move, Outlook],
    objective: Objective,
    budget: Budget | None,
    monitor: Monitor,
) -> dict[Move, Proof]:
    """The moves are tried in the order given. Without a budget, only what comes cheaply is tried."""
    is_plain = not (position.has_hidden or position.has_chance)
    is_duel = len(position.seats_in) == 2 and not position.has_hidden
    is_small = sum(map(position.hand_size, position.seats_in)) <= MOST_CARDS_VALUED
    tries_all = is_plain or (is_duel and (is_small or budget is not None))
    moves = [
        move
        for move, guess in guesses.items()
        if not move.passes and (tries_all or not LIKELY_LOSS < guess.chance < LIKELY_WIN)
    ]
    passes = {move: Proof("loss") for move in guesses if move.passes}
    if not moves:
        return passes
    prover = _restarted_prover(budget or _cheap_budget(position), monitor)
    results: dict[Move, Result] = {}
    values: dict[Move, Fraction] = {}

    def find_result(move: Move) -> None:
        results[move] = _result(prover, position, move, guesses[move].chance)

    def find_value(move: Move) -> None:
        values[move] = prover.move_value(
            position, move, position.mover, "win" if objective == "win" else "points"
        )

    _take_turns(prover, position, moves, find_result)
    if is_duel and tries_all and (objective == "points" or is_plain == (objective == "match")):
        unsettled = [move for move in results if objective != "win" or results[move] == "open"]
        _take_turns(prover, position, unsettled, find_value)
    prover.release_memo()
    return passes | {
        move: Proof(result if result == "win" or result == "loss" else None, values.get(move))
        for move, result in results.items()
        if result in ("win", "loss") or move in values
    }


def overridden(position: Position, guess: Outlook, proof: Proof, estimator: Estimator) -> Outlook:
    """The network's guess, made to agree with a proof."""
    seat, value = position.mover, proof.value
    if value is not None and estimator.objective != "win" and not position.has_chance:
        won, points = proof.result == "win", abs(int(value))
        stake = estimator.stake(seat, seat if won else position.seat_after(seat), points)
        return Outlook(1, points, 0, stake, 0) if won else Outlook(0, 0, points, 0, stake)
    chance = guess.chance if proof.result is None else float(proof.result == "win")
    if value is not None and estimator.objective == "win":
        chance = float(value)
    if_won = chance / guess.chance if guess.chance else 0.0
    if_lost = (1 - chance) / (1 - guess.chance) if guess.chance < 1 else 0.0
    gain, cost = guess.gain * if_won, guess.cost * if_lost
    if value is not None and estimator.objective == "points":
        gain, cost = max(float(value), 0), max(-float(value), 0)
    return Outlook(chance, gain, cost, guess.match_if_won * if_won, guess.match_if_lost * if_lost)


def _result(prover: Prover, position: Position, move: Move, chance: float) -> Result:
    """With hidden hands, `open` stands for anything that is not worth proving."""
    seat = position.mover
    if not position.has_hidden:
        return prover.move_result(position, move, seat)
    if chance > LIKELY_LOSS:
        return "win" if is_sure_win(prover, position, move, seat) else "open"
    is_few = count_worlds(position) <= MOST_WORLDS_REFUTED and not position.has_chance
    return "loss" if is_few and is_lost_in_every_world(prover, position, move, seat, 0) else "open"


def _take_turns(prover: Prover, position: Position, moves: list[Move], find: Callable[[Move], None]) -> None:
    """With ever more nodes, so that one hard move cannot starve the rest."""
    nodes = FIRST_TRY_NODES
    while moves and not prover.is_spent:
        unfinished = []
        for move in moves:
            if prover.is_spent:
                return
            unfinished.append(move)
            with prover.portion(nodes=nodes):
                find(move)
                unfinished.pop()
            if position.has_chance and (move.draws or position.variant.icons):
                prover.charge(NODES_A_DRAW * position.unseen.bit_count())
        moves, nodes = unfinished, 6 * nodes


def _restarted_prover(budget: Budget, monitor: Monitor) -> Prover:
    """Each thread keeps one, because making it takes longer than most of these searches."""
    if not hasattr(_THREAD, "prover"):
        _THREAD.prover = Prover(budget)
    prover: Prover = _THREAD.prover
    prover.monitor = monitor
    prover.restart(budget)
    return prover
