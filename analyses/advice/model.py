"""What `advise` is asked, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from analyses.advice.efforts import EFFORTS, Effort
from analyses.checks import check_choice, check_whole
from analyses.reasons.model import Reason
from analyses.reasons.why import reasons_for
from solver.errors import Red7Error
from solver.game.move import Move
from solver.game.named_cards import Card
from solver.game.variant import OBJECTIVES, Objective
from solver.game.view import View
from solver.position import Position
from solver.search.budget import DEFAULT_SECONDS, Budget
from solver.weights.files import WEIGHTS_DIRECTORY

Proved: TypeAlias = Literal["win", "loss"]
Reads: TypeAlias = Mapping[int, Mapping[Card, float]]  # by seat from 1: the chance that it holds each card

BULK_SHARE = 1 / 16  # of the search of `normal`, for a player of thousands of rounds
DIGITS = 4  # in JSON
DOUBT = 10.0**-DIGITS  # an estimated chance stays this far from certainty


@dataclass(frozen=True, slots=True)
class AdviceRequest:
    effort: Effort = "normal"
    objective: Objective | None = None
    seconds: float = DEFAULT_SECONDS  # for `deep`
    seed: int = 0
    jobs: int | None = 1  # threads for `deep`
    proofs: Budget | None = None  # with all hands shown, besides the effort's own
    search_share: float = 1  # of the work of `normal`: play in bulk takes less
    networks: Path = WEIGHTS_DIRECTORY

    def __post_init__(self) -> None:
        check_choice("effort", self.effort, EFFORTS)
        check_whole("seed", self.seed)
        if self.jobs is not None:
            check_whole("jobs", self.jobs, 1)
        if self.objective is not None:
            check_choice("objective", self.objective, OBJECTIVES)

    @classmethod
    def of(
        cls, effort: Effort, objective: Objective | None, time: float | None, seed: int, jobs: int | None
    ) -> "AdviceRequest":
        """The request that a user's flags or arguments ask for."""
        seconds = None if time is None else Budget.of(time).seconds
        return cls(effort, objective, seconds or DEFAULT_SECONDS, seed, jobs)

    def about(self, view: View[Position]) -> "AdviceRequest":
        """Every round of a match is played for the match, unless another objective is asked for."""
        return replace(self, objective="match") if view.in_match and self.objective is None else self

    def objective_in(self, position: Position) -> Objective:
        variant = position.variant
        if self.objective is None:
            return "match" if variant.scoring and any(position.scores) else variant.default_objective
        if self.objective != "win" and not variant.scoring:
            raise Red7Error(
                f"{variant.mode} mode keeps no score, so the engine plays only to win: "
                "leave out the objective, or use mode=advanced or mode=expert"
            )
        return self.objective


def playable_objective(objective: Objective | None, position: Position) -> Objective | None:
    """For a command that takes any objective in any mode. Without scores, the engine plays to win."""
    return objective if position.variant.scoring else None


class MoveAdvice(NamedTuple):
    """For the mover. `points` and `match` are None in a mode that does not score."""

    move: Move
    chance: float  # of winning this round
    points: float | None  # the expected winner's score, minus if another seat wins
    match: float | None  # the chance of winning the match
    proved: Proved | None = None  # of the round
    interval: tuple[float, float] | None = None  # 95%, of the objective's figure, unless it is exact
    rollouts: int = 0
    exact: frozenset[Objective] = frozenset()  # the figures that are no estimates; `win` is the chance

    def figure(self, objective: Objective) -> float:
        return (
            self.points if objective == "points" else self.match if objective == "match" else self.chance
        ) or 0.0

    def to_json(self) -> dict[str, Any]:
        fields = {
            "move": str(self.move),
            "chance": rounded(self.chance),
            "points": rounded(self.points),
            "match": rounded(self.match),
            "proved": self.proved,
            "interval": self.interval and [rounded(limit) for limit in self.interval],
        }
        return fields | ({"rollouts": self.rollouts} if self.rollouts else {})


class Endgame(NamedTuple):
    """The equilibrium of a small duel, for the mover's hand."""

    bounds: tuple[float, float]  # of the mover's chance over its whole range
    strategy: Mapping[Move, float]  # the moves that it makes, the likeliest first
    chances: Mapping[Move, float]  # of every legal move, those of the strategy first
    sure_win: Move | None

    def to_json(self) -> dict[str, Any]:
        strategy = {str(move): rounded(odds) for move, odds in self.strategy.items()}
        return {"bounds": list(self.bounds), "strategy": strategy}


@dataclass(frozen=True, slots=True)
class Advice:
    """Estimates, except where a move is `proved`. Every seat is taken to play as the engine does."""

    position: Position
    objective: Objective
    effort: Effort
    moves: tuple[MoveAdvice, ...]  # every legal move, best first
    reads: Reads | None = None  # given the moves so far
    interrupted: bool = False
    equilibrium: Endgame | None = None  # where the chances are against equilibrium play

    @property
    def seat(self) -> int:
        """The mover, from 1."""
        return self.position.turn

    @property
    def best(self) -> Move:
        return self.moves[0].move

    @property
    def why(self) -> tuple[Reason, ...]:
        """The reasons for the best move, and for its lead over the next best. None are given at `instant`."""
        if self.effort == "instant":
            return ()
        top = self.moves[0].figure(self.objective)
        worse = (entry.move for entry in self.moves if entry.figure(self.objective) < top)
        return reasons_for(self.position, self.best, next(worse, None))

    def of(self, move: Move) -> MoveAdvice:
        """The entry of a legal move, whatever it drew. A losing play that is not listed counts as a pass."""
        found = {entry.move: entry for entry in self.moves}
        return found.get(move.naming(None)) or found[Move(passes=True)]

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve advise --json` prints."""
        fields: dict[str, Any] = {
            "position": str(self.position),
            "seat": self.seat,
            "objective": self.objective,
            "effort": self.effort,
            "best": str(self.best),
            **({} if self.effort == "instant" else {"why": [reason.to_json() for reason in self.why]}),
            "moves": [move.to_json() for move in self.moves],
        }
        if self.equilibrium is not None:
            fields["equilibrium"] = self.equilibrium.to_json()
        if self.reads is not None:
            fields["reads"] = {
                str(seat): {str(card): rounded(chance) for card, chance in cards.items()}
                for seat, cards in self.reads.items()
            }
        return fields | ({"interrupted": True} if self.interrupted else {})

    def _repr_svg_(self) -> str | None:
        return self.position._repr_svg_()


def rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, DIGITS) + 0.0  # the sum turns -0.0 into 0.0
