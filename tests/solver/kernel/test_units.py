"""Each compiled form of the network's loops agrees with the interpreted one, to the bit."""

import ctypes
import math
import shutil
import subprocess
from array import array
from pathlib import Path
from random import Random

import pytest

from solver.kernel.core import native
from solver.kernel.network.shape import FIRST_UNITS, FRACTION_BITS, LARGEST_UNIT, LARGEST_WEIGHT, SECOND_UNITS
from solver.kernel_build import NATIVE_DIRECTORY

FORMS = {"chosen": [], "baseline": ["-DBASELINE"], "portable": ["-DRED7_PORTABLE"]}
ROWS = 40


@pytest.fixture(scope="module", params=FORMS)
def probe(request, tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("there is no C compiler")
    built, source = tmp_path_factory.mktemp("units") / "probe.so", Path(__file__).with_name("units_probe.c")
    flags = ["-O2", "-shared", "-fPIC", "-I", NATIVE_DIRECTORY, *FORMS[request.param]]
    subprocess.run(["cc", *flags, source, "-o", built], check=True)
    return ctypes.CDLL(str(built))


def shorts(rng, count, most=0x7FFF):
    return array("h", [rng.choice([-most, 0, most, rng.randint(-most, most)]) for _ in range(count)])


def assert_agrees(probe, name, result, *operands):
    """The function writes its result into its first argument."""
    expected = result[:]
    getattr(native, name)(expected, *operands)
    assert expected != result
    pointed = [
        ctypes.c_void_p(each.buffer_info()[0]) if isinstance(each, array) else each
        for each in (result, *operands)
    ]
    getattr(probe, f"probe_{name}")(*pointed)
    assert result == expected


def test_rows_are_summed_alike_even_where_the_sums_wrap(probe):
    rng = Random(0)
    weights = shorts(rng, ROWS * FIRST_UNITS)
    for count in range(1, 20):
        rows, others = (array("i", rng.choices(range(ROWS), k=count + 2)) for _ in range(2))
        sums, start = shorts(rng, FIRST_UNITS), shorts(rng, FIRST_UNITS)
        assert_agrees(probe, "add_rows", sums, start, weights, rows, 2, count + 1)
        assert_agrees(probe, "swap_rows", sums, weights, rows, others, count)


def test_units_are_clipped_and_weighed_alike(probe):
    rng, top = Random(0), LARGEST_UNIT << FRACTION_BITS
    for first in range(10):
        weights = shorts(rng, first + FIRST_UNITS * SECOND_UNITS, LARGEST_WEIGHT << FRACTION_BITS)
        totals, sums = array("i", [1] * SECOND_UNITS), shorts(rng, FIRST_UNITS, 2 * top)
        assert_agrees(probe, "weigh_units", totals, sums, top, weights, first)


def test_the_exponential_is_near_the_true_one():
    for tenths in range(-100, 101):
        assert native.exponential(tenths / 10) == pytest.approx(math.exp(tenths / 10), rel=1e-6)
    assert 0 <= native.exponential(-1e9) < 1e-290
