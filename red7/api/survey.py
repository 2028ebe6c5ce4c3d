"""`red7.survey`."""

from collections.abc import Iterable
from itertools import islice
from os import PathLike as OsPath
from threading import Event
from typing import Unpack

from analyses.deals import Deck
from analyses.files import PathLike, replacing
from analyses.survey.changes import Versus
from analyses.survey.own import OwnDeal, check_deal
from analyses.survey.request import Dealing
from analyses.survey.run import run_survey
from analyses.survey.settings import Policy, Settings
from analyses.survey.summary import Survey
from red7.api import as_position
from red7.api.watching import Watcher, watched
from red7.formats.own_deals import read_deals
from red7.formats.rows import Row
from red7.formats.survey_files import check_files, row_lines
from red7.formats.text import Source
from solver.errors import Red7Error
from solver.game.switches import Switches, rules_of
from solver.game.variant import Mode
from solver.position import Position


def survey(
    players: int | None = None,
    deals: int | None = None,
    *,
    file: Source | None = None,
    positions: Iterable[Position | str] | None = None,
    versus: Versus | None = None,
    seed: int = 0,
    mode: Mode | None = None,
    hand: int | None = None,
    deck: Deck | None = None,
    nodes: int | None = None,
    memory: float | None = None,
    exact: bool = False,
    quick: bool = False,
    policy: Policy | None = None,
    policy_nodes: int | None = None,
    open_hands: bool = False,
    out: PathLike | None = None,
    rows: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Watcher | None = None,
    cancel: Event | None = None,
    **switches: Unpack[Switches],
) -> Survey:
    """Solve many deals with all hands shown, and count what was found.

    They are those of `file` or `positions`, or else the seed's: by default 1,000 for two players in
    basic mode, with hands of 7 and a known deck. Counts by seat, such as `.wins`, begin with the starter.
    `.rows` has a dict for each deal, for `pandas.DataFrame`, and `rows` names a CSV file for them.
    `versus="pass=stuck"` solves each deal under that rule too: see `.versus` and `.differences`.

    `policy` also plays each deal out. `out` keeps each deal's result in a file, from which the same call
    resumes. The answer does not depend on `jobs` (all cores by default) or `scheduler` (a Dask address).
    """
    if file is not None and positions is not None:
        raise Red7Error("give the deals as file or as positions, not both")
    rules = rules_of(switches, mode=mode, deck=deck)
    dealing = Dealing(players, deals, seed, hand, rules, versus, file is not None or positions is not None)
    effort = Settings.of(nodes, memory, exact, policy, policy_nodes, open_hands, quick)
    files = {"file": file, "out": out, "rows": rows}
    for name, path in files.items():
        if not isinstance(path, str | OsPath | None):
            raise Red7Error(f"{name} must be a file's name, not {type(path).__name__}")
    check_files(files)
    own = None if file is None else read_deals(file, players, deals, _raise_bad_line)
    own = own if positions is None else _own_deals(positions, players, deals)
    with watched(progress, cancel) as monitor:
        found = run_survey(*dealing.settle(effort, own), out, jobs, scheduler, monitor, keeps_rows=True)
    if rows is not None and not found.interrupted:
        with replacing(rows) as written:
            written.writelines(line.encode() for line in row_lines(found, rows))
    return found


def _raise_bad_line(row: Row, error: str) -> None:
    raise Red7Error(f"line {row.label}: {error}")


def _own_deals(positions: Iterable[Position | str], players: int | None, most: int | None) -> list[OwnDeal]:
    if isinstance(positions, str) or not isinstance(positions, Iterable):
        raise Red7Error("positions must be a list of positions: for a file of them, use file")
    if hasattr(positions, "columns"):  # a data frame, which would yield the names of its columns
        raise Red7Error('positions must be a list of positions: give one column, as in frame["position"]')
    deals = []
    for number, given in enumerate(islice(positions, most), 1):
        try:
            position = as_position(given)
            check_deal(position, players)
        except Red7Error as error:
            raise Red7Error(f"position {number}: {error}") from None
        players = position.players
        deals.append(OwnDeal(position))
    if not deals:
        raise Red7Error("positions holds no deals to survey")
    return deals
