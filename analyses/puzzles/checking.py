"""Judging a composed position."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from analyses.puzzles.brief import Brief
from analyses.puzzles.judges import Judge, judge_for
from analyses.puzzles.model import (
    FEWEST_CHOICES,
    Kind,
    Line,
    Puzzle,
    Step,
    Steps,
    line_texts,
    main_line,
    moves_to_win,
)
from analyses.puzzles.solving import has_enough_choices, last_step, make_puzzle, unique_solutions
from solver.errors import Red7Error
from solver.game.cards import Card, card_text, cards_in
from solver.game.move import Move
from solver.position import Position
from solver.search.budget import Budget, Monitor, OutOfBudget
from solver.search.engine import Engine


@dataclass(frozen=True, slots=True)
class SecondSolution:
    after: Line  # the main line up to here; empty on the first move
    move: Move
    instead_of: Move

    def to_json(self) -> dict[str, Any]:
        return {"after": line_texts(self.after), "move": str(self.move), "instead_of": str(self.instead_of)}


@dataclass(frozen=True, slots=True, kw_only=True)
class PuzzleCheck:
    position: Position
    kind: Kind
    sound: bool | None  # None if the budget ran out first
    faults: tuple[str, ...] = ()
    win_in: int | None = None
    solution: Line = ()
    second_solutions: tuple[SecondSolution, ...] = ()
    removable: tuple[Card, ...] | None = None  # each on its own; None unless sound and fully searched
    puzzle: Puzzle | None = None  # if sound

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve puzzle --check --json` prints. If sound, it is a pack's line too."""
        fields = {
            "kind": self.kind,
            "position": str(self.position),
            "sound": self.sound,
            "faults": list(self.faults),
            "win_in": self.win_in,
            "solution": line_texts(self.solution),
            "second_solutions": [second.to_json() for second in self.second_solutions],
            "removable": None if self.removable is None else [card_text(card) for card in self.removable],
        }
        return fields if self.puzzle is None else fields | self.puzzle.to_json()


def check_puzzle(
    position: Position, brief: Brief, budget: Budget, monitor: Monitor | None = None
) -> PuzzleCheck:
    """Without a kind, a position with hidden cards is `blind` and any other is `win`.

    The brief's `moves`, if set, is the length that the composer claims.
    """
    kind = brief.kind or ("blind" if position.has_hidden else "win")
    _refuse_misfit(position, kind)
    judge = judge_for(kind, Engine(budget, monitor), position.mover)
    check = PuzzleCheck(position=position, kind=kind, sound=None)
    try:
        check = _judged(check, judge, brief.moves)
        if check.puzzle is not None:
            check = replace(check, removable=tuple(_removable_cards(judge, check.puzzle)))
    except OutOfBudget:
        pass  # what is proved so far stands
    return check


def _refuse_misfit(position: Position, kind: Kind) -> None:
    if position.is_over:
        raise Red7Error("the round is over, so there is no move to find")
    if position.hidden[position.mover]:
        raise Red7Error(f"seat {position.turn} is to move, so show its whole hand, or set turn=")
    if kind == "blind" and not position.has_hidden:
        raise Red7Error("a blind puzzle hides the other hand: write a ? for each of its cards")
    if kind != "blind" and position.has_hidden:
        raise Red7Error(f"a {kind} puzzle shows every hand: name the ? cards, or choose the kind blind")
    if kind == "points" and position.has_chance:
        raise Red7Error(
            "a points puzzle needs a known deck: list it, as in deck=R1O2, or write deck= for none"
        )


def _judged(check: PuzzleCheck, judge: Judge, claimed: int | None) -> PuzzleCheck:
    position, faults = check.position, []
    if not has_enough_choices(position):
        faults.append(f"there are fewer than {FEWEST_CHOICES} legal moves besides passing")
    if next(judge.right_moves(position), None) is None:
        against = " against every hand" * position.has_hidden
        return replace(check, sound=False, faults=(*faults, f"no move forces a win{against}"))
    steps = next(unique_solutions(judge, position), None) or tuple(_best_steps(judge, position))
    seconds = tuple(_second_solutions(steps))
    if any(not second.after for second in seconds):
        faults.append("the first move is not unique")
    if any(second.after for second in seconds):
        faults.append("a later move is not unique")
    if claimed not in (None, length := moves_to_win(steps) or 1):
        faults.append(f"the solution's length is {length}, not {claimed}")
    return replace(
        check,
        sound=not faults,
        faults=tuple(faults),
        win_in=moves_to_win(steps),
        solution=main_line(steps),
        second_solutions=seconds,
        puzzle=None if faults else make_puzzle(check.kind, judge, steps),
    )


def _best_steps(judge: Judge, position: Position) -> Iterator[Step]:
    """The quickest solution against the most stubborn defence, with every right move on the way."""
    while not judge.is_last_step(position):
        quickest, *others = last_step(judge, position).accepted
        attempt, end = next(judge.defences(position, quickest.move.naming(None)))
        yield Step(position, (attempt, *others))
        position = end
    yield last_step(judge, position)


def _second_solutions(steps: Steps) -> Iterator[SecondSolution]:
    for index, step in enumerate(steps[:-1] or steps):
        for other in step.accepted[1:]:
            yield SecondSolution(
                main_line(steps[:index]), other.move.naming(None), step.answer.move.naming(None)
            )


def _removable_cards(judge: Judge, puzzle: Puzzle) -> Iterator[Card]:
    """The cards of hands and palettes without which the puzzle is sound and has the same main line."""
    position = puzzle.position
    for card in cards_in(sum(position.hands) | sum(position.palettes)):
        lighter = replace(
            position,
            hands=tuple(hand & ~(1 << card) for hand in position.hands),
            palettes=tuple(palette & ~(1 << card) for palette in position.palettes),
            gone=position.gone | 1 << card,
        )
        if has_enough_choices(lighter) and any(
            _has_main_line(steps, puzzle.steps) for steps in unique_solutions(judge, lighter)
        ):
            yield card


def _has_main_line(steps: Steps, original: Steps) -> bool:
    last_lines = [attempt.line for attempt in steps[-1].accepted]
    return main_line(steps[:-1]) == main_line(original[:-1]) and original[-1].answer.line in last_lines
