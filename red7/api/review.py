"""`red7.review`"""

from threading import Event

from analyses.advice.efforts import Effort
from analyses.checks import check_whole
from analyses.rounds.judgements import MatchReview, Review
from analyses.rounds.review import review_rounds
from analyses.solve.request import Request
from red7.api.rounds import as_rounds
from red7.api.watching import Watcher, watched
from red7.formats.text import Source
from solver.game.variant import Objective
from solver.search.budget import Budget


def review(
    record: Source,
    *,
    open: bool = False,
    effort: Effort = "normal",
    objective: Objective | None = None,
    time: float | None = None,
    nodes: int | None = None,
    memory: float | None = None,
    samples: int | None = None,
    exact: bool = False,
    seed: int = 0,
    jobs: int = 1,
    progress: Watcher | None = None,
    cancel: Event | None = None,
) -> Review | MatchReview:
    """Judge each move of a record by what its player could know, or with `open` by hindsight.

    `record` is a path, or the record itself: any text that holds a `|`. The budget is for each move.
    For a record of several rounds, `.rounds` has the review of each.
    """
    check_whole("seed", seed)
    check_whole("jobs", jobs, least=1)
    request = Request(objective, budget=Budget.of(time, nodes, memory, samples, exact), seed=seed, jobs=jobs)
    with watched(progress, cancel) as monitor:
        return review_rounds(as_rounds(record), request, open, monitor, effort)
