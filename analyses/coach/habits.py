"""Habits: the ways in which a player's slips lean, beyond what chance would give.

Each trait of a move has two habits, too much of it and too little. A slip may show several, so the
costliest habit is named first, and the next must stand on the slips that it does not explain.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from heapq import nlargest
from operator import attrgetter
from typing import Any, NamedTuple

from analyses.advice.model import rounded
from analyses.coach.accounts import Slip
from analyses.reasons.facts import rules_led
from solver.game.cards import number_of
from solver.game.move import Move, cards_spent
from solver.game.rules import after
from solver.position import Position

EXAMPLES = 3
# The evidence for a habit, net of the slips that lean the other way:
LEAST_DEVIATIONS = 2.6  # so that chance names one of a dozen habits about once in twenty times
LEAST_COST = 0.03  # for each round played: twice what the efforts disagree by, over the engine's own rounds
FEWEST_COSTLY = 3  # slips that are beyond the engine's error


class _Trait(NamedTuple):
    """`amount` is None where the trait does not apply to a move."""

    too_much: str
    too_little: str
    amount: Callable[[Position, Move], int | None]


def _drawing(position: Position, move: Move) -> int | None:
    card = move.canvas_card
    if card is None or not position.variant.scoring or not position.deck_size:
        return None
    return (
        move.draws if number_of(card) > after(position, move).palettes[position.mover].bit_count() else None
    )


def _top_number(_: Position, move: Move) -> int | None:
    return number_of(spent.bit_length() - 1) if (spent := cards_spent(move)) else None


_FOLDING = "folding-too-soon", "folding-too-late"
# Of two that explain as much, the earlier is named.
_TRAITS = (
    _Trait("drawing-needlessly", "declining-draws", _drawing),
    _Trait("discarding-too-early", "discarding-too-late", lambda _, move: move.canvas_card is not None),
    _Trait(
        "spending-two-cards",
        "neglecting-the-palette",
        lambda _, move: None if move.discard is None else bool(move.plays),
    ),
    _Trait("spending-high-cards", "hoarding-high-cards", _top_number),
    _Trait(
        "chasing-many-rules",
        "leading-under-few-rules",
        lambda position, move: len(rules_led(after(position, move), position.mover)),
    ),
)
_PAIRS = [_FOLDING, *(trait[:2] for trait in _TRAITS)]
OPPOSITES = {name: other for pair in _PAIRS for name, other in (pair, pair[::-1])}


def leanings(slip: Slip) -> frozenset[str]:
    """The habits that the slip is an instance of."""
    if slip.played.passes or slip.best.passes:
        return frozenset([_FOLDING[slip.best.passes]] * (slip.played.passes != slip.best.passes))
    found = set()
    for trait in _TRAITS:
        played, best = (trait.amount(slip.position, move) for move in (slip.played, slip.best))
        if played is not None and best is not None and played != best:
            found.add(trait.too_much if played > best else trait.too_little)
    return frozenset(found)


class Habit(NamedTuple):
    name: str
    count: int  # type: ignore[assignment]  # of slips
    cost: float  # of them all, in rounds
    examples: tuple[Slip, ...]  # the costliest

    def to_json(self) -> dict[str, Any]:
        examples = [slip.to_json() for slip in self.examples]
        return {"name": self.name, "count": self.count, "cost": rounded(self.cost), "examples": examples}


@dataclass(slots=True)
class _Pile:
    """Slips that lean alike."""

    count: int = 0
    costly: int = 0
    cost: float = 0
    squares: float = 0
    examples: list[Slip] = field(default_factory=list)


class Evidence:
    """It keeps sums and a few examples for each set of leanings, so its size has a bound."""

    def __init__(self) -> None:
        self._piles: dict[frozenset[str], _Pile] = {}

    def add(self, slip: Slip) -> None:
        pile = self._piles.setdefault(leanings(slip), _Pile())
        pile.count += 1
        pile.costly += slip.is_costly
        pile.cost += slip.lost
        pile.squares += slip.lost**2
        pile.examples = costliest([*pile.examples, *[slip] * slip.is_costly])

    @property
    def costly(self) -> int:
        return sum(pile.costly for pile in self._piles.values())

    def worst(self) -> tuple[Slip, ...]:
        return tuple(costliest(slip for pile in self._piles.values() for slip in pile.examples))

    def habits(self, rounds: int) -> tuple[Habit, ...]:
        """The costliest first."""
        left, found = self._piles, []
        while candidates := [
            (net, name) for name in OPPOSITES if (net := _net_cost(name, left)) > LEAST_COST * rounds
        ]:
            name = max(candidates, key=lambda pair: round(pair[0], 9))[1]
            own = [pile for names, pile in left.items() if name in names]
            examples = tuple(costliest(slip for pile in own for slip in pile.examples))
            found.append(
                Habit(name, sum(pile.count for pile in own), sum(pile.cost for pile in own), examples)
            )
            left = {names: pile for names, pile in left.items() if name not in names}
        return tuple(sorted(found, key=attrgetter("cost"), reverse=True))


def _net_cost(name: str, piles: dict[frozenset[str], _Pile]) -> float:
    """0 without enough evidence. With no habit, each slip would lean either way by the toss of a coin."""
    own, opposed = (
        [pile for names, pile in piles.items() if each in names] for each in (name, OPPOSITES[name])
    )
    net = sum(pile.cost for pile in own) - sum(pile.cost for pile in opposed)
    deviation = math.sqrt(sum(pile.squares for pile in own + opposed))
    is_shown = net >= LEAST_DEVIATIONS * deviation and sum(pile.costly for pile in own) >= FEWEST_COSTLY
    return net if is_shown else 0


def costliest(slips: Iterable[Slip]) -> list[Slip]:
    return nlargest(EXAMPLES, slips, key=attrgetter("lost"))
