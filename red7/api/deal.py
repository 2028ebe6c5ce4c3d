"""`red7.deal`."""

from threading import Event
from typing import Unpack

from analyses.deals import Dealer, Deals, Deck, Viewer, fresh_seed
from red7.api.watching import Watcher, watched
from solver.errors import Red7Error
from solver.game.switches import Switches, rules_of
from solver.game.variant import HAND_SIZE, Mode


def deal(
    players: int = 2,
    *,
    count: int = 1,
    seed: int | None = None,
    mode: Mode = "basic",
    hand: int = HAND_SIZE,
    deck: Deck = "unknown",
    seat: Viewer | None = None,
    fair: bool = False,
    band: int | None = None,
    jobs: int | None = 1,
    progress: Watcher | None = None,
    cancel: Event | None = None,
    **switches: Unpack[Switches],
) -> Deals:
    """A sequence of `count` random deals, as positions: `deal(seed=7)[0]` is one.

    A seed gives the same deals on every platform and in every release. Without one, a new seed is
    picked and kept as `.seed`. With `seat`, a number from 1 or "starter", other hands are hidden.

    `fair` keeps only deals in which each seat's estimated win rate is within `band` percentage points
    of even, 10 by default. The result then has `.win_rates`, and if it is short, a `.shortfall`.
    """
    if not isinstance(fair, bool):
        raise Red7Error(f"fair must be True or False, not {fair!r}: for another width, add band=5")
    if band is not None and not fair:
        raise Red7Error("band says how even a fair deal must be: add fair, or leave band out")
    dealer = Dealer(players, fresh_seed() if seed is None else seed, hand=hand)
    deals = Deals(dealer.under(rules_of(switches, mode=mode, deck=deck)), count, seat)
    if not fair:
        return deals
    from analyses.fairness.fair_deals import fair_deals  # plain deals do not wait for the engine

    with watched(progress, cancel) as monitor:
        return fair_deals(deals, band, jobs, monitor)
