"""The words for a tree's nodes and edges, shared by the terminal, the pictures and the explorer."""

from fractions import Fraction
from math import ceil, floor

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


def line_words(tree: Tree) -> str:
    """Empty if the tree has no move."""
    if not (edges := tree.line_edges):
        return ""
    end = tree.nodes[edges[-1].target]
    ending = f"; {node_words(end, tree.objective)}" if end.kind == "terminal" else " and so on"
    name = "Estimated best line" if tree.guesses else "Best line"
    return f"{name}: {' '.join(map(str, tree.line))}{ending}."


def cut_words(node: Node) -> str:
    if node.cut is None:
        return ""
    if node.omitted:
        noun = "more draw" if node.kind == "chance" else "more move"
        return f"{counted(node.omitted, noun)} {_CUTS[node.cut]}"
    return _CUTS[node.cut]


def marked_move(edge: Edge) -> str:
    return edge.text + " *" * edge.best + " ~" * edge.is_guess


def edge_words(edge: Edge, objective: Objective) -> str:
    """A move's worth to its player, or a draw's probability."""
    return f"chance {edge.probability}" if edge.worth is None else _worth(edge.worth, objective)


def _worth(worth: Worth, objective: Objective) -> str:
    if worth.bounds is not None:
        is_telling = objective != "win" or worth.bounds != (Fraction(0), Fraction(1))
        return worth.result + f", {_bounds(*worth.bounds, objective)}" * is_telling
    return worth_words(worth.result, worth.value, worth.turns, objective)


def _bounds(low: Fraction, high: Fraction, objective: Objective) -> str:
    """Short, since every node may have them, and rounded outwards so that they stay bounds."""
    if objective == "win":
        return f"{floor(1000 * low) / 10:g}% to {ceil(1000 * high) / 10:g}%"
    return f"{floor(100 * low) / 100:+g} to {ceil(100 * high) / 100:+g}"
