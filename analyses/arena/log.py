"""The journal of an arena, from which the same command resumes."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from analyses.arena.contest import WIN, Contest, Outcome
from analyses.files import PathLike
from analyses.journal import Journal, open_journal
from analyses.players.engine import EnginePlayer
from solver.search.networks import weights_digest

FORMAT = 1
_KIND = "arena"


class Log:
    def __init__(self, journal: Journal, contest: Contest) -> None:
        self._journal, self._contest = journal, contest
        wanted = contest.dealer.to_json() | {"match": contest.match, "games": contest.keeps_games}
        for number, bot in enumerate(contest.bots, 1):
            wanted[f"bot {number}"] = bot.name
            if bot.code:  # or an edited bot's results would be added to those of the old one
                code = b"".join(file.read_bytes() for file in bot.code)
                wanted[f"code of bot {number}"] = sha256(code).hexdigest()[:12]
        has_engine = any(isinstance(bot.player, EnginePlayer) for bot in contest.bots)
        stored = journal.stored_settings(_KIND, FORMAT, wanted, weights_digest() if has_engine else None)
        journal.check_same(stored, wanted)
        self.check_weights = journal.check_weights

    def earlier(self) -> Iterator[Outcome]:
        return self._journal.earlier(self._read)

    def append(self, number: int, outcome: Outcome) -> None:
        self._journal.append(json.dumps({"deal": number, **outcome._asdict()}).encode() + b"\n")

    def _read(self, fields: dict[str, Any]) -> Outcome:
        outcome = Outcome(tuple(fields["wins"]), tuple(fields["points"]), fields["rounds"], fields["games"])
        is_sound = (
            all(type(number) is int for number in (*outcome.wins, *outcome.points, outcome.rounds))
            and len(outcome.wins) == len(outcome.points) == len(self._contest.bots)
            and min(outcome.wins) >= 0
            and sum(outcome.wins) == WIN * len(self._contest.seatings)
            and isinstance(outcome.games, str)
        )
        if not is_sound:
            raise ValueError
        return outcome


@contextmanager
def open_log(path: PathLike, contest: Contest) -> Iterator[Log]:
    with open_journal(path, _KIND) as journal:
        yield Log(journal, contest)
