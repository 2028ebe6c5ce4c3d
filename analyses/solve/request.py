"""What `solve` is asked."""

from dataclasses import dataclass, field

from solver.errors import Red7Error
from solver.game.variant import OBJECTIVES, Objective
from solver.position import Position
from solver.search.budget import Budget

_ELSEWHERE = "for deals that nobody has seen, use survey or odds"


@dataclass(frozen=True, slots=True)
class Request:
    objective: Objective | None = None  # None: the mode's own
    seat: int | None = None  # whose view, from 1
    budget: Budget = field(default_factory=Budget)
    quick: bool = False
    seed: int = 0
    jobs: int | None = 1  # threads; None is all cores

    def __post_init__(self) -> None:
        if self.objective is not None and self.objective not in OBJECTIVES:
            raise Red7Error(f"unknown objective {self.objective!r}: choose win, points or match")


def viewer_of(position: Position, seat: int | None) -> int:
    """The index of the seat whose view is taken, given the one asked for, from 1."""
    if position.is_over:
        raise Red7Error(f"the round is over, and seat {position.winner} has won: there is nothing to solve")
    if seat is None:
        viewer = position.mover
        while position.hidden[viewer]:
            viewer = position.seat_after(viewer)
            if viewer == position.mover:
                raise Red7Error(
                    f"every hand has a ?, so there is no seat's view to take: show one hand; {_ELSEWHERE}"
                )
        return viewer
    if not isinstance(seat, int) or not 1 <= seat <= position.players:
        raise Red7Error(f"there is no seat {seat}: choose one from 1 to {position.players}")
    if seat - 1 not in position.seats_in:
        raise Red7Error(f"seat {seat} is out: choose a seat that is in; {_ELSEWHERE}")
    if position.hidden[seat - 1]:
        raise Red7Error(f"seat {seat}'s hand has a ?: choose a seat whose hand is shown; {_ELSEWHERE}")
    return seat - 1
