"""A solution as a picture: the table, the verdict, the first moves and the best line."""

from analyses.solve.solution import Solution
from red7.web.cards import FAINT, MARGIN, Drawing, framed, table_drawing
from red7.web.text_column import TextColumn
from red7.wording.advice import headline, worth_sentence
from red7.wording.moves import assessment_words
from red7.wording.numbers import counted
from red7.wording.verdict import outcome, value_sentences, verdict

_MOST_MOVES = 8
_NARROWEST = 560


def solution_svg(solution: Solution) -> str:
    table = table_drawing(solution.position)
    sheet = TextColumn(max(table.width, _NARROWEST), table.height + 4)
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
