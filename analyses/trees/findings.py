"""What is proved of each site: by a search of its own, and by what is passed up from its exits."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import wraps
from statistics import mean
from typing import Any, TypeAlias, TypeVar

from analyses.solve.assessment_search import AssessmentSearch
from analyses.solve.request import Request
from analyses.solve.root import Root
from analyses.trees.model import Worth
from analyses.trees.ranking import Ranking
from analyses.trees.sites import Site
from solver.game.rules import payoff
from solver.game.variant import Objective
from solver.search.prover import Prover, Result, has_turns
from solver.search.values import Stepwise, ValueSearch

_Answer = TypeVar("_Answer")
_Question: TypeAlias = Callable[["Findings", Site, int], _Answer]
_Truth: TypeAlias = bool | None  # None is not known

_ZERO, _ONE = Fraction(0), Fraction(1)
_OPPOSITES: dict[Result, Result] = {"win": "loss", "loss": "win"}


def _remembered(question: _Question[_Answer]) -> _Question[_Answer]:
    @wraps(question)
    def ask(findings: "Findings", site: Site, seat: int) -> _Answer:
        answers = findings._answers[site]
        if (question, seat) not in answers:
            answers[question, seat] = question(findings, site, seat)
        answer: _Answer = answers[question, seat]
        return answer

    return ask


class Findings:
    """Seats count from 0. Whoever opens a site, or runs its tasks, must then call `note_change`."""

    def __init__(self, prover: Prover, objective: Objective) -> None:
        self._prover, self._objective, self._request = prover, objective, Request(objective)
        self._searches: defaultdict[Site, dict[int, AssessmentSearch]] = defaultdict(dict)
        self._answers: defaultdict[Site, dict[Any, Any]] = defaultdict(dict)

    def note_change(self, site: Site) -> None:
        """Forget every answer that rests on this site."""
        if self._answers.pop(site, None):
            for parent in site.parents:
                self.note_change(parent)

    def tasks(self, site: Site, seat: int) -> list[Stepwise]:
        """What is left to search for a seat's worth."""
        seat = site.seat if _is_opponent(site, seat) else seat
        if self._is_settled(site, seat, self.worth(site, seat)):
            return []
        searches = self._searches[site]
        if seat not in searches:
            position, move = site.drawing or (site.position, None)
            root = Root(position, seat, self._objective, self._request, self._prover)
            searches[seat] = AssessmentSearch(root, move)
        return [task for task in searches[seat].tasks if not task.is_final]

    def ranking(self, site: Site) -> Ranking:
        """Of an opened decision."""
        return self._ranking(site, site.seat)

    def is_settled(self, site: Site) -> bool:
        return self._is_settled(site, site.seat, self.worth(site, site.seat))

    @_remembered
    def _ranking(self, site: Site, seat: int) -> Ranking:
        reached = {exit: self.worth(exit.site, seat) for exit in site.exits or ()}
        return Ranking(reached, self._has_length(site, seat))

    @_remembered
    def worth(self, site: Site, seat: int) -> Worth:
        if site.position.is_over:
            value = Fraction(payoff(site.position, seat, self._objective))
            return Worth("win" if seat == site.seat else "loss", value)
        if _is_opponent(site, seat):
            return self._opposite(self.worth(site, site.seat))
        own = self._searched(site, seat)
        if self._is_settled(site, seat, own):
            return own
        result = self._result(site, seat) if own.result == "unknown" else own.result
        limits = [own.limits, self._implied_limits(result, own), self._limits_from_below(site, seat, own)]
        turns = self._turns_from_below(site, seat) if own.turns is None else own.turns
        return Worth.between(max(low for low, _ in limits), min(high for _, high in limits), result, turns)

    @_remembered
    def _searched(self, site: Site, seat: int) -> Worth:
        if search := self._searches[site].get(seat):
            found = search.proved()
            return Worth(found.result, found.value, found.turns, found.bounds)
        evident = ValueSearch(site.position, seat, self._objective)
        return Worth.between(Fraction(evident.low), Fraction(evident.high), "unknown")

    def _opposite(self, worth: Worth) -> Worth:
        total, (low, high) = int(self._objective == "win"), worth.limits
        result = _OPPOSITES.get(worth.result, worth.result)
        return Worth.between(total - high, total - low, result, worth.turns)

    def _implied_limits(self, result: Result, own: Worth) -> tuple[Fraction, Fraction]:
        low, high = own.limits
        if result == "win":
            return _ONE if self._objective == "win" else _ZERO, high
        return low, _ZERO if result == "loss" else high

    def _limits_from_below(self, site: Site, seat: int, own: Worth) -> tuple[Fraction, Fraction]:
        if site.exits is None:
            return own.limits
        lows, highs = zip(*(self.worth(exit.site, seat).limits for exit in site.exits), strict=True)
        if site.kind == "chance":
            return mean(lows), mean(highs)
        return (max(lows), max(highs)) if seat == site.seat else (min(lows), min(highs))

    def _turns_from_below(self, site: Site, seat: int) -> int | None:
        if site.exits is None or not self._has_length(site, seat):
            return None
        staying = [exit for exit in site.exits if not exit.move.passes]
        if all(self.worth(exit.site, seat).turns is None for exit in staying):
            return None if staying else 0
        ranking = self.ranking(site)
        return next((ranking.worths[exit].turns for exit in ranking.best), None)

    def _result(self, site: Site, seat: int) -> Result:
        seats_in = site.position.seats_in
        forcing = {each: self._forces_win(site, each) for each in seats_in}
        if forcing.get(seat):
            return "win"
        if seat not in seats_in or any(forcing.values()):
            return "loss"
        # In a duel, an opponent that cannot force the win loses on some line.
        has_line = len(seats_in) == 2 or self._has_winning_line(site, seat)
        if has_line is False:
            return "loss"
        return "open" if has_line and None not in forcing.values() else "unknown"

    @_remembered
    def _forces_win(self, site: Site, seat: int) -> _Truth:
        seats_in = site.position.seats_in
        if seat not in seats_in or site.position.is_over:
            return seat in seats_in
        for viewer in self._searches[site].keys() & seats_in:
            result = self._searched(site, viewer).result
            if result in ("win", "open"):
                return result == "win" and viewer == seat
            if result == "loss" and (viewer == seat or len(seats_in) == 2):
                return viewer != seat
        if site.exits is None:
            return None
        truths = (self._forces_win(exit.site, seat) for exit in site.exits)
        return _decided_by(site.kind == "decision" and seat == site.seat, truths)

    @_remembered
    def _has_winning_line(self, site: Site, seat: int) -> _Truth:
        """With nobody passing while able to move."""
        if seat not in site.position.seats_in:
            return False
        if site.position.is_over or self._searched(site, seat).result in ("win", "open"):
            return True
        if site.exits is None:
            return None
        exits = [exit for exit in site.exits if not exit.move.passes] or site.exits
        return _decided_by(True, (self._has_winning_line(exit.site, seat) for exit in exits))

    def _has_length(self, site: Site, seat: int) -> bool:
        is_duel = site.kind == "decision" and has_turns(site.position)
        return self._objective == "win" and is_duel and seat in site.position.seats_in

    def _is_settled(self, site: Site, seat: int, worth: Worth) -> bool:
        is_valued = worth.value is not None and worth.result != "unknown"
        return is_valued and (worth.turns is not None or not self._has_length(site, seat))


def _is_opponent(site: Site, seat: int) -> bool:
    """Of the seat that acts, in a duel. One search then serves both."""
    return seat != site.seat and len(site.position.seats_in) == 2 and seat in site.position.seats_in


def _decided_by(decisive: bool, truths: Iterable[_Truth]) -> _Truth:
    """`any` if True is decisive, else `all`, where some are not known."""
    found = set(truths)
    if decisive in found:
        return decisive
    return None if None in found else not decisive
