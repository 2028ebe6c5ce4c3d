"""Building a game tree or a proof."""

from dataclasses import dataclass, field
from fractions import Fraction

from analyses.checks import check_choice, check_whole
from analyses.hidden.worlds import sample_world
from analyses.trees.model import KEEPS, Edge, Keep, Node, Tree
from analyses.trees.searches import ProofTreeSearch, TreeSearch, ValueTreeSearch, best_of, rank
from analyses.trees.shape import Site, grow
from solver.errors import Red7Error
from solver.game.rules import after
from solver.game.variant import OBJECTIVES, Objective
from solver.position import Position
from solver.search.budget import Budget, Monitor, Progress
from solver.search.engine import Engine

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
    engine = Engine(request.budget, monitor)
    search: TreeSearch
    if request.keep == "proof":
        objective: Objective = "win"
        winner = _forced_winner(engine, root, world_of)
        search, max_nodes = ProofTreeSearch(engine, winner - 1), request.max_nodes
    else:
        objective, winner = request.objective or root.variant.default_objective, None
        search = ValueTreeSearch(engine, objective, only_best=request.keep == "best")
        max_nodes = request.max_nodes or DEFAULT_MAX_NODES
    sites = grow(root, search.kept_moves, request.depth, max_nodes, monitor)
    search.prepare(sites)
    nodes = []
    for site in sites:
        nodes.append(_valued(site, sites, search))
        if monitor.report:
            monitor.report(Progress("valuing the tree", len(nodes), len(sites), engine.nodes))
    return Tree(tuple(nodes), request.keep, objective, winner, world_of, request.seed)


def _forced_winner(engine: Engine, root: Position, world_of: Position | None) -> int:
    seat = engine.forced(root)
    if seat is None:
        where = "" if world_of is None else f" in the seeded world {root}"
        raise Red7Error(
            f"no seat can force the win{where}, so there is no proof: keep the best moves instead, "
            "with --keep best"
        )
    return seat + 1


def _valued(site: Site, sites: list[Site], search: TreeSearch) -> Node:
    position = site.position
    if site.drawing is not None:
        before, move = site.drawing
        seat, worth = before.turn, search.move_worth(before, move, after(before, move))
        edges = [Edge(at, draw, probability=Fraction(1, len(site.exits))) for draw, at in site.exits]
    else:
        seat, worth = position.turn, search.worth(position)
        worths = {move: search.move_worth(position, move, sites[at].position) for move, at in site.exits}
        best = best_of(worths)
        exits = sorted(site.exits, key=lambda exit: rank(exit[0], worths[exit[0]]), reverse=True)
        edges = [Edge(at, move, move in best, worths[move]) for move, at in exits]
    return Node(position, site.kind, seat, site.depth, worth, tuple(edges), site.cut)
