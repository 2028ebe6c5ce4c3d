"""`red7.advise`"""

from threading import Event

from analyses.advice.efforts import Effort
from analyses.advice.model import Advice, AdviceRequest
from analyses.answers import advise as advising
from red7.api.rounds import Moves, as_view
from red7.api.watching import Watcher, watched
from red7.formats.text import Source
from solver.game.variant import Objective
from solver.position import Position


def advise(
    position: Position | str | None = None,
    moves: Moves = (),
    *,
    record: Source | None = None,
    open: bool = False,
    effort: Effort = "normal",
    objective: Objective | None = None,
    blind: bool = False,
    time: float | None = None,
    seed: int = 0,
    jobs: int = 1,
    progress: Watcher | None = None,
    cancel: Event | None = None,
) -> Advice:
    """What to play at a real table: `.best`, and in `.moves` each move's chance, points and match chance.

    Give the `moves` made since the position, or a `record`, and it also reads the hidden hands. `blind`
    hides the other hands if the text shows them, as is done for a record unless it is `open`. `time` and
    `jobs` bear only on the effort "deep".
    """
    request = AdviceRequest.of(effort, objective, time, seed, jobs)
    blind = blind or (record is not None and not open)
    with watched(progress, cancel) as monitor:
        return advising.advise(as_view(position, moves, record, blind, open), request, monitor)
