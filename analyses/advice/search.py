"""What `normal` and `deep` add to the network's guesses: rollouts, in every world if there are few."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from math import ceil, inf, sqrt
from time import monotonic

from analyses import portions
from analyses.advice.knowledge import Knowledge
from analyses.advice.model import AdviceRequest
from analyses.advice.race import Aims, entrants
from analyses.advice.ranges import Ranges, node_share
from analyses.advice.trials import Estimate, Terms, Trial, interval_around
from analyses.hidden.worlds import count_worlds, every_filling
from analyses.parallel.ordered import Pool
from analyses.statistics import Z_95
from solver.game.move import Move
from solver.kernel.network.shape import STAGES
from solver.search.budget import Monitor, OutOfBudget, Progress, worker_count
from solver.search.estimator import Estimator, Outlook, Worlds, mean_outlook
from solver.search.searcher import NO_NODE_LIMIT

NODES = 160_000  # of `normal`: no batch begins beyond them
NODES_WITH_ICONS = 320_000  # hands have several times the moves
LEAST_SHARE = 0.75  # that is left however long the reading took
OVERRUN = 1.25  # times the nodes: a batch is given up
# Gaps and widths are in rounds.
NORMAL_AIMS = Aims(
    separation=2,
    negligible=0.003,
    half_width=0.022,
    least_luck=0.004,
    fewest_batches=2,
    moves_at_once=1,
    most_moves=400,
)
DEEP_AIMS = Aims(
    separation=3,
    negligible=0.002,
    half_width=0.01,
    least_luck=0,
    fewest_batches=16,
    moves_at_once=8,
    most_moves=4000,
)
NORMAL_LEEWAY = 0.008  # its interval is to hold the figure of `deep`, which has luck of its own
FEWEST_WORLDS_A_BATCH = 20
BATCHES_A_TASK = 8
MOST_WORLDS_COUNTED = 1000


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
    began, is_deep = monotonic(), request.effort == "deep"
    if is_deep:
        estimator.deadline = began + portions.DEEP_READING * request.seconds
    search = _Search(knowledge, estimator, ranges, request.seed, monitor, guesses, settled)
    if is_deep:
        estimator.deadline = began + request.seconds
    nodes = (NODES_WITH_ICONS if knowledge.position.variant.icons else NODES) * node_share(request, estimator)
    start = estimator.nodes
    nodes = max(nodes - start, LEAST_SHARE * nodes)  # reading the moves so far has taken the rest
    estimator.node_limit = start + ceil(OVERRUN * nodes)
    with suppress(OutOfBudget):
        search.count_worlds(lambda: estimator.nodes - start < nodes / 2)
        aims = NORMAL_AIMS._replace(half_width=NORMAL_AIMS.half_width / sqrt(request.search_share))
        search.race(aims, lambda: (estimator.nodes - start) / nodes, Pool(1), 1)
    estimator.node_limit = NO_NODE_LIMIT
    if is_deep and (left := estimator.deadline - monotonic()) > 0:
        with suppress(OutOfBudget):
            search.count_worlds(lambda: True)
            pool = Pool(worker_count(request.jobs))
            search.race(
                DEEP_AIMS, lambda: 1 - (estimator.deadline - monotonic()) / left, pool, BATCHES_A_TASK
            )
    return search.estimates(0 if is_deep else NORMAL_LEEWAY)


class _Search:
    def __init__(
        self,
        knowledge: Knowledge,
        estimator: Estimator,
        ranges: Ranges,
        seed: int,
        monitor: Monitor,
        guesses: Mapping[Move, Outlook],
        settled: Mapping[Move, Outlook],
    ) -> None:
        self._knowledge, self._estimator, self._ranges = knowledge, estimator, ranges
        self._seed, self._monitor, self._guesses = seed, monitor, guesses
        position, objective = knowledge.position, estimator.objective
        self._private = knowledge.private_in(position)
        square = max(1, position.unseen.bit_count())  # worlds in which each card comes once in each place
        size = square * ceil(FEWEST_WORLDS_A_BATCH / square)
        self._terms = Terms(
            objective, estimator.swing(position, knowledge.viewer), size, ranges.effective_size
        )
        self._trials = {
            move: Trial(guess, self._terms) for move, guess in guesses.items() if move not in settled
        }
        self._counted: dict[Move, Estimate] = {}
        self._best_known = max((outlook.worth(objective) for outlook in settled.values()), default=-inf)

    def estimates(self, leeway: float) -> dict[Move, Estimate]:
        return self._counted | {move: trial.estimate(leeway) for move, trial in self._trials.items()}

    def count_worlds(self, may_go_on: Callable[[], bool]) -> None:
        """Play the moves to the end in every world, where those are few and all as likely."""
        position = self._knowledge.position
        count = count_worlds(position)
        if position.has_chance or count > MOST_WORLDS_COUNTED or (count > 1 and self._ranges.evidence):
            return
        worlds = array("Q")
        for hands in every_filling(position):
            worlds.extend([hand ^ shown for hand, shown in zip(hands, position.hands, strict=True)])
            worlds.extend([0] * (4 - position.players))
        for move in list(self._trials):
            if count > 1 and not may_go_on():
                return
            stages = self._rolled_out(move, worlds, STAGES, 0)
            found = self._every_world(stages[-1], count) if count > 1 else self._one_playout(move, stages)
            self._counted[move] = found
            self._best_known = max(self._best_known, found.outlook.worth(self._terms.objective))
            del self._trials[move]

    def _every_world(self, outlook: Outlook, count: int) -> Estimate:
        """It is exact only in a duel where a seat is down to its last card.

        In a longer one, rollouts choose by one look, and might end otherwise in any world if they searched.
        """
        position = self._knowledge.position
        if len(position.seats_in) == 2 and min(map(position.hand_size, position.seats_in)) <= 1:
            return Estimate(outlook, None)
        variance = (outlook.chance * (1 - outlook.chance) + 1 / count) / count
        reach = Z_95 * sqrt(variance) * self._terms.swing
        return Estimate(outlook, interval_around(outlook, reach, self._terms.objective), count)

    def _one_playout(self, move: Move, stages: Sequence[Outlook]) -> Estimate:
        """With nothing unknown a move has one playout, whose end may hang on any close call in it."""
        objective, outlooks = self._terms.objective, [self._guesses[move], *stages]
        outlook = mean_outlook(outlooks)
        reach = max(abs(each.worth(objective) - outlook.worth(objective)) for each in outlooks)
        return Estimate(outlook, interval_around(outlook, reach, objective), 1)

    def race(self, aims: Aims, spent: Callable[[], float], pool: Pool, fewest_added: int) -> None:
        """What is done before `OutOfBudget` is kept."""
        if not self._trials:
            return
        objective, swing = self._terms.objective, self._terms.swing
        # A match's chance is read in the same points as a round's, however little the round matters to it.
        width = aims.half_width * (max(swing, 0.5) if objective == "match" else swing)
        aims = aims._replace(
            negligible=aims.negligible * swing, half_width=width, least_luck=aims.least_luck * swing
        )
        moves = {trial: move for move, trial in self._trials.items()}
        for trials in entrants(list(moves), self._best_known, aims, spent):
            tasks = []
            for trial in trials:
                move, done = moves[trial], trial.batches
                batches = range(done, done + max(fewest_added, done // 4))
                starts = range(0, len(batches), fewest_added)
                tasks += [(move, batches[at : at + fewest_added]) for at in starts]
            tasks.sort(key=lambda task: task[1].start)
            for (move, _), found in zip(tasks, pool.map(self._batches, tasks), strict=True):
                self._trials[move].add(found)
            if self._monitor.report:
                done = self._terms.batch_size * sum(trial.batches for trial in self._trials.values())
                self._monitor.report(Progress("rolling out", done, None, self._estimator.nodes))

    def _batches(self, task: tuple[Move, range]) -> list[list[Outlook]]:
        """A move's first batch goes one turn ahead and its second two, which is enough to rule most out."""
        (move, batches), size = task, self._terms.batch_size
        return [
            self._rolled_out(move, self._ranges.worlds(at * size, size), min(at + 1, STAGES), at * size)
            for at in batches
        ]

    def _rolled_out(self, move: Move, worlds: Worlds, stages: int, first_world: int) -> list[Outlook]:
        position, viewer = self._knowledge.position, self._knowledge.viewer
        return self._estimator.roll_out(
            position, viewer, self._private, move, worlds, stages, self._seed, first_world
        )
