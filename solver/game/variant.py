"""The mode and the table's choices: what stays fixed for a whole match."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from solver.game.cards import ALL_CARDS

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
    mode: Mode = "basic"
    start_left: bool = False  # the seat after the highest card starts
    ones_limited: bool = False  # a 1 takes only from a palette at least as large
    pass_stuck: bool = False  # passing needs there to be no other move
    ones_spare: bool = False  # a 1 takes only from a palette of two cards or more
    sevens_canvas: bool = False  # a 7 cannot put a card onto the deck
    losing_acts: bool = False  # the icons of a play that does not lead act before its player goes out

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


BASIC = Variant()
