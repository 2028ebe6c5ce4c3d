"""The win rates of one position, as far as a budget goes."""

from contextlib import suppress
from math import inf
from time import monotonic

from analyses.fairness.rates import WinRates
from analyses.fairness.replays import Replays
from analyses.portions import WIN_RATES
from solver.errors import TooManyMovesError
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Budget, Monitor, OutOfBudget

ROUNDS = 1000
# For each second of the budget. A count ends the work before the clock does, so that the answer repeats.
EVALUATIONS_A_SECOND = 8000


def win_rates(view: View[Position], budget: Budget, seed: int, monitor: Monitor, began: float) -> WinRates:
    """The budget's time runs from `began`, by `monotonic`. Empty if not one round was finished."""
    seconds, rounds = budget.seconds or inf, budget.samples or ROUNDS
    most = min(EVALUATIONS_A_SECOND * seconds, WIN_RATES * (budget.nodes or inf))
    deadline = max(began + seconds, monotonic() + WIN_RATES * seconds)

    def must_stop() -> bool:
        return monitor.stop.is_set() or replays.evaluations >= most or monotonic() > deadline

    replays: Replays = Replays(view, f"rounds {seed}", must_stop)
    with suppress(OutOfBudget, TooManyMovesError):
        while replays.rounds < rounds and not must_stop():
            monitor.check_in("playing rounds", replays.rounds, rounds)
            replays.play_round()
    return replays.rates
