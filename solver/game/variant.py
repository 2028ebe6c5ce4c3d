"""The mode and the table's choices: what stays fixed for a whole match."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, TypeAlias, get_args

from solver.game.cards import ALL_CARDS
from solver.game.switches import ICON_SWITCHES, SWITCH_WORDS

Mode: TypeAlias = Literal["basic", "advanced", "icons", "expert"]
Objective: TypeAlias = Literal["win", "points", "match"]

MODES: tuple[Mode, ...] = get_args(Mode)
OBJECTIVES: tuple[Objective, ...] = get_args(Objective)
HAND_SIZE = 7
MATCH_TARGETS = {2: 40, 3: 35, 4: 30}


def most_cards_scored(players: int) -> int:
    """With more, too few are left to deal, and the match ends."""
    return ALL_CARDS.bit_count() - players * (HAND_SIZE + 1)


@dataclass(frozen=True, slots=True)
class Variant:
    """Each unusual word of a switch is a field: `ones=spare` sets `ones_spare`."""

    mode: Mode = "basic"
    start_left: bool = False  # the seat after the highest card starts
    ones_limited: bool = False  # a 1 takes only from a palette at least as large
    pass_stuck: bool = False  # passing needs there to be no other move
    ones_spare: bool = False  # a 1 takes only from a palette of two cards or more
    sevens_canvas: bool = False  # a 7 cannot put a card onto the deck
    losing_acts: bool = False  # the icons of a play that does not lead act before its player goes out

    def changed(self, rules: Mapping[str, str]) -> "Variant":
        """With the mode and the switches that `rules` names. Its words must be valid."""
        fields: dict[str, Any] = {"mode": rules.get("mode", self.mode)}
        for name in SWITCH_WORDS.keys() & rules.keys():
            fields |= {f"{name}_{word}": word == rules[name] for word in SWITCH_WORDS[name][1:]}
        return replace(self, **fields)

    @property
    def switches(self) -> dict[str, str]:
        """The word of every switch."""
        return {name: words[0] for name, words in SWITCH_WORDS.items()} | dict(unusual_switches(self))

    @property
    def in_effect(self) -> "Variant":
        """Without the switches that its mode does not use."""
        return self if self.icons else self.changed({name: SWITCH_WORDS[name][0] for name in ICON_SWITCHES})

    @property
    def scoring(self) -> bool:
        """Whether rounds are scored and high discards may draw."""
        return self.mode in ("advanced", "expert")

    @property
    def icons(self) -> bool:
        return self.mode in ("icons", "expert")

    @property
    def uses_deck(self) -> bool:
        return self.mode != "basic"

    @property
    def has_losing_plays(self) -> bool:
        """Whether a play that does not lead is a move of its own, and not just a pass."""
        return self.losing_acts and self.icons

    @property
    def default_objective(self) -> Objective:
        return "points" if self.scoring else "win"


@cache
def unusual_switches(variant: Variant) -> tuple[tuple[str, str], ...]:
    """Each one's name and word."""
    every = ((name, word) for name, words in SWITCH_WORDS.items() for word in words[1:])
    return tuple((name, word) for name, word in every if getattr(variant, f"{name}_{word}"))


BASIC = Variant()
