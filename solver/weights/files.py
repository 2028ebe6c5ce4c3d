"""A weights file: a header that says which network it is for, then little-endian 16-bit numbers."""

import struct
import sys
from array import array
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from solver.errors import Red7Error, quote_path

WEIGHTS_DIRECTORY = Path(__file__).parent
FORMAT_VERSION = 1
_MAGIC = b"RED7NET\0"
_HEADER = struct.Struct("<8sI32sI")  # the magic, the version, the architecture's hash, the number of weights


def read_weights(path: Path, architecture: str) -> "array[int]":
    """The weights that were written for the same `architecture`, a text that gives the network's shape."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise _refusal(path, f"cannot be read ({error.strerror})") from error
    if not data.startswith(_MAGIC):
        raise _refusal(path, "is not a weights file")
    if len(data) < _HEADER.size:
        raise _refusal(path, "is cut short")
    _, version, digest, count = _HEADER.unpack_from(data)
    if version != FORMAT_VERSION:
        raise _refusal(path, f"has format version {version}, not {FORMAT_VERSION}")
    if digest != _digest(architecture):
        raise _refusal(path, "holds the weights of another network")
    if missing := _HEADER.size + 2 * count - len(data):
        raise _refusal(path, "is cut short" if missing > 0 else "goes on after its weights")
    weights = array("h", data[_HEADER.size :])
    if sys.byteorder == "big":
        weights.byteswap()
    return weights


def write_weights(path: Path, architecture: str, weights: Sequence[int]) -> None:
    """Replace the file whole, or leave it as it was. Each weight must be an integer of 16 bits."""
    header = _HEADER.pack(_MAGIC, FORMAT_VERSION, _digest(architecture), len(weights))
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(header + struct.pack(f"<{len(weights)}h", *weights))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _refusal(path: Path, fault: str) -> Red7Error:
    return Red7Error(f"{quote_path(path)} {fault}: install red7-solve again, or fit the network anew")


def _digest(architecture: str) -> bytes:
    return sha256(architecture.encode()).digest()
