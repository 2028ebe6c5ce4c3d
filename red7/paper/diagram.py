"""One puzzle as a picture that stands alone."""

from analyses.puzzles.model import Puzzle
from red7.web.cards import FAINT, MARGIN, Drawing, framed, placed, table_drawing
from red7.web.text_column import TextColumn
from red7.wording import puzzles as wording
from red7.wording.explanations import explanation


def puzzle_svg(puzzle: Puzzle, title: str | None, with_solution: bool) -> str:
    table = table_drawing(puzzle.position, you=puzzle.position.mover)
    column = TextColumn(table.width, MARGIN // 2)
    if title:
        column.paragraph(title, 15, FAINT, bold=True)
    column.paragraph(wording.task(puzzle), 21, bold=True)
    column.paragraph(wording.instructions(puzzle), 13)
    column.body += placed(table.body, 0, column.y)
    column.y += table.height
    if with_solution:
        for paragraph in explanation(puzzle):
            column.paragraph(paragraph, 13)
        column.y += MARGIN
    return framed(Drawing(column.body, table.width, column.y), wording.task(puzzle))
