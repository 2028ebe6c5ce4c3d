"""`red7-solve puzzle`."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from itertools import count as count_from
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from analyses.puzzles.brief import Brief, theme_names
from analyses.puzzles.checking import check_puzzle
from analyses.puzzles.gathering import DEFAULT_COUNT, PATIENCE_SECONDS, Order, gather
from analyses.puzzles.model import Puzzle
from analyses.puzzles.themes import THEMES
from red7.commands.dealing import PLAYERS
from red7.commands.flag_values import seconds_option, whole_option, word_option
from red7.commands.options import (
    FileFlag,
    JobsFlag,
    JsonFlag,
    MemoryFlag,
    PositionArgument,
    SeedFlag,
    jobs_of,
)
from red7.commands.output import is_same_file, set_aside, spare_precious
from red7.commands.status import BAD_INPUT, CHECK_FAILED
from red7.formats.packs import check_outputs, load_pack, save_pack
from red7.formats.rows import Row, row_blocks
from red7.terminal.console import look_of_stdout, show
from red7.terminal.layout import Columns
from red7.terminal.page import full_page
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.puzzles import check_sections, puzzle_page
from red7.terminal.streams import complain, print_json
from red7.wording.numbers import counted
from solver.errors import Red7Error, quote_path
from solver.position import read_position
from solver.search.budget import Budget

_TIME_HELP = (
    f"Seconds for the whole run. By default it gives up after {PATIENCE_SECONDS:g} s without a new puzzle."
    " With --check: for each position, 10 by default."
)


@dataclass(frozen=True, slots=True)
class _Output:
    files: Sequence[Path]
    prints: bool
    as_json: bool
    solutions: bool
    title: str | None

    def save(self, puzzles: Sequence[Puzzle], keeps_old: bool = False) -> None:
        for path in self.files:
            if puzzles:
                (set_aside if keeps_old else spare_precious)(path)
                save_pack(puzzles, path, self.solutions, self.as_json, title=self.title)
            done = (
                f"wrote {counted(len(puzzles), 'puzzle')} to" if puzzles else "with no puzzle, did not write"
            )
            complain(f"{done} {quote_path(path)}")


def _flag(name: str, metavar: str, explanation: str) -> Any:
    return Option(name, metavar=metavar, help=explanation)


def command(
    position: PositionArgument = None,
    moves: Annotated[int | None, whole_option("--moves", "Your own moves, 1 to 5; mixed by default.")] = None,
    count: Annotated[int | None, whole_option("--count", f"How many; {DEFAULT_COUNT} by default.")] = None,
    seed: SeedFlag = 0,
    kind: Annotated[
        str | None, word_option("--kind", ("win", "points", "blind"), "What to find; win by default.")
    ] = None,
    players: Annotated[int | None, PLAYERS] = None,
    mode: Annotated[
        str | None,
        word_option(
            "--mode", ("basic", "advanced", "icons", "expert"), "The simplest that fits, by default."
        ),
    ] = None,
    theme: Annotated[list[str] | None, _flag("--theme", "NAME", "Only with this theme; repeatable.")] = None,
    difficulty: Annotated[int | None, whole_option("--difficulty", "Only of this grade, 1 to 5.")] = None,
    exclude: Annotated[
        list[Path] | None, _flag("--exclude", "F", "Skip this pack's puzzles; repeatable.")
    ] = None,
    source: Annotated[Path | None, _flag("--from", "F", "Take them from a saved JSON pack.")] = None,
    check: Annotated[bool, Option("--check", help="Judge POSITION, or each line of --file.")] = False,
    file: FileFlag = None,
    solutions: Annotated[bool, Option("--solutions", help="Show the solutions and refutations.")] = False,
    list_themes: Annotated[bool, Option("--list-themes", help="Define the themes and exit.")] = False,
    as_json: JsonFlag = False,
    out: Annotated[
        list[Path] | None,
        _flag("--out", "F", "Save as .html, .pdf, .jsonl or .txt, or a diagram as .svg or .png; repeatable."),
    ] = None,
    title: Annotated[str | None, _flag("--title", "TEXT", "The title of a page or a booklet.")] = None,
    jobs: JobsFlag = None,
    time: Annotated[float | None, seconds_option(_TIME_HELP)] = None,
    nodes: Annotated[int | None, whole_option("--nodes", "Search nodes, in place of the time.")] = None,
    memory: MemoryFlag = None,
    exact: Annotated[bool, Option("--exact", help="No time limit.")] = False,
) -> None:
    """Make puzzles whose solution is proved to be the only one, or judge one that you composed.

    The same seed gives the same puzzles, however many cores are used. --check exits with status 1
    unless the position is proved sound.

    Examples:
      red7-solve puzzle --moves 3 --count 2 --seed 1
      red7-solve puzzle --kind points --count 1 --solutions
      red7-solve puzzle --theme quiet-play --out pack.html --out pack.jsonl
      red7-solve puzzle --check "R7O3G2/B4 | Y6I5V1/G5"
    """
    if list_themes:
        return _list_themes(as_json)
    choices: dict[str, Any] = {"kind": kind, "mode": mode}
    brief = Brief(moves=moves, players=players, themes=theme_names(theme), difficulty=difficulty, **choices)
    budget = Budget.of(time, nodes, memory, None, exact)
    is_given = exact or time is not None or nodes is not None
    order = Order(brief, count, seed, source, exclude or [], budget, is_given, jobs_of(jobs))
    files = [path for path in out or [] if str(path) != "-"]
    check_outputs(files, order.inputs + ([file] if file else []), as_json)
    output = _Output(files, not files or files != out, as_json, solutions, title)
    if check:
        _check(order, position, file, output)
    elif position is not None or file is not None:
        raise Red7Error("a position or --file goes with --check; to show a saved pack, use --from F")
    else:
        _make(order, output)


def _list_themes(as_json: bool) -> None:
    if as_json:
        for name, theme in THEMES.items():
            print_json({"theme": name, "definition": theme.definition, "modes": theme.modes})
    else:
        rows = [[name, theme.definition] for name, theme in THEMES.items()]
        show(Columns(rows, indent=0), "", "A required move is the only right one on its turn.")


def _make(order: Order, output: _Output) -> None:
    numbers = count_from(1)

    def print_puzzle(puzzle: Puzzle) -> None:
        if output.as_json:
            print_json(puzzle.to_json())
        else:
            print(puzzle_page(puzzle, next(numbers), output.solutions, look_of_stdout()), flush=True)

    with watching("finding puzzles", order.count) as monitor:
        pack = gather(order, load_pack, monitor, print_puzzle if output.prints else None)
    if pack and output.prints and not (output.as_json or output.solutions):
        show("For the answers, run this again with --solutions. To play them, add --out pack.html.")
    if pack.shortfall:
        is_out_of_budget = order.source is None and not (monitor.stop.is_set() or pack.has_failed)
        complain(pack.shortfall + ": allow more with --time, or ask for less" * is_out_of_budget)
    output.save(pack, monitor.stop.is_set() or pack.has_failed)
    exit_if_stopped(monitor)
    if pack.has_failed:
        sys.exit(BAD_INPUT)


def _check(order: Order, position: str | None, file: Path | None, output: _Output) -> None:
    order.refuse_for_check()
    if (position is None) == (file is None):
        raise Red7Error(
            '--check needs either a position in quotes, such as "R7O3G2/B4 | Y6I5V1/G5", or --file F'
        )
    sound: list[Puzzle] = []
    try:
        status = _check_each(order, position, file, output, sound)
    except KeyboardInterrupt:
        output.save(sound, keeps_old=True)
        raise
    output.save(sound, file is not None and any(is_same_file(path, file) for path in output.files))
    sys.exit(status)


def _check_each(
    order: Order, position: str | None, file: Path | None, output: _Output, sound: list[Puzzle]
) -> int:
    """Adds to `sound`, and returns the exit status."""
    status = 0
    for row in [Row(0, position or "")] if file is None else chain.from_iterable(row_blocks(file)):
        line = row.line or None
        try:
            composed, given = read_position(row.position())
            with watching() as monitor:
                verdict = check_puzzle(composed, order.brief, order.budget, monitor)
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
        if verdict.puzzle is None:
            status = max(status, CHECK_FAILED)
        else:
            sound.append(verdict.puzzle)
    return status
