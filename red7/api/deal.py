"""`red7.deal`."""

from analyses.deals import Dealer, Deals, Deck, Losing, Ones, Passing, Sevens, Start, Viewer, fresh_seed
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
    start: Start = "lowest",
    ones: Ones = "any",
    passing: Passing = "any",
    sevens: Sevens = "any",
    losing: Losing = "passes",
) -> Deals:
    """A sequence of `count` random deals, as positions: `deal(seed=7)[0]` is one.

    A seed gives the same deals on every platform and in every release. Without one, a new seed is
    picked and kept as `.seed`. With `seat`, a number from 1 or "starter", other hands are hidden.
    """
    dealer = Dealer(
        players,
        fresh_seed() if seed is None else seed,
        mode,
        hand,
        deck,
        start,
        ones,
        passing,
        sevens,
        losing,
    )
    return Deals(dealer, count, seat)
