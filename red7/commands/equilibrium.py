"""`red7-solve equilibrium`"""

from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Option

from analyses.equilibrium.model import DEFAULT_GAP, Equilibrium, EquilibriumRequest
from analyses.solve.request import Request
from red7.api.equilibrium import equilibrium_against
from red7.commands import options
from red7.commands.answering import answer
from red7.commands.flag_values import megabytes_option, share_option
from red7.commands.output import is_stdout
from red7.commands.query import Query
from red7.commands.subject import Subject
from red7.formats.ranges import range_sheet
from red7.formats.sheets import dialect_of
from solver.errors import Red7Error
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Budget, Monitor
from solver.search.prover import Prover

_SHEET_FIELDS = ("seat", "bounds.0", "bounds.1", "exploitability", "best", "moves.0.probability", "chance")
_AGAINST_FIELDS = tuple(f"against.gains.{role}.bounds.{end}" for role in "01" for end in "01")


def command(
    position: options.PositionArgument = None,
    moves: options.MovesArgument = None,
    record: options.RecordFlag = None,
    is_open: options.OpenFlag = False,
    file: options.FileFlag = None,
    gap: Annotated[
        float,
        share_option("--gap", "Stop when the bounds are so close; 0.001 by default.", show_default=False),
    ] = DEFAULT_GAP,
    with_range: Annotated[
        bool, Option("--range", help="Give every hand's strategy; as CSV with --out F.csv.")
    ] = False,
    against: Annotated[
        str | None,
        Option(
            "--against", metavar="BOT", help="Say what a best response gains against a bot of the arena's."
        ),
    ] = None,
    blind: Annotated[bool, Option("--blind", help="Hide the other hand, if the text shows it.")] = False,
    as_json: options.JsonFlag = False,
    all_moves: Annotated[
        bool, Option("--all", help="List every move, and every reply with its hands.")
    ] = False,
    time: options.TimeFlag = None,
    nodes: options.NodesFlag = None,
    memory: Annotated[float | None, megabytes_option("The most memory for the tree; 512 by default.")] = None,
    exact: Annotated[bool, Option("--exact", help="No time limit.")] = False,
    seed: options.SeedFlag = 0,
    jobs: options.JobsFlag = None,
    out: options.OutFlag = None,
    resume: options.ResumeFlag = False,
) -> None:
    """Solve an endgame with hidden hands: the game value, and the strategy that cannot be exploited.

    It takes a duel in which no card can be drawn, with a ? for each card of the other seat's. Neither seat
    sees the other's hand. Add the moves so far, and it reads both hands from them.

    Examples:
      red7-solve equilibrium "B7G1/R7V6G3B4 | ??/G4R3O2Y2 rule=B turn=1 gone=G7V5B3R1"
      red7-solve equilibrium "??/Y5V4Y3G2 | ??/Y7R1O1 rule=R turn=1 gone=B6V5G4R2V1" --range
      red7-solve equilibrium "??/Y5V4Y3G2 | ?/Y7R1O1 rule=R turn=1" --against greedy
    """
    budget = Budget.of(time, nodes, memory, None, exact)
    asked = EquilibriumRequest(gap, budget, with_range)
    dialect = dialect_of(out) if out is not None and with_range else None
    if dialect and file is not None:
        raise Red7Error("a sheet holds one range: give one position in place of --file, or write to a .jsonl")
    page = None
    if not as_json:
        from red7.terminal.console import Look, look_of_stdout
        from red7.terminal.equilibrium import equilibrium_page

        page = partial(
            equilibrium_page, look=look_of_stdout() if is_stdout(out) else Look(), all_moves=all_moves
        )
    query = Query(
        partial(_equilibrium, asked, against),
        Request(budget=budget, seed=seed, jobs=jobs),
        page,
        _SHEET_FIELDS + (_AGAINST_FIELDS if against else ()),
        blind,
        repr((gap, with_range, against, blind)),
    )
    blind = blind or (record is not None and not is_open)
    subject = Subject(position, moves, record, file, blind, is_open)
    answer(query, subject, out, resume, {"csv": partial(range_sheet, dialect=dialect)} if dialect else None)


def _equilibrium(
    asked: EquilibriumRequest,
    bot: str | None,
    view: View[Position],
    request: Request,
    monitor: Monitor | None,
    _: Prover | None,
) -> Equilibrium:
    """`request` says how many cores a batch leaves to this position."""
    return equilibrium_against(
        view, replace(asked, jobs=request.jobs), bot, monitor or Monitor(), request.seed
    )
