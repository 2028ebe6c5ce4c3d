"""What `solve` finds."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from analyses.advice.model import Advice
from analyses.notes import Note
from solver.game.cards import Card, card_text
from solver.game.move import Move
from solver.game.pictures import draw
from solver.game.variant import Objective
from solver.position import Position
from solver.search.prover import Result

# What an estimate is of:
#   playouts  the share of seeded random playouts won (open moves with three or more players)
#   decks     the mean value over sampled deck orders, which lets both sides foresee the draws
#   worlds    hidden hands: `share` and `mean` come from sampled worlds
Method: TypeAlias = Literal["playouts", "decks", "worlds"]
Interval: TypeAlias = tuple[float, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class Assessment:
    """What is known of a position or of a move. Estimates are floats; what is proved is not."""

    result: Result
    value: Fraction | None = None
    turns: int | None = None
    bounds: tuple[Fraction, Fraction] | None = None  # proved, when all hands are shown and `value` is None
    method: Method | None = None
    estimate: float | None = None
    interval: Interval | None = None  # 95%, of `share` if there is one, else of `estimate`
    samples: int | None = None
    share: float | None = None  # hidden hands: the winnable share of the worlds
    unsettled: int | None = None  # sampled worlds that ran out of budget, which the share counts as lost
    mean: float | None = None  # hidden hands: the open-hands value averaged over the worlds
    mean_interval: Interval | None = None  # 95%; None if `mean` is exact

    @property
    def limits(self) -> tuple[Fraction, Fraction] | None:
        """The bounds, or the value twice."""
        return self.bounds if self.value is None else (self.value, self.value)

    def _assessment_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "result": self.result,
            "value": None if self.value is None else str(self.value),
            "turns": self.turns,
        }
        if self.bounds is not None:
            fields["bounds"] = [str(bound) for bound in self.bounds]
        if self.method is not None or self.share is not None:
            for name in (
                "method",
                "estimate",
                "interval",
                "samples",
                "share",
                "unsettled",
                "mean",
                "mean_interval",
            ):
                if (found := getattr(self, name)) is not None:
                    fields[name] = list(found) if isinstance(found, tuple) else found
        return fields


@dataclass(frozen=True, slots=True, kw_only=True)
class MoveValue(Assessment):
    move: Move
    wins: int | None = None  # hidden hands: the worlds still winnable after it, if all were solved
    tied: bool = False  # the samples cannot tell it from the first move of the list

    def to_json(self) -> dict[str, Any]:
        fields = {"move": str(self.move), **self._assessment_json()}
        if self.share is not None:
            fields["wins"] = self.wins
        if self.method is not None:
            fields["tied"] = self.tied
        return fields


@dataclass(frozen=True, slots=True)
class Branch:
    """A draw of an unknown card on the best line."""

    index: int  # of the move in the line, which names the card that the line follows
    seat: int  # who draws, from 1
    # The equally likely cards, grouped by the viewer's value after them; best for the drawer first.
    outcomes: tuple[tuple[Fraction, tuple[Card, ...]], ...]
    helps: tuple[Card, ...]  # the cards that leave the drawer better off than the average

    def odds(self, cards: tuple[Card, ...]) -> Fraction:
        return Fraction(len(cards), sum(len(group) for _, group in self.outcomes))

    def to_json(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "seat": self.seat,
            "helps": [card_text(card) for card in self.helps],
            "outcomes": [
                {"value": str(value), "odds": str(self.odds(cards)), "cards": [card_text(c) for c in cards]}
                for value, cards in self.outcomes
            ],
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Solution(Assessment):
    """Seats count from 1. Every value and result is from the point of view of `seat`."""

    position: Position
    seat: int
    objective: Objective
    exact: bool
    close: bool = False  # not exact, but each result and `best` are proved, and each value nearly
    forced: int | None = None
    best: tuple[Move, ...] = ()
    line: tuple[Move, ...] = ()
    branches: tuple[Branch, ...] = ()
    moves: tuple[MoveValue, ...] = ()  # best for the mover first; empty with `quick`
    worlds: int | None = None
    winnable: int | None = None
    advice: Advice | None = None  # where hands are hidden or the budget ended first
    notes: tuple[Note, ...] = ()
    interrupted: bool = False
    nodes: int = 0
    seconds: float = 0.0
    compiled: bool = True

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve solve --json` prints."""
        fields = {
            "position": str(self.position),
            "turn": self.position.turn,
            "seat": self.seat,
            "leader": self.position.leader,
            "objective": self.objective,
            "exact": self.exact,
            **self._assessment_json(),
            "forced": self.forced,
            "best": [str(move) for move in self.best],
            "line": [str(move) for move in self.line],
            "moves": [move.to_json() for move in self.moves],
        }
        if self.close:
            fields["close"] = True
        if self.worlds is not None:
            fields |= {"worlds": self.worlds, "winnable": self.winnable, "share": self.share}
        if self.branches:
            fields["branches"] = [branch.to_json() for branch in self.branches]
        if self.advice is not None:
            fields["advice"] = self.advice.to_json()
        if self.notes:
            fields["notes"] = list(self.notes)
        if self.interrupted:
            fields["interrupted"] = True
        return fields | {"nodes": self.nodes, "seconds": round(self.seconds, 6), "compiled": self.compiled}

    def _repr_svg_(self) -> str | None:
        return draw(self)
