"""Reading a stored proof as far as its shape: is this a proof at all?"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from analyses.trees.model import FORMAT
from solver.errors import Red7Error, quote

Name: TypeAlias = str | int
Attributes: TypeAlias = Mapping[str, Any]

_CURE = 'write one with red7-solve tree "<position>" --keep proof --out proof.json'


@dataclass(frozen=True, slots=True)
class StoredProof:
    """Nothing in it is trusted yet."""

    root: Name
    winner: int
    nodes: Mapping[Name, Attributes]
    edges: Mapping[Name, list[Attributes]]  # by source
    world_of: str | None


def parse_proof(text: str) -> StoredProof:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise no_proof(f"it is not JSON, or is cut short, at line {error.lineno}") from error
    except (RecursionError, ValueError) as error:
        raise no_proof("its JSON holds too deep a nest or too long a number") from error
    return proof_of(data)


def proof_of(data: object) -> StoredProof:
    """The proof in node-link data."""
    if not isinstance(data, Mapping) or not isinstance(header := data.get("graph"), Mapping):
        raise no_proof('it has no "graph" object')
    _check_header(header)
    nodes: dict[Name, Attributes] = {}
    for node in _objects(data.get("nodes"), "nodes", ("id",), "position"):
        if nodes.setdefault(node["id"], node) is not node:
            raise no_proof(f"two nodes have the id {quote(str(node['id']))}")
    edges: dict[Name, list[Attributes]] = {}
    # networkx before 3.6 writes "links".
    for edge in _objects(data.get("edges", data.get("links")), "edges", ("source", "target"), "move"):
        edges.setdefault(edge["source"], []).append(edge)
    if not _is_name(header.get("root")) or header["root"] not in nodes:
        raise no_proof('its "root" names no node')
    world_of = header.get("world_of")
    return StoredProof(
        header["root"], header["winner"], nodes, edges, world_of if type(world_of) is str else None
    )


def _check_header(header: Attributes) -> None:
    version = header.get("format")
    if type(version) is not int or version < 1:
        raise no_proof('its "graph" has no whole number as its "format"')
    if version > FORMAT:
        raise Red7Error(
            f"this proof has format {version}, and this release reads up to {FORMAT}: upgrade red7-solve"
        )
    if header.get("keep") != "proof":
        raise no_proof("it is a tree that was exported without --keep proof")
    if type(header.get("winner")) is not int:
        raise no_proof('it names no "winner"')


def _objects(items: object, what: str, names: tuple[str, ...], text: str) -> list[Attributes]:
    if not isinstance(items, list):
        raise no_proof(f'it has no list of "{what}"')
    for place, item in enumerate(items, 1):
        if not isinstance(item, dict):
            raise no_proof(f'item {place} of its "{what}" is not an object')
        for name in names:
            if not _is_name(item.get(name)):
                raise no_proof(f'item {place} of its "{what}" has no "{name}"')
        if not isinstance(item.get(text), str):
            raise no_proof(f'item {place} of its "{what}" has no "{text}" text')
    return items


def _is_name(value: object) -> bool:
    return type(value) in (str, int)


def no_proof(reason: str) -> Red7Error:
    return Red7Error(f"this is not a proof: {reason}; {_CURE}")
