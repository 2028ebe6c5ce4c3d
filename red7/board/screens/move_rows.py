"""Every move with its proof, or else its estimate."""

from analyses.advice.model import Advice, MoveAdvice
from analyses.solve.solution import Solution
from red7.board.replies import Json
from red7.web.entry import move_data
from red7.wording.board import other_figures
from red7.wording.moves import caption, worth_words
from red7.wording.numbers import percent


def is_solved(advice: Advice, solution: Solution) -> bool:
    """Whether the proof says more than the advice: it then knows the quick wins and the slow losses."""
    is_decided = solution.exact and solution.result in ("win", "loss") and bool(solution.moves)
    return is_decided and advice.objective == "win" and not advice.position.has_hidden


def move_rows(advice: Advice, solution: Solution | None) -> list[Json]:
    """Best first."""
    solved = {row.move: row for row in solution.moves} if solution else {}
    entries = list(advice.moves)
    if solution is not None and is_solved(advice, solution):
        ranks = {move: rank for rank, move in enumerate(solved)}
        entries.sort(key=lambda entry: (-entry.chance, ranks.get(entry.move, len(ranks))))
    return [
        _row(advice, entry, solved[entry.move].turns if entry.move in solved else None) for entry in entries
    ]


def _row(advice: Advice, entry: MoveAdvice, turns: int | None) -> Json:
    return move_data(advice.position, entry.move) | {
        "words": caption(entry.move),
        "worth": worth_words(entry.proved, None, turns, "win")
        if entry.proved and turns
        else entry.proved or f"~{percent(entry.chance)}",
        "tone": entry.proved,
        "chance": round(entry.chance, 3),
        "detail": other_figures(entry, advice.objective),
    }
