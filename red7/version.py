"""The version, which is written only in pyproject.toml."""

import tomllib
from importlib import metadata
from pathlib import Path


def version() -> str:
    try:
        return metadata.version("red7-solve")
    except metadata.PackageNotFoundError:  # a checkout that was never installed
        with open(Path(__file__).parent.parent / "pyproject.toml", "rb") as settings:
            return str(tomllib.load(settings)["project"]["version"])
