"""The search behind a proof."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from analyses.trees.model import Worth
from analyses.trees.ranking import Ranking
from analyses.trees.sites import Exit, Site, Sites
from solver.game.move import Move
from solver.game.rules import legal_moves
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.prover import Prover, has_turns

_ZERO, _ONE = Fraction(0), Fraction(1)


class ProofTreeSearch:
    """Keeps one winning move at each turn of the winner's and every reply, so all values are known."""

    def __init__(self, prover: Prover, root: Position, winner: int) -> None:
        self._prover, self._winner = prover, winner
        self._sites = Sites(root, self._moves, prover.monitor)
        self.root = self._sites.root
        self._lengths: dict[Position, int | None] = {}
        self._rankings: dict[Site, Ranking] = {}

    def line_exits(self, site: Site) -> list[Exit]:
        return self.in_order(site, self.kept_exits(site))

    def kept_exits(self, site: Site) -> list[Exit]:
        return self._sites.open(site)

    def in_order(self, site: Site, exits: list[Exit]) -> list[Exit]:
        return exits if site.kind == "chance" else self.ranking(site).in_order({})

    def end_round(self, sites: Iterable[Site]) -> bool:
        """Growing has already asked all that is needed."""
        return False

    def worth(self, site: Site) -> Worth:
        return self._worth(site, site.seat)

    def ranking(self, site: Site) -> Ranking:
        if site not in self._rankings:
            reached = {exit: self._worth(exit.site, site.seat) for exit in site.exits or ()}
            self._rankings[site] = Ranking(reached, has_turns(site.position))
        return self._rankings[site]

    def _worth(self, site: Site, seat: int) -> Worth:
        turns = self._turns(site.position) if site.kind == "decision" else None
        return Worth("win", _ONE, turns) if seat == self._winner else Worth("loss", _ZERO, turns)

    def _turns(self, position: Position) -> int | None:
        if position not in self._lengths and has_turns(position) and not self._prover.is_spent:
            with suppress(OutOfBudget):
                self._lengths[position] = self._prover.turns(position)
        return self._lengths.get(position)

    def _moves(self, position: Position) -> Iterable[Move]:
        turns = self._turns(position)
        if self._prover.is_spent:
            raise OutOfBudget
        if position.mover != self._winner:
            return self._prover.listing(legal_moves(position))
        if turns is None:
            self._prover.forces_win(position, self._winner, wants_move=True)
        else:  # the quickest win, which also keeps the proof small
            self._prover.wins_in(position, self._winner, (turns + 1) // 2, wants_move=True)
        move = self._prover.found_move()
        assert move is not None, f"the forced win was lost at {position}"
        return [move]
