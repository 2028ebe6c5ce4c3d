"""What is proved of the mover's moves, in the terms of the engine's figures."""

import threading
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from analyses import portions
from analyses.advice.knowledge import Knowledge
from analyses.advice.model import AdviceRequest, Proved
from analyses.hidden.proved_result import is_lost_in_every_world, is_sure_win
from analyses.hidden.tiers import suits_tiers
from analyses.hidden.worlds import count_worlds
from analyses.solve.open_hands import prove_moves
from analyses.solve.request import Request
from analyses.solve.root import Root
from analyses.solve.solution import Assessment, Solution
from solver.game.move import Move
from solver.game.rules import FEW_MOVES, after, legal_moves, possible_draws
from solver.game.variant import Objective
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Budget, Monitor
from solver.search.estimator import Outlook
from solver.search.prover import Prover

NODES = 50_000  # `normal` has every proof that `solve` finds with so many
DEEP_NODES = 20 * NODES  # with hidden hands, where rollouts need the time more
MEMO_MB = 32.0
FIRST_TRY_NODES = 300
TRY_GROWTH = 6
LIKELY_WIN = 0.7  # by the network: such a move is tried even where the position is too hard
WORLDS_A_NODE_BY_TIERS = 20  # at best; without tiers every world takes a node
NODES_A_DRAW = 25  # charged for the Python work on each card that a move may draw
MOST_CARDS_VALUED = 6  # in hand, for the exact value over an unknown deck
DOUBTFUL_DRAWS = 0.03, 0.7  # with more cards and an unknown deck, a move between these is seldom proved
_THREAD = threading.local()


class Proof(NamedTuple):
    """A loss need not have the chance 0: the seat that forces it may have to see the mover's hand."""

    result: Proved | None = None
    chance: float | None = None  # of the round, where it is exact
    points: float | None = None  # where they are exact
    is_one_ending: bool = False  # a duel in which the points are no mean over draws
    bounds: tuple[float, float] | None = None  # of the objective's figure


def joined(first: Mapping[Move, Proof], second: Mapping[Move, Proof]) -> dict[Move, Proof]:
    """All that either proves."""
    proofs = {**first, **second}
    for move in first.keys() & second.keys():
        old, new = first[move], second[move]
        proofs[move] = Proof(
            old.result or new.result,
            new.chance if old.chance is None else old.chance,
            new.points if old.points is None else old.points,
            old.is_one_ending or new.is_one_ending,
            new.bounds or old.bounds,
        )
    return proofs


def evident_proofs(position: Position, guesses: Mapping[Move, Outlook]) -> dict[Move, Proof]:
    """Going out loses, and a finished turn wins if no other seat has a card."""
    is_alone = position.hands[position.mover] == sum(position.hands) and not position.has_hidden
    is_scored = position.variant.scoring and len(position.seats_in) == 2
    proofs = {}
    for move, guess in guesses.items():
        if move.passes:
            points = -after(position, move).winning_points if is_scored else None
            proofs[move] = Proof("loss", 0.0, points, is_scored)
        elif is_alone and guess.chance == 1:
            proofs[move] = Proof("win", 1.0)
    return proofs


def proofs_in(solution: Solution, view: View[Position], objective: Objective) -> dict[Move, Proof]:
    """What a solve proved of the moves, for advice by this objective."""
    if solution.seat != solution.position.turn:
        return {}
    rows = ((row.move, row) for row in solution.moves)
    return _proofs(Knowledge(view, view.position.mover), objective, solution.objective, rows)


