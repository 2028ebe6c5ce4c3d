"""mypy sees through Cython's decorators and types."""

import re

import pytest

from tests.support.paths import ROOT

MISUSES = """
from solver.kernel.core.bits import count_cards

count_cards("text")
count_cards(1, 2, 3)
name: str = count_cards(1)
size: int = count_cards(1)
"""


def test_mypy_rejects_a_wrong_call_of_a_kernel_function(monkeypatch, tmp_path):
    mypy = pytest.importorskip("mypy.api")
    monkeypatch.chdir(ROOT)
    (tmp_path / "misuses.py").write_text(MISUSES)
    report, _, _ = mypy.run([str(tmp_path / "misuses.py"), "--cache-dir", str(tmp_path)])
    errors = re.findall(r":(\d+): error: .*\[(.+)\]", report)
    assert errors == [("4", "arg-type"), ("5", "call-arg"), ("6", "assignment")], report
