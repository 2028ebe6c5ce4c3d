"""The mode and the table's choices: what stays fixed for a whole match."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

Mode: TypeAlias = Literal["basic", "advanced", "icons", "expert"]
Objective: TypeAlias = Literal["win", "points", "match"]

MODES: tuple[Mode, ...] = get_args(Mode)
OBJECTIVES: tuple[Objective, ...] = get_args(Objective)
HAND_SIZE = 7
MATCH_TARGETS = {2: 40, 3: 35, 4: 30}


@dataclass(frozen=True, slots=True)
class Variant:
    mode: Mode = "basic"
    start_left: bool = False  # the seat after the highest card starts
    ones_limited: bool = False  # a 1 takes only from a palette at least as large
    pass_stuck: bool = False  # passing needs there to be no other move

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
    def default_objective(self) -> Objective:
        return "points" if self.scoring else "win"


BASIC = Variant()
