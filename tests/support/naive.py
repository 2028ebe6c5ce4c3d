"""The reference solver: memoised minimax over the plain rules, written to be obviously right."""

from fractions import Fraction
from math import inf

from solver.game.rules import after, legal_moves, moves_staying_in, outcomes, payoff


class TooLarge(Exception):
    """The tree has more positions than the solver was allowed to remember."""


class Naive:
    """Answers for positions with all hands shown. Seats are indices from 0."""

    def __init__(self, most_entries=inf):
        self.memo = {}
        self.most_entries = most_entries

    def _remembered(self, key, compute):
        if key not in self.memo:
            if len(self.memo) >= self.most_entries:
                raise TooLarge
            self.memo[key] = compute()
        return self.memo[key]

    def value(self, position, seat, objective):
        if position.is_over:
            return Fraction(payoff(position, seat, objective))
        choose = max if position.mover == seat else min
        return self._remembered(
            ("value", position, seat, objective),
            lambda: choose(self.move_value(position, m, seat, objective) for m in legal_moves(position)),
        )

    def move_value(self, position, move, seat, objective):
        values = [self.value(child, seat, objective) for _, child in outcomes(position, move)]
        return sum(values) / len(values)

    def forces_win(self, position, seat, moves=None):
        """Whatever is drawn; with `moves`, in at most that many turns of the seat's own."""
        if position.is_over or seat not in position.seats_in:
            return position.winner == seat + 1
        own_turn = position.mover == seat
        if own_turn and moves == 0:
            return False

        def wins_after(move):
            return all(
                self.forces_win(child, seat, moves and moves - (own_turn and not child.paused))
                for _, child in outcomes(position, move)
            )

        return self._remembered(
            ("forces", position, seat, moves),
            lambda: (any if own_turn else all)(map(wins_after, legal_moves(position))),
        )

    def wins_in(self, position, seat, moves):
        return self.forces_win(position, seat, moves)

    def has_winning_line(self, position, seat):
        """With nobody passing while able to move."""
        if position.is_over or seat not in position.seats_in:
            return position.winner == seat + 1
        return self._remembered(
            ("line", position, seat),
            lambda: any(
                self.has_winning_line(child, seat)
                for move in list(moves_staying_in(position)) or legal_moves(position)
                for _, child in outcomes(position, move)
            ),
        )

    def forced(self, position):
        return next((seat for seat in position.seats_in if self.forces_win(position, seat)), None)

    def result(self, position, seat):
        return self._result_of([position], seat)

    def move_result(self, position, move, seat):
        return self._result_of([child for _, child in outcomes(position, move)], seat)

    def _result_of(self, positions, seat):
        winners = {self.forced(position) for position in positions}
        if winners == {seat}:
            return "win"
        if len(winners) == 1 and winners != {None}:
            return "loss"
        return "open" if any(self.has_winning_line(position, seat) for position in positions) else "loss"

    def turns(self, position):
        """Two seats in, no chance: the winner hurries and the loser stalls."""

        def compute():
            children = [after(position, move) for move in moves_staying_in(position)]
            wins = [self.turns(child) for child in children if self.turns(child) % 2 == 0]
            return 1 + min(wins) if wins else 1 + max(map(self.turns, children), default=-1)

        return self._remembered(("turns", position), compute)
