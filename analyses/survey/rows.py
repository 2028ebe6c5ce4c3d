"""A survey as one flat row for each deal."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, cast, get_args

from analyses.survey.outcome import Finding, Outcome, Verdict
from analyses.survey.own import OwnDeal
from analyses.survey.settings import Settings
from solver.game.variant import Mode
from solver.position import Position
from solver.search.prover import Result

SeatName: TypeAlias = Literal["starter", "second", "third", "fourth"]

SEAT_NAMES: tuple[SeatName, ...] = get_args(SeatName)


class DealRow(TypedDict):
    """All rows of a survey have the same keys. The other columns of a file of deals are added as text."""

    deal: int
    line: NotRequired[int]
    players: int
    position: str
    mode: Mode
    starter: int  # as the position numbers its seats
    card: str
    number: int
    verdict: Verdict
    winner: SeatName | None
    starter_result: Result
    second_result: Result
    third_result: NotRequired[Result]
    fourth_result: NotRequired[Result]
    stuck: bool
    turns: NotRequired[int | None]
    playout_winner: NotRequired[SeatName]
    playout_turns: NotRequired[int]
    nodes: int
    # The same under the second setting of a comparison.
    versus_position: NotRequired[str]
    versus_mode: NotRequired[Mode]
    versus_starter: NotRequired[int]
    versus_card: NotRequired[str]
    versus_number: NotRequired[int]
    versus_verdict: NotRequired[Verdict]
    versus_winner: NotRequired[SeatName | None]
    versus_starter_result: NotRequired[Result]
    versus_second_result: NotRequired[Result]
    versus_third_result: NotRequired[Result]
    versus_fourth_result: NotRequired[Result]
    versus_stuck: NotRequired[bool]
    versus_turns: NotRequired[int | None]
    versus_playout_winner: NotRequired[SeatName]
    versus_playout_turns: NotRequired[int]
    versus_nodes: NotRequired[int]


class Log:
    """The findings under one setting, in 16 bytes a deal, since most surveys never ask for their rows."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._distinct: dict[Outcome, Outcome] = {}
        self._outcomes: list[Outcome] = []
        self._nodes = array("q")

    def __len__(self) -> int:
        return len(self._outcomes)

    def add(self, finding: Finding) -> None:
        self._outcomes.append(self._distinct.setdefault(finding.outcome, finding.outcome))
        self._nodes.append(finding.nodes)

    def fields(self, index: int, own: Position | None) -> dict[str, Any]:
        outcome, position = self._outcomes[index], self.settings.deal(index, own)
        results = dict(zip(SEAT_NAMES, outcome.results_from_starter, strict=False))
        fields: dict[str, Any] = {
            "position": str(position),
            "mode": position.variant.mode,
            "starter": outcome.starter,
            "card": outcome.card,
            "number": int(outcome.card[1]),
            "verdict": outcome.verdict,
            "winner": next((name for name, result in results.items() if result == "win"), None),
            **{f"{name}_result": result for name, result in results.items()},
            "stuck": outcome.stuck,
        }
        if position.players == 2 and not self.settings.quick:
            fields["turns"] = outcome.turns
        if (place := outcome.playout_place) is not None:
            fields |= {"playout_winner": SEAT_NAMES[place], "playout_turns": outcome.playout_turns}
        return fields | {"nodes": self._nodes[index]}


class Rows:
    """Makes the rows when they are asked for."""

    def __init__(self, logs: Sequence[Log], own: Sequence[OwnDeal] | None) -> None:
        self._logs, self._own = logs, own

    @cached_property
    def all(self) -> tuple[DealRow, ...]:
        return tuple(self)

    def __iter__(self) -> Iterator[DealRow]:
        names = _column_names(self._own or ())
        for index in range(len(self._logs[0])):
            own = self._own[index] if self._own else None
            row: dict[str, Any] = {"deal": index + 1}
            if own and own.line is not None:
                cells = dict(own.columns)
                row |= {"line": own.line} | {ours: cells.get(theirs, "") for theirs, ours in names.items()}
            row["players"] = self._logs[0].settings.dealer.players
            for prefix, log in zip(("", "versus_"), self._logs, strict=False):
                fields = log.fields(index, own.position if own else None)
                row |= {prefix + name: value for name, value in fields.items()}
            yield cast(DealRow, row)


def _column_names(deals: Sequence[OwnDeal]) -> dict[str, str]:
    """What each of the user's columns is called in the rows, where it must not hide one of ours."""
    theirs = dict.fromkeys(name for deal in deals for name, _ in deal.columns)
    names = {}
    for name in theirs:
        new = name
        while new.lower() in DealRow.__annotations__ or (new != name and new in theirs):
            new = f"input {new}"
        names[name] = new
    return names
