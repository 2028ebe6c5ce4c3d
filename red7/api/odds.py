"""`red7.odds`."""

from threading import Event
from typing import Unpack

from analyses.odds.odds import Odds, find_odds
from red7.api import as_position
from red7.api.watching import Watcher, watched
from solver.game.switches import Switches, rules_of
from solver.game.variant import Mode
from solver.position import Position


def odds(
    position: Position | str | None = None,
    *,
    players: int | None = None,
    hand: int | None = None,
    mode: Mode | None = None,
    progress: Watcher | None = None,
    cancel: Event | None = None,
    **switches: Unpack[Switches],
) -> Odds:
    """The exact chance, as the fraction `.stuck`, of having no legal move.

    With a position it is the mover's, over every way to fill their `?`. Without one it is the
    starter's, over all deals: by default for 2 players in basic mode, with hands of 7.
    """
    parsed = None if position is None else as_position(position)
    with watched(progress, cancel, searches=False) as monitor:
        return find_odds(parsed, players, hand, rules_of(switches, mode=mode), monitor)
