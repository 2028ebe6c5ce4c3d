"""Which positions have an equilibrium that can be found, and the game that both seats know they are in."""

from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from analyses.advice.knowledge import Knowledge
from analyses.advice.model import AdviceRequest
from analyses.advice.ranges import MOST_MOVES_READ
from analyses.advice.weighing import CARE, SLIPS
from solver.game.cards import CardSet
from solver.game.move import cards_spent
from solver.game.view import View, hiding
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.estimator import Estimator

# A seat's earlier moves are read until they have taken so many evaluations. Its latest always is.
READING_NODES_A_HAND = 20
MOST_READING_NODES = 100_000


def why_no_equilibrium(position: Position) -> str | None:
    if position.is_over:
        return f"the round is over, and seat {position.winner} has won: there is nothing to solve or advise"
    other = position.seat_after(position.mover)
    if len(position.seats_in) > 2:
        return f"equilibrium solves a duel, and {len(position.seats_in)} seats are in: use advise"
    if position.variant.uses_deck and position.deck_size:
        return (
            f"equilibrium solves a duel in which no card can be drawn, and in {position.variant.mode} mode "
            f"this deck holds {position.deck_size}: use advise, or write deck= if it is empty"
        )
    if not position.hidden[other]:
        return (
            f"the hand of seat {other + 1} has no ?, so the mover has nothing to guess: write a ? for each "
            "card that the mover cannot see, or use solve or advise"
        )
    return None


def public_view(view: View[Position]) -> View[Position]:
    """With the mover's cards hidden too, unless they were named beside a `?` or have lain face up."""
    seat, start = view.position.mover, view.start
    secret = secret_at_start = 0 if start.hidden[seat] else start.hands[seat]
    moves = []
    for before, move in Knowledge(view, seat).past:
        if before.mover == seat:
            secret &= ~cards_spent(move)
            secret |= 0 if move.drawn is None else 1 << move.drawn
        moves.append(move.naming(None) if before.mover == seat else move)
    return View(hiding(start, secret_at_start), tuple(moves), hiding(view.position, secret))


def read_weights(
    view: View[Position], seat: int, hands: "array[int]", is_cancelled: Callable[[], bool]
) -> tuple[Sequence[float], int]:
    """How likely each hand makes the seat's moves in a public view, and how many moves were read."""
    weights, count = array("d", [1.0]) * len(hands), 0
    knowledge = Knowledge(view, seat)
    evidence = [(before, move) for before, move in reversed(knowledge.past) if before.mover == seat]
    if len(hands) == 1 or not evidence:
        return weights, count
    objective = AdviceRequest().objective_in(view.position)
    estimator = Estimator(view.position, objective, knowledge.cards_scored, is_cancelled)
    earlier_hands, nodes = hands[:], min(READING_NODES_A_HAND * len(hands), MOST_READING_NODES)
    with suppress(OutOfBudget):
        while count < min(len(evidence), MOST_MOVES_READ) and estimator.nodes < nodes:
            (before, move), weighed = evidence[count], weights[:]
            care = CARE / estimator.swing(before, seat)
            estimator.weigh(before, 0, move, care, SLIPS, earlier_hands, weighed, count)
            weights, count = weighed, count + 1
    return weights, count


def showing(position: Position, seat: int, cards: CardSet) -> Position:
    """With these cards in place of the seat's `?`."""
    hands, hidden = list(position.hands), list(position.hidden)
    hands[seat], hidden[seat] = hands[seat] | cards, 0
    return replace(position, hands=tuple(hands), hidden=tuple(hidden))
