"""A tree that networkx has read back from one of our files, as node-link data again."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from networkx import MultiDiGraph

_NUMBERS = ("format", "winner", "seat")
_GEXF_PREFIX = "graph_"


def node_link_data_of(graph: "MultiDiGraph") -> dict[str, Any]:
    """GEXF has the graph's attributes on the root. DOT has them under `graph`, and keeps only quoted text."""
    header = dict(graph.graph)
    header |= header.pop("graph") if isinstance(header.get("graph"), dict) else {}
    for _, attributes in graph.nodes(data=True):
        names = [name for name in attributes if str(name).startswith(_GEXF_PREFIX)]
        header |= {name.removeprefix(_GEXF_PREFIX): attributes[name] for name in names}
    return {
        "graph": _restored(header),
        "nodes": [_restored(attributes) | {"id": name} for name, attributes in graph.nodes(data=True)],
        "edges": [
            _restored(attributes) | {"source": source, "target": target}
            for source, target, attributes in graph.edges(data=True)
        ],
    }


def _restored(attributes: dict[str, Any]) -> dict[str, Any]:
    found = {
        name: value.strip('"') if isinstance(value, str) else value for name, value in attributes.items()
    }
    digits = [name for name in _NUMBERS if isinstance(found.get(name), str) and found[name].isdecimal()]
    return found | {name: int(found[name]) for name in digits}
