"""The weights of `solver.kernel.duel.network`, stored as little-endian 16-bit numbers."""

import sys
from array import array
from functools import cache
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_suffix(".bin")


@cache
def fitted_weights() -> "array[int]":
    weights = array("h", WEIGHTS_FILE.read_bytes())
    if sys.byteorder == "big":
        weights.byteswap()
    return weights
