"""Lets positions and results draw themselves in notebooks without importing the layer that draws."""

from functools import singledispatch


@singledispatch
def draw(subject: object) -> str | None:
    """SVG for a subject. `red7` registers a drawing for each type that has one."""
    return None
