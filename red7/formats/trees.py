"""Writing a game tree in the format that a file's extension names."""

import io
import json
from collections.abc import Callable
from os import fspath
from pathlib import Path

from analyses.files import PathLike, check_not_read, check_writable, write_atomically
from analyses.trees.graph import node_link_data, to_networkx
from analyses.trees.model import Tree
from solver.errors import Red7Error, quote_path

PICTURE_NODES = 120  # by default: more are slow to lay out, and too small to read

# Each writer imports its own library, so that a proof in JSON waits for none of them.


def _json(tree: Tree) -> str:
    """A node or an edge on each line, for grep and diff."""
    fields = [
        f'"{name}": '
        + ("[\n" + ",\n".join(map(json.dumps, value)) + "\n]" if type(value) is list else json.dumps(value))
        for name, value in node_link_data(tree).items()
    ]
    return "{" + ",\n".join(fields) + "}\n"


def _graphml(tree: Tree) -> bytes:
    from networkx import write_graphml_xml

    file = io.BytesIO()
    write_graphml_xml(to_networkx(tree), file)
    return file.getvalue()


def _gexf(tree: Tree) -> bytes:
    from networkx import write_gexf

    graph = to_networkx(tree)
    # GEXF keeps no attributes of the graph, and the format and the notes must not be lost.
    graph.nodes[graph.graph["root"]].update({f"graph_{name}": value for name, value in graph.graph.items()})
    for source, target, key in graph.edges:
        edge = graph.edges[source, target, key]
        edge.update(id=key, label=edge["move"])
    file = io.BytesIO()
    write_gexf(graph, file)
    return file.getvalue()


def _dot(tree: Tree) -> str:
    from red7.web.graphviz import dot_text

    return dot_text(tree)


def _picture(kind: str) -> Callable[[Tree], bytes]:
    def draw(tree: Tree) -> bytes:
        from red7.web.graphviz import picture

        return picture(tree, kind)

    return draw


def _html(tree: Tree) -> str:
    from red7.web.explorer import explorer_page

    return explorer_page(tree)


_WRITERS: dict[str, Callable[[Tree], str | bytes]] = {
    ".json": _json,
    ".graphml": _graphml,
    ".gexf": _gexf,
    ".dot": _dot,
    ".svg": _picture("svg"),
    ".png": _picture("png"),
    ".html": _html,
}


def is_picture(path: PathLike) -> bool:
    return _extension(path) in (".svg", ".png")


def node_limit(max_nodes: int | None, out: PathLike | None) -> int | None:
    """`max_nodes`, or the default of a picture."""
    return PICTURE_NODES if max_nodes is None and out is not None and is_picture(out) else max_nodes


def check_tree_file(path: PathLike, record: PathLike | None = None) -> None:
    """Raise before the search what writing would raise after it."""
    if _extension(path) not in _WRITERS:
        raise Red7Error(f"cannot tell the format of {quote_path(path)}: end it in {', '.join(_WRITERS)}")
    if is_picture(path):
        from red7.web.graphviz import find_graphviz

        find_graphviz()
    check_not_read(path, [record])
    check_writable(path)


def write_tree(tree: Tree, path: PathLike) -> None:
    write_atomically(path, _WRITERS[_extension(path)](tree))


def _extension(path: PathLike) -> str:
    return Path(fspath(path)).suffix.lower()
