"""A hidden duel by the textbook: every deal, every legal move by the plain rules, and a linear program."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import combinations

from scipy.optimize import linprog
from scipy.sparse import dok_array, hstack

from solver.game.cards import ALL_CARDS, cards_in, set_of
from solver.game.rules import after, is_stuck, legal_moves
from solver.game.variant import Variant
from solver.position import Position


def hidden_duel(seed, mode="basic", sizes=(2, 2), spare=3, players=2, known=0, edition=None):
    """Both hands hidden, `spare` unseen cards in neither, and `known` more in each. The mover has a move."""
    rng = random.Random(f"{seed} {mode} {sizes}")
    while True:
        stock = rng.sample(cards_in(ALL_CARDS), 49)
        seats = sorted(rng.sample(range(players), 2))
        order = rng.sample(seats, 2)
        hands, palettes, hidden = [0] * players, [0] * players, [0] * players
        for seat, size in zip(order, sizes, strict=True):
            palettes[seat] = set_of(stock.pop() for _ in range(rng.randint(1, 3)))
            hands[seat], hidden[seat] = set_of(stock.pop() for _ in range(rng.randint(0, known))), size
        position = Position(
            hands=tuple(hands), palettes=tuple(palettes), hidden=tuple(hidden), seats_in=tuple(seats),
            rule=rng.randrange(7), mover=order[0], variant=Variant(mode, **(edition or {})), deck=(),
            deck_unknown=0, gone=set_of(stock[sum(sizes) + spare :]), gone_hidden=0, scores=(0,) * players,
        )  # fmt: skip
        position = replace(position, paused=position.variant.icons and rng.random() < 0.1)
        if not is_stuck(position):
            return position


def deals(position):
    """The mover's hidden cards, the other seat's, and the position that shows them."""
    seats = position.mover, position.seat_after(position.mover)
    for first in map(set_of, combinations(cards_in(position.unseen), position.hidden[seats[0]])):
        for second in map(set_of, combinations(cards_in(position.unseen ^ first), position.hidden[seats[1]])):
            hands = list(position.hands)
            hands[seats[0]] |= first
            hands[seats[1]] |= second
            yield first, second, replace(position, hands=tuple(hands), hidden=(0,) * position.players)


def game_value(position, weight_of=lambda first, second: 1, fixed=None):
    """The mover's chance. `fixed(side, hidden cards, moves, position)` may give a seat's probabilities."""
    sequences = [{(): 0}, {(): 0}]  # for each side, the number of each (hand, moves up to one of its own)
    choices = [{}, {}]  # for each (hand, moves), the sequence before it and those after
    wins, total = defaultdict(float), 0

    def walk(now, hands, moves, last, weight):
        if now.is_over:
            wins[last] += weight * (now.winner == position.turn)
            return
        side = int(now.mover != position.mover)
        if probabilities := fixed and fixed(side, hands[side], moves, now):
            for move, odds in probabilities.items():
                walk(after(now, move), hands, (*moves, move), last, weight * odds)
            return
        followers = []
        for move in legal_moves(now):
            number = sequences[side].setdefault((hands[side], *moves, move), len(sequences[side]))
            followers.append(number)
            walk(
                after(now, move),
                hands,
                (*moves, move),
                (last[0], number) if side else (number, last[1]),
                weight,
            )
        choices[side][hands[side], moves] = last[side], followers

    for first, second, shown in deals(position):
        total += weight_of(first, second)
        walk(shown, (first, second), (), (0, 0), weight_of(first, second))
    own, others = (_flow(choices[side], len(sequences[side])) for side in (0, 1))
    payoffs = dok_array((len(sequences[1]), len(sequences[0])))
    for (first, second), weight in wins.items():
        payoffs[second, first] = weight
    # Maximise the first price, where the mover's plan flows and no plan of the other seat's is underpriced.
    plans, prices = own.shape[1], others.shape[0]
    found = linprog(
        [0] * plans + [-1] + [0] * (prices - 1),
        hstack([-payoffs, others.T]),
        [0] * payoffs.shape[0],
        hstack([own, dok_array((own.shape[0], prices))]),
        [1] + [0] * (own.shape[0] - 1),
        [(0, None)] * plans + [(None, None)] * prices,
    )
    return -found.fun / total


def _flow(choices, sequences):
    """The first row gives the empty sequence 1. Each other shares a sequence among its followers."""
    rows = dok_array((len(choices) + 1, sequences))
    rows[0, 0] = 1
    for row, (before, followers) in enumerate(choices.values(), 1):
        rows[row, before] = -1
        for number in followers:
            rows[row, number] = 1
    return rows
