"""Spending a budget on a tree's values: the root's moves first, then the line, then the rest in rounds."""

from collections.abc import Iterable
from contextlib import suppress

from analyses import portions
from analyses.trees.findings import Findings
from analyses.trees.model import Worth
from analyses.trees.ranking import Ranking
from analyses.trees.sites import Exit, Site, Sites
from solver.game.move import Move
from solver.game.rules import is_stuck, legal_moves
from solver.game.variant import Objective
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.estimator import TYPICAL_POINTS, Estimator
from solver.search.prover import Prover
from solver.search.values import narrow_together


class ValueTreeSearch:
    """Keeps every move, or those that are best."""

    def __init__(self, prover: Prover, root: Position, objective: Objective, only_best: bool) -> None:
        self._prover, self._objective, self._only_best = prover, objective, only_best
        self._sites = Sites(root, lambda position: prover.listing(legal_moves(position)), prover.monitor)
        self.root = self._sites.root
        self._findings = Findings(prover, objective)
        self._estimates: dict[Site, dict[Move, float]] = {}  # of each decision that the line has passed
        self._typical_draws: dict[Site, Exit] = {}
        self._nodes_a_try = portions.TREE_FIRST_TRY
        self._tried: set[tuple[Site, int]] = set()  # in this round
        self._is_unfinished = False
        # A round has ended with no budget left. To open more would be to search on, by slow means.
        self._is_over = False
        self._checked_for_moves: set[Site] = set()

    def line_exits(self, site: Site) -> list[Exit]:
        exits = self._open(site)
        if site.kind == "decision" and site not in self._estimates:
            self._value_moves(site, exits)
            self._estimates[site] = self._estimated(site)
        if self._only_best and site.kind == "decision":
            self._try_exits(site, exits)
            exits = self.ranking(site).contenders
        return self.in_order(site, exits)

    def kept_exits(self, site: Site) -> list[Exit]:
        if self._is_over and site.exits is None:
            raise OutOfBudget
        exits = self._open(site)
        if not self._only_best or site.kind == "chance":
            return exits
        self._try_exits(site, exits)
        ranking = self.ranking(site)
        if len(ranking.best) < len(ranking.contenders):
            raise OutOfBudget
        return ranking.contenders

    def in_order(self, site: Site, exits: list[Exit]) -> list[Exit]:
        self._try_exits(site, exits)
        if site.kind == "chance":
            typical = self._typical_draw(site)
            return sorted(exits, key=lambda exit: exit != typical)
        kept = set(exits)
        return [exit for exit in self.ranking(site).in_order(self._estimates.get(site, {})) if exit in kept]

    def end_round(self, sites: Iterable[Site]) -> bool:
        for site in sites:
            self._try(site, site.seat)
        self._is_over = self._prover.is_spent
        goes_on = self._is_unfinished and not self._is_over
        if goes_on:
            self._tried.clear()
            self._nodes_a_try *= portions.TREE_TRY_GROWTH
        self._is_unfinished = False
        return goes_on

    def worth(self, site: Site) -> Worth:
        return self._findings.worth(site, site.seat)

    def ranking(self, site: Site) -> Ranking:
        return self._findings.ranking(site)

    def _open(self, site: Site) -> list[Exit]:
        if site.exits is not None:
            return site.exits
        exits = self._sites.open(site)
        self._findings.note_change(site)
        return exits

    def _value_moves(self, site: Site, exits: list[Exit]) -> None:
        is_root = site is self.root
        self._prover.announce("valuing the first moves" if is_root else "following the best line")
        sites = dict.fromkeys([*(exit.site for exit in exits), site])
        with self._prover.portion(portions.TREE_ROOT if is_root else portions.TREE_LINE_STEP):
            self._try_exits(site, exits)  # so that a hard move cannot starve an easy one
            if not self._prover.is_spent:
                tasks = [task for each in sites for task in self._findings.tasks(each, site.seat)]
                narrow_together(tasks, self._prover)
        for each in sites:
            self._findings.note_change(each)

    def _try_exits(self, site: Site, exits: list[Exit]) -> None:
        for exit in exits:
            self._try(exit.site, site.seat)

    def _try(self, site: Site, seat: int) -> None:
        """Search for as long as this round allows."""
        if (site, seat) in self._tried:
            return
        if self._prover.is_spent:  # perhaps only a portion, so it may yet have its try
            self._is_unfinished = True
            self._open_if_stuck(site)
            return
        self._tried.add((site, seat))
        for task in self._findings.tasks(site, seat):
            with self._prover.portion(nodes=self._nodes_a_try):
                while not task.is_final:
                    task.step(self._prover)
            self._is_unfinished |= not task.is_final
            self._findings.note_change(site)

    def _open_if_stuck(self, site: Site) -> None:
        """Then the rules alone can value it."""
        if site.exits is None and site.kind == "decision" and site not in self._checked_for_moves:
            self._checked_for_moves.add(site)
            if is_stuck(site.position):
                with suppress(OutOfBudget):
                    self._open(site)

    def _typical_draw(self, site: Site) -> Exit:
        """The one of median value. It is chosen once, or the line would shift with every new bound."""
        if site not in self._typical_draws:
            draws = sorted(
                site.exits or (), key=lambda exit: sum(self._findings.worth(exit.site, site.seat).limits)
            )
            self._typical_draws[site] = draws[len(draws) // 2]
        return self._typical_draws[site]

    def _estimated(self, site: Site) -> dict[Move, float]:
        """The engine's figure for each move, to order those that the proofs do not."""
        position, worths = site.position, self.ranking(site).worths.values()
        if len(position.seats_in) == 2 and all(worth.value is not None for worth in worths):
            return {}
        if self._objective == "points" and position.variant.scoring:
            return {
                move: each.worth("points") for move, each in Estimator(position, "points").assess(position)
            }
        stake = TYPICAL_POINTS if self._objective == "points" else 1
        worst = 0 if self._objective == "win" else -stake
        outlooks = Estimator(position, "win").assess(position)
        return {move: worst + (stake - worst) * each.chance for move, each in outlooks}
