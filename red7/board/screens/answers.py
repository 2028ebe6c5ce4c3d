"""What a position is worth: a first look at once, and then ever deeper stages."""

from dataclasses import replace
from typing import NamedTuple

from analyses.advice.model import Advice, AdviceRequest
from analyses.answers.advise import advise
from analyses.answers.proofs import proofs_in
from analyses.doom.doom import doom
from analyses.doom.report import Doom
from analyses.solve.request import Request, viewer_of
from analyses.solve.solution import Solution
from red7.board.arguments import Arguments
from red7.board.replies import Json
from red7.board.screens.chances import waiting_chance
from red7.board.screens.move_rows import is_solved, move_rows
from red7.board.screens.reads import reads_data
from red7.board.screens.rounds import own_seat, read_round
from red7.wording import advice as advice_wording
from red7.wording import board as wording
from red7.wording.doom import headline as doom_headline
from red7.wording.verdict import verdict
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Budget, Monitor

_MEMORY_MB = 128


class _Stage(NamedTuple):
    """The seconds for each. With none for rollouts, the advice has the effort `normal`."""

    proofs: float
    rollouts: float


_FIRST_LOOK = _Stage(0, 0)  # which does not wait for the reads either
_STAGES = (_Stage(0.4, 0), _Stage(1.5, 4), _Stage(10, 20))


def first_answer(given: Arguments, monitor: Monitor) -> Json:
    return _answer(given, _FIRST_LOOK, monitor)


def deepen(given: Arguments, monitor: Monitor) -> Json:
    return _answer(given, _STAGES[(given.whole("stage", 1, len(_STAGES)) or 1) - 1], monitor)


def _answer(given: Arguments, stage: _Stage, monitor: Monitor) -> Json:
    record = read_round(given)
    position, you = record.end, own_seat(given, record.end)
    if you is not None and you - 1 not in position.seats_in:
        return {"headline": wording.YOU_ARE_OUT, "isFinal": True}
    if all(position.hidden[seat] for seat in position.seats_in):
        return {"headline": wording.NO_VIEW, "isFinal": True}
    viewer = viewer_of(position, you)
    view, fate = record.view(viewer, is_open=True), None
    if stage.proofs:
        request = Request(seat=viewer + 1, budget=Budget.of(stage.proofs, memory=_MEMORY_MB))
        fate = doom(position, request, monitor)
        monitor.check_in("proving")
    if viewer == position.mover:
        answer = _for_mover(view, stage, fate.solution if fate else None, monitor)
    else:
        answer = _for_waiting(view, viewer, fate)
    return answer if fate is None else answer | _fate_data(fate)


def _for_mover(view: View[Position], stage: _Stage, solution: Solution | None, monitor: Monitor) -> Json:
    advice = _advice(view, stage, solution, monitor)
    best = advice.moves[0]
    is_proved = advice.objective == "win" and all(entry.proved for entry in advice.moves)
    if solution is not None and is_solved(advice, solution):
        headline, detail = verdict(solution), ""
    else:
        headline, detail = (
            advice_wording.headline(advice),
            advice_wording.worth_sentence(best, advice.objective),
        )
    line = solution.line if solution is not None and is_solved(advice, solution) else ()
    return {
        "headline": headline,
        "detail": detail,
        "tone": best.proved,
        "rows": move_rows(advice, solution),
        "line": [str(move) for move in line],
        "reads": reads_data(view, view.position.mover, advice.reads) if stage.proofs else [],
        "depth": wording.depth(stage.proofs, sum(entry.rollouts for entry in advice.moves), is_proved),
        "model": "" if is_proved else advice_wording.MODEL,
        "isFinal": bool(stage.proofs) and (is_proved or len(advice.moves) == 1),
    }


def _advice(view: View[Position], stage: _Stage, solution: Solution | None, monitor: Monitor) -> Advice:
    request = AdviceRequest("normal" if stage.proofs else "instant")
    if stage.rollouts:
        request = replace(request, effort="deep", seconds=stage.rollouts)
    further = None if solution is None else proofs_in(solution, view, request.objective_in(view.position))
    return advise(view, request, monitor, with_reads=bool(stage.proofs), further=further)


def _for_waiting(view: View[Position], viewer: int, fate: Doom | None) -> Json:
    reads = {"reads": reads_data(view, viewer) if fate else []}
    if fate is not None and (fate.doomed or fate.reason == "wins"):
        return reads | {"headline": doom_headline(fate), "tone": fate.result, "isFinal": True}
    chance = waiting_chance(view, viewer)
    is_final = fate is not None and fate.result != "unknown"
    return reads | {"headline": wording.waiting(viewer + 1, chance), "isFinal": is_final}


def _fate_data(fate: Doom) -> Json:
    others = {"othersDoomed": wording.others_doomed(fate)}
    if not fate.doomed:
        return others
    return others | {"doom": doom_headline(fate), "why": wording.why_doomed(fate), "tone": "loss"}
