"""A puzzle's solution in words: the idea, best play, why the others go out, and the tempting tries."""

from collections.abc import Iterator
from dataclasses import replace

from analyses.puzzles.model import Puzzle, along, line_texts, own_moves
from red7.wording.cards import card_list, card_names
from red7.wording.dead_ends import going_out
from red7.wording.ideas import cards_drawn, idea, remarks
from red7.wording.moves import to_do
from red7.wording.numbers import listed
from red7.wording.standings import lead_sentences
from red7.wording.tries import tempting_tries
from solver.game.leading import matching
from solver.game.move import Move
from solver.game.rules import after, is_stuck, moves_staying_in
from solver.position import Position

_MOST_MOVES_NAMED = 6


def explanation(puzzle: Puzzle) -> list[str]:
    """Paragraphs of plain text. All that they claim is read from the proof or from the rules."""
    if puzzle.explanation:
        return list(puzzle.explanation)
    paragraphs = [[*idea(puzzle), *_other_first_moves(puzzle)], _best_play(puzzle), _ending(puzzle)]
    return [*filter(None, map(" ".join, paragraphs)), *tempting_tries(puzzle)]


def explained(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, explanation=tuple(explanation(puzzle)))


def _other_first_moves(puzzle: Puzzle) -> list[str]:
    others = puzzle.steps[0].right_moves[1:]
    return [f"You also win with {_some_of(others)}."] if others else []


def _turns(puzzle: Puzzle) -> tuple[list[tuple[Position, Move]], list[tuple[Position, Move]]]:
    """The main line after the key, and apart from it the passes that end it."""
    turns = list(along(puzzle.position, puzzle.solution))[1:]
    played = max((at for at, (_, move) in enumerate(turns, 1) if not move.passes), default=0)
    return turns[:played], turns[played:]


def _best_play(puzzle: Puzzle) -> Iterator[str]:
    seat, last = puzzle.position.mover, puzzle.steps[-1]
    for before, move in _turns(puzzle)[0]:
        if before.mover != seat:
            yield _defence(before, move, seat in before.seats_in)
            if move.drawn is None and (drawn := cards_drawn(before, move)):
                yield f"It draws {card_names(drawn)}."
            continue
        yield f"You {to_do(move)}."
        yield from remarks(puzzle, before, move)
        if (before, move) == own_moves(puzzle.steps)[-1]:
            yield from lead_sentences(after(before, move), seat)
    if puzzle.steps[1:] and last.accepted[1:]:
        yield f"Your last move may also be {_some_of(last.right_moves[1:])}."


def _defence(position: Position, move: Move, is_solver_in: bool) -> str:
    seat = f"Seat {position.turn}"
    if move.passes:
        return f"{seat} is stuck, and out." if is_stuck(position) else f"{seat} goes out by choice."
    if position.hidden[position.mover]:
        return f"{seat} holds out longest if it can {to_do(move)}."
    if all(other == move.naming(None) for other in moves_staying_in(position)):
        return f"{seat} can only {to_do(move)}."
    return f"{seat}'s best {'defence' if is_solver_in else 'move'} is to {to_do(move)}."


def _ending(puzzle: Puzzle) -> Iterator[str]:
    seat, passes = puzzle.position.mover, _turns(puzzle)[1]
    for before, _ in passes:
        yield from going_out(before, seat, puzzle.kind == "points")
    if puzzle.kind == "points" and passes:
        end = after(*passes[-1])
        winner = end.seats_in[0]
        who = "You score" if winner == seat else f"Seat {end.winner} scores"
        cards = matching(end.palettes[winner], end.rule)
        yield f"{who} {end.winning_points}{f' with {card_list(cards)}' * bool(cards)}."


def _some_of(moves: list[Move]) -> str:
    if len(moves) <= _MOST_MOVES_NAMED + 1:
        return listed(line_texts(moves), "or")
    return listed([*line_texts(moves[:_MOST_MOVES_NAMED]), f"{len(moves) - _MOST_MOVES_NAMED} others"], "or")
