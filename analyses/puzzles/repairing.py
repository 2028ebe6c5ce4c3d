"""The smallest changes that make a composed position sound."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any, TypeAlias

from analyses.puzzles.edits import Edit, additions, removals, replacements
from analyses.puzzles.judges import Judge, WinJudge
from analyses.puzzles.model import Kind, Puzzle, line_texts
from analyses.puzzles.solving import Claims, has_enough_choices, make_puzzle, unique_solutions
from solver.game.cards import set_of
from solver.game.move import Move
from solver.game.rules import moves_staying_in
from solver.position import Position
from solver.search.budget import OutOfBudget

Edits: TypeAlias = tuple[Edit, ...]

MOST_CARDS_CHANGED = 3
MOST_LARGER_REPAIRS = 20  # there can be thousands that change two cards


@dataclass(frozen=True, slots=True)
class Repair:
    changes: Edits
    puzzle: Puzzle

    def to_json(self) -> dict[str, Any]:
        puzzle = self.puzzle
        return {
            "changes": [edit.to_json() for edit in self.changes],
            "position": str(puzzle.position),
            "win_in": puzzle.win_in,
            "solution": line_texts(puzzle.solution),
            "themes": list(puzzle.themes),
            "difficulty": puzzle.difficulty,
        }


def smallest_repairs(
    kind: Kind, judge: Judge, position: Position, claims: Claims
) -> tuple[tuple[Repair, ...], bool]:
    """The flag says that every change of their size was tried or, if there is none, of every size."""
    found: list[Repair] = []
    try:
        for candidates in _by_size(position):
            for edits, edited in _edited(position, candidates):
                if puzzle := _sound_puzzle(kind, judge, edited, claims):
                    found.append(Repair(edits, puzzle))
                    if len(edits) > 1 and len(found) == MOST_LARGER_REPAIRS:
                        return tuple(found), False
            if found:
                break
    except OutOfBudget:
        return tuple(found), False
    return tuple(found), True


def _by_size(position: Position) -> Iterator[Iterable[Edits]]:
    """An added card counts as the larger change, since a composer wants as few cards as will do."""
    economical, added = [*removals(position), *replacements(position)], additions(position)
    yield combinations(economical, 1)
    yield combinations(added, 1)
    for size in range(2, MOST_CARDS_CHANGED + 1):
        yield combinations([*economical, *added], size)


def _edited(position: Position, candidates: Iterable[Edits]) -> Iterator[tuple[Edits, Position]]:

    @lru_cache(maxsize=MOST_CARDS_CHANGED * 2)  # neighbours begin with the same edits
    def with_edits(edits: Edits) -> Position:
        return edits[-1].applied_to(with_edits(edits[:-1])) if edits else position

    for edits in candidates:
        cards = [card for edit in edits for card in (edit.removed, edit.added) if card is not None]
        if len(set(cards)) < len(cards) or not _is_in_order(edits):
            continue
        edited = with_edits(edits)
        if edited.deck_unknown >= 0:  # or else a hidden hand needs the card that was added
            yield edits, edited


def _is_in_order(edits: Edits) -> bool:
    """Which new card replaces which old one of a pile makes no difference, so only one pairing is tried."""
    return all(
        first.added > second.added
        for first, second in combinations(edits, 2)
        if (first.seat, first.pile) == (second.seat, second.pile)
        and first.added is not None
        and second.added is not None
    )


def _sound_puzzle(kind: Kind, judge: Judge, position: Position, claims: Claims) -> Puzzle | None:
    judge.prover.charge(1)  # so that a budget of nodes also ends a run of positions that need no search
    if judge.prover.is_spent:
        raise OutOfBudget
    if _key_fails(judge, position, claims.key) or not has_enough_choices(position):
        return None
    steps = next(unique_solutions(judge, position), None)
    return None if steps is None or claims.faults(steps) else make_puzzle(kind, judge, steps)


def _key_fails(judge: Judge, position: Position, key: Move | None) -> bool:
    """A quick test, which spares most changes the search of every other move."""
    if key is None or key.passes:
        return False
    cards = set_of(card for card in (*key.plays, key.discard) if card is not None)
    if key not in moves_staying_in(position, cards):
        return True
    return isinstance(judge, WinJudge) and not judge.keeps_win(position, key)
