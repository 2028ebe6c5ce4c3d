"""`advise`: every move's chance, points and match chance, from the mover's view."""

import math
from collections.abc import Iterable, Mapping
from operator import attrgetter

from analyses.advice.knowledge import Knowledge
from analyses.advice.model import DOUBT, Advice, AdviceRequest, MoveAdvice, Proved
from analyses.advice.proofs import Proof, has_the_last_cards
from analyses.advice.ranges import Ranges
from analyses.advice.rollouts import Rolled
from analyses.advice.search import Search
from solver.errors import Red7Error
from solver.game.move import Move
from solver.game.variant import Objective
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.estimator import Estimator, Outlook

READING_NODES = {"instant": 8000, "normal": 12_000}
READING_NODES_A_SECOND = 30_000  # of `deep`
MOST_READING_NODES = 1_000_000
WEIGHED_WORLDS = {"instant": 1024, "normal": 1024, "deep": 16_384}
_GOES_OUT = attrgetter("move.passes")


def advise(
    view: View[Position],
    request: AdviceRequest,
    monitor: Monitor | None = None,
    with_reads: bool = True,
    known: Mapping[Move, Proof] | None = None,
) -> Advice:
    """Whatever the view shows, the mover is taken to know."""
    position, monitor = view.position, monitor or Monitor()
    if reason := why_no_advice(position):
        raise Red7Error(reason)
    knowledge, objective = Knowledge(view, position.mover), request.objective_in(position)
    estimator = Estimator(position, objective, knowledge.cards_scored, monitor.stop.is_set, request.networks)
    ranges = Ranges(
        knowledge, estimator, request.seed, _reading_nodes(request), WEIGHED_WORLDS[request.effort]
    )
    outlooks: Iterable[tuple[Move, Outlook]] = estimator.assess(position)
    proofs, rolled = known or {}, {}
    if request.effort != "instant":
        search = Search(knowledge, estimator, ranges, request, monitor, outlooks)
        outlooks = search.run(proofs).items()
        proofs, rolled = search.proofs, search.rolled
    entries = _entries(position, outlooks)
    if proofs or rolled:
        entries = [_marked(each, proofs.get(each.move), rolled.get(each.move), objective) for each in entries]
    # The sorts are stable: a pass loses a tie, and the network's order settles the other ties.
    entries.sort(key=_GOES_OUT)
    entries.sort(key=attrgetter("chance" if objective == "win" else objective), reverse=True)
    reads = ranges.reads() if with_reads and view.moves else None
    return Advice(position, objective, request.effort, tuple(entries), reads, monitor.stop.is_set())


def why_no_advice(position: Position) -> str | None:
    if position.is_over:
        return f"the round is over, and seat {position.winner} has won: there is no move to advise"
    if position.hidden[position.mover]:
        return (
            f"seat {position.turn} is to move, and its hand has a ?: show that hand, or give the moves "
            "that were made since. For the chance of a seat that is waiting, use doomed"
        )
    return None


def _reading_nodes(request: AdviceRequest) -> int:
    deep = min(READING_NODES_A_SECOND * request.seconds, MOST_READING_NODES)
    return READING_NODES.get(request.effort) or math.ceil(deep)


def _entries(position: Position, outlooks: Iterable[tuple[Move, Outlook]]) -> list[MoveAdvice]:
    """With what is evident: going out loses, and a finished turn wins if no other seat has a card."""
    is_alone, scoring, sure = has_the_last_cards(position), position.variant.scoring, 1 - DOUBT
    entries = []
    for move, (chance, gain, cost, if_won, if_lost) in outlooks:
        proved: Proved | None = "loss" if move.passes else "win" if is_alone and chance == 1 else None
        if proved is None and not DOUBT < chance < sure:
            chance = min(max(chance, DOUBT), sure)
        points, match = (gain - cost, if_won + if_lost) if scoring else (None, None)
        entries.append(MoveAdvice(move, chance, points, match, proved))
    return entries


def _marked(
    entry: MoveAdvice, proof: Proof | None, rolled: Rolled | None, objective: Objective
) -> MoveAdvice:
    """With what the search proved of the move, and with its rollouts."""
    if proof and proof.result:
        entry = entry._replace(chance=float(proof.result == "win"), proved=proof.result)
    if proof and proof.bounds:
        figure = min(max(entry.figure(objective), float(proof.bounds[0])), float(proof.bounds[1]))
        entry = entry._replace(chance=figure) if objective == "win" else entry._replace(points=figure)
    if rolled:
        low, high, figure = *rolled.interval, entry.figure(objective)
        entry = entry._replace(interval=(min(low, figure), max(high, figure)), rollouts=rolled.size)
    return entry
