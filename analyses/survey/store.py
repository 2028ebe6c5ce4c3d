"""The file of a survey: a journal with each deal's position and findings."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, get_args

from analyses.files import PathLike
from analyses.journal import Journal, open_journal
from analyses.survey.outcome import Finding, Outcome, Verdict
from analyses.survey.own import OwnDeal
from analyses.survey.settings import Settings
from solver.errors import Red7Error, quote_path
from solver.game.cards import CARD_TEXTS
from solver.game.variant import BASIC
from solver.position import Position
from solver.search.prover import Result

FORMAT = 1
_KIND = "survey"


def deal_line(index: int, positions: Sequence[Position], findings: Sequence[Finding]) -> str:
    """With a position and a finding for each side of the settings."""
    versus = f', "versus": {{{_side_text(positions[1], findings[1])}}}' if len(findings) > 1 else ""
    return f'{{"deal": {index + 1}, {_side_text(positions[0], findings[0])}{versus}}}\n'


class Store:
    """An open survey file. Read `earlier` to its end before the first `append`."""

    def __init__(self, journal: Journal, settings: Settings) -> None:
        self._journal, self._settings = journal, settings
        self.append, self.check_weights = journal.append, journal.check_weights
        wanted = settings.to_json()
        stored = journal.stored_settings(_KIND, FORMAT, wanted, settings.weights)
        if stored.get("file") != wanted.get("file"):
            source = "a file of deals" if stored.get("file") else "seeded deals"
            raise Red7Error(
                f"{quote_path(journal.path)} is a survey of {source}:"
                " repeat its settings, or choose another file"
            )
        # A switch that the file does not name has its usual word.
        journal.check_same(stored if stored.get("file") else BASIC.switches | stored, wanted)

    def earlier(self, own: Sequence[OwnDeal] | None) -> Iterator[tuple[Finding, ...]]:
        """Each stored deal's findings."""
        deals = self._journal.earlier(
            lambda fields: (_read_deal(fields, self._settings), fields.get("position"))
        )
        for index, (findings, position) in enumerate(deals):
            if own and position != str(self._settings.deal(0, own[index].position)):
                raise Red7Error(
                    f"{quote_path(self._journal.path)} was made from other deals (deal {index + 1} differs):"
                    " repeat its deals to resume it, or choose another file"
                )
            yield findings


@contextmanager
def open_store(path: PathLike, settings: Settings) -> Iterator[Store]:
    with open_journal(path, _KIND) as journal:
        yield Store(journal, settings)


def _side_text(position: Position, finding: Finding) -> str:
    # Notation holds no character that JSON would escape.
    return f'"position": "{position}", {_outcome_text(finding.outcome)}, "nodes": {finding.nodes}'


@lru_cache(maxsize=1 << 12)
def _outcome_text(outcome: Outcome) -> str:
    return json.dumps({name: value for name, value in outcome._asdict().items() if value is not None})[1:-1]


def _read_deal(fields: dict[str, Any], settings: Settings) -> tuple[Finding, ...]:
    sides = (fields, fields["versus"]) if settings.versus else (fields,)
    return tuple([_read_finding(side, settings) for side in sides])


def _read_finding(fields: dict[str, Any], settings: Settings) -> Finding:
    fields["results"] = tuple(fields["results"])
    outcome = Outcome._make(map(fields.get, Outcome._fields))
    is_sound = _is_sound(outcome, settings.dealer.players, settings.player is not None)
    if not is_sound or type(fields["nodes"]) is not int or not 0 <= fields["nodes"] < 1 << 63:
        raise ValueError
    return Finding(outcome, fields["nodes"])


@lru_cache(maxsize=1 << 12)
def _is_sound(outcome: Outcome, players: int, played: bool) -> bool:
    seats, lengths = range(1, players + 1), range(1000)
    numbers = (outcome.starter, outcome.turns, outcome.playout_winner, outcome.playout_turns)
    return (
        all(number is None or type(number) is int for number in numbers)
        and outcome.starter in seats
        and outcome.card in CARD_TEXTS.values()
        and outcome.verdict in get_args(Verdict)
        and len(outcome.results) == players
        and set(outcome.results) <= set(get_args(Result))
        and outcome.results.count("win") == (outcome.verdict == "forced")
        and isinstance(outcome.stuck, bool)
        and (outcome.turns is None or outcome.turns in lengths)
        and (not played or (outcome.playout_winner in seats and outcome.playout_turns in lengths))
    )
