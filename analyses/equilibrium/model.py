"""What `equilibrium` is asked, and what it answers. Every chance is of winning the round."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from analyses.checks import check_whole
from solver.errors import Red7Error
from solver.game.cards import CardSet, cards_in, set_text
from solver.game.move import Move
from solver.game.named_cards import Card
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Budget

DEFAULT_GAP = 0.001
FINEST_GAP = 1e-7  # rounding leaves the bounds about so far apart
DIGITS = 6  # in JSON


@dataclass(frozen=True, slots=True)
class EquilibriumRequest:
    gap: float = DEFAULT_GAP
    budget: Budget = field(default_factory=Budget)
    with_range: bool = False
    jobs: int | None = 1  # threads, for the largest trees; None is all cores

    def __post_init__(self) -> None:
        if self.jobs is not None:
            check_whole("jobs", self.jobs, 1)
        if type(self.gap) not in (int, float) or not 0 <= self.gap <= 1:
            raise Red7Error(f"gap must be a number from 0 to 1, such as 0.001, not {self.gap!r}")


class Play(NamedTuple):
    move: Move
    probability: float  # in the strategy
    chance: float | None  # against the other seat's strategy; None if the budget ended before there was one
    is_sure: bool = False  # proved to win against every hand. Other moves may too.

    def to_json(self) -> dict[str, Any]:
        return {"move": str(self.move), "probability": _json(self.probability), "chance": _json(self.chance)}


class HandStrategy(NamedTuple):
    hand: CardSet
    share: float  # the probability that the mover holds it
    moves: tuple[Play, ...]  # the likeliest first, then the best

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(map(Card, cards_in(self.hand)))

    @property
    def chance(self) -> float | None:
        chances = [play.probability * play.chance for play in self.moves if play.chance is not None]
        return min(sum(chances), 1.0) if len(chances) == len(self.moves) else None

    @property
    def played(self) -> tuple[Play, ...]:
        return tuple(play for play in self.moves if play.probability)

    def to_json(self) -> dict[str, Any]:
        return {
            "hand": set_text(self.hand),
            "share": float(f"{self.share:.{DIGITS}g}"),
            "chance": _json(self.chance),
            "moves": [play.to_json() for play in self.moves],
        }


class Reply(NamedTuple):
    move: Move | None  # None: it is stuck, or every move loses
    probability: float  # as the mover sees it
    hands: tuple[CardSet, ...]  # that make it, at least at times

    def to_json(self) -> dict[str, Any]:
        move = self.move and str(self.move)
        return {"move": move, "probability": _json(self.probability), "hands": [*map(set_text, self.hands)]}


class Gain(NamedTuple):
    """What a best response in one seat wins against a bot in the other, beyond the game's value."""

    seat: int  # the bot's, from 1
    bounds: tuple[float, float]
    share_done: float  # of the responder's range
    estimate: float | None  # from those hands

    def to_json(self) -> dict[str, Any]:
        fields = {"seat": self.seat, "bounds": list(self.bounds), "share_done": _json(self.share_done)}
        return fields | {"estimate": _json(self.estimate)}


class Exploitation(NamedTuple):
    bot: str
    gains: tuple[Gain, ...]  # with the bot to move, then with the bot to reply

    def to_json(self) -> dict[str, Any]:
        return {"bot": self.bot, "gains": [gain.to_json() for gain in self.gains]}


class SolvedGame(NamedTuple):
    """The game that was solved, for whoever plays it again."""

    view: View[Position]  # as both seats know it
    hands: Sequence[Sequence[CardSet]]  # the mover's hidden cards, then the other seat's
    weights: Sequence[Sequence[float]]
    values: Sequence[Sequence[float]]  # as `PublicTree.hand_values` gives them


@dataclass(frozen=True, slots=True)
class Equilibrium:
    position: Position
    bounds: tuple[float, float]  # proved, of the mover's chance over its whole range
    gap: float  # that was asked for
    own: HandStrategy | None  # if the mover's hand is shown
    mixing_gain: float | None  # what that hand would lose by playing only its likeliest move
    range_mixing_gain: float | None  # and the range, if every hand did so
    mixed_share: float  # of the range
    untested_share: float  # the part of that whose mixes were too many to test one by one
    replies: tuple[Reply, ...]  # to the likeliest move, unless it empties the hand
    range: tuple[HandStrategy, ...] | None
    moves_read: int
    steps: int
    nodes: int
    seconds: float
    interrupted: bool
    game: SolvedGame = field(repr=False, compare=False)
    against: Exploitation | None = None

    @property
    def seat(self) -> int:
        """The mover, from 1."""
        return self.position.turn

    @property
    def value(self) -> float:
        """The middle of the bounds."""
        return sum(self.bounds) / 2

    @property
    def exploitability(self) -> float:
        return round(self.bounds[1] - self.bounds[0], 12)

    @property
    def converged(self) -> bool:
        return self.exploitability <= max(self.gap, FINEST_GAP)

    @property
    def moves(self) -> tuple[Play, ...] | None:
        """Every legal move of the mover's hand, the likeliest first."""
        return self.own and self.own.moves

    @property
    def best(self) -> Move | None:
        return self.own and self.own.moves[0].move

    @property
    def chance(self) -> float | None:
        """With the mover's hand."""
        return self.own and self.own.chance

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve equilibrium --json` prints."""
        fields: dict[str, Any] = {
            "position": str(self.position),
            "seat": self.seat,
            "bounds": list(self.bounds),
            "exploitability": self.exploitability,
            "converged": self.converged,
            "mixed_share": _json(self.mixed_share),
            "untested_share": _json(self.untested_share),
            "range_mixing_gain": _json(self.range_mixing_gain),
        }
        if self.own is not None:
            fields |= {"best": str(self.best), "chance": _json(self.chance)}
            fields |= {"mixing_gain": _json(self.mixing_gain), "moves": self.own.to_json()["moves"]}
        if self.range is not None:
            fields["range"] = [hand.to_json() for hand in self.range]
            fields |= {"replies": [reply.to_json() for reply in self.replies]} if self.replies else {}
        if self.against is not None:
            fields["against"] = self.against.to_json()
        fields |= {"moves_read": self.moves_read, "nodes": self.nodes, "seconds": round(self.seconds, 3)}
        return fields | ({"interrupted": True} if self.interrupted else {})

    def _repr_svg_(self) -> str | None:
        return self.position._repr_svg_()


def _json(figure: float | None) -> float | None:
    return None if figure is None else round(figure, DIGITS) + 0.0
