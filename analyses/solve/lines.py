"""Best play with all hands shown: one best move, and the line to the end of the round."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice

from analyses.solve.closeness import settle_best
from analyses.solve.solution import Branch
from solver.game.cards import Card
from solver.game.move import PASS, Move
from solver.game.rules import MOST_MOVES, after, legal_moves, moves_staying_in, outcomes
from solver.game.variant import Objective
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.prover import Prover, has_turns
from solver.search.searcher import GOALS
from solver.search.values import MoveValueSearch, reaches


def value_keeping_move(
    prover: Prover, position: Position, seat: int, objective: Objective, value: Fraction
) -> Move:
    """A move after which the seat's value is still `value`; a pass only if no other move will do."""
    is_own = position.mover == seat
    level = int(value) + (not is_own)
    if position.has_chance:
        prover.expectation(position, seat, GOALS[objective], horizon=0, wants_move=True)
    else:
        reaches(prover, position, seat, objective, level, wants_move=True)
    found = prover.found_move()
    if found is not None and not found.passes:
        return found
    for move in islice(legal_moves(position), MOST_MOVES):
        if move == PASS:
            break
        if position.has_chance or objective == "win":
            keeps = prover.move_value(position, move, seat, objective) == value
        else:
            keeps = reaches(prover, after(position, move), seat, objective, level) == is_own
        if keeps:
            return move
    return PASS


def best_line(
    prover: Prover, start: Position, first: Move, viewer: int, objective: Objective
) -> Iterator[tuple[Move, Branch | None]]:
    """The moves from `first` to the end of the round, each with its branch if it draws an unknown card."""
    position, move, index = start, first, 0
    while True:
        ends = outcomes(position, move)
        branch = None
        if ends[0][0].drawn is not None:
            branch = _branch(prover, position, ends, index, viewer, objective)
            followed = max(branch.outcomes, key=lambda outcome: len(outcome[1]))[1][0]
            move = move.naming(followed)
        yield move, branch
        position = after(position, move)
        if position.is_over:
            return
        move = _next_move(prover, position, viewer, objective)
        index += 1


def close_line(prover: Prover, first: MoveValueSearch) -> Iterator[tuple[Move, None]]:
    """The same where only bounds are known. Each move is proved best, and a draw is of a middling card."""
    search = first
    while True:
        ranked = sorted(
            zip(search.moves, search.parts, strict=True), key=lambda end: end[1].low + end[1].high
        )
        move, end = ranked[len(ranked) // 2]
        yield move, None
        position, viewer = end.position, end.seat
        if position.is_over:
            return
        moves = prover.listing(legal_moves(position))
        searches = [MoveValueSearch(position, each, viewer, end.objective) for each in moves]
        if not (best := settle_best(searches, 1 if position.mover == viewer else -1, prover)):
            raise OutOfBudget
        search = best[0]


def _next_move(prover: Prover, position: Position, viewer: int, objective: Objective) -> Move:
    winner = prover.forced(position, viewer) if objective == "win" else None
    if winner is not None:
        return _quickest_or_most_stubborn(prover, position, winner)
    if objective == "win" and viewer not in position.seats_in:
        return next(legal_moves(position))
    return value_keeping_move(prover, position, viewer, objective, prover.value(position, viewer, objective))


def _quickest_or_most_stubborn(prover: Prover, position: Position, winner: int) -> Move:
    """The simplest such move, so that the line does not depend on the order of the search."""
    if not has_turns(position):
        if position.mover != winner:
            return next(legal_moves(position))
        return prover.winning_move(position) or PASS
    needed = prover.moves_to_win(position, winner)
    for move in _simplest_first(islice(moves_staying_in(position), MOST_MOVES)):
        if prover.wins_in(after(position, move), winner, max(0, needed - 1)) == (position.mover == winner):
            return move
    return PASS


def _simplest_first(moves: Iterable[Move]) -> Iterator[Move]:
    """Lazily, since a move of one card often serves before the rest are listed."""
    longer = []
    for move in moves:
        if _cards_spent(move) > 1:
            longer.append(move)
        else:
            yield move
    yield from sorted(longer, key=_cards_spent)


def _cards_spent(move: Move) -> int:
    return len(move.plays) + (move.discard is not None)


def _branch(
    prover: Prover,
    position: Position,
    ends: list[tuple[Move, Position]],
    index: int,
    viewer: int,
    objective: Objective,
) -> Branch:
    groups: defaultdict[Fraction, list[Card]] = defaultdict(list)
    for move, child in ends:
        assert move.drawn is not None
        groups[prover.value(child, viewer, objective)].append(move.drawn)
    sign = 1 if position.mover == viewer else -1
    mean = sum(value * len(cards) for value, cards in groups.items()) / len(ends)
    ranked = tuple((value, tuple(groups[value])) for value in sorted(groups, reverse=sign > 0))
    helps = tuple(card for value, cards in ranked if sign * (value - mean) > 0 for card in cards)
    return Branch(index, position.turn, ranked, helps)
