"""How a seat with a forced win answers each of the mover's moves."""

from analyses.doom.report import Refutation
from solver.game.move import PASS, Move
from solver.game.rules import legal_moves, moves_staying_in, outcomes
from solver.position import Position
from solver.search.prover import Prover


def refutations(prover: Prover, position: Position, winner: int) -> tuple[Refutation, ...]:
    """One for every move but `pass`, the most stubborn first. All hands are shown."""
    found = []
    for move in prover.listing(moves_staying_in(position)):
        moves, named, following = _slowest(prover, outcomes(position, move), winner)
        found.append(Refutation(named, _line_to_reply(prover, following, winner), moves))
    return tuple(sorted(found, key=lambda refutation: -refutation.winner_moves))


def _slowest(prover: Prover, ends: list[tuple[Move, Position]], winner: int) -> tuple[int, Move, Position]:
    """The end after which the winner needs most moves, and how many."""
    needed = [prover.fewest_moves(end, winner) or 0 for _, end in ends]
    return max(needed), *ends[needed.index(max(needed))]


def _line_to_reply(prover: Prover, position: Position, winner: int) -> tuple[Move, ...]:
    """The others resist for as long as they can, until the winner has had a turn."""
    line, replied = [], False
    while not position.is_over and (position.mover == winner or not replied):
        if position.mover == winner:
            choices, replied = [_quickest(prover, position)], True
        else:
            choices = list(prover.listing(moves_staying_in(position))) or [PASS]
        ends = [end for move in choices for end in outcomes(position, move)]
        _, move, position = _slowest(prover, ends, winner)
        line.append(move)
    return tuple(line)


def _quickest(prover: Prover, position: Position) -> Move:
    winner = position.mover
    moves = prover.fewest_moves(position, winner) or 0
    return next(
        move
        for move in legal_moves(position)
        # A turn that a 3 has paused is not yet used up.
        if all(prover.wins_in(end, winner, moves - (not end.paused)) for _, end in outcomes(position, move))
    )
