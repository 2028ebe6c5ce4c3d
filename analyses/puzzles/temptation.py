"""Which wrong moves tempt, going by the engine's first impression. That is only an estimate."""

from analyses.advice.model import AdviceRequest, playable_objective
from analyses.answers.advise import advise
from analyses.puzzles.model import Attempt, Step
from solver.game.view import View


def by_appeal(step: Step) -> list[Attempt]:
    """Every move of a turn, in the order of `advise --effort instant`."""
    objective = playable_objective("win" if step.answer.value is None else "points", step.position)
    advice = advise(View.at(step.position), AdviceRequest("instant", objective), with_reads=False)
    ranks = {entry.move: rank for rank, entry in enumerate(advice.moves)}
    attempts = (*step.accepted, *step.refuted)
    return sorted(attempts, key=lambda attempt: ranks.get(attempt.move.naming(None), len(ranks)))


def fools_engine(step: Step) -> bool:
    return by_appeal(step)[0] not in step.accepted
