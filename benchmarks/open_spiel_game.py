"""A two-player basic round as an OpenSpiel game over the plain rules."""

from itertools import count

import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

from solver.game.move import PASS, Move
from solver.game.rules import after, moves_staying_in
from solver.position import Position
from tests.support.sequence_form import deals

_LONGEST_ROUND = 15
_TYPE = pyspiel.GameType(
    short_name="red7",
    long_name="Red7",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)
_INFO = pyspiel.GameInfo(
    num_distinct_actions=64,
    max_chance_outcomes=0,
    num_players=2,
    min_utility=-1.0,
    max_utility=1.0,
    utility_sum=0.0,
    max_game_length=_LONGEST_ROUND,
)


class Round(pyspiel.State):
    """An action is an index into `moves`. Passing loses at once, so only a stuck seat is offered it."""

    def __init__(self, game: pyspiel.Game, position: Position, moves: list[Move]) -> None:
        super().__init__(game)
        self.game, self.position, self.moves = game, position, moves

    def clone(self) -> "Round":
        # The default makes a deep copy, which would slow the baseline for no reason.
        return Round(self.game, self.position, self.moves)

    def current_player(self) -> int:
        return pyspiel.PlayerId.TERMINAL if self.position.is_over else self.position.mover

    def is_terminal(self) -> bool:
        return self.position.is_over

    def returns(self) -> list[float]:
        return [1.0 if self.position.winner == seat else -1.0 for seat in (1, 2)]

    def _legal_actions(self, player: int) -> list[int]:
        self.moves = list(moves_staying_in(self.position)) or [PASS]
        return list(range(len(self.moves)))

    def _apply_action(self, action: int) -> None:
        self.position = after(self.position, self.moves[action])


def mover_wins(position: Position) -> bool:
    game = pyspiel.Game(_TYPE, _INFO, {})
    value, _ = alpha_beta_search(game, Round(game, position, []), maximum_depth=_LONGEST_ROUND)
    return bool(value > 0)


def hidden_game(position: Position) -> pyspiel.Game:
    """A duel with both hands hidden, written out as a Gambit tree, so that solving it calls no Python."""
    dealt, numbers = list(deals(position)), ({}, {})
    odds = " ".join(f'"{index}" 1/{len(dealt)}' for index in range(len(dealt)))
    lines = ['EFG 2 R "Red7" { "1" "2" } ""', f'c "" 1 "" {{ {odds} }} 0']

    def write(now: Position, hands: tuple[int, int], past: tuple[Move, ...]) -> None:
        moves = list(moves_staying_in(now))
        if not moves:
            payoff = 0.5 if now.mover == 1 else -0.5
            lines.append(f't "" {now.turn} "" {{ {payoff} {-payoff} }}')
            return
        number = numbers[now.mover].setdefault((hands[now.mover], past), len(numbers[now.mover]) + 1)
        names = " ".join(f'"{move}"' for move in moves)
        lines.append(f'p "" {now.turn} {number} "{number}" {{ {names} }} 0')
        for move in moves:
            write(after(now, move), hands, (*past, move))

    for _, _, shown in dealt:
        write(shown, shown.hands, ())
    return pyspiel.load_efg_game("\n".join(lines) + "\n")


def cfr_plus(game: pyspiel.Game, steps: int) -> None:
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(steps):
        solver.evaluate_and_update_policy()


def steps_to(game: pyspiel.Game, gap: float) -> tuple[int, float]:
    """How many steps CFR+ needs, and then the first seat's chance."""
    solver = pyspiel.CFRPlusSolver(game)
    for steps in count(1):
        solver.evaluate_and_update_policy()
        if steps % 2 == 0 and pyspiel.nash_conv(game, policy := solver.average_policy()) <= gap:
            break
    return steps, 0.5 + pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)[0]
