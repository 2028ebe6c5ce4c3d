"""The flags that commands share. `Budget.of(time, nodes, memory, samples, exact)` checks a budget."""

from enum import Enum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from analyses.parallel.cores import usable_cores
from solver.game.variant import Mode, Objective


class ObjectiveChoice(Enum):
    win = "win"
    points = "points"
    match = "match"


class ModeChoice(Enum):
    basic = "basic"
    advanced = "advanced"
    icons = "icons"
    expert = "expert"


PositionArgument = Annotated[
    str | None,
    Argument(metavar="POSITION", help='In quotes, such as "R7O3G2/B4 | Y6I5V1/G5".', show_default=False),
]
MovesArgument = Annotated[
    list[str] | None,
    Argument(
        metavar="[MOVES]...", help="Moves made since the position, such as R7 Y6:I5.", show_default=False
    ),
]
RecordFlag = Annotated[
    Path | None, Option("--record", metavar="F", help="Answer for the end of this record; - for stdin.")
]
AllFlag = Annotated[bool, Option("--all", help="List every move, however many there are.")]
JsonFlag = Annotated[bool, Option("--json", help="Print one JSON object a line, and nothing else.")]
FileFlag = Annotated[
    Path | None, Option("--file", metavar="F", help="Read a position a line from a file; - for stdin.")
]
OutFlag = Annotated[Path | None, Option("--out", metavar="F", help="Write to this file, not to stdout.")]
JobsFlag = Annotated[
    int | None, Option("--jobs", metavar="N", min=1, help="How many cores to use; all by default.")
]
SeedFlag = Annotated[int, Option("--seed", metavar="N", help="The seed of every random choice.")]
SeatFlag = Annotated[
    int | None, Option("--seat", metavar="N", help="Take this seat's point of view, not the mover's.")
]
QuickFlag = Annotated[bool, Option("--quick", help="Give only the verdict and one best move.")]
ModeFlag = Annotated[ModeChoice, Option("--mode", case_sensitive=False, help="The rules to play by.")]
ObjectiveFlag = Annotated[
    ObjectiveChoice | None,
    Option(
        "--objective",
        case_sensitive=False,
        help="What to play for; by default points in the modes that score, else win.",
    ),
]
TimeFlag = Annotated[
    float | None, Option("--time", metavar="S", help="Seconds for each position; 10 by default.")
]
NodesFlag = Annotated[
    int | None,
    Option("--nodes", metavar="N", help="Search nodes for each position, in place of the default time."),
]
MemoryFlag = Annotated[
    float | None, Option("--memory", metavar="MB", help="The most memory for the memo; 512 by default.")
]
SamplesFlag = Annotated[
    int | None, Option("--samples", metavar="N", help="The most samples to take for an estimate.")
]
ExactFlag = Annotated[bool, Option("--exact", help="No time limit and no sampling.")]


def objective_of(choice: ObjectiveChoice | None) -> Objective | None:
    return None if choice is None else choice.value


def mode_of(choice: ModeChoice) -> Mode:
    return choice.value


def jobs_of(jobs: int | None) -> int:
    """The cores asked for, or else all that this process may use."""
    return usable_cores() if jobs is None else jobs
