"""The compiled kernel, or the same source interpreted: if none was built, or RED7_INTERPRETED is 1."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING

__all__ = [
    "COMPILED",
    "Advisor",
    "Kernel",
    "RegretPasses",
    "SelfPlay",
    "TreeBuilder",
    "decide_canonical_duels",
    "decode_move",
    "encode_move",
]

COMPILED = False
if not TYPE_CHECKING and os.environ.get("RED7_INTERPRETED") != "1":
    with suppress(ImportError):
        from solver._compiled import (
            Advisor,
            Kernel,
            RegretPasses,
            SelfPlay,
            TreeBuilder,
            decide_canonical_duels,
            decode_move,
            encode_move,
        )

        COMPILED = True
if not COMPILED:
    from solver.kernel.batch.duels import decide_canonical_duels
    from solver.kernel.core.move_codes import decode_move, encode_move
    from solver.kernel.equilibrium.builder import TreeBuilder
    from solver.kernel.equilibrium.regrets import RegretPasses
    from solver.kernel.kernel import Kernel
    from solver.kernel.network.advisor import Advisor
    from solver.kernel.network.self_play import SelfPlay
