"""`red7.arena`"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Unpack

from analyses.arena.bots import MOVE_SECONDS, bot_from
from analyses.arena.calling import BotFunction
from analyses.arena.contest import Contest, seats_for
from analyses.arena.run import DEFAULT_DEALS, MOST_UNDECIDED_DEALS, run_arena
from analyses.arena.standings import Arena
from analyses.deals import Dealer
from analyses.files import PathLike, check_not_read, is_same_file, replacing
from red7.api.watching import Watcher, watched
from red7.formats.endings import format_for
from solver.errors import BotError, Red7Error, quote_path
from solver.game.switches import Switches, rules_of
from solver.game.variant import HAND_SIZE, Mode
from solver.search.budget import Budget


def arena(
    bots: Sequence[BotFunction | str],
    deals: int | None = None,
    *,
    players: int | None = None,
    mode: Mode | None = None,
    seed: int = 0,
    hand: int = HAND_SIZE,
    match: bool = False,
    until_decided: bool = False,
    time: float = MOVE_SECONDS,
    games: PathLike | Callable[[str], object] | None = None,
    log: PathLike | None = None,
    jobs: int | None = None,
    progress: Watcher | None = None,
    cancel: Event | None = None,
    **switches: Unpack[Switches],
) -> Arena:
    """Play each deal in every seating. `.bots` has each one's share and points, `.differences` each pair's.

    A bot is a function from a position, as its seat sees it, to a move or its text; a built-in name such
    as "engine"; "file.py:function"; or "run:COMMAND". Only the last two get a process of their own, a
    seeded `random` and `time` seconds a move. With more `players` than bots, the last bot takes the other
    seats. All cores are used, except that functions run in this process unless you give `jobs`.

    `games` is a file for the records, or a function that takes their text. The same call resumes from
    its `log`. A bot's fault raises `red7.BotError`, whose `.results` are those so far.
    """
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise Red7Error('give the bots as a list, such as [my_bot, "engine"]')
    rules = rules_of(switches, mode=mode or ("advanced" if match else "basic"))
    dealer = Dealer(seats_for(bots, players), seed, hand=hand).under(rules)
    seconds = Budget.of(time).seconds or MOVE_SECONDS
    entered = [bot_from(bot, seed, seconds) for bot in bots]
    contest = Contest(entered, dealer, match, until_decided, keeps_games=games is not None)
    check_outputs([file for bot in entered for file in bot.files], None if callable(games) else games, log)
    if deals is None:
        deals = MOST_UNDECIDED_DEALS if until_decided else DEFAULT_DEALS
    if jobs is None and any(map(callable, bots)):
        jobs = 1  # another process would not share a function's state
    with watched(progress, cancel) as monitor, _writing(games) as write:
        try:
            return run_arena(contest, deals, jobs, monitor, log, write)
        except BotError as error:
            if not error.results.deals:
                raise
            fault = error  # raised after the block, so that the games before it are saved
    raise fault


def check_outputs(
    sources: Sequence[Path], games: PathLike | None, log: PathLike | None, out: PathLike | None = None
) -> None:
    """None may be a bot's source, or another of them."""
    outputs = [Path(path) for path in (games, log, out) if path is not None]
    for at, path in enumerate(outputs):
        check_not_read(path, sources)
        if any(is_same_file(path, other) or path.resolve() == other.resolve() for other in outputs[:at]):
            raise Red7Error(f"{quote_path(path)} is named for two outputs: give each its own file")
    format_for(games, ["text"])
    format_for(log, ["json"], several=log is not None and not Path(log).exists())  # one begun resumes


@contextmanager
def _writing(games: PathLike | Callable[[str], object] | None) -> Iterator[Callable[[str], object]]:
    if games is None or callable(games):
        yield games or len
    else:
        with replacing(games) as file:
            yield lambda text: file.write(text.encode())
