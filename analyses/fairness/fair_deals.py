"""Going through a seed's deals in order, and keeping the fair ones."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

from analyses.advice.model import rounded
from analyses.deals import MOST_DEALS, Dealer, Deals
from analyses.fairness.band import DEFAULT_BAND, Band
from analyses.fairness.rates import WinRates
from analyses.fairness.replays import Replays
from analyses.notes import Note
from analyses.parallel.pace import Pace
from analyses.parallel.scheduling import Scheduler
from solver.errors import WorkerKilledError
from solver.game.view import View
from solver.search.budget import Monitor, OutOfBudget, Progress

PATIENCE = 10_000  # deals in a row, none of them fair
_FIRST_LOOK = 4  # rounds
_TASK_SECONDS = 0.3
_MOST_DEALS_A_TASK = 32


@dataclass(frozen=True, slots=True, kw_only=True)
class FairDeals(Deals):
    """The first fair deals of a seed. There are fewer than `size` only if `shortfall` says why."""

    band: Band
    kept_numbers: tuple[int, ...]
    win_rates: tuple[WinRates, ...]  # of each deal, in the rounds by which it was chosen
    tried: int
    shortfall: str | None = None

    @property
    def numbers(self) -> Sequence[int]:
        return self.kept_numbers

    def json_lines(self) -> Iterator[dict[str, Any]]:
        band = [*map(rounded, self.band.limits)]
        for fields, rates in zip(Deals.json_lines(self), self.win_rates, strict=True):
            yield fields | {"band": band, "win_rates": [each.to_json() for each in rates]}


def fair_deals(wanted: Deals, points: int | None, jobs: int | None, monitor: Monitor) -> FairDeals:
    """As many as `wanted` has, within so many percentage points of even. `jobs` does not change them."""
    band = Band(wanted.dealer.players, DEFAULT_BAND if points is None else points)
    kept: dict[int, WinRates] = {}
    tried, last_kept, shortfall = 0, 0, "interrupted"
    work = partial(_judge_each, wanted.dealer, band)
    with (
        Scheduler(jobs, Pace(_TASK_SECONDS, _MOST_DEALS_A_TASK)) as scheduler,
        closing(scheduler.results(work, range(MOST_DEALS), monitor.stop.is_set)) as tasks,
    ):
        try:
            for tried, rates in enumerate(chain.from_iterable(tasks), 1):
                if rates:
                    kept[tried], last_kept = rates, tried
                if monitor.report:
                    monitor.report(Progress(f"fair deals among {tried:,}", len(kept), wanted.size))
                if len(kept) == wanted.size or tried - last_kept == PATIENCE:
                    shortfall = Note("no-fair-deal", count=PATIENCE)
                    break
        except WorkerKilledError as error:
            shortfall = str(error)
    return FairDeals(
        wanted.dealer,
        wanted.size,
        wanted.seat,
        band=band,
        kept_numbers=tuple(kept),
        win_rates=tuple(kept.values()),
        tried=tried,
        shortfall=None if len(kept) == wanted.size else shortfall,
    )


def _judge_each(dealer: Dealer, band: Band, indices: Sequence[int], monitor: Monitor) -> list[WinRates]:
    """For each deal that was finished: its rates if it is fair, and else none."""
    found = []
    with suppress(OutOfBudget):
        for index in indices:
            # Not the rounds that `doomed` plays, which are therefore a fresh check.
            replays = Replays(View.at(dealer.deal(index)), f"fair {dealer.seed} {index}", monitor.stop.is_set)
            found.append(replays.rates if _is_fair(replays, band) else ())
    return found


def _is_fair(replays: Replays, band: Band) -> bool:
    """Most deals are lopsided, and show it in a few rounds."""
    look = _FIRST_LOOK
    while True:
        while replays.rounds < look:
            replays.play_round()
        if (verdict := band.verdict(replays.rates)) is not None:
            return verdict
        look += look // 2
