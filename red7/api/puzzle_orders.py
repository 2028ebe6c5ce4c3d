"""What `red7.puzzle` and the command share: reading their files, and explaining each puzzle."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from analyses.files import PathLike
from analyses.puzzles.checking import PuzzleCheck, check_puzzle
from analyses.puzzles.gathering import gather
from analyses.puzzles.model import Puzzle
from analyses.puzzles.orders import Order
from analyses.puzzles.packs import Pack
from analyses.puzzles.sources import Source, read_source
from red7.api.rounds import is_record_text
from red7.formats.packs import load_pack
from red7.formats.text import is_stdin, read_text
from red7.wording.explanations import explained
from solver.errors import quote_path
from solver.position import Position
from solver.search.budget import Monitor


def pack_for(order: Order, monitor: Monitor, found: Callable[[Puzzle], None] | None = None) -> Pack:
    """`found` hears of each puzzle as it comes."""
    order.refuse_for_pack()
    excluded = [puzzle for path in order.exclude for puzzle in load_pack(path)]
    puzzles = []

    def explain(puzzle: Puzzle) -> None:
        puzzles.append(explained(puzzle))
        if found:
            found(puzzles[-1])

    pack = gather(order, [*map(_source, order.sources)], excluded, monitor, explain)
    return replace(pack, puzzles=tuple(puzzles))


def check_for(position: Position, order: Order, monitor: Monitor) -> PuzzleCheck:
    check = check_puzzle(position, order, monitor)
    return replace(
        check,
        puzzle=check.puzzle and explained(check.puzzle),
        trimmed=check.trimmed and explained(check.trimmed),
        repairs=check.repairs
        and tuple(replace(each, puzzle=explained(each.puzzle)) for each in check.repairs),
    )


def _source(path: PathLike) -> Source:
    if is_record_text(path):
        return read_source(str(path), "the record", "")
    title = "" if is_stdin(path) else "".join(filter(str.isprintable, Path(path).name))
    return read_source(read_text(path), quote_path(path), title)
