"""The compiled kernel if the install could build it, or else the same source interpreted."""

from typing import TYPE_CHECKING

__all__ = ["COMPILED", "Kernel"]

COMPILED = True
if TYPE_CHECKING:
    from solver.kernel.kernel import Kernel
else:
    try:
        from solver._compiled import Kernel
    except ImportError:
        from solver.kernel.kernel import Kernel

        COMPILED = False
