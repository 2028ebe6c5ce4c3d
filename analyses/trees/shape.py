"""Which sites become a tree's nodes: the best line to its end, then what lies nearest to it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple, Protocol, TypeAlias

from analyses.trees.model import Cut, Worth
from analyses.trees.ranking import Ranking
from analyses.trees.sites import Exit, Site
from solver.search.budget import OutOfBudget

BestLineExits: TypeAlias = dict[Site, list[Exit]]  # each site's kept exits; the line takes the first

_MOST_TRACES = 4  # with no limit, tracing the line again and again would be a slow search with no budget
_MOST_MISFITS = 30  # sites with too many exits for the room left, before the tree counts as full


class TreeSearch(Protocol):
    root: Site

    def line_exits(self, site: Site) -> list[Exit]:
        """Those to keep of a site on the line, in order. Raises OutOfBudget if they cannot be listed."""

    def kept_exits(self, site: Site) -> list[Exit]:
        """Those of any other site. Raises OutOfBudget if they cannot be told."""

    def in_order(self, site: Site, exits: list[Exit]) -> list[Exit]:
        """Best first."""

    def end_round(self, sites: Iterable[Site]) -> bool:
        """Told the sites that were chosen. Whether it would prove more if they were chosen again."""

    def worth(self, site: Site) -> Worth: ...

    def ranking(self, site: Site) -> Ranking: ...


class _Distance(NamedTuple):
    """From the line."""

    detours: int = 0  # moves and draws other than the first of their list
    remoteness: int = 0  # how deep in the tree and how low in their lists those are


@dataclass(slots=True)
class Place:
    """A site's place in the tree."""

    depth: int
    distance: _Distance
    exits: list[Exit] = field(default_factory=list)
    omitted: int = 0  # kept exits that found no room; only on the line
    cut: Cut | None = None


def grow(
    search: TreeSearch, depth: int | None, max_nodes: int | None, report: Callable[[int], None]
) -> tuple[dict[Site, Place], BestLineExits]:
    """Values choose the nodes and nodes add to the values, so the tree is grown anew in each round."""
    most_depth = inf if depth is None else depth

    def around(line: BestLineExits) -> dict[Site, Place]:
        return _Growth(search, most_depth, max_nodes or inf, report).around(line)

    line = _line(search, most_depth)
    while True:
        places = around(line)
        goes_on = search.end_round(places)
        earlier, line = line, _line(search, most_depth)
        if not goes_on:
            return places if _choices(line) == _choices(earlier) else around(line), line


def _line(search: TreeSearch, depth: float) -> BestLineExits:
    """What is found at the end of a line may refute one of its moves."""
    line: BestLineExits = {}
    for _ in range(_MOST_TRACES):
        earlier, line = line, _traced(search, depth)
        if _choices(line) == _choices(earlier):
            break
    return line


def _traced(search: TreeSearch, depth: float) -> BestLineExits:
    line: BestLineExits = {}
    site = search.root
    with suppress(OutOfBudget):
        while site.kind == "chance" or (site.kind == "decision" and depth > 0):
            depth -= site.kind == "decision"
            line[site] = search.line_exits(site)
            site = line[site][0].site
    return line


def _choices(line: BestLineExits) -> list[tuple[Exit, set[Exit]]]:
    return [(exits[0], set(exits)) for exits in line.values()]


class _Growth:
    """Off the line, a site has all its kept exits or none."""

    def __init__(
        self, search: TreeSearch, depth: float, max_nodes: float, report: Callable[[int], None]
    ) -> None:
        self._search, self._depth, self._max_nodes, self._report = search, depth, max_nodes, report
        self._places: dict[Site, Place] = {}
        self._waiting: list[tuple[_Distance, int, Site]] = []
        self._arrivals = count()

    def around(self, line: BestLineExits) -> dict[Site, Place]:
        self._reach(self._search.root, 0, _Distance())
        self._take(line)
        misfits = 0
        while self._waiting and misfits < _MOST_MISFITS:
            site = heappop(self._waiting)[-1]
            place = self._places[site]
            if not (place.exits or place.cut or self._is_too_deep(site)):
                place.cut = self._expand(site)
                misfits += place.cut == "max-nodes"
                self._report(len(self._places))
        for site, place in self._places.items():
            if place.omitted or not (place.exits or place.cut or site.kind == "terminal"):
                place.cut = "depth" if self._is_too_deep(site) else "max-nodes"
        return self._places

    def _take(self, line: BestLineExits) -> None:
        """The line itself, then the root's other moves, then by turns the other moves and draws along it."""
        taken = []
        for site, exits in line.items():
            if not self._fits(exits[:1]):
                break
            self._add(site, exits[:1])
            taken.append(site)
        if taken and self._fits(line[taken[0]]):
            self._add(taken[0], line[taken[0]][1:])
        for kind in ("decision", "chance"):
            sites = [site for site in taken if site.kind == kind]
            while sites := [site for site in sites if self._widen(site, line[site])]:
                pass
        for site in taken:
            self._places[site].omitted = len(line[site]) - len(self._places[site].exits)

    def _widen(self, site: Site, exits: list[Exit]) -> bool:
        """By its next exit, if it has one that fits."""
        shown = len(self._places[site].exits)
        following = exits[shown : shown + 1]
        if can_widen := bool(following) and self._fits(following):
            self._add(site, following)
        return can_widen

    def _expand(self, site: Site) -> Cut | None:
        try:
            exits = self._search.kept_exits(site)
        except OutOfBudget:
            return "budget"
        if not self._fits(exits):
            return "max-nodes"
        self._add(site, self._search.in_order(site, exits))
        return None

    def _fits(self, exits: list[Exit]) -> bool:
        new = {exit.site for exit in exits if exit.site not in self._places}
        return len(self._places) + len(new) <= self._max_nodes

    def _add(self, site: Site, exits: list[Exit]) -> None:
        place = self._places[site]
        place.exits += exits
        self._reach_exits(site, len(place.exits) - len(exits))

    def _reach_exits(self, site: Site, first: int = 0) -> None:
        place = self._places[site]
        depth, (detours, remoteness) = place.depth + (site.kind == "decision"), place.distance
        for rank, exit in enumerate(place.exits[first:], first):
            distance = _Distance(detours + 1, remoteness + depth + rank) if rank else place.distance
            self._reach(exit.site, depth, distance)

    def _reach(self, site: Site, depth: int, distance: _Distance) -> None:
        """A transposition may bring a site, and all below it, nearer to the root or to the line."""
        if (place := self._places.get(site)) is None:
            place = self._places[site] = Place(depth, distance)
        elif depth >= place.depth and distance >= place.distance:
            return
        place.depth, place.distance = min(place.depth, depth), min(place.distance, distance)
        if place.exits:
            self._reach_exits(site)
        elif site.kind != "terminal":
            heappush(self._waiting, (place.distance, next(self._arrivals), site))

    def _is_too_deep(self, site: Site) -> bool:
        return site.kind == "decision" and self._places[site].depth >= self._depth
