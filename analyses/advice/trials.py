"""Moves played on in the same batches of worlds, so that most of the luck cancels between them."""

from collections.abc import Callable, Iterable, Sequence

from analyses.advice.knowledge import Knowledge
from analyses.advice.ranges import BATCH, Ranges
from solver.game.move import Move
from solver.search.estimator import Estimator, Outlook, mean_outlook

Mapper = Callable[[Callable[[int], dict[Move, Outlook]], Iterable[int]], Iterable[dict[Move, Outlook]]]


class Trials:
    """`batches[move]` has the mean outlook in each of the first so many batches."""

    def __init__(
        self, knowledge: Knowledge, estimator: Estimator, ranges: Ranges, turns: int, seed: int
    ) -> None:
        self._knowledge, self._estimator, self._ranges = knowledge, estimator, ranges
        self._turns, self._seed = turns, seed
        self.batches: dict[Move, list[Outlook]] = {}

    def prepare(self) -> None:
        """Weigh the hidden hands now, so that it is done once and is not taken for the cost of a batch."""
        self._ranges.batch(0)

    def extend(self, moves: Sequence[Move], count: int, mapper: Mapper = map) -> None:
        """Bring each move up to `count` batches. What is done before `OutOfBudget` is kept."""
        done = {move: len(self.batches.get(move, ())) for move in moves}
        position, viewer = self._knowledge.position, self._knowledge.viewer
        private = self._knowledge.private_in(position)

        def play_on(index: int) -> dict[Move, Outlook]:
            behind = [move for move in moves if done[move] <= index]
            worlds, seed = self._ranges.batch(index), hash((index, self._seed, self._turns))
            found = self._estimator.roll_out(position, viewer, private, behind, worlds, self._turns, seed)
            return dict(zip(behind, found, strict=True))

        for found in mapper(play_on, range(min(done.values(), default=count), count)):
            for move, outlook in found.items():
                self.batches.setdefault(move, []).append(outlook)

    def mean(self, move: Move, count: int | None = None) -> Outlook:
        """Over the first `count` batches, or all."""
        return mean_outlook(self.batches[move][:count])

    def effective_worlds(self, move: Move) -> float:
        return self._ranges.effective_worlds(BATCH * len(self.batches[move]))

    def most_tried(self) -> Move:
        return max(self.batches, key=lambda move: len(self.batches[move]))


def combined(*terms: tuple[float, Outlook]) -> Outlook:
    """A weighted sum of outlooks, kept within what an outlook can be."""
    weights, outlooks = zip(*terms, strict=True)
    chance, gain, cost, if_won, if_lost = (
        max(0.0, sum(weight * figure for weight, figure in zip(weights, figures, strict=True)))
        for figures in zip(*outlooks, strict=True)
    )
    chance = min(chance, 1.0)
    return Outlook(chance, gain, cost, min(if_won, chance), min(if_lost, 1 - chance))
