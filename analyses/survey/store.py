"""The file of a survey: a header line, then one line of JSON for each deal, in order.

Lines are only ever appended, so after a crash the file is a true start of the survey, with at worst
half a line at its end.
"""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, BinaryIO, get_args

from analyses.files import PathLike, check_writable, explaining_write_errors, is_stream
from analyses.survey.outcome import Finding, Outcome, Verdict
from analyses.survey.own import OwnDeal
from analyses.survey.settings import Settings
from solver.errors import Red7Error, quote, quote_path
from solver.game.cards import CARD_TEXTS
from solver.game.variant import BASIC
from solver.position import Position
from solver.search.prover import Result

FORMAT = 1
_KIND = "red7-survey"
_LONGEST_LINE = 1 << 16


def deal_line(index: int, positions: Sequence[Position], findings: Sequence[Finding]) -> str:
    """With a position and a finding for each side of the settings."""
    versus = f', "versus": {{{_side_text(positions[1], findings[1])}}}' if len(findings) > 1 else ""
    return f'{{"deal": {index + 1}, {_side_text(positions[0], findings[0])}{versus}}}\n'


class Store:
    """An open survey file. Read `earlier` to its end before the first `append`."""

    def __init__(self, file: BinaryIO, path: PathLike, settings: Settings) -> None:
        self._file, self._path, self._settings = file, path, settings
        file.seek(0)
        self._weights = settings.weights
        if header := file.readline(_LONGEST_LINE):
            self._check_header(header)
            self._weights = json.loads(header).get("weights")
        else:
            fields = {"format": FORMAT, "kind": _KIND, "settings": settings.to_json()}
            self.append(
                json.dumps(fields | ({"weights": self._weights} if self._weights else {})).encode() + b"\n"
            )

    def check_weights(self, deals: int) -> None:
        """Before more is added to the `deals` that it holds. Those can be read whatever played them."""
        if self._weights != self._settings.weights:
            raise Red7Error(
                f"{quote_path(self._path)} was played by an engine with other weights, so it cannot go on:"
                f" ask for its {deals:,} deals to read it, or choose another file to start again"
            )

    def earlier(self, own: Sequence[OwnDeal] | None) -> Iterator[tuple[Finding, ...]]:
        """Each stored deal's findings. Cuts off the half line that a crash may have left."""
        for number, line in enumerate(iter(lambda: self._file.readline(_LONGEST_LINE), b""), 1):
            if not line.endswith(b"\n") and len(line) < _LONGEST_LINE:
                with explaining_write_errors(self._path):
                    self._file.truncate(self._file.tell() - len(line))
                return
            try:
                fields = json.loads(line)
                findings = _read_deal(fields, number, self._settings)
            except (ValueError, LookupError, TypeError, RecursionError):
                raise Red7Error(
                    f"line {number + 1} of {quote_path(self._path)} is not the result of deal {number}:"
                    " delete that line and all below it to resume from there, or choose another file"
                ) from None
            if own and fields.get("position") != str(self._settings.deal(0, own[number - 1].position)):
                raise Red7Error(
                    f"{quote_path(self._path)} was made from other deals (deal {number} differs):"
                    " repeat its deals to resume it, or choose another file"
                )
            yield findings

    def append(self, lines: bytes) -> None:
        with explaining_write_errors(self._path):
            while lines:  # unbuffered, so that a full disk fails here and not again on closing
                lines = lines[os.write(self._file.fileno(), lines) :]

    def _check_header(self, line: bytes) -> None:
        name = quote_path(self._path)
        try:
            header = json.loads(line)
            is_survey = header["kind"] == _KIND and line.endswith(b"\n")
            version = header["format"]
        except (ValueError, LookupError, TypeError, RecursionError):
            is_survey = False
        if is_survey and version != FORMAT:
            raise Red7Error(
                f"{name} has format {quote(str(version))}, and this release reads format {FORMAT}:"
                " upgrade red7-solve"
            )
        if not is_survey or not isinstance(stored := header.get("settings"), dict):
            raise Red7Error(f"{name} exists and is not a survey file: choose another file, or delete it")
        wanted = self._settings.to_json()
        if stored.get("file") != wanted.get("file"):
            source = "a file of deals" if stored.get("file") else "seeded deals"
            raise Red7Error(f"{name} is a survey of {source}: repeat its settings, or choose another file")
        if not stored.get("file"):
            stored = BASIC.switches | stored  # a switch that the file does not name has its usual word
        differences = [
            f"{key} is {_shown(stored.get(key))} there and {_shown(wanted.get(key))} here"
            for key in wanted | stored
            if stored.get(key) != wanted.get(key)
        ]
        if differences:
            raise Red7Error(
                f"{name} was made with other settings ({'; '.join(differences)}):"
                " repeat its settings to resume it, or choose another file"
            )


@contextmanager
def open_store(path: PathLike, settings: Settings) -> Iterator[Store]:
    """Open or begin the file, and keep other surveys out of it."""
    check_writable(path)
    if is_stream(path):
        raise Red7Error(f"{quote_path(path)} cannot be read back to resume: name an ordinary file")
    with explaining_write_errors(path):
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0), 0o666)
    with open(descriptor, "r+b") as file:
        _lock(file, path)
        yield Store(file, path, settings)
        with explaining_write_errors(path):
            os.fsync(descriptor)


def _lock(file: BinaryIO, path: PathLike) -> None:
    """The system lifts this lock when the process ends, however it ends."""
    import portalocker  # most surveys have no file

    try:
        portalocker.lock(file, portalocker.LockFlags.EXCLUSIVE | portalocker.LockFlags.NON_BLOCKING)
    except portalocker.AlreadyLocked:
        raise Red7Error(
            f"another survey is writing {quote_path(path)}: wait for it, or choose another file"
        ) from None
    except portalocker.LockException:
        pass  # some network file systems have no locks; the deal numbers still expose a double write


def _shown(setting: object) -> str:
    return "none" if setting is None else quote(str(setting))[1:-1]


def _side_text(position: Position, finding: Finding) -> str:
    # Notation holds no character that JSON would escape.
    return f'"position": "{position}", {_outcome_text(finding.outcome)}, "nodes": {finding.nodes}'


@lru_cache(maxsize=1 << 12)
def _outcome_text(outcome: Outcome) -> str:
    return json.dumps({name: value for name, value in outcome._asdict().items() if value is not None})[1:-1]


def _read_deal(fields: dict[str, Any], number: int, settings: Settings) -> tuple[Finding, ...]:
    if fields["deal"] != number:
        raise ValueError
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
