"""Notices when a user's own module hides one of the private packages."""

from importlib.util import find_spec
from pathlib import Path

# A file that each of our packages has beside its __init__.py, and a user's module would not.
# The static site has it as .pyc.
_MARKS = {"solver": "kernel_build.py*", "analyses": "portions.py*"}


def refuse_shadowed_packages() -> None:
    for name, mark in _MARKS.items():
        spec = find_spec(name)
        if spec is not None and spec.origin is not None and not any(Path(spec.origin).parent.glob(mark)):
            raise ImportError(
                f"{spec.origin} shadows the package `{name}`, which red7 needs: "
                "rename it, or move it off sys.path"
            )
