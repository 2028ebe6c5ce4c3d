"""A line of play: its moves, its draws as branches, and how it ends."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from analyses.solve.solution import Branch, Solution
from red7.terminal.cards import coloured, move_label, rule_label
from red7.terminal.layout import Columns
from red7.wording.lines import assumption, branch_sentences, ending, why_pass
from solver.game.move import Move
from solver.game.rules import after
from solver.game.variant import Objective
from solver.position import Position


def line_rows(
    position: Position,
    line: Sequence[Move],
    objective: Objective = "win",
    branches: Sequence[Branch] = (),
    you: int | None = None,
) -> Columns:
    """Each move with its seat and the rule after it. `you` is the index of the reader's seat."""
    rows: list[list[Text | str]] = []
    for index, move in enumerate(line):
        following = after(position, move)
        remark = Text(why_pass(position, objective)) if move.passes else rule_label(following.rule)
        rows.append(
            [
                f"{index + 1}.",
                "You" if position.mover == you else f"Seat {position.turn}",
                move_label(move),
                remark,
            ]
        )
        for branch in branches:
            if branch.index == index:
                rows += [["", "", "", coloured(text)] for text in branch_sentences(branch, objective)]
        position = following
    return Columns(rows)


def best_line(solution: Solution, scores_given: bool) -> list[RenderableType]:
    if not solution.line:
        return []
    return [
        Text("Best line, with the rule after each move:"),
        line_rows(solution.position, solution.line, solution.objective, solution.branches),
        *map(coloured, ending(solution, scores_given)),
        *(Text(sentence, "dim") for sentence in assumption(solution)),
    ]
