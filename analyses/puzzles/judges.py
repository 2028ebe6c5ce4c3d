"""What counts as a right move, a best defence and a refutation, for each kind of puzzle.

Every choice is made from proved values and the order of the plain rules, never from the order in
which the kernel searches, so that a seed keeps its puzzles when the search is tuned.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from analyses.puzzles.model import Attempt, Kind, Line
from solver.game.move import PASS, Move
from solver.game.rules import after, legal_moves, losing_plays, moves_staying_in, outcomes
from solver.position import Position
from solver.search.prover import Prover

# A hidden hand has hundreds of refutations, and the clearest of a few is clear enough.
_REFUTATIONS_COMPARED = 24


@dataclass(frozen=True)
class Judge(ABC):
    prover: Prover
    seat: int  # the solver of the puzzle

    @abstractmethod
    def standing(self, position: Position) -> Fraction | float:
        """How well the solver stands with best play; higher is better."""

    @abstractmethod
    def right_moves(self, position: Position) -> Iterator[Move]:
        """The solver's moves that do what the puzzle asks."""

    @abstractmethod
    def is_last_step(self, position: Position) -> bool: ...

    @abstractmethod
    def refutation(self, position: Position, move: Move) -> Attempt: ...

    @abstractmethod
    def value(self, position: Position) -> Fraction | None:
        """The number to print beside a move that leads here."""

    def defences(self, position: Position, move: Move) -> Iterator[tuple[Attempt, Position]]:
        """Each most stubborn way to meet a move, up to the solver's next turn or the end."""
        for named, child in self._worst_draws(position, move):
            for reply, end in self._stubborn_lines(child):
                yield Attempt(named, reply, self.value(child)), end

    def played_out(self, position: Position, move: Move) -> Attempt:
        """A move, and best play from there to the end of the round."""
        attempt, position = next(self.defences(position, move))
        if position.is_over:
            return attempt
        best = max(
            self.prover.listing(legal_moves(position)), key=lambda own: self._move_standing(position, own)
        )
        return Attempt(attempt.move, attempt.reply + self.played_out(position, best).line, attempt.value)

    def _move_standing(self, position: Position, move: Move) -> Fraction | float:
        return min(self.standing(child) for _, child in _ends(position, move))

    def _worst_draws(self, position: Position, move: Move) -> list[tuple[Move, Position]]:
        ends = _ends(position, move)
        if len(ends) == 1:
            return ends
        worst = self._move_standing(position, move)
        return [end for end in ends if self.standing(end[1]) == worst]

    def _stubborn_lines(self, position: Position) -> Iterator[tuple[Line, Position]]:
        if position.is_over or position.mover == self.seat:
            yield (), position
            return
        standing, plays_on = self.standing(position), False
        for move, child in _every_end(position):
            if self.standing(child) <= standing:
                plays_on = True
                for line, end in self._stubborn_lines(child):
                    yield (move, *line), end
        if not plays_on:
            ways_out = [PASS, *self.prover.listing(losing_plays(position))]
            move = min(ways_out, key=lambda way: self.standing(after(position, way)))
            for line, end in self._stubborn_lines(after(position, move)):
                yield (move, *line), end


class WinJudge(Judge):
    """The solver must win against every defence, every draw and every hidden hand."""

    def standing(self, position: Position) -> float:
        moves = self.prover.fewest_moves(position, self.seat)
        return -math.inf if moves is None else -moves

    def right_moves(self, position: Position) -> Iterator[Move]:
        moves = self.prover.listing(moves_staying_in(position))
        return (move for move in moves if self.keeps_win(position, move))

    def keeps_win(self, position: Position, move: Move) -> bool:
        return not move.passes and all(self._wins(child) for _, child in _ends(position, move))

    def is_last_step(self, position: Position) -> bool:
        return self.prover.wins_in(position, self.seat, 1)

    def value(self, position: Position) -> None:
        return None

    def refutation(self, position: Position, move: Move) -> Attempt:
        move, position = next(end for end in _ends(position, move) if not self._wins(end[1]))
        reply = []
        while self.seat in position.seats_in:
            denials = (end for end in _every_end(position) if not self._wins(end[1]))
            choose = max if position.mover == self.seat else min
            answer, position = choose(
                islice(denials, _REFUTATIONS_COMPARED),
                key=lambda end: self._resistance(end[1]),
                default=(PASS, after(position, PASS)),
            )
            reply.append(answer)
        return Attempt(move, tuple(reply))

    def _wins(self, position: Position) -> bool:
        return self.prover.forces_win(position, self.seat)

    def _resistance(self, position: Position) -> tuple[int, int, int]:
        """How long a beaten solver holds out: proved if `turns` is defined, else judged by what is left."""
        turns = None if position.has_hidden else self.prover.turns(position)
        moves = self.prover.listing(moves_staying_in(position)) if position.mover == self.seat else ()
        choices = sum(1 for _ in moves)
        return turns or 0, position.hand_size(self.seat), choices


class PointsJudge(Judge):
    """The solver must get the best score that can be guaranteed. Needs a position without chance."""

    def standing(self, position: Position) -> Fraction:
        return self.prover.value(position, self.seat, "points")

    def right_moves(self, position: Position) -> Iterator[Move]:
        best = self.standing(position)
        moves = self.prover.listing(legal_moves(position))
        return (move for move in moves if self.standing(after(position, move)) == best)

    def is_last_step(self, position: Position) -> bool:
        """A lost round is one decision. A won one goes on until a best move ends it."""
        return self.standing(position) < 0 or any(
            next(self.defences(position, move))[1].is_over for move in self.right_moves(position)
        )

    def value(self, position: Position) -> Fraction:
        return self.standing(position)

    def refutation(self, position: Position, move: Move) -> Attempt:
        return self.played_out(position, move)


def judge_for(kind: Kind, prover: Prover, seat: int) -> Judge:
    return PointsJudge(prover, seat) if kind == "points" else WinJudge(prover, seat)


def _ends(position: Position, move: Move) -> list[tuple[Move, Position]]:
    """Where a move can lead. What a hidden hand draws stays hidden."""
    return [(move, after(position, move))] if position.hidden[position.mover] else outcomes(position, move)


def _every_end(position: Position) -> Iterator[tuple[Move, Position]]:
    for move in moves_staying_in(position):
        yield from _ends(position, move)
