"""`red7.odds`."""

from threading import Event

from analyses.deals import Start
from analyses.odds import Odds, find_odds
from red7.api import as_position
from red7.api.watching import Watcher, watched
from solver.position import Position


def odds(
    position: Position | str | None = None,
    *,
    players: int | None = None,
    hand: int | None = None,
    start: Start | None = None,
    progress: Watcher | None = None,
    cancel: Event | None = None,
) -> Odds:
    """The exact chance, as the fraction `.stuck`, of having no legal move in basic play.

    With a position it is the mover's, over every way to fill their `?`. Without one it is the
    starter's, over all deals: by default for 2 players, hands of 7, and the lowest card starting.
    """
    with watched(progress, cancel) as monitor:
        return find_odds(None if position is None else as_position(position), players, hand, start, monitor)
