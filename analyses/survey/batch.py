"""The unit of work: a run of consecutive deals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from analyses.survey.outcome import Outcome, solve_deal, with_playout
from analyses.survey.settings import Settings
from analyses.survey.store import deal_line
from solver.search.budget import Monitor
from solver.search.engine import Engine


@dataclass(frozen=True, slots=True)
class Batch:
    outcomes: Counter[Outcome]
    nodes: int
    lines: bytes  # for the survey's file, if it has one


def solve_batch(
    settings: Settings, with_lines: bool, indices: Sequence[int], monitor: Monitor | None = None
) -> Batch:
    """Solve these deals, or the first of them if the monitor stops the work."""
    engine = Engine(settings.budget, monitor)
    outcomes, lines, nodes = [], [], 0
    for index in indices:
        position = settings.dealer.deal(index)
        engine.restart()  # so that no deal's result depends on the ones before it
        outcome = solve_deal(engine, position, settings.quick)
        if settings.player:
            outcome = with_playout(outcome, settings, index, monitor)
        if monitor and monitor.stop.is_set():
            break  # this deal did not get its whole budget
        outcomes.append(outcome)
        nodes += engine.nodes
        if with_lines:
            lines.append(deal_line(index, position, engine.nodes, outcome))
    return Batch(Counter(outcomes), nodes, "".join(lines).encode())
