"""What a position is worth: a first look at once, and then ever deeper stages."""

from dataclasses import replace
from typing import NamedTuple

from analyses.advice.model import Advice, AdviceRequest
from analyses.answers.advise import advise
from analyses.answers.proofs import proofs_in
from analyses.doom.doom import doom
from analyses.doom.outlook import doom_with_outlook
from analyses.doom.report import Doom
from analyses.solve.request import Request, viewer_of
from analyses.solve.solution import Solution
from analyses.solve.solve import solve
from red7.board.arguments import Arguments
from red7.board.replies import Json
from red7.board.screens.chances import waiting_chance
from red7.board.screens.move_rows import move_rows
from red7.board.screens.reads import reads_data
from red7.board.screens.rounds import own_seat, read_round
from red7.wording import board as wording
from red7.wording.advice import model_words, why_advised
from red7.wording.verdict import why_solved
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Budget, Monitor

_MEMORY_MB = 128


class _Stage(NamedTuple):
    """The seconds for each. With none for rollouts, the advice has the effort `normal`."""

    proofs: float
    rollouts: float

    @property
    def budget(self) -> Budget:
        return Budget.of(self.proofs, memory=_MEMORY_MB)


_STAGES = (_Stage(0.4, 0), _Stage(1.5, 4), _Stage(10, 20))


def first_answer(given: Arguments) -> Json:
    """One evaluation of each move, which waits for no proof and no reads."""
    return _answer(given, None, Monitor())


def deepen(given: Arguments, monitor: Monitor) -> Json:
    return _answer(given, _STAGES[(given.whole("stage", 1, len(_STAGES)) or 1) - 1], monitor)


def _answer(given: Arguments, stage: _Stage | None, monitor: Monitor) -> Json:
    record = read_round(given)
    position, you = record.end, own_seat(given, record.end)
    if you is not None and you - 1 not in position.seats_in:
        return {"headline": wording.YOU_ARE_OUT, "isFinal": True}
    if all(position.hidden[seat] for seat in position.seats_in):
        return {"headline": wording.NO_VIEW, "isFinal": True}
    viewer = viewer_of(position, you)
    view = record.view(viewer, is_open=True)
    if you is not None:  # at the table, where rounds that score make a match
        view = replace(view, in_match=position.variant.scoring)
    if viewer != position.mover:
        return _for_waiting(view, viewer, you, stage, monitor)
    if stage is not None:
        return _for_mover(view, you, stage, monitor)
    advice = advise(view, AdviceRequest("instant"), with_reads=False)
    return {
        "headline": wording.advice_headline(advice, you),
        "detail": wording.figures(advice.moves[0], advice.objective),
        "rows": move_rows(advice, None, None),
        "notes": [wording.FIRST_LOOK],
    }


def _for_mover(view: View[Position], you: int | None, stage: _Stage, monitor: Monitor) -> Json:
    position = view.position
    fate = doom(position, Request(budget=stage.budget), monitor)
    monitor.check_in("proving")
    request = AdviceRequest("deep", seconds=stage.rollouts) if stage.rollouts else AdviceRequest("normal")
    objective, solution = request.about(view).objective_in(position), fate.solution
    is_solved = solution is not None and solution.exact and not position.has_hidden
    if is_solved and objective == "points":  # doom looks only at who wins the round
        for_points = solve(position, Request("points", budget=stage.budget), monitor)
        solution = for_points if for_points.exact else solution
    further = None if solution is None else proofs_in(solution, view, objective)
    advice = advise(view, request, monitor, further=further)
    monitor.check_in("advising")  # half a search has other figures
    solved = solution if is_solved else None
    is_exact = all(objective in entry.exact and "win" in entry.exact for entry in advice.moves)
    rows = move_rows(advice, fate.solution, solved)
    decisive = _if_decisive(solved, advice)
    headline, detail = wording.mover_verdict(advice, fate, decisive, you)
    return _fate_data(fate) | {
        "headline": headline,
        "detail": detail,
        "tone": "loss" if fate.doomed else advice.moves[0].proved,
        "because": "".join(why_solved(decisive) if decisive else why_advised(advice)),
        "rows": rows,
        "reads": reads_data(view, position.mover, advice.reads),
        "notes": [
            *wording.best_line(solved, objective),
            *wording.others_doomed(fate),
            *[wording.depth(stage.proofs, advice, is_exact)] * (advice.equilibrium is None),
            *[model_words(advice)] * (not is_exact or advice.equilibrium is not None),
        ],
        "isFinal": fate.doomed is not None and (is_exact or len(advice.moves) == 1),
    }


def _if_decisive(solved: Solution | None, advice: Advice) -> Solution | None:
    """Where the proof says more than the advice: it then knows the quick wins and the slow losses."""
    is_decisive = solved is not None and solved.result in ("win", "loss") and advice.objective == "win"
    return solved if is_decisive else None


def _for_waiting(
    view: View[Position], viewer: int, you: int | None, stage: _Stage | None, monitor: Monitor
) -> Json:
    if stage is None:
        chance = wording.chance_sentence(waiting_chance(view, viewer), is_exact=False)
        return {"headline": wording.waiting(viewer + 1, you), "detail": chance}
    fate = doom_with_outlook(view, Request(seat=viewer + 1, budget=stage.budget), monitor)
    monitor.check_in("proving")
    headline, detail = wording.waiting_verdict(fate, you)
    return _fate_data(fate) | {
        "headline": headline,
        "detail": detail,
        "tone": fate.result if fate.result in ("win", "loss") else None,
        "reads": reads_data(view, viewer),
        "notes": wording.others_doomed(fate),
        "isFinal": fate.result != "unknown",
    }


def _fate_data(fate: Doom) -> Json:
    return {"why": wording.why_doomed(fate)} if fate.doomed else {}
