"""Each seat's chance of the round, move by move."""

from dataclasses import replace
from typing import NamedTuple

from analyses.advice.model import DOUBT, rounded
from analyses.advice.prospects import waiting_outlook
from analyses.hidden.worlds import sample_world
from analyses.rounds.judgements import Review
from analyses.rounds.record import Record
from red7.board.replies import Json
from red7.wording.board import chance_words
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.estimator import Estimator

_WORLDS = 12  # for a guess at hidden hands


class _Point(NamedTuple):
    chance: float
    is_exact: bool = False


def chance_lines(record: Record, review: Review, monitor: Monitor) -> list[Json]:
    """For each seat, a figure at the start and after each move."""
    points = []
    for count in range(len(record.positions)):
        monitor.check_in("drawing the graph")
        points.append(_chances(record.up_to(count), review))
    return [
        {
            "chances": [rounded(point[seat].chance) for point in points],
            "words": [chance_words(*point[seat]) for point in points],
            "isGuess": any(position.hidden[seat] for position in record.positions),
        }
        for seat in range(record.start.players)
    ]


def _chances(so_far: Record, review: Review) -> dict[int, _Point]:
    position = so_far.end
    points = dict.fromkeys(range(position.players), _Point(0.0, is_exact=True))
    if position.is_over:
        return points | {position.seats_in[0]: _Point(1.0, is_exact=True)}
    hidden = [seat for seat in position.seats_in if position.hidden[seat]]
    points |= {seat: _own_chance(so_far, seat, review) for seat in position.seats_in if seat not in hidden}
    rest = _doubted(1 - sum(point.chance for point in points.values()))
    return points | {seat: _Point(share) for seat, share in _shared_out(rest, position, hidden).items()}


def _own_chance(so_far: Record, seat: int, review: Review) -> _Point:
    """The review's own figure around the seat's move, so that an error shows as a drop."""
    count = len(so_far.moves)
    for entry in reversed(review.moves[max(0, count - 1) : count + 1]):
        if entry.seat == seat + 1 and entry.advice is not None:
            found = entry.advice.of(entry.move if entry.number == count else entry.advice.best)
            return _Point(found.chance, "win" in found.exact)
    return _Point(waiting_chance(so_far.view(seat, review.open), seat))


def waiting_chance(view: View[Position], seat: int) -> float:
    return _doubted(waiting_outlook(view, seat, "win").chance)


def _doubted(chance: float) -> float:
    """Only a proof may read as 0 or 1."""
    return min(max(chance, DOUBT), 1 - DOUBT)


def _shared_out(rest: float, position: Position, hidden: list[int]) -> dict[int, float]:
    """What the shown hands leave goes to the hidden ones, by how each would fare if it were to move."""
    if len(hidden) < 2:
        return dict.fromkeys(hidden, rest)
    worlds = [sample_world(position, 0, index) for index in range(_WORLDS)]

    def weight(seat: int) -> float:
        estimator = Estimator(position, "win")
        tables = [
            world if seat == world.mover else replace(world, mover=seat, paused=False) for world in worlds
        ]
        # One more even share keeps so small a sample from ruling a seat out.
        return 1 / len(hidden) + sum(map(estimator.best_chance, tables))

    weights = {seat: weight(seat) for seat in hidden}
    return {seat: rest * each / sum(weights.values()) for seat, each in weights.items()}
