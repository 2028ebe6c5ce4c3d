"""The wrong moves of a puzzle that tempt most, and how each is refuted."""

from collections.abc import Iterator
from itertools import islice

from analyses.puzzles.model import Attempt, Puzzle, Step, along, line_texts
from analyses.puzzles.temptation import by_appeal
from red7.wording.cards import card_list, card_names
from red7.wording.ideas import cards_needed_after
from red7.wording.moves import to_do
from red7.wording.numbers import listed
from red7.wording.puzzles import hidden_cards_used
from red7.wording.standings import rule_words, whose
from solver.game.leading import matching
from solver.game.move import cards_spent
from solver.position import Position

_TRIES_TOLD = 2
_TRIES_WEIGHED = 4  # beyond these, a move hardly tempts


def tempting_tries(puzzle: Puzzle) -> list[str]:
    """A paragraph each."""
    return [
        " ".join([opening, *_refutation(puzzle, step, attempt)])
        for opening, step, attempt in islice(_tries(puzzle), _TRIES_TOLD)
    ]


def _tries(puzzle: Puzzle) -> Iterator[tuple[str, Step, Attempt]]:
    """The move played or the likeliest first one, then a later trap, then one that fails otherwise."""
    first = puzzle.steps[0]
    ranked = by_appeal(first)
    wrong = [attempt for attempt in ranked if attempt in first.refuted and not attempt.move.passes]
    if lapse := puzzle.lapse:
        told = next(attempt for attempt in first.refuted if attempt.move.naming(None) == lapse.move)
        yield f"In the round, the mistake was to {to_do(lapse.move)}.", first, told
    elif wrong:
        told = wrong[0]
        remark = ", the engine's first choice" * (told is ranked[0])
        yield f"It is tempting to {to_do(told.move)}{remark}.", first, told
    else:
        return
    number = 1
    for step in puzzle.steps[1:]:
        number += not step.position.paused
        if (trap := by_appeal(step)[0]) in step.refuted and not trap.move.passes:
            yield f"On your move {number}, the engine's first choice is to {to_do(trap.move)}.", step, trap
    others = [attempt for attempt in wrong[:_TRIES_WEIGHED] if attempt.reply[:1] != told.reply[:1]]
    for attempt in sorted(others, key=lambda other: other.move.plays == told.move.plays):
        yield f"Another try is to {to_do(attempt.move)}.", first, attempt


def _refutation(puzzle: Puzzle, step: Step, attempt: Attempt) -> list[str]:
    if attempt.move.passes:
        return []
    sequel = _sequel(puzzle, step, attempt)
    if hidden := hidden_cards_used(step, attempt):
        sequel = f"if the hidden cards include {listed(hidden)}, {sequel}"
    spare = cards_spent(attempt.move) & ~cards_spent(step.answer.move)
    if needed := spare & cards_needed_after(puzzle, step.position):
        return [
            f"That spends {card_names(needed)}, which the solution saves.",
            f"{sequel[0].upper()}{sequel[1:]}.",
        ]
    return [f"But {sequel}."]


def _sequel(puzzle: Puzzle, step: Step, attempt: Attempt) -> str:
    """The answer in words, the rest of the line in notation, and where that leaves the solver."""
    solver, turns = step.position.mover, list(along(step.position, attempt.line))[1:]
    if (result := _score(puzzle, attempt)) is None:
        exits = (at for at, (before, move) in enumerate(turns) if move.passes and before.mover == solver)
        end = next(exits, None)
        result, turns = "you cannot force the win" if end is None else _stuck(turns[end][0]), turns[:end]
    while turns and turns[-1][1].passes:
        turns.pop()
    clauses = []
    if turns and turns[0][0].mover != solver:
        before, answer = turns.pop(0)
        clauses.append(
            f"seat {before.turn} {'then goes out' if answer.passes else f'can then {to_do(answer)}'}"
        )
    rest = " ".join(line_texts(move for _, move in turns))
    return ", and ".join([*clauses, f"after {rest} {result}" if rest else result])


def _score(puzzle: Puzzle, attempt: Attempt) -> str | None:
    if attempt.value is None:
        return None
    if attempt.value > 0:
        return f"you score only {attempt.value}"
    return f"you {'lose, and ' * bool(puzzle.win_in)}give away {-attempt.value}"


def _stuck(position: Position) -> str:
    solver, leader = position.mover, position.leader
    if not position.hands[solver]:
        return "you have no card left"
    stuck = f"you are stuck with {card_list(position.hands[solver])} in hand"
    if leader is None:
        return stuck
    lead = card_list(matching(position.palettes[leader - 1], position.rule))
    return f"{stuck}, against {whose(leader - 1, solver)} {lead} under {rule_words(position.rule)}"
