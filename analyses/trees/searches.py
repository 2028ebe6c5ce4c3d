"""The searches behind a tree: which moves it keeps, and what its positions and moves are worth."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, Protocol, TypeVar

from analyses import portions
from analyses.solve.root import RESULT_RANKS
from analyses.trees.model import Worth
from analyses.trees.shape import Site
from solver.game.move import PASS, Move
from solver.game.rules import after, legal_moves, payoff
from solver.game.variant import Objective
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.engine import Engine, has_turns

_Answer = TypeVar("_Answer")
_ZERO, _ONE = Fraction(0), Fraction(1)


class TreeSearch(Protocol):
    def kept_moves(self, position: Position) -> list[Move]:
        """Raises OutOfBudget if they cannot be told."""

    def prepare(self, sites: Sequence[Site]) -> None:
        """Called between growing and valuing."""

    def worth(self, position: Position) -> Worth: ...

    def move_worth(self, position: Position, move: Move, child: Position) -> Worth: ...


def rank(move: Move, worth: Worth) -> tuple[Fraction, int, int, int]:
    """Greater is better, as in `solve`: value, result, quick wins and slow losses, then not passing."""
    turns = worth.turns or 0
    haste = -turns if worth.result == "win" else turns
    return worth.value or _ZERO, RESULT_RANKS[worth.result], haste, (not move.passes) + (move != PASS)


def best_of(worths: dict[Move, Worth]) -> list[Move]:
    """The moves tied at the top; none unless all are valued."""
    if any(worth.value is None or worth.result == "unknown" for worth in worths.values()):
        return []
    ranks = {move: rank(move, worth) for move, worth in worths.items()}
    top = max(ranks.values(), default=None)
    return [move for move in worths if ranks[move] == top]


class _Answers:
    """The engine's answers, each found once. None stands for one that the budget has not reached."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._known: dict[Hashable, Any] = {}

    def to(self, question: Callable[..., _Answer], *arguments: Hashable) -> _Answer | None:
        key = question.__name__, arguments
        answer: _Answer | None = self._known.get(key)
        if answer is None and not self._engine.is_spent:
            with suppress(OutOfBudget):
                answer = self._known[key] = question(*arguments)
        return answer

    def turns(self, position: Position) -> int | None:
        return self.to(self._engine.turns, position) if has_turns(position) else None

    def move_turns(self, position: Position, move: Move, child: Position) -> int | None:
        turns = self.turns(child) if has_turns(position) and not move.passes else None
        return None if turns is None else turns + 1


class ValueTreeSearch:
    """Keeps every move, or the best ones, and asks the engine for every value."""

    def __init__(self, engine: Engine, objective: Objective, only_best: bool) -> None:
        self._engine, self._objective, self._only_best = engine, objective, only_best
        self._answers = _Answers(engine)

    def kept_moves(self, position: Position) -> list[Move]:
        moves = list(self._engine.listing(legal_moves(position)))
        if not self._only_best:
            return moves
        self.worth(position)  # now, while there is budget
        best = best_of({move: self.move_worth(position, move, after(position, move)) for move in moves})
        if not best:
            raise OutOfBudget
        return best

    def prepare(self, sites: Sequence[Site]) -> None:
        """Keep one hard position from taking the whole budget: the root goes first, then the easy ones."""
        with self._engine.portion(portions.TREE_ROOT):
            self.worth(sites[0].position)
        with self._engine.portion(portions.TREE_EASY_PASS):
            for site in sites:
                if site.kind == "decision":
                    with self._engine.portion(nodes=portions.TREE_EASY_NODES):
                        self.worth(site.position)

    def worth(self, position: Position) -> Worth:
        seat, ask = position.mover, self._answers
        if position.is_over:
            return Worth("win", Fraction(payoff(position, seat, self._objective)))
        return Worth(
            ask.to(self._engine.result, position, seat) or "unknown",
            ask.to(self._engine.value, position, seat, self._objective),
            ask.turns(position) if self._objective == "win" else None,
        )

    def move_worth(self, position: Position, move: Move, child: Position) -> Worth:
        seat, ask = position.mover, self._answers
        result = ask.to(self._engine.move_result, position, move, seat) or "unknown"
        turns = ask.move_turns(position, move, child) if self._objective == "win" else None
        # Last, so that a move has a value only if it has all else that ranks it.
        return Worth(result, ask.to(self._engine.move_value, position, move, seat, self._objective), turns)


class ProofTreeSearch:
    """Keeps one winning move at each turn of the winner's and every reply, so all values are known."""

    def __init__(self, engine: Engine, winner: int) -> None:
        self._engine, self._winner = engine, winner
        self._answers = _Answers(engine)

    def kept_moves(self, position: Position) -> list[Move]:
        turns = self._answers.turns(position)
        if self._engine.is_spent:
            raise OutOfBudget
        if position.mover != self._winner:
            return list(self._engine.listing(legal_moves(position)))
        if turns is None:
            self._engine.forces_win(position, self._winner, wants_move=True)
        else:  # the quickest win, which also keeps the proof small
            self._engine.wins_in(position, self._winner, (turns + 1) // 2, wants_move=True)
        move = self._engine.found_move()
        assert move is not None, f"the forced win was lost at {position}"
        return [move]

    def prepare(self, sites: Sequence[Site]) -> None:
        """Growing has already asked all that is needed."""

    def worth(self, position: Position) -> Worth:
        return self._worth(position, None if position.is_over else self._answers.turns(position))

    def move_worth(self, position: Position, move: Move, child: Position) -> Worth:
        return self._worth(position, self._answers.move_turns(position, move, child))

    def _worth(self, position: Position, turns: int | None) -> Worth:
        return Worth("win", _ONE, turns) if position.mover == self._winner else Worth("loss", _ZERO, turns)
