"""`red7-solve puzzle`."""

import sys
from itertools import count as count_from
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from analyses.puzzles.brief import Brief
from analyses.puzzles.gathering import DEFAULT_COUNT, PATIENCE_SECONDS
from analyses.puzzles.model import Puzzle
from analyses.puzzles.orders import Order
from analyses.puzzles.themes import THEMES
from red7.api.puzzle_orders import pack_for
from red7.commands.dealing import PLAYERS
from red7.commands.flag_values import range_option, seconds_option, whole_option, word_option
from red7.commands.options import (
    FileFlag,
    JobsFlag,
    JsonFlag,
    MemoryFlag,
    SeedFlag,
)
from red7.commands.puzzle_checks import check_positions
from red7.commands.puzzle_output import Output
from red7.commands.status import BAD_INPUT
from red7.formats.packs import check_outputs
from red7.formats.records import with_folders_opened
from red7.terminal.console import look_of_stdout, show
from red7.terminal.layout import Columns
from red7.terminal.progress import exit_if_stopped, watching
from red7.terminal.puzzles import puzzle_page
from red7.terminal.streams import complain, print_json
from solver.errors import Red7Error
from solver.search.budget import Budget

_TIME_HELP = (
    f"Seconds for the whole run. By default it gives up after {PATIENCE_SECONDS:g} s without a new puzzle."
    " With --check or --from: for each position, 10 by default."
)


def _flag(name: str, metavar: str, explanation: str) -> Any:
    return Option(name, metavar=metavar, help=explanation)


def command(
    arguments: Annotated[
        list[str] | None,
        Argument(metavar="POSITION", help="With --check: the position, in quotes.", show_default=False),
    ] = None,
    moves: Annotated[
        list[str] | None, range_option("--moves", "Your own moves, 1 to 5, or a range; mixed by default.")
    ] = None,
    count: Annotated[int | None, whole_option("--count", f"How many; {DEFAULT_COUNT} by default.")] = None,
    graded: Annotated[bool, Option("--graded", help="Make a varied pack, from easy to hard.")] = False,
    trim: Annotated[bool, Option("--trim", help="Take out the cards that play no part.")] = False,
    seed: SeedFlag = 0,
    kind: Annotated[
        str | None, word_option("--kind", ("win", "points", "blind"), "What to find; win by default.")
    ] = None,
    players: Annotated[int | None, PLAYERS] = None,
    seat: Annotated[int | None, whole_option("--seat", "Only where this seat is to move.")] = None,
    mode: Annotated[
        str | None,
        word_option(
            "--mode", ("basic", "advanced", "icons", "expert"), "The simplest that fits, by default."
        ),
    ] = None,
    theme: Annotated[list[str] | None, _flag("--theme", "NAME", "Only with this theme; repeatable.")] = None,
    difficulty: Annotated[
        list[str] | None, range_option("--difficulty", "A grade, 1 to 5, or a range.")
    ] = None,
    exclude: Annotated[
        list[Path] | None, _flag("--exclude", "F", "Skip this pack's puzzles; repeatable.")
    ] = None,
    source: Annotated[
        list[Path] | None,
        _flag("--from", "F", "Take them from saved packs, or from the thrown wins of records or a folder."),
    ] = None,
    check: Annotated[bool, Option("--check", help="Judge POSITION, or each line of --file.")] = False,
    repair: Annotated[
        bool, Option("--repair", help="List the smallest changes that make POSITION sound.")
    ] = False,
    key: Annotated[str | None, _flag("--key", "MOVE", "The first move that you intend for POSITION.")] = None,
    file: FileFlag = None,
    solutions: Annotated[
        bool, Option("--solutions", help="Explain the solutions; with --check, refute every move.")
    ] = False,
    list_themes: Annotated[bool, Option("--list-themes", help="Define the themes and exit.")] = False,
    as_json: JsonFlag = False,
    out: Annotated[
        list[Path] | None,
        _flag("--out", "F", "Save as .html, .pdf, .jsonl or .txt, or a diagram as .svg or .png; repeatable."),
    ] = None,
    title: Annotated[str | None, _flag("--title", "TEXT", "The title of a page, booklet or diagram.")] = None,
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
      red7-solve puzzle --graded --count 2 --difficulty 2-3 --trim
      red7-solve puzzle --check "R7O3G2/B4 | Y6I5V1/G5"
    """
    if list_themes:
        return _list_themes(as_json)
    check = check or repair or key is not None
    given, sources = arguments or [], source or []
    if sources and not check:  # a shell spreads --from *.txt over the arguments
        given, sources = [], [*sources, *map(Path, given)]
    settings = {"kind": kind, "players": players, "seat": seat, "mode": mode, "graded": graded, "trim": trim}
    order = Order(
        brief=Brief.of(moves or None, difficulty or None, theme, **settings),
        count=count,
        seed=seed,
        sources=with_folders_opened(sources),
        exclude=exclude or [],
        budget=Budget.of(time, nodes, memory, None, exact),
        jobs=jobs,
        key=key,
        repair=repair,
    )
    files = [path for path in out or [] if str(path) != "-"]
    several = (repair or file is not None) if check else count != 1
    check_outputs(files, order.inputs + ([file] if file else []), several, as_json, title)
    output = Output(files, not files or files != out, as_json, solutions, title)
    output.warn_of_idle_title()
    if check:
        check_positions(order, given, file, output)
    elif given or file is not None:
        raise Red7Error("a position or --file goes with --check; for a saved pack or a record, use --from F")
    else:
        _make(order, output)


def _list_themes(as_json: bool) -> None:
    if as_json:
        for name, theme in THEMES.items():
            print_json({"theme": name, "definition": theme.definition, "modes": theme.modes})
    else:
        rows = [[name, theme.definition] for name, theme in THEMES.items()]
        show(Columns(rows, indent=0), "", "A required move is the only right one on its turn.")


def _make(order: Order, output: Output) -> None:
    numbers = count_from(1)

    def print_puzzle(puzzle: Puzzle) -> None:
        if output.as_json:
            print_json(puzzle.to_json())
        else:
            print(puzzle_page(puzzle, next(numbers), output.solutions, look_of_stdout()), flush=True)

    with watching("finding puzzles", order.count) as monitor:
        pack = pack_for(order, monitor, print_puzzle if output.prints else None)
    if pack and output.prints and not (output.as_json or output.solutions):
        show("For the answers, run this again with --solutions. To play them, add --out pack.html.")
    if pack.shortfall:
        is_out_of_budget = not (order.sources or monitor.stop.is_set() or pack.has_failed)
        complain(pack.shortfall + ": allow more with --time, or ask for less" * is_out_of_budget)
    output.save(pack, monitor.stop.is_set() or pack.has_failed)
    exit_if_stopped(monitor)
    if pack.has_failed:
        sys.exit(BAD_INPUT)
