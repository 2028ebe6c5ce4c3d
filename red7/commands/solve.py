"""`red7-solve solve`"""

from analyses.solve.request import Request
from red7.commands import options
from red7.commands.solving import solve_and_print
from red7.commands.subject import Subject
from solver.search.budget import Budget


def command(
    position: options.PositionArgument = None,
    moves: options.MovesArgument = None,
    record: options.RecordFlag = None,
    is_open: options.OpenFlag = False,
    file: options.FileFlag = None,
    as_json: options.JsonFlag = False,
    quick: options.QuickFlag = False,
    all_moves: options.AllFlag = False,
    seat: options.SeatFlag = None,
    objective: options.ObjectiveFlag = None,
    time: options.TimeFlag = None,
    nodes: options.NodesFlag = None,
    memory: options.MemoryFlag = None,
    samples: options.SamplesFlag = None,
    exact: options.ExactFlag = False,
    seed: options.SeedFlag = 0,
    jobs: options.JobsFlag = None,
    out: options.OutFlag = None,
    resume: options.ResumeFlag = False,
) -> None:
    """Give the verdict, every move's value and the best line.

    A position is hand/palette for each seat, with | between seats, then options. A ? is a hidden
    card. The command "rules" shows the whole notation. Ctrl-C answers with what is proved so far.
    An --out that ends in .svg or .png gets a diagram, and one in .html a page to share.

    Examples:
      red7-solve "R7O3G2/B4 | Y6I5V1/G5"
      red7-solve "Y7Y3/V4O3O2 | G7Y6G5/V6Y5O4 rule=G turn=1 mode=advanced deck=I1G6B7"
      red7-solve "R7O3G2/B4I4 | ??/G5Y5 rule=O" --time 2
      red7-solve deal --count 5 | red7-solve solve --file - --quick --json
    """
    budget = Budget.of(time, nodes, memory, samples, exact)
    request = Request(objective, seat, budget, quick, seed, jobs)
    solve_and_print(
        Subject(position, moves, record, file, is_open=is_open), request, as_json, out, all_moves, resume
    )
