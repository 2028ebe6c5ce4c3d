"""Exercises from played rounds: each position in which a forced win was thrown away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from analyses.puzzles.brief import Brief
from analyses.puzzles.judges import WinJudge
from analyses.puzzles.model import Kind, Lapse, Puzzle
from analyses.puzzles.solving import last_step, make_puzzle
from analyses.rounds.record import Record
from solver.game.move import PASS, Move
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.prover import Prover

# With no budget given. Early in a round, such a question would take all the time of every move.
_NODES_AMONG_UNKNOWN_CARDS = 500_000


@dataclass(frozen=True, slots=True)
class PlayedMove:
    lapse: Lapse  # if it proves to be one
    seen: Position  # by its player
    actual: Position  # as far as the record shows it
    has_secrets: bool  # a saved game, in which the other hands were hidden


def played_moves(name: str, rounds: Sequence[Record]) -> Iterator[PlayedMove]:
    """Those whose player's hand is known."""
    for round_number, written in enumerate(rounds, 1):
        record = written.revealed()
        for index, (actual, move) in enumerate(zip(record.positions, record.moves, strict=False)):
            if not actual.hidden[actual.mover]:
                seen = record.up_to(index).view(actual.mover, record.heading.open).position
                lapse = Lapse(name, round_number, index + 1, _as_listed(actual, move))
                yield PlayedMove(lapse, seen, actual, record.heading.has_secrets)


def exercise_from(played: PlayedMove, brief: Brief, prover: Prover) -> Puzzle | None:
    """As its player saw it if the win could be found so, and else, if wanted, with all hands shown.

    Raises `OutOfBudget` if it is not settled whether there is one.
    """
    if brief.seat not in (None, played.actual.turn):
        return None
    judge, actual, move = WinJudge(prover, played.actual.mover), played.actual, played.lapse.move
    # The quicker question: what cannot be won with the hands shown cannot be won blind.
    if not actual.has_hidden and _has_win(judge, actual) is False:
        return None
    is_settled = True
    for kind, position in _forms(played, brief):
        if brief.kind in (None, kind):
            has_win = _has_win(judge, position)
            keeps_win = has_win and _has_win(judge, position, move)
            if has_win and keeps_win is False:
                return replace(make_puzzle(kind, judge, (last_step(judge, position),)), lapse=played.lapse)
            is_settled = keeps_win is not None  # a verdict with the hands shown will do
    if not is_settled:
        raise OutOfBudget
    return None


def _forms(played: PlayedMove, brief: Brief) -> Iterator[tuple[Kind, Position]]:
    """A player's own exercises show no hand that was hidden, unless the kind `win` asks for hindsight."""
    is_own = played.has_secrets or brief.seat is not None
    if any(played.seen.hidden):  # a pack holds text, which shows secrets only by a ?
        yield "blind", played.seen
    if not played.actual.has_hidden and (brief.kind == "win" or not (is_own and played.seen.has_hidden)):
        yield "win", played.actual


def _has_win(judge: WinJudge, position: Position, move: Move | None = None) -> bool | None:
    """By any move, or by this one. None if that is not settled."""
    prover, nodes = judge.prover, judge.prover.nodes_left
    if prover.budget.is_default and (position.has_chance or position.has_hidden):
        nodes = _NODES_AMONG_UNKNOWN_CARDS
    with prover.portion(nodes=nodes):
        return prover.forces_win(position, judge.seat) if move is None else judge.keeps_win(position, move)
    return None


def _as_listed(position: Position, move: Move) -> Move:
    """A record may show the card with which a player went out, or name a draw."""
    return PASS if move.passes and move not in position.moves() else move.naming(None)
