"""`red7.play`"""

from analyses.players.engine import STRONGEST
from analyses.rounds.game import Game, with_replies
from analyses.rounds.new_game import new_game
from red7.api import as_position
from red7.api.watching import warn_if_interpreted
from solver.game.variant import Mode, Objective
from solver.position import Position
from solver.search.budget import Budget


def play(
    position: Position | str | None = None,
    *,
    players: int | None = None,
    mode: Mode | None = None,
    seat: int | None = None,
    seed: int | None = None,
    open: bool = False,
    match: bool = False,
    objective: Objective | None = None,
    time: float | None = None,
    nodes: int | None = None,
    memory: float | None = None,
    level: int = STRONGEST,
) -> Game:
    """Start a round or a match against the engine, from a position or a deal, played up to your turn.

    The game is immutable: `game = game.play("R7")` makes your move and the engine's replies.
    `level` is its strength, from 1 to 5. The budget is for its proofs, which it makes with open hands.
    """
    warn_if_interpreted()
    game = new_game(
        None if position is None else as_position(position),
        players=players,
        mode=mode,
        seat=seat,
        seed=seed,
        is_open=open,
        is_match=match,
        objective=objective,
        budget=Budget.of(time, nodes, memory),
        level=level,
    )
    return with_replies(game)
