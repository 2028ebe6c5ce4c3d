"""Joining the kernel's files."""

import pytest

from solver.kernel_build import KernelSourceError, write_joined_source


def joined(tmp_path, **files):
    for folder, text in files.items():
        (tmp_path / "kernel" / folder).mkdir(parents=True)
        (tmp_path / "kernel" / folder / "part.py").write_text(text)
    return write_joined_source(tmp_path / "out", tmp_path / "kernel")


def test_files_in_folders_are_joined_after_those_that_they_import(tmp_path):
    module = joined(
        tmp_path,
        first="import cython\nfrom solver.kernel.second.part import SIZE, base\n"
        "AREA: Final = 2 * SIZE\nbase()",
        second="import cython\nSIZE: Final = 4\n@cython.nogil\ndef base(): pass",
    )
    assert module.read_text().endswith(
        "exceptval(check=False)\n@cython.inline\ndef base():\n    pass\nimport cython\nbase()\n"
    )
    assert "AREA = 8" in module.with_suffix(".pxd").read_text()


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
