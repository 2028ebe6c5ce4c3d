"""What `doomed` finds."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from analyses.advice.model import Advice, rounded
from analyses.doom.shortfalls import Shortfall
from analyses.fairness.rates import WinRates
from analyses.hidden.worlds import count_worlds
from analyses.solve.solution import Solution
from solver.game.move import Move
from solver.position import Position
from solver.search.prover import Result

Reason: TypeAlias = Literal["stuck", "forced", "hopeless", "every-world", "wins", "open", "unsettled"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Fate:
    seat: int  # from 1
    reason: Reason

    @property
    def doomed(self) -> bool | None:
        """None when unsettled."""
        return None if self.reason == "unsettled" else self.reason not in ("wins", "open")

    def to_json(self) -> dict[str, Any]:
        return {"seat": self.seat, "doomed": self.doomed, "reason": self.reason}


@dataclass(frozen=True, slots=True)
class Refutation:
    move: Move  # an unknown draw is named, as one example: every card loses
    line: tuple[Move, ...]  # from there to the winner's quickest reply; empty if the round is over
    winner_moves: int  # the most that the winner needs after `move`

    def to_json(self) -> dict[str, Any]:
        return {"move": str(self.move), "line": _texts(self.line), "winner_moves": self.winner_moves}


@dataclass(frozen=True, slots=True, kw_only=True)
class Doom(Fate):
    """Whether `seat` has lost the round already, and the evidence. Seats count from 1."""

    position: Position
    result: Result  # `unknown` with the reason `open`: not doomed, and perhaps even a forced win
    seats: tuple[Fate, ...] = ()  # every seat that is in, when all hands are shown
    forced: int | None = None  # the seat that can force the win
    winner_moves: int | None = None  # the most moves that it needs
    shortfalls: tuple[Shortfall, ...] = ()
    refutations: tuple[Refutation, ...] = ()
    best: Move | None = None
    line: tuple[Move, ...] = ()  # the forced win, or for `open` a line on which the others let the seat win
    witness: Position | None = None  # hidden hands: a world in which the seat is not lost
    witness_winnable: bool = False  # the seat is even proved to have a forced win in it
    solution: Solution | None = None  # how bad it is, under the objective `win`; None with `quick`
    # The engine's, and None with `quick`.
    chance: float | None = None  # of winning the round; a doomed seat may have one, if its hand is not seen
    is_chance_exact: bool = False
    percentile: float | None = None  # of the seat's hand among those that it might hold, from 0 to 100
    advice: Advice | None = None
    win_rates: WinRates = ()  # all hands shown: estimates of play in which each seat sees only its own
    interrupted: bool = False
    nodes: int = 0
    seconds: float = 0.0

    @property
    def worlds(self) -> int | None:
        """Hidden hands: the number of ways to fill them."""
        return count_worlds(self.position) if self.position.has_hidden else None

    @property
    def share(self) -> float | None:
        """Hidden hands: the winnable share of the worlds. It is sampled unless all were counted."""
        if self.doomed and self.position.has_hidden:
            return 0.0
        return None if self.solution is None else self.solution.share

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve doomed --json` prints."""
        fields: dict[str, Any] = {
            "position": str(self.position),
            **Fate.to_json(self),
            "result": self.result,
            "forced": self.forced,
            "winner_moves": self.winner_moves,
            "best": [] if self.best is None else [str(self.best)],
        }
        if self.solution is not None:
            solved = self.solution.to_json()
            fields |= {name: solved[name] for name in _FROM_SOLUTION if name in solved}
        if self.position.has_hidden:
            witness = None if self.witness is None else str(self.witness)
            winnable = 0 if self.doomed else fields.get("winnable")
            fields |= {"worlds": self.worlds, "winnable": winnable, "share": self.share, "witness": witness}
        if self.chance is not None:
            fields |= {"chance": rounded(self.chance), "percentile": rounded(self.percentile)}
        evidence = {
            "advice": self.advice and self.advice.to_json(),
            "seats": [fate.to_json() for fate in self.seats],
            "win_rates": [rate.to_json() for rate in self.win_rates],
            "shortfalls": [shortfall.to_json() for shortfall in self.shortfalls],
            "refutations": [refutation.to_json() for refutation in self.refutations],
            "line": _texts(self.line),
            "interrupted": self.interrupted,
        }
        fields |= {name: found for name, found in evidence.items() if found}
        return fields | {"nodes": self.nodes, "seconds": round(self.seconds, 6)}


_FROM_SOLUTION = (
    "value",
    "turns",
    "bounds",
    "winnable",
    "method",
    "estimate",
    "interval",
    "samples",
    "unsettled",
)


def _texts(line: tuple[Move, ...]) -> list[str]:
    return [str(move) for move in line]
