"""A game tree as one offline page, to click through."""

from typing import Any

from analyses.trees.model import Edge, Node, Tree
from red7.web.entry import entry_tree
from red7.web.pages import render_page
from red7.web.tables import table_data
from red7.wording.moves import caption
from red7.wording.trees import cut_words, edge_words, node_words, size, title


def explorer_page(tree: Tree) -> str:
    """The page holds no rules: all that it shows is worked out here."""
    nodes = [_node(node, tree) for node in tree.nodes]
    return render_page("explorer.html", title=title(tree), size=size(tree), notes=tree.notes, data=nodes)


def _node(node: Node, tree: Tree) -> dict[str, Any]:
    is_decision = node.kind == "decision"
    fields = {
        "position": str(node.position) if is_decision else "",
        "verdict": node_words(node, tree.objective).capitalize(),
        "result": node.worth.result,
        "cut": _cut_notice(node),
        "moves": [_move(edge, tree) for edge in node.edges],
    }
    if is_decision and node.edges:
        return fields | {"entry": entry_tree(node.position, [edge.move for edge in node.edges])}
    return fields | {"table": _table(node)}


def _cut_notice(node: Node) -> str:
    if node.omitted:
        return f"Not all are listed: {cut_words(node)}."
    return f"The round goes on, but the tree was {cut_words(node)} here." if node.cut else ""


def _table(node: Node) -> dict[str, Any]:
    table = table_data(node.position)
    if node.kind == "chance":
        for number, seat in enumerate(table["seats"], 1):
            seat[3:] = ["draws"] * (number == node.seat) + [state for state in seat[3:] if state != "to move"]
    return table


def _move(edge: Edge, tree: Tree) -> list[Any]:
    """The target, the text, the words, the worth, the result to colour it by, and its mark."""
    objective = tree.objective
    if edge.worth is None:
        words = node_words(tree.nodes[edge.target], objective)
        return [edge.target, edge.text, words, edge_words(edge, objective), "chance", ""]
    return [
        edge.target,
        edge.text,
        caption(edge.move),
        edge_words(edge, objective),
        edge.worth.result,
        "best" if edge.best else "estimate" if edge.is_guess else "",
    ]
