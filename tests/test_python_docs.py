"""The Python manual stays true and complete."""

import doctest
import re
from pathlib import Path

import red7

MANUAL = Path(__file__).parent.parent / "docs" / "python.md"


def test_the_examples_run():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_manual_names_the_public_api_and_nothing_else():
    named = set(re.findall(r"\bred7\.(\w+)", MANUAL.read_text(encoding="utf-8")))
    assert named == set(red7.__all__)
