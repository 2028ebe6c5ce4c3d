"""An arena from its first deal, or from where its log ends, until it is over or stopped."""

from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from analyses.arena.contest import Contest, Outcome
from analyses.arena.duplicate import Played, dismiss_bots, left_behind, play_deals
from analyses.arena.guests import ProcessPlayer
from analyses.arena.log import open_log
from analyses.arena.standings import Arena, Fault
from analyses.arena.tally import Tally
from analyses.checks import check_whole
from analyses.deals import MOST_DEALS
from analyses.files import PathLike
from analyses.parallel.pace import Pace
from analyses.parallel.scheduling import Scheduler
from solver.errors import BotError, WorkerKilledError
from solver.search.budget import Monitor, Progress, worker_count

DEFAULT_DEALS = 1000
MOST_UNDECIDED_DEALS = 100_000
_TASK_SECONDS = 0.2
_MOST_DEALS_A_TASK = 500
_MOST_PROCESSES = 64  # of bots, unless `jobs` is given


def run_arena(
    contest: Contest,
    deals: int,
    jobs: int | None,
    monitor: Monitor,
    log: PathLike | None = None,
    write_games: Callable[[str], object] = len,
) -> Arena:
    """A `BotError` holds the results of the deals before it."""
    check_whole("deals", deals, 1, MOST_DEALS)
    tally, fault = Tally(contest), None

    def is_over() -> bool:
        return tally.is_decided or tally.deals == deals

    def count(outcome: Outcome) -> None:
        tally.add(outcome)
        write_games(outcome.games)

    with ExitStack() as stack:
        kept = None if log is None else stack.enter_context(open_log(log, contest))
        for outcome in kept.earlier() if kept else ():
            count(outcome)
            if is_over() or monitor.stop.is_set():
                break
        if kept and not is_over():
            kept.check_weights(tally.deals)
        tasks = stack.enter_context(closing(_played(contest, range(tally.deals, deals), jobs, monitor)))
        while not (is_over() or fault) and (played := next(tasks, None)):
            for outcome in played.outcomes:
                if not is_over():
                    count(outcome)
                    if kept:
                        kept.append(tally.deals, outcome)
            fault = None if is_over() else played.fault
            if monitor.report:
                monitor.report(Progress("playing deals", tally.deals, deals))
    found = replace(
        tally.results(),
        interrupted=monitor.stop.is_set() and not is_over(),
        fault=Fault(fault.bot, fault.position, str(fault)) if fault else None,
    )
    if fault and not found.interrupted:
        fault.results = found
        raise fault
    return found


def _played(
    contest: Contest, indices: range, jobs: int | None, monitor: Monitor
) -> Generator[Played, None, None]:
    """Runs of deals, in order."""
    apart = sum(isinstance(contest.bots[bot].player, ProcessPlayer) for bot in contest.seatings[0])
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="red7-"))) if apart else None
        stack.callback(dismiss_bots, folder)
        if jobs is None and apart:
            jobs = min(worker_count(None), max(1, _MOST_PROCESSES // (apart * len(contest.seatings))))
        index, work = indices.start, partial(play_deals, contest, folder)
        try:
            with (
                Scheduler(jobs, Pace(_TASK_SECONDS, _MOST_DEALS_A_TASK)) as scheduler,
                closing(scheduler.results(work, indices, monitor.stop.is_set)) as tasks,
            ):
                for played in tasks:
                    index += len(played.outcomes)
                    yield played
        except WorkerKilledError:
            yield Played(
                [], BotError("a worker died, or a function in it did: if memory ran out, lower --jobs")
            )
        yield left_behind(folder, index)
