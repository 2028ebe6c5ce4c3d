"""`red7-solve puzzle --check`."""

import sys
from itertools import chain
from pathlib import Path

from analyses.puzzles.model import Puzzle
from analyses.puzzles.orders import Order
from red7.api.puzzle_orders import check_for
from red7.commands.puzzle_output import Output
from red7.commands.status import BAD_INPUT, CHECK_FAILED
from red7.formats.rows import Row, row_blocks
from red7.terminal.console import look_of_stdout
from red7.terminal.page import full_page
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.puzzles import check_sections
from red7.terminal.streams import complain, print_json
from solver.errors import Red7Error
from solver.position import read_position


def check_positions(order: Order, positions: list[str], file: Path | None, output: Output) -> None:
    order.refuse_for_check()
    position = positions[0] if positions else None
    if len(positions) != (file is None):
        raise Red7Error(
            '--check needs either a position in quotes, such as "R7O3G2/B4 | Y6I5V1/G5", or --file F'
        )
    sound: list[Puzzle] = []
    try:
        status = _check_each(order, position, file, output, sound)
    except KeyboardInterrupt:
        output.save(sound, keeps_old=True)
        raise
    output.save(sound)
    sys.exit(status)


def _check_each(
    order: Order, position: str | None, file: Path | None, output: Output, sound: list[Puzzle]
) -> int:
    """Adds to `sound`, and returns the exit status."""
    status = 0
    for row in [Row(0, position or "")] if file is None else chain.from_iterable(row_blocks(file)):
        line = row.line or None
        try:
            composed, given = read_position(row.position())
            with watching() as monitor:
                verdict = check_for(composed, order, monitor)
        except Red7Error as error:
            if line is None:
                raise
            status = BAD_INPUT
            if output.as_json:
                print_json({"line": line, "error": str(error)} | row.columns_json())
            else:
                complain(f"line {line}: {error}")
            continue
        if output.as_json:
            print_json(verdict.to_json() | row.columns_json())
        else:
            sections = check_sections(verdict, output.solutions)
            sys.stdout.write(
                full_page(composed, given, row.label if line else None, sections, look_of_stdout())
            )
        exit_if_stopped(monitor)
        sound += verdict.puzzles
        if not verdict.sound:
            status = max(status, CHECK_FAILED)
    return status
