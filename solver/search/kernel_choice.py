"""The compiled kernel if the install could build it, or else the same source interpreted."""

from typing import TYPE_CHECKING

__all__ = ["COMPILED", "Advisor", "Kernel", "SelfPlay"]

COMPILED = True
if TYPE_CHECKING:
    from solver.kernel.kernel import Kernel
    from solver.kernel.network.advisor import Advisor
    from solver.kernel.network.self_play import SelfPlay
else:
    try:
        from solver._compiled import Advisor, Kernel, SelfPlay
    except ImportError:
        from solver.kernel.kernel import Kernel
        from solver.kernel.network.advisor import Advisor
        from solver.kernel.network.self_play import SelfPlay

        COMPILED = False
