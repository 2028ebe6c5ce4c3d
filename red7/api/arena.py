"""`red7.arena`"""

from collections.abc import Sequence
from threading import Event
from typing import Unpack

from analyses.arena.bots import BotFunction, bot_from
from analyses.arena.duplicate import DEFAULT_DEALS, run_arena, seats_for
from analyses.arena.standings import Arena
from analyses.deals import Dealer
from red7.api.watching import Watcher, watched
from solver.errors import Red7Error
from solver.game.switches import Switches, rules_of
from solver.game.variant import HAND_SIZE, Mode


def arena(
    bots: Sequence[BotFunction | str],
    deals: int = DEFAULT_DEALS,
    *,
    players: int | None = None,
    mode: Mode = "basic",
    seed: int = 0,
    hand: int = HAND_SIZE,
    jobs: int | None = None,
    progress: Watcher | None = None,
    cancel: Event | None = None,
    **switches: Unpack[Switches],
) -> Arena:
    """Play each deal from every seat, and give each bot's share of the rounds and its points, in `.bots`.

    A bot is a function from a position, as its seat sees it, to a move or its text; or "engine",
    "greedy" or "random"; or "file.py:function". With more `players` than bots, the last bot takes the
    other seats. All cores are used, except that functions run in this process unless you give `jobs`.
    """
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise Red7Error('give the bots as a list, such as [my_bot, "engine"]')
    dealer = Dealer(seats_for(bots, players), seed, hand=hand).under(rules_of(switches, mode=mode))
    if jobs is None and any(map(callable, bots)):
        jobs = 1  # another process would not share a function's state
    with watched(progress, cancel) as monitor:
        return run_arena(list(map(bot_from, bots)), dealer, deals, jobs, monitor)
