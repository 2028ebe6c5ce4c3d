"""Where the tests' data lies."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
CASES_FOLDER = ROOT / "tests" / "cases"
SAMPLES = ROOT / "tests" / "samples"
