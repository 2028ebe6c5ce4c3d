"""What a seat sees, as an array of one size for every mode and number of players."""

from typing import Any

import numpy as np

from analyses.environment.actions import ACTION_NAMES, CARDS, PLACES, MoveEntry
from solver.game.cards import COLOURS
from solver.game.variant import MATCH_TARGETS
from solver.position import Position

Observation = dict[str, Any]

_SEATS = max(MATCH_TARGETS)
_BITS = np.array(CARDS)
SIZE = (2 * _SEATS + 3) * len(CARDS) + len(COLOURS) + 3 * _SEATS + 4 + len(ACTION_NAMES)


def observation_of(seen: Position, seat: int, entry: MoveEntry | None) -> Observation:
    """`seen` holds only what the seat may see. It has an `entry` if it is to move.

    Seats are listed from the observer's own, with zeros for those that the table lacks.
    """
    seats = [(seat + step) % seen.players for step in range(seen.players)]

    def by_seat(values: list[int]) -> list[int]:
        return values + [0] * (_SEATS - len(seats))

    sets = [
        *by_seat([seen.hands[each] for each in seats]),
        *by_seat([seen.palettes[each] for each in seats]),
        seen.gone,
        seen.unseen,
    ]
    depths = np.zeros(len(CARDS), np.int8)
    depths[[PLACES[card] for card in seen.deck]] = range(1, len(seen.deck) + 1)
    facts = [
        *(seen.rule == colour for colour in COLOURS),
        *by_seat([seen.hand_size(each) for each in seats]),
        *by_seat([each in seen.seats_in for each in seats]),
        *by_seat([each == seen.mover for each in seats]),
        *(seen.deck_size, seen.paused, seen.variant.scoring, seen.variant.icons),
    ]
    taken, mask = np.zeros(len(ACTION_NAMES), np.int8), np.zeros(len(ACTION_NAMES), np.int8)
    if entry:
        taken[list(entry.taken)] = mask[list(entry.legal)] = 1
    planes = np.array(sets, np.int64)[:, None] >> _BITS & 1
    parts = (planes.ravel(), depths, facts, taken)
    return {"observation": np.concatenate(parts).astype(np.int8), "action_mask": mask}
