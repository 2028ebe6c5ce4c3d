"""The words for a tree's nodes and edges, shared by the terminal, the pictures and the explorer."""

from analyses.trees.model import Edge, Node, Tree, Worth
from red7.wording.moves import worth_words
from red7.wording.numbers import counted
from solver.game.rules import is_stuck
from solver.game.variant import Objective

_CUTS = {"depth": "cut by --depth", "max-nodes": "cut by --max-nodes", "budget": "cut by the budget"}
_KEPT = {"all": "Every move", "best": "Best moves"}


def title(tree: Tree) -> str:
    if tree.winner is None:
        return f"{_KEPT[tree.keep]}, valued by the objective {tree.objective}"
    return f"{'Part of a proof' if tree.is_cut else 'Proof'} that seat {tree.winner} wins"


def size(tree: Tree) -> str:
    return f"{counted(len(tree.nodes), 'node')} and {counted(tree.edge_count, 'edge')}"


def node_words(node: Node, objective: Objective) -> str:
    position = node.position
    if node.kind == "terminal":
        scores = position.variant.scoring or objective != "win"
        return f"seat {node.seat} wins" + f" {counted(position.winning_points, 'point')}" * scores
    if node.kind == "chance":
        action = "draws"
    else:
        action = "is stuck" if node.worth.result in ("loss", "unknown") and is_stuck(position) else "to move"
    return f"seat {node.seat} {action}: {_worth(node.worth, objective)}"


def cut_words(node: Node) -> str:
    return _CUTS[node.cut] if node.cut else ""


def edge_words(edge: Edge, objective: Objective) -> str:
    """A move's worth to its player, or a draw's probability."""
    return f"chance {edge.probability}" if edge.worth is None else _worth(edge.worth, objective)


def _worth(worth: Worth, objective: Objective) -> str:
    return worth_words(worth.result, worth.value, worth.turns, objective)
