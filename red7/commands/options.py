"""The flags that commands share. `Budget.of(time, nodes, memory, samples, exact)` checks a budget."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from analyses.advice.efforts import EFFORTS, Effort
from red7.commands.flag_values import megabytes_option, seconds_option, whole_option, word_option
from solver.game.variant import MODES, OBJECTIVES, Mode, Objective

PositionArgument = Annotated[
    str | None,
    Argument(metavar="POSITION", help='In quotes, such as "R7O3G2/B4 | Y6I5V1/G5".', show_default=False),
]
MovesArgument = Annotated[
    list[str] | None,
    Argument(metavar="MOVES", help="Moves made since the position, such as R7 Y6:I5.", show_default=False),
]
RecordsArgument = Annotated[
    list[Path],
    Argument(metavar="PATH", help="Records, or folders of them; - for stdin.", show_default=False),
]
RecordFlag = Annotated[
    Path | None, Option("--record", metavar="F", help="Answer for the end of this record; - for stdin.")
]
OpenFlag = Annotated[bool, Option("--open", help="Show every hand of a saved game, not only the mover's.")]
ResumeFlag = Annotated[bool, Option("--resume", help="Go on with a batch whose --out was cut short.")]
AllFlag = Annotated[bool, Option("--all", help="List every move, however many there are.")]
JsonFlag = Annotated[bool, Option("--json", help="Print one JSON object a line, and nothing else.")]
FileFlag = Annotated[
    Path | None,
    Option("--file", metavar="F", help="Read positions from a list, a table or JSON lines; - for stdin."),
]
OutFlag = Annotated[Path | None, Option("--out", metavar="F", help="Write to this file, not to stdout.")]
JobsFlag = Annotated[int | None, whole_option("--jobs", "How many cores to use; all by default.", least=1)]
SeedFlag = Annotated[int, whole_option("--seed", "The seed of every random choice.")]
SeatFlag = Annotated[int | None, whole_option("--seat", "Take this seat's point of view, not the mover's.")]
QuickFlag = Annotated[bool, Option("--quick", help="Give only the verdict and one best move.")]
ModeFlag = Annotated[Mode, word_option("--mode", MODES, "The rules to play by.")]
EffortFlag = Annotated[
    Effort, word_option("--effort", EFFORTS, "One look at each move, proofs and a search, or long rollouts.")
]
ObjectiveFlag = Annotated[
    Objective | None,
    word_option(
        "--objective", OBJECTIVES, "What to play for; by default points in the modes that score, else win."
    ),
]
TimeFlag = Annotated[float | None, seconds_option("Seconds for each position; 10 by default.")]
NodesFlag = Annotated[
    int | None,
    whole_option("--nodes", "Search nodes for each position, in place of the default time."),
]
MemoryFlag = Annotated[float | None, megabytes_option("The most memory for the memo; 512 by default.")]
SamplesFlag = Annotated[int | None, whole_option("--samples", "The most samples to take for an estimate.")]
ExactFlag = Annotated[bool, Option("--exact", help="No time limit and no sampling.")]
