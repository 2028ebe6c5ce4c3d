"""Installing an earlier commit in a venv of its own."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.comparison.copies import ComparisonError, Copy, output_of
from benchmarks.measuring import ROOT


def installed(commit: str, folder: Path, repository: Path = ROOT) -> Copy:
    """Built under `folder`, unless a finished build for this Python is there."""
    venv = folder.absolute() / f"red7-solve-{commit}-{sys.implementation.cache_tag}"
    copy, finished = Copy(commit, venv / "bin" / "python"), venv / "finished"
    if finished.exists():
        print(f"Using the build of {commit} in {venv}", flush=True)
        return copy
    with tempfile.TemporaryDirectory() as scratch:
        source = exported(commit, Path(scratch), repository)
        print(f"Building {commit} in {venv}", flush=True)
        output_of([sys.executable, "-m", "venv", venv], f"cannot make a venv in {folder}")
        output_of([copy.python, "-m", "pip", "install", "--quiet", source], f"cannot install {commit}")
    copy.check_compiled()
    finished.touch()
    return copy


def exported(commit: str, folder: Path, repository: Path) -> Path:
    """The commit's files, in a new folder under `folder`."""
    if not shutil.which("git"):
        raise ComparisonError(f"git is missing: install it, so that commit {commit} can be exported")
    archive = folder / "source.zip"
    output_of(
        ["git", "-C", repository, "archive", "--output", archive, commit],
        f"cannot export commit {commit}, which needs a clone with its history (git fetch --unshallow)",
    )
    shutil.unpack_archive(archive, folder / "source")
    return folder / "source"
