"""A tree as plain attributes, as node-link data and as a networkx graph.

An attribute that is not known is left out, since GraphML and GEXF have no null.
"""

from typing import TYPE_CHECKING, Any

from analyses.trees.model import FORMAT, Edge, Node, Tree, Worth

if TYPE_CHECKING:
    from networkx import MultiDiGraph


def node_name(index: int) -> str:
    """Text, because most formats would read a number back as text."""
    return f"n{index}"


def graph_attributes(tree: Tree) -> dict[str, Any]:
    return _known(
        format=FORMAT,
        keep=tree.keep,
        objective=tree.objective,
        root=node_name(0),
        winner=tree.winner,
        line=" ".join(map(str, tree.line)) or None,
        complete=not tree.is_cut,
        world_of=None if tree.world_of is None else str(tree.world_of),
        seed=None if tree.world_of is None else tree.seed,
        notes=" ".join(tree.notes) or None,
    )


def node_attributes(node: Node) -> dict[str, Any]:
    return _known(
        position=str(node.position),
        kind=node.kind,
        seat=node.seat,
        depth=node.depth,
        **_worth_attributes(node.worth),
        cut=node.cut,
        omitted=node.omitted or None,
    )


def edge_attributes(edge: Edge) -> dict[str, Any]:
    return _known(
        move=edge.text,
        best=edge.best,
        on_line=edge.on_line or None,
        **_worth_attributes(edge.worth),
        probability=None if edge.probability is None else str(edge.probability),
    )


def node_link_data(tree: Tree) -> dict[str, Any]:
    """What `networkx.node_link_graph` reads. An edge's key is unique in the graph, as GEXF needs."""
    edges = [(index, edge) for index, node in enumerate(tree.nodes) for edge in node.edges]
    return {
        "directed": True,
        "multigraph": True,
        "graph": graph_attributes(tree),
        "nodes": [{"id": node_name(at), **node_attributes(node)} for at, node in enumerate(tree.nodes)],
        "edges": [
            {"source": node_name(at), "target": node_name(edge.target), "key": f"e{key}"}
            | edge_attributes(edge)
            for key, (at, edge) in enumerate(edges)
        ],
    }


def to_networkx(tree: Tree) -> "MultiDiGraph":
    import networkx  # slow to import, and JSON, pages and pictures do without it

    return networkx.node_link_graph(node_link_data(tree), edges="edges")


def _worth_attributes(worth: Worth | None) -> dict[str, Any]:
    if worth is None:
        return {}
    return {
        "result": worth.result,
        "value": None if worth.value is None else str(worth.value),
        "low": worth.bounds and str(worth.bounds[0]),
        "high": worth.bounds and str(worth.bounds[1]),
        "turns": worth.turns,
    }


def _known(**attributes: Any) -> dict[str, Any]:
    return {name: value for name, value in attributes.items() if value is not None}
