"""Joining the kernel's files."""

import re

import pytest

from solver.kernel_build import KernelSourceError, translate

BASE = """import cython
from solver.game.variant import HAND_SIZE

SIZE: Final = HAND_SIZE + 1

@cython.nogil
def base(side: Int) -> Int:
    return side * 12345
"""


def joined(tmp_path, **files):
    for folder, text in files.items():
        (tmp_path / "kernel" / folder).mkdir(parents=True)
        (tmp_path / "kernel" / folder / "part.py").write_text(text)
    return translate(tmp_path / "out", kernel=tmp_path / "kernel")


def test_files_are_joined_after_those_that_they_import_and_the_c_names_their_lines(tmp_path):
    user = "from solver.kernel.second.part import SIZE, base\nAREA: Final = 2 * SIZE\nbase(AREA)"
    c_file = joined(tmp_path, first=user, second=BASE)
    assert c_file.with_suffix(".py").read_text().endswith("12345\nbase(AREA)\n")
    assert "AREA = 16" in c_file.with_suffix(".pxd").read_text()
    assert re.search(r'#line 8 ".*/kernel/second/part.py"\n.*side \* 0x3039', c_file.read_text())
    assert not re.search(r"#line \d+ .*_compiled\.py\b", c_file.read_text().replace("#line 1 ", ""))


def test_an_error_of_cython_names_the_real_file_and_line(tmp_path):
    with pytest.raises(KernelSourceError, match=r"kernel/second/part\.py:8:\d+: undeclared name.*height"):
        joined(tmp_path, first="import math\n\nSIDES = 4", second=BASE.replace("12345", "height"))


@pytest.mark.parametrize(
    "again",
    ["SIZE: Final = 4", "SIZE = 5", "def SIZE(): pass", "class SIZE: pass", "from math import e as SIZE"],
)
def test_a_name_defined_twice_fails_the_build(tmp_path, again):
    with pytest.raises(
        KernelSourceError, match=r"SIZE is defined twice: solver\.kernel\.first\.part, line 1"
    ):
        joined(tmp_path, first="SIZE: Final = 4", second=again)


def test_a_renamed_import_fails_the_build(tmp_path):
    with pytest.raises(KernelSourceError, match="renames"):
        joined(tmp_path, first="SIZE: Final = 4", second="from solver.kernel.first.part import SIZE as WIDTH")