def searched_proofs(
    knowledge: Knowledge,
    guesses: Mapping[Move, Outlook],
    known: Mapping[Move, Proof],
    request: AdviceRequest,
    monitor: Monitor,
) -> dict[Move, Proof]:
    """With what is `known`. The likeliest moves come first in the `guesses`."""
    search = _ProofSearch(knowledge, guesses, known, request, monitor)
    position, nodes = knowledge.position, int(NODES * request.search_share)
    if position.has_hidden:
        search.against_hidden_hands(Budget(None, nodes, MEMO_MB))
        if request.effort == "deep":
            seconds = portions.DEEP_PROOFS_WITH_HIDDEN_HANDS * request.seconds
            search.against_hidden_hands(Budget(seconds, DEEP_NODES, MEMO_MB))
    else:
        if request.search_share == 1 and len(guesses) <= FEW_MOVES:
            search.as_solve_does(Budget(None, NODES, MEMO_MB))
        search.move_by_move(Budget(None, nodes, MEMO_MB), is_thorough=False)
        if request.effort == "deep":
            share = portions.DEEP_PROOFS_WITH_DRAWS if position.has_chance else portions.DEEP_PROOFS
            search.move_by_move(Budget(request.seconds).scaled(share), is_thorough=True)
        elif request.proofs:
            search.move_by_move(request.proofs, is_thorough=True)
    search.prover.release_memo()
    return search.proofs


def _proofs(
    knowledge: Knowledge, objective: Objective, valued: Objective, found: Iterable[tuple[Move, Assessment]]
) -> dict[Move, Proof]:
    """`valued` is the objective of the values that were found."""
    position = knowledge.position
    # With more than two seats a value assumes that the others combine, which the engine does not.
    is_duel = len(position.seats_in) == 2 and not position.has_hidden
    has_values = is_duel and valued == objective != "match"
    has_points = is_duel and valued == "points" and (objective == "points" or not position.has_chance)
    proofs = {}
    for move, each in found:
        proof = Proof()
        if each.result == "win":
            proof = Proof("win", 1.0)
        elif each.result == "loss":
            proof = Proof("loss", None if _keeps_a_secret(knowledge, move) else 0.0)
        if each.value is not None and has_points:
            is_one_ending = proof.result is not None and not position.has_chance
            proof = proof._replace(points=float(each.value), is_one_ending=is_one_ending)
        elif each.value is not None and has_values:
            proof = proof._replace(chance=float(each.value))
        elif each.bounds and has_values:
            proof = proof._replace(bounds=(float(each.bounds[0]), float(each.bounds[1])))
        if proof != Proof():
            proofs[move] = proof
    return proofs


def _keeps_a_secret(knowledge: Knowledge, move: Move) -> bool:
    """Whether the seat that can force the win after this move may not see how."""
    position = knowledge.position
    if move.passes or not position.has_hidden:
        return False
    if len(position.seats_in) > 2 or possible_draws(position, move):
        return True
    return bool(knowledge.private_in(position) & after(position, move).hands[position.mover])


