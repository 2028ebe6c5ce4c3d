"""Series of seeded deals, and the settings that they are dealt under."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias, get_args, overload

from analyses.checks import check_choice, check_whole
from solver.dealing import deal
from solver.game.switches import SWITCH_WORDS
from solver.game.variant import BASIC, HAND_SIZE, MATCH_TARGETS, MODES, Variant
from solver.position import Position

Deck: TypeAlias = Literal["known", "unknown"]
Viewer: TypeAlias = int | Literal["starter"]

MOST_DEALS = 10**15
RULE_WORDS = {"mode": MODES, "deck": get_args(Deck), **SWITCH_WORDS}


@dataclass(frozen=True)
class Dealer:
    """How to deal. Refuses settings that make no sense."""

    players: int = 2
    seed: int = 0
    variant: Variant = BASIC
    hand: int = HAND_SIZE
    deck: str = "unknown"

    def __post_init__(self) -> None:
        check_whole("players", self.players, min(MATCH_TARGETS), max(MATCH_TARGETS))
        check_whole("seed", self.seed)
        check_whole("hand", self.hand, 1, HAND_SIZE)

    def under(self, rules: Mapping[str, str]) -> "Dealer":
        """With the mode, the deck and the switches that `rules` names."""
        for name, word in rules.items():
            check_choice(name, word, RULE_WORDS[name])
        return replace(self, variant=self.variant.changed(rules), deck=rules.get("deck", self.deck))

    def to_json(self) -> dict[str, Any]:
        """Named as the flags are."""
        fields = {"players": self.players, "seed": self.seed, "mode": self.variant.mode, "hand": self.hand}
        return {**fields, "deck": self.deck, **self.variant.switches}

    def deal(self, index: int) -> Position:
        """Deal number `index`, from 0. Its hands and palettes do not depend on the mode or the deck."""
        return deal(self.seed, index, self.players, self.variant, self.hand, self.deck == "known")


@dataclass(frozen=True, slots=True)
class Deals(Sequence[Position]):
    """The first deals of a seed. Each is dealt when it is asked for."""

    dealer: Dealer
    size: int
    seat: Viewer | None = None  # whose view they show, from 1; None shows every hand

    def __post_init__(self) -> None:
        check_whole("count", self.size, 1, MOST_DEALS)
        if self.seat not in (None, "starter"):
            seats = [*map(str, range(1, self.dealer.players + 1)), "starter"]
            check_choice("seat", str(self.seat), seats)
            check_whole("seat", self.seat)

    @property
    def seed(self) -> int:
        return self.dealer.seed

    @property
    def numbers(self) -> Sequence[int]:
        """Each deal's place among all the seed's deals, from 1."""
        return range(1, self.size + 1)

    def __str__(self) -> str:
        return "\n".join(map(str, self))

    def __len__(self) -> int:
        return len(self.numbers)

    @overload
    def __getitem__(self, index: int) -> Position: ...

    @overload
    def __getitem__(self, index: slice) -> list[Position]: ...

    def __getitem__(self, index: int | slice) -> Position | list[Position]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        position = self.dealer.deal(self.numbers[index] - 1)
        if self.seat is None:
            return position
        return position.seen_by(position.mover if self.seat == "starter" else self.seat - 1)

    def json_lines(self) -> Iterator[dict[str, Any]]:
        """The objects that `red7-solve deal --json` prints."""
        for number, position in zip(self.numbers, self, strict=True):
            yield {"seed": self.seed, "deal": number, "position": str(position)}

    def to_json(self) -> list[dict[str, Any]]:
        return list(self.json_lines())


def fresh_seed() -> int:
    """A seed that nobody chose, short enough to type."""
    return int.from_bytes(os.urandom(4), "big")
