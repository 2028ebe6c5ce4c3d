"""The unit of work: a run of consecutive deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from analyses.survey.outcome import Finding, solve_deal, with_playout
from analyses.survey.settings import Settings
from analyses.survey.store import deal_line
from solver.position import Position
from solver.search.budget import Monitor
from solver.search.prover import Prover

Task: TypeAlias = int | tuple[int, Position]  # a deal's index, with its position if it is the user's own


@dataclass(frozen=True, slots=True)
class Batch:
    findings: list[tuple[Finding, ...]]  # for each deal, one for each side of the settings
    lines: bytes  # for the survey's file, if it has one


def solve_batch(
    settings: Settings, with_lines: bool, tasks: Sequence[Task], monitor: Monitor | None = None
) -> Batch:
    """Solve these deals, or the first of them if the monitor stops the work."""
    prover, sides = Prover(settings.budget, monitor), settings.sides
    findings, lines = [], []
    for task in tasks:
        index, own = (task, None) if isinstance(task, int) else task
        positions, found = [side.deal(index, own) for side in sides], []
        for side, position in zip(sides, positions, strict=True):
            prover.restart()  # so that no deal's result depends on the ones before it
            outcome = solve_deal(prover, position, side.quick)
            if side.player:
                outcome = with_playout(outcome, side, side.with_known_deck.deal(index, own), monitor)
            found.append(Finding(outcome, prover.nodes))
        if monitor and monitor.stop.is_set():
            break  # this deal did not get its whole budget
        findings.append(tuple(found))
        if with_lines:
            lines.append(deal_line(index, positions, found))
    return Batch(findings, "".join(lines).encode())