class _ProofSearch:
    """Each search takes up what the earlier ones left, on a budget of its own."""

    def __init__(
        self,
        knowledge: Knowledge,
        guesses: Mapping[Move, Outlook],
        known: Mapping[Move, Proof],
        request: AdviceRequest,
        monitor: Monitor,
    ) -> None:
        self._knowledge, self._position, self._guesses = knowledge, knowledge.position, guesses
        self._request, self._objective = request, request.objective_in(knowledge.position)
        self.proofs = dict(known)
        if not hasattr(_THREAD, "prover"):  # making one takes longer than most of these searches
            _THREAD.prover = Prover(Budget(memory_mb=MEMO_MB))
        self.prover: Prover = _THREAD.prover
        self.prover.monitor = monitor

    def as_solve_does(self, budget: Budget) -> None:
        """All hands are shown."""
        position = self._position
        # With a score the advice is for the match, while `solve` goes on playing for points unless told.
        objectives: list[Objective] = ["points", "match"] if self._objective == "match" else [self._objective]
        for valued in objectives:
            self._restart(budget)
            root = Root(position, position.mover, valued, Request(valued, budget=budget), self.prover)
            self._add(valued, prove_moves(root).items())

    def move_by_move(self, budget: Budget, is_thorough: bool) -> None:
        """All hands are shown. Unlike `solve`, it asks for no length, and the likeliest moves go first."""
        position, prover, seat = self._position, self.prover, self._position.mover
        is_duel = len(position.seats_in) == 2
        is_small = sum(map(position.hand_size, position.seats_in)) <= MOST_CARDS_VALUED
        tries_all = not position.has_chance or (is_duel and (is_small or is_thorough))
        low, high = DOUBTFUL_DRAWS
        valued: Objective = "win" if self._objective == "win" else "points"

        def find_result(move: Move) -> None:
            self._add(valued, [(move, Assessment(result=prover.move_result(position, move, seat)))])

        def find_value(move: Move) -> None:
            result = self.proofs.get(move, Proof()).result or "unknown"
            value: Fraction = prover.move_value(position, move, seat, valued)
            self._add(valued, [(move, Assessment(result=result, value=value))])

        self._restart(budget)
        unproved = self._lacking("result")
        self._take_turns(
            [move for move in unproved if tries_all or not low < self._guesses[move].chance < high],
            find_result,
        )
        if is_duel and tries_all and not (self._objective == "match" and position.has_chance):
            self._take_turns(self._lacking("chance" if valued == "win" else "points"), find_value)

    def against_hidden_hands(self, budget: Budget) -> None:
        """`solve` spends most of its nodes on counting worlds. Here wins and losses each get all of them."""
        self._find_sure_wins(budget)
        worlds_a_node = WORLDS_A_NODE_BY_TIERS if suits_tiers(self._position, self._position.mover) else 1
        if count_worlds(self._position) <= worlds_a_node * (budget.nodes or 0):
            self._find_losses(budget)

    def _find_sure_wins(self, budget: Budget) -> None:
        """The position is asked first. `solve` proves no move unless it settles that in fewer nodes."""
        position, prover, seat = self._position, self.prover, self._position.mover

        def find(move: Move) -> None:
            if is_sure_win(prover, position, move, seat):
                self._add("win", [(move, Assessment(result="win"))])

        self._restart(budget)
        is_won = False
        with prover.portion(portions.ONE_STRATEGY):
            if not is_sure_win(prover, position, None, seat):
                return
            is_won = True
        moves = self._lacking("result")
        if is_won:
            self._restart(budget)
        self._take_turns([move for move in moves if is_won or self._guesses[move].chance > LIKELY_WIN], find)

    def _find_losses(self, budget: Budget) -> None:
        """A short try finds most moves a world that is not lost. The rest go in the order of `solve`."""
        position, prover, seat = self._position, self.prover, self._position.mover
        unsettled = set(self._lacking("result"))

        def find(move: Move) -> None:
            if is_lost_in_every_world(prover, position, move, seat, self._request.seed):
                self._add("win", [(move, Assessment(result="loss"))])
            unsettled.remove(move)

        self._restart(budget)
        for move in self._lacking("result"):
            with prover.portion(nodes=FIRST_TRY_NODES):
                find(move)
        if unsettled:
            self._restart(budget)
            with prover.portion():
                for move in filter(unsettled.__contains__, legal_moves(position)):
                    find(move)

    def _lacking(self, field: str) -> list[Move]:
        return [move for move in self._guesses if getattr(self.proofs.get(move), field, None) is None]

    def _add(self, valued: Objective, found: Iterable[tuple[Move, Assessment]]) -> None:
        new = _proofs(self._knowledge, self._objective, valued, found)
        self.proofs |= joined({move: self.proofs[move] for move in new if move in self.proofs}, new)

    def _restart(self, budget: Budget) -> None:
        self.prover.restart(budget)
        self.prover.announce("proving")

    def _take_turns(self, moves: list[Move], find: Callable[[Move], None]) -> None:
        """With ever more nodes, so that one hard move cannot starve the rest."""
        position, prover, nodes = self._position, self.prover, FIRST_TRY_NODES
        while moves:
            unfinished = []
            for move in moves:
                if prover.is_spent:
                    return
                unfinished.append(move)
                with prover.portion(nodes=nodes):
                    find(move)
                    unfinished.pop()
                if position.has_chance and not position.has_hidden and (move.draws or position.variant.icons):
                    prover.charge(NODES_A_DRAW * position.unseen.bit_count())
            moves, nodes = unfinished, TRY_GROWTH * nodes
