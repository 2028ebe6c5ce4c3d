"""Running a survey, or the rest of one."""

from collections.abc import Sequence
from contextlib import closing, nullcontext
from functools import partial
from itertools import islice

from analyses.checks import check_whole
from analyses.deals import MOST_DEALS
from analyses.files import PathLike
from analyses.parallel.pace import Pace
from analyses.parallel.scheduling import Scheduler
from analyses.survey.batch import Task, solve_batch
from analyses.survey.changes import changes_text, plays_alike
from analyses.survey.ledger import Ledger
from analyses.survey.own import OwnDeal
from analyses.survey.settings import Settings
from analyses.survey.store import open_store
from analyses.survey.summary import Survey
from solver.errors import Red7Error
from solver.search.budget import Monitor, Progress

_DEALS_BETWEEN_REPORTS = 5000
_BATCH_SECONDS = 0.2  # short enough to lose in a crash
_LARGEST_BATCH = 5000


def run_survey(
    settings: Settings,
    deals: int | Sequence[OwnDeal],
    out: PathLike | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    monitor: Monitor | None = None,
    keeps_rows: bool = False,
) -> Survey:
    """Of the seed's first deals, or the user's own. Those that `out` holds already are not solved again."""
    own, size = (None, deals) if isinstance(deals, int) else (deals, len(deals))
    check_whole("deals", size, 1, MOST_DEALS)
    _check_versus(settings, own)
    monitor, ledger = monitor or Monitor(), Ledger(settings, own, keeps_rows)
    tasks: Sequence[Task] = range(size) if own is None else list(enumerate(deal.position for deal in own))

    def report(stage: str) -> None:
        if monitor.report:
            monitor.report(Progress(stage, ledger.deals, size))

    scheduler = Scheduler(jobs, Pace(_BATCH_SECONDS, _LARGEST_BATCH), cluster)
    with scheduler, nullcontext() if out is None else open_store(out, settings) as store:
        for findings in islice(store.earlier(own), size) if store else ():
            ledger.add(findings)
            if ledger.deals % _DEALS_BETWEEN_REPORTS == 0:
                report("reading earlier results")
        if store and ledger.deals < size:
            store.check_weights(ledger.deals)
        report("solving deals")
        work = partial(solve_batch, settings, store is not None)
        with closing(scheduler.results(work, tasks[ledger.deals :], monitor.stop.is_set)) as batches:
            for batch in batches:
                if store:
                    store.append(batch.lines)
                for findings in batch.findings:
                    ledger.add(findings)
                report("solving deals")
                if monitor.stop.is_set():
                    break
    return ledger.survey(interrupted=ledger.deals < size)


def _check_versus(settings: Settings, own: Sequence[OwnDeal] | None) -> None:
    samples = [None] if own is None else [deal.position for deal in own]
    other = settings.versus
    if other and all(plays_alike(settings.deal(0, sample), other.deal(0, sample)) for sample in samples):
        raise Red7Error(
            f"versus {changes_text(settings.versus_changes)} changes nothing: the deals have that rule"
            " already, or their mode does not use it"
        )
