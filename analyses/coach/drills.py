"""Drills: a turn to play again, from its player's own seat."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from analyses.advice.efforts import Effort
from analyses.advice.model import AdviceRequest
from analyses.coach.accounts import Slip
from analyses.players.engine import EnginePlayer
from analyses.players.player import pick_move
from analyses.players.simple import GreedyPlayer
from analyses.rounds.heading import Heading
from analyses.rounds.judgements import DOUBTFUL_LOSS, ReviewedMove
from analyses.rounds.playout import play_out
from analyses.rounds.record import Record
from analyses.rounds.review import estimated_moves
from analyses.solve.request import Request
from solver.dealing import deal
from solver.errors import Red7Error
from solver.game.move import Move
from solver.search.budget import Monitor

NEARLY_AS_GOOD = 0.03  # of a round
_TRAP = 0.15  # of a round: what the natural move of a starter loses


class Drill(NamedTuple):
    so_far: Record  # it names no card that the mover could not see
    wrong: Move  # the move played or, in a starter, the natural one
    is_starter: bool = False

    def judge(self, move: Move, monitor: Monitor, effort: Effort = "normal") -> ReviewedMove:
        """As a review would. The move is legal."""
        record, seat = replace(self.so_far, moves=(*self.so_far.moves, move), lines=()), self.so_far.end.turn
        found = estimated_moves(record, seat, Request(jobs=1), monitor, effort, first=len(record.moves))
        monitor.check_in("judging the move")
        if not found:
            raise Red7Error("this position has too many moves to judge")
        return found[0]


def is_accepted(entry: ReviewedMove) -> bool:
    """Up to a loss that would be marked, the engine's error counts in the player's favour."""
    lost = entry.lost or 0
    return lost <= max(NEARLY_AS_GOOD * entry.swing, min(entry.error or 0, DOUBTFUL_LOSS * entry.swing))


def drill_of(record: Record, slip: Slip) -> Drill:
    return Drill(_as_seen(record, slip.number - 1), slip.played)


def starter(seed: int, monitor: Monitor) -> Drill:
    """A turn of a basic duel in which it is wrong to keep the most cards and rules."""
    engine = EnginePlayer(AdviceRequest("instant"))
    for index in count():
        monitor.check_in("finding a position")
        record = play_out(deal(seed, index), [engine, engine])
        for made in range(len(record.moves)):
            so_far = _as_seen(record, made)
            natural = pick_move(GreedyPlayer(), so_far.view(so_far.end.mover))
            drill = Drill(so_far, natural, is_starter=True)
            looks = (drill.judge(natural, monitor, effort) for effort in ("instant", "normal"))
            if all(entry.is_costly and (entry.lost or 0) >= _TRAP for entry in looks):
                return drill
    raise AssertionError


def _as_seen(record: Record, moves: int) -> Record:
    so_far, heading = record.revealed().up_to(moves), record.heading
    seen = so_far.seen_by(so_far.end.mover, heading.open)
    return replace(seen, heading=Heading(so_far.end.turn, match=heading.match, open=heading.open))
