"""The engine with one planted habit, and the rounds that such a bot plays."""

from dataclasses import replace

from analyses.advice.model import AdviceRequest
from analyses.answers.advise import advise
from analyses.coach.accounts import Place
from analyses.coach.coach import PlayedRound
from analyses.players.engine import EnginePlayer
from analyses.rounds.heading import Heading
from analyses.rounds.playout import play_out
from solver.dealing import deal
from solver.game.cards import number_of
from solver.game.variant import Variant

INSTANT = EnginePlayer(AdviceRequest("instant"))


def _first(moves, is_liked):
    return next((entry.move for entry in moves if is_liked(entry.move)), moves[0].move)


def _discards_early(moves):
    best = moves[0].move
    return best if best.discard is not None else _first(moves, lambda move: move.discard is not None)


def _discards_alone(moves):
    """Where the best move is a play and a discard."""
    best = moves[0].move
    return (
        best
        if best.discard is None
        else _first(moves, lambda move: move.discard is not None and not move.plays)
    )


def _plays_by_number(pick):
    """Among the moves of the same shape as the best."""

    def choose(moves):
        def shape(move):
            return len(move.plays), move.discard is None, move.passes

        def top(move):
            return max(map(number_of, [*move.plays, move.discard or 0]))

        return pick((entry.move for entry in moves if shape(entry.move) == shape(moves[0].move)), key=top)

    return choose


def _declines_draws(moves):
    return replace(moves[0].move, draws=False)


def _folds_soon(moves):
    return _first(moves, lambda move: move.passes) if moves[0].chance < 0.5 else moves[0].move


def _never_folds(moves):
    return _first(moves, lambda move: not move.passes)


# By the habit that it must be found to have: the mode, and its choice among the engine's ranked moves.
PLANTED = {
    "discarding-too-early": ("basic", _discards_early),
    "neglecting-the-palette": ("basic", _discards_alone),
    "spending-high-cards": ("basic", _plays_by_number(max)),
    "hoarding-high-cards": ("basic", _plays_by_number(min)),
    "declining-draws": ("advanced", _declines_draws),
    "folding-too-soon": ("basic", _folds_soon),
    "folding-too-late": ("advanced", _never_folds),
}


class HabitBot:
    def __init__(self, name):
        self.mode, self._choose = PLANTED[name]

    def move_probabilities(self, view, monitor=None):
        return {self._choose(advise(view, INSTANT.request, with_reads=False).moves): 1.0}


def rounds_of(player, count, mode="basic", seed=0, players=2):
    """Against the engine, from each seat in turn."""
    for index in range(count):
        seat = index % players
        table = [player if at == seat else INSTANT for at in range(players)]
        record = play_out(deal(seed, index, players, Variant(mode), known_deck=True), table, index)
        yield PlayedRound(Place("bot", index + 1), replace(record, heading=Heading(seat + 1)))
