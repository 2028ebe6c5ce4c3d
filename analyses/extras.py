"""Libraries that only some commands need."""

import sys
from importlib.util import find_spec

from solver.errors import Red7Error


def require(module: str, purpose: str, package: str) -> None:
    """red7-solve is installed from a clone, so the advice names the library, never our extra."""
    if find_spec(module) is None:
        raise Red7Error(
            f'{purpose} needs {package}. Add it with: {sys.executable} -m pip install "{package}". '
            f'Under pipx: pipx inject red7-solve "{package}". '
            f'Under uv, in the clone: uv tool install . --with "{package}"'
        )
