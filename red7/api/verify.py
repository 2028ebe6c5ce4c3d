"""`red7.verify`"""

from collections.abc import Mapping
from os import PathLike
from threading import Event
from typing import TYPE_CHECKING, Any

from analyses.trees.stored import StoredProof, no_proof, parse_proof, proof_of
from analyses.trees.verify import Verification, verify_proof
from red7.api.watching import Watcher, watched
from red7.formats.graphs import node_link_data_of
from red7.formats.text import Source, read_text
from solver.errors import NotTextError

if TYPE_CHECKING:
    from networkx import MultiDiGraph


def verify(
    proof: "Source | Mapping[str, Any] | MultiDiGraph",
    *,
    progress: Watcher | None = None,
    cancel: Event | None = None,
) -> Verification:
    """Check a proof with the plain rules: a JSON file, its parsed data, or a networkx graph.

    A faulty proof gives a result that is false and names the `fault`; what is no proof raises ValueError.
    """
    with watched(progress, cancel, searches=False) as monitor:
        return verify_proof(_stored(proof), monitor)


def _stored(proof: "Source | Mapping[str, Any] | MultiDiGraph") -> StoredProof:
    if isinstance(proof, str | PathLike):
        try:
            return parse_proof(read_text(proof))
        except NotTextError as error:
            raise no_proof("it is not JSON, nor any text") from error
    if hasattr(proof, "is_multigraph"):
        proof = node_link_data_of(proof)
    return proof_of(proof)
