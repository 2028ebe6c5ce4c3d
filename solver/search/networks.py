"""The engine's fitted weights: a network for each mode."""

from array import array
from functools import cache
from hashlib import sha256
from pathlib import Path

from solver.game.variant import MODES, Mode
from solver.kernel.network.shape import FIRST_UNITS, FRACTION_BITS, INPUT_COUNT, OUTPUT_COUNT, SECOND_UNITS
from solver.search.matches import match_file
from solver.weights.files import WEIGHTS_DIRECTORY, read_weights

ENGINE_ARCHITECTURE = (
    f"engine: {INPUT_COUNT} rows, {FIRST_UNITS} and {SECOND_UNITS} clipped units, "
    f"{OUTPUT_COUNT} outputs, {FRACTION_BITS} fraction bits"
)


def network_file(mode: Mode, directory: Path = WEIGHTS_DIRECTORY) -> Path:
    return directory / f"{mode}.bin"


@cache
def network_weights(mode: Mode, directory: Path = WEIGHTS_DIRECTORY) -> "array[int]":
    return read_weights(network_file(mode, directory), ENGINE_ARCHITECTURE)


@cache
def weights_digest() -> str:
    """Changes whenever a network or a match table is fitted anew."""
    files = [path for mode in MODES for path in (network_file(mode), match_file(mode)) if path.exists()]
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
