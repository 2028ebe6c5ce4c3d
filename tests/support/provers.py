"""Provers for the tests of the kernel."""

import pytest

from solver.kernel import kernel
from solver.search.budget import Budget
from solver.search.prover import COMPILED, Prover

UNLIMITED = Budget(seconds=None)
compiled_only = pytest.mark.skipif(not COMPILED, reason="the kernel is not compiled")


class Interpreted(Prover):
    kernel_type = kernel.Kernel
