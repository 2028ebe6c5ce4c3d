"""The commonest lines of a batch, with no `Position` or `Solution`: those would add half to its time."""

from collections.abc import Sequence
from functools import cache

from analyses import portions
from analyses.solve.request import Request
from red7.terminal.streams import json_line
from solver.game.leading import leader_of
from solver.game.move import PASS
from solver.search.kernel_choice import decode_move
from solver.search.prover import COMPILED, DuelFinding, Prover


def quick_duel_lines(texts: Sequence[str], request: Request, prover: Prover) -> dict[str, str]:
    """A `Shortcut` to what `solve` finds with its first search. It leaves out what that would not decide."""
    findings = {}
    # Interpreted, the search is all of the time, and one made twice would overrun the budget.
    if COMPILED and request.quick and request.seat is None and request.objective in (None, "win"):
        prover.restart(request.budget)
        with prover.portion(portions.QUICK_DUEL, portions.QUICK_DUEL_NODES):
            findings = prover.decide_texts(texts)
    return {text: _json_line(text, finding) for text, finding in findings.items()}


def _json_line(text: str, finding: DuelFinding) -> str:
    """A test holds it to `Solution.to_json`."""
    palettes, rule, mover, wins, move, nodes, seconds = finding
    turn, leader = mover + 1, leader_of(palettes, rule)
    fields = {
        "position": text,
        "turn": turn,
        "seat": turn,
        "leader": None if leader is None else leader + 1,
        "objective": "win",
        "exact": True,
        "result": "win" if wins else "loss",
        "value": "1" if wins else "0",
        "turns": None,
        "forced": turn if wins else 3 - turn,
        "best": [_move_text(move)],
        "line": [],
        "moves": [],
        "nodes": nodes,
        "seconds": round(seconds, 6),
        "compiled": True,
    }
    return json_line(fields)


@cache
def _move_text(code: int) -> str:
    return str(decode_move(code) if code else PASS)
