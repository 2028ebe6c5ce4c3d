"""Proving a puzzle's JSON again, with nothing but the plain rules and the naive solver."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations, count

from solver.game.cards import cards_in, set_of
from solver.game.rules import after, legal_moves, moves_staying_in
from solver.position import parse_position
from tests.support.naive import Naive


class OpenHands:
    def __init__(self, seat):
        self.seat, self.naive = seat, Naive()

    def wins(self, position, moves=None):
        return self.naive.forces_win(position, self.seat, moves)


class HiddenHand:
    """Two players, basic mode. The solver knows only the set of worlds that fit the moves seen."""

    def __init__(self, seat):
        self.seat, self.wins_all = seat, cache(self._wins_all)

    def wins(self, position, moves=None):
        if position.is_over:
            return position.winner == self.seat + 1
        other, worlds = 1 - self.seat, set()
        for cards in combinations(cards_in(position.unseen), position.hidden[other]):
            hands = list(position.hands)
            hands[other] |= set_of(cards)
            worlds.add(replace(position, hands=tuple(hands), hidden=(0, 0)))
        return self.wins_all(frozenset(worlds), moves)

    def _wins_all(self, worlds, moves):
        any_world = next(iter(worlds))
        if any_world.mover == self.seat:
            return moves != 0 and any(
                self.wins_all(frozenset(after(world, move) for world in worlds), moves and moves - 1)
                for move in moves_staying_in(any_world)
            )
        fitting = defaultdict(set)
        for world in worlds:
            for move in moves_staying_in(world):
                fitting[move].add(after(world, move))
        return all(self.wins_all(frozenset(rest), moves) for rest in fitting.values())


def played(position, texts):
    for text in texts:
        position = position.play(text)
    return position


def steps_of(fields):
    """Each node of the tree with its position, having checked what every kind of puzzle promises."""
    position, tree, line, steps = parse_position(fields["position"]), fields["tree"], [], []
    assert len(list(moves_staying_in(position))) >= 3
    while tree is not None:
        listed = [attempt["move"] for attempt in tree["accepted"] + tree["refuted"]]
        assert sorted(listed) == sorted(map(str, legal_moves(position)))
        main = tree["accepted"][0]
        assert len(tree["accepted"]) == 1 or (steps and "then" not in main)
        steps.append((position, tree))
        line += [main["move"], *main["defence"]]
        position, tree = played(position, [main["move"], *main["defence"]]), main.get("then")
    assert line == fields["solution"] and position.is_over
    assert fields["win_in"] == (len(steps) if position.winner == steps[0][0].turn else None)
    return steps


def prove_win(fields):
    steps = steps_of(fields)
    seat = steps[0][0].mover
    judge = (HiddenHand if fields["kind"] == "blind" else OpenHands)(seat)
    for left, (position, tree) in zip(count(len(steps), -1), steps):
        # The win needs all the moves that are left, so no defence was more stubborn.
        assert judge.wins(position, left) and not judge.wins(position, left - 1)
        for attempt in tree["accepted"]:
            assert judge.wins(position.play(attempt["move"]))
            assert played(position, [attempt["move"], *attempt["defence"]]).is_over == (left == 1)
        for attempt in tree["refuted"]:
            current = position
            for text in (attempt["move"], *attempt["refutation"]):
                current = current.play(text)
                assert not judge.wins(current), (position, attempt)
            assert seat not in current.seats_in


def prove_points(fields):
    steps, naive = steps_of(fields), Naive()
    seat = steps[0][0].mover
    for position, tree in steps:
        best = naive.value(position, seat, "points")
        assert str(best) == fields["value"]
        for name, reply in (("accepted", "defence"), ("refuted", "refutation")):
            for attempt in tree[name]:
                value = int(attempt["value"])
                assert (value == best) == (name == "accepted")
                current = position
                for text in (attempt["move"], *attempt[reply]):
                    current = current.play(text)
                    assert naive.value(current, seat, "points") == value
                assert current.is_over or "then" in attempt
