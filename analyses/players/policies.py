"""Players that choose a move: at random, greedily, or by solving."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from analyses.players.table import Table
from analyses.solve.request import Request
from analyses.solve.solve import solve
from solver.dealing import shuffled
from solver.game.cards import COLOURS
from solver.game.leading import leader_of
from solver.game.move import PASS, Move
from solver.game.rules import after, moves_staying_in
from solver.game.variant import Objective
from solver.position import Position
from solver.search.budget import Budget, Monitor

Policy: TypeAlias = Literal["random", "greedy", "solver"]

POLICIES: tuple[Policy, ...] = get_args(Policy)
DEFAULT_MOVE_NODES = 200_000


@dataclass(frozen=True, slots=True)
class Player:
    """The same table and seed always give the same move. The last three fields are the solver's."""

    policy: Policy
    nodes: int = DEFAULT_MOVE_NODES  # for each move
    open_handed: bool = False  # sees the other hands, though never the order of the deck
    objective: Objective | None = None  # None: the mode's own

    def move_at(self, table: Table, seed: int = 0, monitor: Monitor | None = None) -> Move:
        """The move of the seat whose turn it is, chosen from what that seat may see."""
        position = table.position
        return self.choose(position if self.open_handed else table.view(position.mover), seed, monitor)

    def choose(self, view: Position, seed: int = 0, monitor: Monitor | None = None) -> Move:
        """A move for a position that shows the mover's hand. Whatever else it shows may be used."""
        moves = list(moves_staying_in(view))
        if not moves:
            return PASS
        if self.policy == "solver":
            request = Request(self.objective, budget=Budget(seconds=None, nodes=self.nodes), seed=seed)
            return solve(view, request, monitor).best[0]
        if self.policy == "greedy":
            merits = [_merit(view, move) for move in moves]
            best = max(merits)
            moves = [move for move, merit in zip(moves, merits, strict=True) if merit == best]
        return moves[shuffled(range(len(moves)), f"move {seed} {view}", 1)[0]]


def play_out(
    table: Table, players: Sequence[Player], seed: int = 0, monitor: Monitor | None = None
) -> tuple[Position, int]:
    """The finished round, with one player for each seat, and how many turns were not passes."""
    turns = 0
    while not table.position.is_over:
        move = players[table.position.mover].move_at(table, seed, monitor)
        table = table.play(move)
        turns += not (move.passes or table.position.paused)
    return table.position, turns


def _merit(view: Position, move: Move) -> tuple[int, int]:
    """Greedy keeps the most cards in hand, then leads under the most rules."""
    result, seat = after(view, move), view.mover
    return result.hand_size(seat), sum(leader_of(result.palettes, rule) == seat for rule in COLOURS)
