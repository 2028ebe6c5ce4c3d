"""`advise`: every move's chance, points and match chance, from the mover's view."""

from collections.abc import Mapping
from dataclasses import replace
from time import monotonic

from analyses.advice.knowledge import Knowledge
from analyses.advice.model import Advice, AdviceRequest, Endgame
from analyses.advice.ranges import ranges_for
from analyses.advice.search import estimated
from analyses.advice.trials import Estimate
from analyses.answers.endgames import advised_endgame, endgame_proofs
from analyses.answers.figures import Figures
from analyses.answers.proofs import Proof, evident_proofs, joined, searched_proofs
from analyses.answers.replies import with_solved_replies
from solver.errors import Red7Error
from solver.game.move import Move
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.estimator import Estimator


def advise(
    view: View[Position],
    request: AdviceRequest,
    monitor: Monitor | None = None,
    with_reads: bool = True,
    further: Mapping[Move, Proof] | None = None,
    endgame: Endgame | None = None,
) -> Advice:
    """Whatever the view shows, the mover is taken to know.

    `further` is what a longer search proved. It changes the figures of its own moves, and no others.
    `endgame` is an equilibrium that was found with more than this effort.
    """
    position, monitor, began = view.position, monitor or Monitor(), monotonic()
    if reason := why_no_advice(position):
        raise Red7Error(reason)
    request = request.about(view)
    knowledge, objective = Knowledge(view, position.mover), request.objective_in(position)
    estimator = Estimator(position, objective, knowledge.cards_scored, monitor.stop.is_set, request.networks)
    ranges = ranges_for(knowledge, estimator, request)
    figures = Figures(position, estimator)
    guesses = dict(estimator.assess(position))
    proofs = evident_proofs(position, guesses)
    estimates: Mapping[Move, Estimate] = {}
    if objective != "win" or endgame is None:
        endgame = advised_endgame(view, request, monitor)
    if endgame is not None:
        guesses = {move: guesses[move] for move in endgame.chances if move in guesses} | guesses
        proofs = searched_proofs(knowledge, guesses, proofs, replace(request, effort="normal"), monitor)
        further = joined(further or {}, endgame_proofs(endgame, proofs))
    elif request.effort != "instant":
        guesses = dict(sorted(guesses.items(), key=lambda pair: -pair[1].worth(objective)))
        proofs = searched_proofs(knowledge, guesses, proofs, request, monitor)
        guesses |= {move: figures.agreeing(guesses[move], proof) for move, proof in proofs.items()}
        settled = {move: guesses[move] for move, proof in proofs.items() if figures.settles(proof)}
        if len(settled) < len(guesses):
            rest = replace(request, seconds=request.seconds - (monotonic() - began))
            estimates = estimated(knowledge, estimator, ranges, rest, monitor, guesses, settled)
            estimates = with_solved_replies(view, request, monitor, figures, estimates)
    entries = figures.ranked(guesses, estimates, joined(proofs, further or {}))
    reads = ranges.reads() if with_reads and view.moves else None
    return Advice(position, objective, request.effort, entries, reads, monitor.stop.is_set(), endgame)


def why_no_advice(position: Position) -> str | None:
    if position.is_over:
        return f"the round is over, and seat {position.winner} has won: there is no move to advise"
    if position.hidden[position.mover]:
        return (
            f"seat {position.turn} is to move, and its hand has a ?: show that hand, or give the moves "
            "that were made since. For the chance of a seat that is waiting, use doomed"
        )
    return None
