"""Positions and solutions draw themselves in notebooks. Importing this module registers the drawings."""

from solver.game.pictures import draw
from solver.position import Position

# Imports wait for the first drawing, so that `import red7` stays quick and loads no search.


@draw.register
def _draw_position(position: Position) -> str:
    from red7.web.cards import table_svg

    return table_svg(position)


@draw.register
def _draw_result(result: object) -> str | None:
    from analyses.solve.solution import Solution
    from red7.web.solution import solution_svg

    return solution_svg(result) if isinstance(result, Solution) else None
