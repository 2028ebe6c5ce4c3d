"""Running a survey, or the rest of one."""

from collections import Counter
from contextlib import closing, nullcontext
from functools import partial
from itertools import islice

from analyses.checks import check_whole
from analyses.deals import MOST_DEALS
from analyses.files import PathLike
from analyses.parallel.pace import Pace
from analyses.parallel.scheduling import Scheduler
from analyses.survey.batch import solve_batch
from analyses.survey.outcome import Outcome
from analyses.survey.settings import Settings
from analyses.survey.store import open_store
from analyses.survey.summary import Survey, summarise
from solver.search.budget import Monitor, Progress

DEFAULT_DEALS = 1000
_DEALS_BETWEEN_REPORTS = 5000
_BATCH_SECONDS = 0.2  # short enough to lose in a crash
_LARGEST_BATCH = 5000


def run_survey(
    settings: Settings,
    deals: int,
    out: PathLike | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    monitor: Monitor | None = None,
) -> Survey:
    """The statistics of the seed's first deals. Those that `out` holds already are not solved again."""
    check_whole("deals", deals, 1, MOST_DEALS)
    if jobs is not None:
        check_whole("jobs", jobs, 1)
    monitor = monitor or Monitor()
    outcomes: Counter[Outcome] = Counter()
    done = nodes = 0

    def report(stage: str) -> None:
        if monitor.report:
            monitor.report(Progress(stage, done, deals))

    with nullcontext() if out is None else open_store(out, settings) as store:
        for outcome, spent in islice(store.earlier(), deals) if store else ():
            outcomes[outcome] += 1
            done, nodes = done + 1, nodes + spent
            if done % _DEALS_BETWEEN_REPORTS == 0:
                report("reading earlier results")
        report("solving deals")
        work = partial(solve_batch, settings, store is not None)
        with (
            Scheduler(jobs, Pace(_BATCH_SECONDS, _LARGEST_BATCH), cluster) as scheduler,
            closing(scheduler.results(work, range(done, deals), monitor.stop.is_set)) as batches,
        ):
            for batch in batches:
                if store:
                    store.append(batch.lines)
                outcomes.update(batch.outcomes)
                done, nodes = done + batch.outcomes.total(), nodes + batch.nodes
                report("solving deals")
                if monitor.stop.is_set():
                    break
    return summarise(settings, outcomes, nodes, interrupted=done < deals)
