"""The engine as a player, at full strength or weakened."""

import math
from dataclasses import dataclass, replace

from analyses.advice.model import Advice, AdviceRequest
from analyses.answers.advise import advise
from analyses.answers.endgames import equilibrium_strategy
from solver.game.move import Move
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.estimator import TYPICAL_POINTS

STRONGEST = 5
# By level: the loss, in rounds, that makes a move e times less likely. So errors come where moves look alike.
SLOPPINESS = {1: 0.3, 2: 0.12, 3: 0.05, 4: 0.015}


@dataclass(frozen=True, slots=True)
class EnginePlayer:
    """Below the strongest level it neither searches nor reads the table."""

    request: AdviceRequest
    level: int = STRONGEST

    def move_probabilities(self, view: View[Position], monitor: Monitor | None = None) -> dict[Move, float]:
        if self.level == STRONGEST:
            if strategy := equilibrium_strategy(view, self.request):
                return strategy
            advice = advise(view, self.request, monitor, with_reads=False)
            return dict(advice.equilibrium.strategy) if advice.equilibrium else {advice.best: 1.0}
        advice = advise(view, replace(self.request, effort="instant"), with_reads=False)
        odds = _odds(advice, SLOPPINESS[self.level])
        return {move: each / sum(odds.values()) for move, each in odds.items()}


def _odds(advice: Advice, sloppiness: float) -> dict[Move, float]:
    """Nobody folds by a slip, so a pass is played only where it is best."""
    best, objective = advice.moves[0], advice.objective
    swing = {"win": 1, "points": 2 * TYPICAL_POINTS, "match": 1 / advice.position.players}[objective]
    return {
        entry.move: math.exp((entry.figure(objective) - best.figure(objective)) / (swing * sloppiness))
        for entry in advice.moves
        if entry is best or not entry.move.passes
    }
