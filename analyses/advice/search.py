"""What `normal` and `deep` add to the network's guesses: a look ahead, then rollouts."""

from collections.abc import Mapping
from time import monotonic
from typing import NamedTuple

from analyses import portions
from analyses.advice.knowledge import Knowledge
from analyses.advice.lookahead import MARGIN, enumerated, looked_ahead
from analyses.advice.model import AdviceRequest
from analyses.advice.ranges import Ranges
from analyses.advice.rollouts import rolled_out
from analyses.advice.trials import Trials
from solver.game.move import Move
from solver.search.budget import Monitor, Progress, worker_count
from solver.search.estimator import TO_THE_END, Estimator, Outlook

MOST_NODES = 70_000  # of `normal`, all told


class Estimate(NamedTuple):
    outlook: Outlook
    interval: tuple[float, float] | None  # 95%, of the objective's figure; None if every world was counted
    rollouts: int = 0


def estimated(
    knowledge: Knowledge,
    estimator: Estimator,
    ranges: Ranges,
    request: AdviceRequest,
    monitor: Monitor,
    guesses: Mapping[Move, Outlook],
    settled: Mapping[Move, Outlook],
) -> dict[Move, Estimate]:
    """For each move that is not `settled`. The `guesses` are the network's, for every move, best first."""
    position, objective, began = knowledge.position, estimator.objective, monotonic()
    swing = estimator.swing(position, knowledge.viewer)

    def report(stage: str, done: int = 0) -> None:
        if monitor.report:
            monitor.report(Progress(stage, done, None, estimator.nodes))

    if request.effort == "deep":
        estimator.deadline = began + request.seconds
    else:
        estimator.node_limit = MOST_NODES
    report("looking ahead")
    counted = enumerated(knowledge, estimator, ranges, [move for move in guesses if move not in settled])
    trials = Trials(knowledge, estimator, ranges, 1, request.seed)
    outlooks = looked_ahead(trials, estimator, guesses, {**settled, **counted}, swing)
    known = {*settled, *counted}
    worths = {move: outlooks[move].worth(objective) for move in guesses if move not in known}
    found = {move: Estimate(outlook, None) for move, outlook in counted.items()}
    for move, worth in worths.items():
        found[move] = Estimate(outlooks[move], (worth - MARGIN * swing, worth + MARGIN * swing))
    # With no hidden card and no draw, every rollout of a move would be the same.
    if request.effort == "deep" and worths and (position.has_hidden or position.has_chance):
        rolled = rolled_out(
            Trials(knowledge, estimator, ranges, TO_THE_END, request.seed),
            sorted(worths, key=worths.__getitem__, reverse=True),
            objective,
            swing,
            worker_count(request.jobs),
            lambda: monotonic() > began + portions.FIRST_RACE * request.seconds,
            lambda done: report("rolling out", done),
        )
        found |= {move: Estimate(*each) for move, each in rolled.items()}
    return found
