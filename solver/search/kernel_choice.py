"""The compiled kernel if the install could build it, or else the same source interpreted."""

from typing import TYPE_CHECKING

__all__ = [
    "COMPILED",
    "Advisor",
    "Kernel",
    "SelfPlay",
    "decide_canonical_duels",
    "decode_move",
    "encode_move",
]

COMPILED = True
if TYPE_CHECKING:
    from solver.kernel.batch.duels import decide_canonical_duels
    from solver.kernel.core.move_codes import decode_move, encode_move
    from solver.kernel.kernel import Kernel
    from solver.kernel.network.advisor import Advisor
    from solver.kernel.network.self_play import SelfPlay
else:
    try:
        from solver._compiled import (
            Advisor,
            Kernel,
            SelfPlay,
            decide_canonical_duels,
            decode_move,
            encode_move,
        )
    except ImportError:
        from solver.kernel.batch.duels import decide_canonical_duels
        from solver.kernel.core.move_codes import decode_move, encode_move
        from solver.kernel.kernel import Kernel
        from solver.kernel.network.advisor import Advisor
        from solver.kernel.network.self_play import SelfPlay

        COMPILED = False
