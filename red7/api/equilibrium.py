"""`red7.equilibrium`"""

from threading import Event
from typing import TYPE_CHECKING

from analyses.equilibrium import solving
from analyses.equilibrium.model import DEFAULT_GAP, Equilibrium, EquilibriumRequest
from red7.api.rounds import Moves, as_view
from red7.api.watching import Watcher, watched
from red7.formats.text import Source
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Budget, Monitor

if TYPE_CHECKING:
    from analyses.arena.calling import BotFunction


def equilibrium(
    position: Position | str | None = None,
    moves: Moves = (),
    *,
    record: Source | None = None,
    open: bool = False,
    blind: bool = False,
    gap: float = DEFAULT_GAP,
    range: bool = False,
    against: "BotFunction | str | None" = None,
    time: float | None = None,
    nodes: int | None = None,
    memory: float | None = None,
    exact: bool = False,
    seed: int = 0,
    jobs: int = 1,
    progress: Watcher | None = None,
    cancel: Event | None = None,
) -> Equilibrium:
    """Solve a duel with hidden hands and no draws: the proved `.bounds`, and in `.moves` the strategy.

    `range` fills `.range` with every hand's strategy. `against` takes a bot, as `arena` does, and fills
    `.against` with what a best response gains against it. A `record` is seen as its mover saw it, unless it
    is `open`.
    """
    blind = blind or (record is not None and not open)
    request = EquilibriumRequest(gap, Budget.of(time, nodes, memory, None, exact), range, jobs)
    with watched(progress, cancel) as monitor:
        view = as_view(position, moves, record, blind, open)
        return equilibrium_against(view, request, against, monitor, seed)


def equilibrium_against(
    view: View[Position],
    request: EquilibriumRequest,
    bot: "BotFunction | str | None",
    monitor: Monitor,
    seed: int = 0,
) -> Equilibrium:
    if bot is None:
        return solving.equilibrium(view, request, monitor)
    from analyses.arena.bots import bot_from  # only a bot needs the arena and the engine
    from analyses.arena.exploitability import exploited

    rival = bot_from(bot, seed)
    return exploited(solving.equilibrium(view, request, monitor), rival, request.budget, monitor)
