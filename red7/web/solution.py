"""A solution as a picture: the table, the verdict, the first moves and the best line."""

import textwrap

from analyses.solve.solution import Solution
from red7.web.cards import FAINT, MARGIN, TEXT, Drawing, framed, table_drawing, text
from red7.wording.advice import headline, worth_sentence
from red7.wording.moves import assessment_words
from red7.wording.numbers import counted
from red7.wording.verdict import outcome, value_sentences, verdict

_MOST_MOVES = 8
_NARROWEST = 560
_LETTER_WIDTH = 0.56  # of the font size, on average; SVG cannot wrap text itself


def solution_svg(solution: Solution) -> str:
    table = table_drawing(solution.position)
    sheet = _Sheet(max(table.width, _NARROWEST), table.height + 4)
    if (advice := solution.advice) is not None and advice.seat == solution.seat:
        sheet.paragraph(headline(advice), 16, bold=True)
        sheet.paragraph(worth_sentence(advice.moves[0], advice.objective), 13)
        sheet.paragraph(outcome(solution) + ".", 13)
    else:
        sheet.paragraph(verdict(solution), 16, bold=True)
    for sentence in value_sentences(solution):
        sheet.paragraph(sentence, 13)
    shown = solution.moves[:_MOST_MOVES]
    column = 30 + 10 * max((len(str(each.move)) for each in shown), default=0)
    for each in shown:
        is_best = each.move in solution.best
        words = assessment_words(each, solution.objective) + " (best)" * (is_best and solution.exact)
        sheet.row(str(each.move), words, column, is_best)
    if left_out := len(solution.moves) - len(shown):
        sheet.paragraph(f"and {counted(left_out, 'more move')}", 12, FAINT)
    if solution.line:
        title = "Best line" if solution.exact else "A likely line"
        sheet.paragraph(f"{title}: {', '.join(map(str, solution.line))}", 13)
    for note in solution.notes:
        sheet.paragraph(note, 12, FAINT)
    return framed(Drawing(table.body + sheet.body, sheet.width, sheet.y + MARGIN), verdict(solution))


class _Sheet:
    """Text that runs down the page."""

    def __init__(self, width: int, y: int) -> None:
        self.width, self.y, self.body = width, y, ""

    def paragraph(self, words: str, size: int, fill: str = TEXT, bold: bool = False) -> None:
        self.y += 4
        for line in textwrap.wrap(words, int((self.width - 2 * MARGIN) / (size * _LETTER_WIDTH))):
            self.y += size + 4
            self.body += text(MARGIN, self.y, line, size, fill, bold)
        self.y += 4

    def row(self, move: str, words: str, column: int, bold: bool) -> None:
        self.y += 18
        self.body += text(MARGIN + 12, self.y, move, 13, bold=bold)
        self.body += text(MARGIN + column, self.y, words, 13, bold=bold)
