"""A line of play: its moves, its draws as branches, and how it ends."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from analyses.solve.solution import Branch, Solution
from red7.terminal.cards import cards_label, move_label, rule_label
from red7.terminal.layout import Columns
from red7.wording.numbers import counted, exactly
from solver.game.cards import set_of
from solver.game.leading import matching
from solver.game.move import Move
from solver.game.rules import after, is_stuck
from solver.game.variant import Objective
from solver.position import Position


def line_rows(
    position: Position, line: Sequence[Move], objective: Objective = "win", branches: Sequence[Branch] = ()
) -> Columns:
    """Each move with its seat and the rule after it."""
    rows: list[list[Text | str]] = []
    for index, move in enumerate(line):
        following = after(position, move)
        remark = Text(_why_pass(position, objective)) if move.passes else rule_label(following.rule)
        rows.append([f"{index + 1}.", f"Seat {position.turn}", move_label(move), remark])
        for branch in branches:
            if branch.index == index:
                rows += [["", "", "", text] for text in _branch_lines(branch, objective)]
        position = following
    return Columns(rows)


def _why_pass(position: Position, objective: Objective) -> str:
    if is_stuck(position):
        return "stuck, and out"
    if objective != "win" and len(position.seats_in) == 2:
        return "passes early, to limit the winner's score"
    return "passes by choice, and is out"


def _branch_lines(branch: Branch, objective: Objective) -> list[Text]:
    count = sum(len(cards) for _, cards in branch.outcomes)
    opening = f"draws one of {counted(count, 'card')}"
    if len(branch.outcomes) == 1:
        return [Text(f"{opening}; which one makes no difference")]
    lines = [Text(f"{opening}; {len(branch.helps)} would help seat {branch.seat}:")]
    for value, cards in branch.outcomes:
        helps = " (helps)" * (cards[0] in branch.helps)
        odds = f"- {len(cards)} in {count}{helps}, value {exactly(value, objective)}: "
        lines.append(Text.assemble(odds, cards_label(set_of(cards))))
    return lines


def best_line(solution: Solution, scores_given: bool) -> list[RenderableType]:
    position = solution.position
    if not solution.line:
        return []
    parts: list[RenderableType] = [
        Text("Best line, with the rule after each move:"),
        line_rows(position, solution.line, solution.objective, solution.branches),
    ]
    for move in solution.line:
        position = after(position, move)
    if position.is_over:
        parts.append(_ending(position, solution, scores_given))
    return parts


def _ending(end: Position, solution: Solution, scores_given: bool) -> Text:
    drew = any(move.drawn is not None for move in solution.line)
    sentence = Text(f"{'With these draws, seat' if drew else 'Seat'} {end.winner} wins the round")
    if not end.variant.scoring and solution.objective == "win":
        return sentence.append(".")
    winner, points = end.seats_in[0], end.winning_points
    sentence.append(f" and scores {points}")
    if points:
        sentence.append(" with ").append_text(cards_label(matching(end.palettes[winner], end.rule)))
    sentence.append(".")
    if scores_given or solution.objective == "match":
        sentence.append(" " + target_sentence(end, winner, points))
    return sentence


def target_sentence(position: Position, winner: int, points: int) -> str:
    total, target = position.scores[winner] + points, position.target
    start = f"That takes seat {winner + 1} from {position.scores[winner]} to {total}"
    if total >= target:
        return f"{start}, which reaches the target of {target} and wins the match."
    return f"{start}, {target - total} short of the target of {target}."
