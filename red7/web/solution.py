"""A solution as a picture: the table, the verdict, the first moves and the best line."""

from analyses.advice.model import Advice
from analyses.solve.solution import Solution
from red7.web.cards import FAINT, MARGIN, Drawing, framed, table_drawing
from red7.web.text_column import TextColumn
from red7.wording.advice import advice_columns, best_move_sentence, headline
from red7.wording.moves import assessment_words
from red7.wording.numbers import counted
from red7.wording.verdict import outcome, value_sentences, verdict

_MOST_MOVES = 8
_NARROWEST = 560


def solution_svg(solution: Solution) -> str:
    table = table_drawing(solution.position)
    sheet = TextColumn(max(table.width, _NARROWEST), table.height + 4)
    if (advice := solution.advice) is not None and advice.seat == solution.seat:
        _write_advice(sheet, solution, advice)
    else:
        _write_verdict(sheet, solution)
    if solution.line:
        title = "Best line" if solution.exact or solution.close else "A likely line"
        sheet.paragraph(f"{title}: {', '.join(map(str, solution.line))}", 13)
    for note in solution.notes:
        sheet.paragraph(note, 12, FAINT)
    return framed(Drawing(table.body + sheet.body, sheet.width, sheet.y + MARGIN), verdict(solution))


def _write_verdict(sheet: TextColumn, solution: Solution) -> None:
    sheet.paragraph(verdict(solution), 16, bold=True)
    for sentence in value_sentences(solution):
        sheet.paragraph(sentence, 13)
    rows = []
    for each in solution.moves:
        is_best = each.move in solution.best
        words = assessment_words(each, solution.objective) + " (best)" * (
            is_best and (solution.exact or solution.close)
        )
        rows.append((str(each.move), words, is_best))
    _write_moves(sheet, rows)


def _write_advice(sheet: TextColumn, solution: Solution, advice: Advice) -> None:
    """The moves go in the engine's order, as in the terminal, so that the first is the one advised."""
    sheet.paragraph(headline(advice), 16, bold=True)
    sheet.paragraph(best_move_sentence(advice), 13)
    for sentence in (outcome(solution) + ".", *value_sentences(solution)):
        sheet.paragraph(sentence, 13)
    solved = {each.move: assessment_words(each, solution.objective) for each in solution.moves}
    title = "chance" if advice.objective == "win" else advice.objective
    figure = advice_columns(advice)[title]
    rows = []
    for each in advice.moves:
        words = "; ".join(filter(None, [f"{title} {figure(each)}", solved.get(each.move)]))
        rows.append((str(each.move), words, each is advice.moves[0]))
    _write_moves(sheet, rows)


def _write_moves(sheet: TextColumn, rows: list[tuple[str, str, bool]]) -> None:
    shown = rows[:_MOST_MOVES]
    column = 30 + 10 * max((len(move) for move, _, _ in shown), default=0)
    for move, words, is_bold in shown:
        sheet.row(move, words, column, is_bold)
    if left_out := len(rows) - len(shown):
        sheet.paragraph(f"and {counted(left_out, 'more move')}", 12, FAINT)
