"""What the other seats probably hold."""

from analyses.advice.knowledge import Knowledge
from analyses.advice.model import AdviceRequest, Reads
from analyses.advice.prospects import READING_NODES, WEIGHED_WORLDS
from analyses.advice.ranges import Ranges
from red7.board.replies import Json
from red7.wording.board import read_title
from solver.game.view import View
from solver.position import Position
from solver.search.estimator import Estimator

_CARDS_SHOWN = 7  # at each end


def reads_data(view: View[Position], viewer: int, reads: Reads | None = None) -> list[Json]:
    """For each seat that has moved and still hides cards. Pass the `reads` of an advice to spare the work."""
    position, knowledge = view.position, Knowledge(view, viewer)
    if not (view.moves and position.has_hidden):
        return []
    if reads is None:
        estimator = Estimator(position, AdviceRequest().objective_in(position), knowledge.cards_scored)
        reads = Ranges(knowledge, estimator, 0, READING_NODES, WEIGHED_WORLDS).reads()
    moved, found = {before.turn for before, _ in knowledge.past}, []
    for seat, chances in reads.items():
        if seat in moved and (hidden := position.hidden[seat - 1]):
            ranked = [
                [str(card), f"{chances[card]:.0%}"]
                for card in sorted(chances, key=lambda card: -chances[card])
            ]
            found.append(
                {
                    "title": read_title(seat, hidden, len(chances)),
                    "likely": ranked[:_CARDS_SHOWN],
                    "unlikely": ranked[_CARDS_SHOWN:][::-1][:_CARDS_SHOWN],
                }
            )
    return found
