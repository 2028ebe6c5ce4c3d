"""Every move with what is proved of it, and its figures."""

from analyses.advice.model import Advice, MoveAdvice
from analyses.solve.solution import MoveValue, Solution
from red7.board.replies import Json
from red7.web.entry import move_data
from red7.wording.board import move_worth, other_figures
from red7.wording.moves import caption


def move_rows(advice: Advice, proofs: Solution | None, solved: Solution | None) -> list[Json]:
    """Best first. `proofs` are of winning the round, and a `solved` position's order settles the ties."""
    entries = list(advice.moves)
    if solved is not None and solved.objective == advice.objective:
        ranks = {row.move: rank for rank, row in enumerate(solved.moves)}
        entries.sort(key=lambda entry: (-entry.figure(advice.objective), ranks.get(entry.move, len(ranks))))
    proved = {row.move: row for row in proofs.moves} if proofs else {}
    return [_row(advice, entry, proved.get(entry.move)) for entry in entries]


def _row(advice: Advice, entry: MoveAdvice, proved: MoveValue | None) -> Json:
    return move_data(advice.position, entry.move) | {
        "words": caption(entry.move),
        "worth": move_worth(entry, proved),
        "tone": entry.proved,
        "chance": round(entry.chance, 3),
        "detail": other_figures(entry, advice.objective),
    }
