"""What a survey finds out about one deal."""

from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from analyses.rounds.playout import play_out
from analyses.survey.settings import Settings
from solver.game.cards import CARD_TEXTS
from solver.game.rules import is_stuck
from solver.position import Position
from solver.search.budget import Monitor, OutOfBudget
from solver.search.prover import Prover, Result

Verdict: TypeAlias = Literal["forced", "open", "unknown"]

_UNKNOWN: tuple[Result, ...] = ("unknown",)
_FORCED_RESULTS: dict[tuple[int, int], tuple[Result, ...]] = {
    (players, winner): tuple("win" if seat == winner else "loss" for seat in range(players))
    for players in (2, 3, 4)
    for winner in range(players)
}


class Outcome(NamedTuple):
    """Seats count from 1, in the position's order. Few outcomes are possible, so counting them is cheap."""

    starter: int
    card: str  # the starter's palette
    verdict: Verdict  # whether some seat can force the win
    results: tuple[Result, ...]  # for each seat; a doomed seat has "loss"
    stuck: bool  # the starter has no first move
    turns: int | None = None  # of best play, with two players and no chance
    playout_winner: int | None = None
    playout_turns: int | None = None

    @property
    def results_from_starter(self) -> tuple[Result, ...]:
        return self.results[self.starter - 1 :] + self.results[: self.starter - 1]

    @property
    def playout_place(self) -> int | None:
        """How many seats after the starter the playout's winner sits."""
        winner = self.playout_winner
        return None if winner is None else (winner - self.starter) % len(self.results)


class Finding(NamedTuple):
    outcome: Outcome
    nodes: int


def solve_deal(prover: Prover, position: Position, quick: bool) -> Outcome:
    """Spend the prover's budget on the verdict first, and what is left on the details."""
    players, starter = len(position.hands), position.mover
    verdict: Verdict = "unknown"
    results: tuple[Result, ...] = ()
    turns = None
    with suppress(OutOfBudget):
        winner = prover.forced(position)
        if winner is not None:
            verdict, results = "forced", _FORCED_RESULTS[players, winner]
            turns = None if quick else prover.turns(position)
        else:
            verdict = "open"
            for seat in range(players):
                results += (prover.result(position, seat),)
    results += _UNKNOWN * (players - len(results))
    # The plain rules are slow beside the kernel, so they are asked only if it has left this open.
    stuck = (
        turns == 0 if turns is not None else results[starter] in ("loss", "unknown") and is_stuck(position)
    )
    card = CARD_TEXTS[position.palettes[starter].bit_length() - 1]
    return Outcome(starter + 1, card, verdict, results, stuck, turns)


def with_playout(outcome: Outcome, settings: Settings, dealt: Position, monitor: Monitor | None) -> Outcome:
    """Add how the deal ends when the settings' player takes every seat. `dealt` has a known deck."""
    assert settings.player is not None
    seed = settings.dealer.seed
    players = [settings.player.build(seed)] * dealt.players
    record = play_out(dealt, players, seed, settings.player.open_handed, monitor)
    return outcome._replace(playout_winner=record.end.winner, playout_turns=record.turns)
