"""Installing a commit in a venv of its own."""

import sys
import tempfile
from pathlib import Path

from benchmarks.comparison.copies import Copy, output_of
from benchmarks.measuring import ROOT

OLDEST = "735184d"  # the first release
RELEASED = "cdcae4f"  # the latest


def installed(name: str, folder: Path, repository: Path = ROOT) -> Copy:
    """Built under `folder`, unless a finished build for this Python is there."""
    git = ("git", "-C", repository)
    # By its hash, since a branch may have moved since its build was kept.
    commit = output_of(
        [*git, "rev-parse", "--short", "--verify", "--end-of-options", f"{name}^{{commit}}"],
        f"cannot find commit {name}",
    ).strip()
    output_of(
        [*git, "merge-base", "--is-ancestor", OLDEST, commit],
        f"{name} must be {OLDEST} or later, in a clone with its history (git fetch --unshallow)",
    )
    venv = folder.absolute() / f"red7-solve-{commit}-{sys.implementation.cache_tag}"
    copy, finished = Copy(commit, venv / "bin" / "python"), venv / "finished"
    if finished.exists():
        print(f"Using the build of {commit} in {venv}", flush=True)
        return copy
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source.tar")
        output_of([*git, "archive", "--prefix=source/", "--output", source, commit], f"cannot export {name}")
        print(f"Building {commit} in {venv}", flush=True)
        output_of([sys.executable, "-m", "venv", venv], f"cannot make a venv in {folder}")
        output_of([copy.python, "-m", "pip", "install", "--quiet", source], f"cannot install {commit}")
    copy.check_compiled()
    finished.touch()
    return copy
