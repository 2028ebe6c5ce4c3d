"""`red7-solve play`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from analyses.rounds.new_game import new_game
from analyses.rounds.reading import parse_rounds
from analyses.rounds.record import Record
from red7.commands import options
from red7.commands.flag_values import seconds_option, whole_option, word_option
from red7.commands.game_files import GameFiles, check_game_file
from red7.formats.text import read_text
from red7.terminal.play import Sitting
from solver.errors import Red7Error
from solver.game.variant import MODES, Mode
from solver.position import Position, parse_position
from solver.search.budget import Budget


def command(
    position: options.PositionArgument = None,
    is_match: Annotated[bool, Option("--match", help="Play rounds until a score ends the match.")] = False,
    players: Annotated[int | None, whole_option("--players", "2, 3 or 4; 2 by default.")] = None,
    mode: Annotated[
        Mode | None,
        word_option("--mode", MODES, "basic by default, and advanced for a match."),
    ] = None,
    seat: Annotated[
        int | None, whole_option("--seat", "Your seat; 1 in a deal, and the mover in a position.")
    ] = None,
    seed: Annotated[
        int | None, whole_option("--seed", "The seed of the deals and draws; random by default.")
    ] = None,
    level: Annotated[
        int | None, whole_option("--level", "The engine's strength, from 1 (careless) to 5, the default.")
    ] = None,
    is_open: Annotated[bool, Option("--open", help="Show every hand, to you and to the engine.")] = False,
    resume: Annotated[
        Path | None,
        Option("--resume", metavar="F", help="Go on with a saved game, in its seat and at its level."),
    ] = None,
    out: Annotated[Path | None, Option("--out", metavar="F", help="Save the game after every move.")] = None,
    objective: options.ObjectiveFlag = None,
    time: Annotated[
        float | None,
        seconds_option("With --open, seconds of proof a move; 2 by default."),
    ] = None,
    nodes: options.NodesFlag = None,
    memory: options.MemoryFlag = None,
) -> None:
    """Play a round or a match against the engine, which sees only what its seat may see.

    At the prompt, type a move such as R7, :G2, R7:G2 or pass, or else moves, hint, undo, save or quit.

    Examples:
      red7-solve play
      red7-solve play --level 2
      red7-solve play "R7O3G2/B4 | Y6I5V1/G5" --open
      red7-solve play --match --players 3 --seed 7
    """
    earlier, origin = _origin(position, resume)
    game = new_game(
        origin,
        players=players,
        mode=mode,
        seat=seat,
        seed=seed,
        is_open=is_open,
        is_match=is_match,
        earlier=earlier,
        objective=objective,
        budget=Budget.of(time, nodes, memory),
        level=level,
    )
    if out is not None:
        check_game_file(out)
    Sitting(game, GameFiles(out, game)).run()


def _origin(position: str | None, resume: Path | None) -> tuple[list[Record], Position | Record | None]:
    """The rounds before, and what to play on from."""
    if resume is None:
        return [], None if position is None else parse_position(position)
    if position is not None:
        raise Red7Error("give a position or --resume, not both")
    *earlier, last = parse_rounds(read_text(resume))
    return earlier, last
