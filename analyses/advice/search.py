"""What `normal` and `deep` add to the network's guesses: proofs, then a look ahead, then rollouts."""

from collections.abc import Iterable, Mapping
from time import monotonic

from analyses import portions
from analyses.advice.knowledge import Knowledge
from analyses.advice.lookahead import enumerated, looked_ahead
from analyses.advice.model import AdviceRequest
from analyses.advice.proofs import Proof, overridden, proved_moves
from analyses.advice.ranges import Ranges
from analyses.advice.rollouts import Rolled, rolled_out
from analyses.advice.trials import Trials
from solver.game.move import Move
from solver.search.budget import Budget, Monitor, Progress, worker_count
from solver.search.estimator import TO_THE_END, Estimator, Outlook

MOST_NODES = 70_000  # of `normal`, all told


class Search:
    """After `run`, `proofs` and `rolled` tell where each figure came from."""

    def __init__(
        self,
        knowledge: Knowledge,
        estimator: Estimator,
        ranges: Ranges,
        request: AdviceRequest,
        monitor: Monitor,
        guesses: Iterable[tuple[Move, Outlook]],
    ) -> None:
        self._knowledge, self._estimator, self._ranges = knowledge, estimator, ranges
        self._request, self._monitor, self._position = request, monitor, knowledge.position
        self._objective = estimator.objective
        self._swing = estimator.swing(self._position, knowledge.viewer)
        self._guesses = dict(sorted(guesses, key=lambda pair: -pair[1].worth(self._objective)))
        self._began = monotonic()
        self.proofs: dict[Move, Proof] = {}
        self.rolled: dict[Move, Rolled] = {}

    def run(self, known: Mapping[Move, Proof]) -> dict[Move, Outlook]:
        """Every move's outlook, in the network's order. What is `known` was proved elsewhere."""
        position, estimator, guesses = self._position, self._estimator, self._guesses
        is_deep = self._request.effort == "deep"
        if is_deep:
            estimator.deadline = self._began + self._request.seconds
        else:
            estimator.node_limit = MOST_NODES
        self._report("proving")
        self.proofs = proved_moves(position, guesses, self._objective, self._proof_budget(), self._monitor)
        for move, proof in known.items():
            found = self.proofs.get(move, proof)
            value = found.value if proof.value is None else proof.value
            self.proofs[move] = Proof(proof.result or found.result, value, proof.bounds)
        proved = {
            move: overridden(position, guesses[move], proof, estimator) for move, proof in self.proofs.items()
        }
        settled = {move: proved[move] for move, proof in self.proofs.items() if self._settles(move, proof)}
        self._report("looking ahead")
        settled |= enumerated(
            self._knowledge, estimator, self._ranges, [m for m in guesses if m not in settled]
        )
        outlooks = looked_ahead(self._trials(1), estimator, guesses | proved, settled, self._swing)
        unsettled = [move for move in guesses if move not in settled]
        # With no hidden card and no draw, every rollout of a move would be the same.
        if is_deep and unsettled and (position.has_hidden or position.has_chance):
            self._roll_out(sorted(unsettled, key=lambda move: -outlooks[move].worth(self._objective)))
        return outlooks | {move: found.outlook for move, found in self.rolled.items()}

    def _roll_out(self, ranked: list[Move]) -> None:
        late = self._began + portions.FIRST_RACE * self._request.seconds
        self.rolled = rolled_out(
            self._trials(TO_THE_END),
            ranked,
            self._objective,
            self._swing,
            worker_count(self._request.jobs),
            lambda: monotonic() > late,
            lambda done: self._report("rolling out", done),
        )

    def _proof_budget(self) -> Budget | None:
        position = self._position
        if position.has_hidden:
            return None
        if self._request.effort == "deep":
            share = portions.DEEP_PROOFS_WITH_DRAWS if position.has_chance else portions.DEEP_PROOFS
            return Budget(self._request.seconds).scaled(share)
        return self._request.proofs

    def _settles(self, move: Move, proof: Proof) -> bool:
        """Whether the objective's figure is known."""
        ends_round = move.passes and len(self._position.seats_in) == 2
        return (
            (self._objective == "win" and proof.result is not None) or ends_round or proof.value is not None
        )

    def _trials(self, turns: int) -> Trials:
        return Trials(self._knowledge, self._estimator, self._ranges, turns, self._request.seed)

    def _report(self, stage: str, done: int = 0) -> None:
        if self._monitor.report:
            self._monitor.report(Progress(stage, done, None, self._estimator.nodes))
