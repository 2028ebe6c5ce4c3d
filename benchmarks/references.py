"""The positions of the exactness run, with the naive solver's answers."""

from functools import partial

from tests.support.differential import KINDS, Reference, reference
from tests.support.hidden_differential import HIDDEN_KINDS, HiddenReference, hidden_reference

MAKERS = [
    *(partial(reference, mode=mode, players=players, chance=chance) for mode, players, chance in KINDS),
    *(partial(hidden_reference, mode=mode, players=players) for mode, players in HIDDEN_KINDS),
]


def references(start: int, stop: int, first_seed: int) -> list[Reference | HiddenReference]:
    """Each seed makes one position of each mode, number of players and kind of deck or hidden hands."""
    return [MAKERS[index % len(MAKERS)](first_seed + index // len(MAKERS)) for index in range(start, stop)]
