"""Judging a composed position."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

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
from analyses.puzzles.orders import Order
from analyses.puzzles.repairing import Repair, smallest_repairs
from analyses.puzzles.solving import Claims, has_enough_choices, last_step, make_puzzle, unique_solutions
from analyses.puzzles.trimming import idle_cards, trimmed
from solver.errors import Red7Error
from solver.game.cards import Card, card_text
from solver.game.move import PASS, Move
from solver.notation.moves import parse_move
from solver.position import Position
from solver.search.budget import Monitor, OutOfBudget
from solver.search.prover import Prover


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
    trimmed: Puzzle | None = None  # if sound, and asked for
    repairs: tuple[Repair, ...] | None = None  # if asked for; empty if it is sound already
    repairs_complete: bool = True  # there is no other repair of their size

    @property
    def puzzles(self) -> tuple[Puzzle, ...]:
        """What there is to save: the puzzle, trimmed if that was asked for, or else its repairs."""
        if self.puzzle is None:
            return tuple(repair.puzzle for repair in self.repairs or ())
        return (self.trimmed or self.puzzle,)

    def to_json(self) -> dict[str, Any]:
        """The object that `red7-solve puzzle --check --json` prints. If sound, it is a pack's line too."""
        fields: dict[str, Any] = {
            "kind": self.kind,
            "position": str(self.position),
            "sound": self.sound,
            "faults": list(self.faults),
            "win_in": self.win_in,
            "solution": line_texts(self.solution),
            "second_solutions": [second.to_json() for second in self.second_solutions],
            "removable": None if self.removable is None else [card_text(card) for card in self.removable],
        }
        if self.trimmed is not None:
            fields["trimmed"] = self.trimmed.to_json()
        if self.repairs is not None:
            fields["repairs"] = [repair.to_json() for repair in self.repairs]
            fields["repairs_complete"] = self.repairs_complete
        return fields if self.puzzle is None else fields | self.puzzle.to_json()


def check_puzzle(position: Position, order: Order, monitor: Monitor | None = None) -> PuzzleCheck:
    """Without a kind, a position with hidden cards is `blind` and any other is `win`."""
    kind = order.brief.kind or ("blind" if position.has_hidden else "win")
    _refuse_misfit(position, kind)
    claims = Claims(order.brief.moves, None if order.key is None else _legal_key(position, order.key))
    judge = judge_for(kind, Prover(order.budget, monitor), position.mover)
    check = PuzzleCheck(position=position, kind=kind, sound=None)
    with suppress(OutOfBudget):  # what is proved so far stands
        check = _judged(check, judge, claims)
        if puzzle := check.puzzle:
            check = replace(check, repairs=() if order.repair else None)
            idle = tuple(idle_cards(judge, puzzle.steps))
            check = replace(
                check, removable=idle, trimmed=trimmed(judge, puzzle) if order.brief.trim else None
            )
        elif order.repair:
            repairs, is_complete = smallest_repairs(kind, judge, position, claims)
            check = replace(check, repairs=repairs, repairs_complete=is_complete)
    return check


def _legal_key(position: Position, key: Move | str) -> Move:
    try:
        position.play(key)
    except Red7Error as error:
        raise type(error)(f"the key: {error}") from error
    move = (parse_move(key) if isinstance(key, str) else key).naming(None)
    return PASS if move.passes and not position.variant.has_losing_plays else move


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


def _judged(check: PuzzleCheck, judge: Judge, claims: Claims) -> PuzzleCheck:
    position, faults = check.position, []
    if not has_enough_choices(position):
        faults.append(f"there are fewer than {FEWEST_CHOICES} legal moves besides passing")
    if next(judge.right_moves(position), None) is None:
        against = " against every hand" * position.has_hidden
        return replace(check, sound=False, faults=(*faults, f"no move forces a win{against}"))
    steps = next(unique_solutions(judge, position), None) or tuple(_best_steps(judge, position, claims.key))
    seconds = tuple(_second_solutions(steps))
    if any(not second.after for second in seconds):
        faults.append("the first move is not unique")
    if any(second.after for second in seconds):
        faults.append("a later move is not unique")
    faults += claims.faults(steps)
    return replace(
        check,
        sound=not faults,
        faults=tuple(faults),
        win_in=moves_to_win(steps),
        solution=main_line(steps),
        second_solutions=seconds,
        puzzle=None if faults else make_puzzle(check.kind, judge, steps),
    )


def _best_steps(judge: Judge, position: Position, key: Move | None) -> Iterator[Step]:
    """The key, or else the quickest solution, against the most stubborn defence, with every right move."""
    while position.mover == judge.seat and not position.is_over:
        accepted = last_step(judge, position).accepted
        main, *others = sorted(accepted, key=lambda attempt: attempt.move.naming(None) != key)
        if main == accepted[0] and judge.is_last_step(position):
            yield Step(position, accepted)
            return
        attempt, end = next(judge.defences(position, main.move.naming(None)))
        yield Step(position, (attempt, *others))
        position, key = end, None


def _second_solutions(steps: Steps) -> Iterator[SecondSolution]:
    for index, step in enumerate(steps[:-1] or steps):
        for other in step.accepted[1:]:
            yield SecondSolution(
                main_line(steps[:index]), other.move.naming(None), step.answer.move.naming(None)
            )
