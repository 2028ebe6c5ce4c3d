"""Building a game tree or a proof."""

from dataclasses import dataclass, field
from fractions import Fraction

from analyses.checks import check_choice, check_whole
from analyses.hidden.worlds import sample_world
from analyses.trees.model import KEEPS, Edge, Keep, Node, Tree
from analyses.trees.proving import ProofTreeSearch
from analyses.trees.shape import BestLineExits, Place, TreeSearch, grow
from analyses.trees.sites import Site
from analyses.trees.valuing import ValueTreeSearch
from solver.errors import Red7Error
from solver.game.variant import OBJECTIVES, Objective
from solver.position import Position
from solver.search.budget import Budget, Monitor
from solver.search.prover import Prover

DEFAULT_MAX_NODES = 5000


@dataclass(frozen=True, slots=True)
class TreeRequest:
    keep: Keep = "all"
    depth: int | None = None
    max_nodes: int | None = None  # None: DEFAULT_MAX_NODES, but no limit for a proof
    objective: Objective | None = None  # None: the mode's own, but `win` for a proof
    seed: int = 0
    budget: Budget = field(default_factory=Budget)  # for the whole tree

    def __post_init__(self) -> None:
        check_choice("keep", self.keep, KEEPS)
        check_whole("seed", self.seed)
        if self.depth is not None:
            check_whole("depth", self.depth, least=0)
        if self.max_nodes is not None:
            check_whole("max-nodes", self.max_nodes, least=1)
        if self.objective is not None:
            check_choice("objective", self.objective, OBJECTIVES)
        if self.keep == "proof" and self.objective not in (None, "win"):
            raise Red7Error(
                f"a proof is about winning the round, not {self.objective}: "
                "leave out the objective, or keep the best moves instead"
            )


def build_tree(position: Position, request: TreeRequest, monitor: Monitor | None = None) -> Tree:
    """Raises OutOfBudget only if a proof's winner cannot be found; later, the tree is cut instead."""
    if position.is_over:
        raise Red7Error(f"the round is over, and seat {position.winner} has won: there is no tree")
    monitor = monitor or Monitor()
    root = sample_world(position, request.seed, 0) if position.has_hidden else position
    world_of = position if position.has_hidden else None
    prover = Prover(request.budget, monitor)
    search: TreeSearch
    if request.keep == "proof":
        objective: Objective = "win"
        winner = _forced_winner(prover, root, world_of)
        search, max_nodes = ProofTreeSearch(prover, root, winner - 1), request.max_nodes
    else:
        objective, winner = request.objective or root.variant.default_objective, None
        search = ValueTreeSearch(prover, root, objective, only_best=request.keep == "best")
        max_nodes = request.max_nodes or DEFAULT_MAX_NODES
    places, line = grow(
        search, request.depth, max_nodes, lambda size: prover.announce("growing the tree", size)
    )
    return Tree(_nodes(search, places, line), request.keep, objective, winner, world_of, request.seed)


def _forced_winner(prover: Prover, root: Position, world_of: Position | None) -> int:
    seat = prover.forced(root)
    if seat is None:
        where = "" if world_of is None else f" in the seeded world {root}"
        raise Red7Error(
            f"no seat can force the win{where}, so there is no proof: keep the best moves instead, "
            "with --keep best"
        )
    return seat + 1


def _nodes(search: TreeSearch, places: dict[Site, Place], line: BestLineExits) -> tuple[Node, ...]:
    """Breadth first."""
    sites, indices, nodes = [search.root], {search.root: 0}, []
    for site in sites:
        place, edges = places[site], []
        exits = search.in_order(site, place.exits) if place.exits else []
        followed = line[site][0] if site in line else None
        ranking = search.ranking(site) if exits and site.kind == "decision" else None
        for exit in sorted(exits, key=lambda exit: exit != followed):
            if (target := indices.setdefault(exit.site, len(sites))) == len(sites):
                sites.append(exit.site)
            is_on_line = exit == followed
            if ranking is None:
                chance = Fraction(1, len(exits) + place.omitted)
                edges.append(Edge(target, exit.move, probability=chance, on_line=is_on_line))
            else:
                is_best, worth = exit in ranking.best, ranking.worths[exit]
                edges.append(Edge(target, exit.move, is_best, worth, on_line=is_on_line))
        seat, worth = site.seat + 1, search.worth(site)
        nodes.append(
            Node(site.position, site.kind, seat, place.depth, worth, tuple(edges), place.cut, place.omitted)
        )
    return tuple(nodes)
