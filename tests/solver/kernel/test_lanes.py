"""The vector form, the portable form and the interpreted form of each operation on lanes agree."""

import ctypes
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from solver.kernel.core import native
from solver.kernel_build import NATIVE_DIRECTORY

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")

STRENGTHS = (0, 1, 255, 256, 0x3FFF, 0x4000, 0x7FFE, 0x7FFF)
ADDENDS = (0, 1, 255, 256, 0x3FFF)
MASKS = (0, 0xFFFF)
# What the lanes of each operand may hold.
OPERANDS = {
    "lanes_added": (ADDENDS, ADDENDS),
    "lanes_counted": (ADDENDS, MASKS),
    "lanes_masked": (STRENGTHS, MASKS),
    "lanes_max": (STRENGTHS, STRENGTHS),
    "lanes_above": (STRENGTHS, STRENGTHS),
    "lane_bits": (MASKS, MASKS),
    "lane_bytes": (range(256),),
}


@pytest.fixture(scope="module", params=[[], ["-DRED7_PORTABLE"]], ids=["vector", "portable"])
def probe(request, tmp_path_factory):
    built, source = tmp_path_factory.mktemp("lanes") / "probe.so", Path(__file__).with_name("lanes_probe.c")
    flags = ["-O2", "-shared", "-fPIC", "-I", NATIVE_DIRECTORY, *request.param]
    subprocess.run(["cc", *flags, source, "-o", built], check=True)
    library = ctypes.CDLL(str(built))

    def call(name, first, second=0):
        memory = ctypes.create_string_buffer((first | second << 128).to_bytes(32, "little"))
        library[f"probe_{name}"](memory)
        return int.from_bytes(memory.raw[:16], "little")

    return call


def some_lanes(rng, values):
    return sum(rng.choice(values) << 16 * lane for lane in range(8))


@pytest.mark.parametrize("name", OPERANDS)
def test_an_operation_on_lanes_agrees(probe, name):
    rng = random.Random(0)
    for _ in range(200):
        operands = [some_lanes(rng, values) for values in OPERANDS[name]]
        assert probe(name, *operands) == getattr(native, name)(*operands)


def test_lanes_are_made_alike(probe):
    rng = random.Random(0)
    for number in STRENGTHS:
        assert probe("each_lane", number) == native.each_lane(number)
        odd, even = divmod(words := some_lanes(rng, STRENGTHS), 1 << 64)
        assert probe("interleaved", words) == native.interleaved(even, odd)
