"""Every reason is true by the plain rules, and uses only what the mover sees."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

import red7
from analyses.reasons.why import reasons_for
from solver.game.cards import CARD_TEXTS, COLOUR_LETTERS, cards_in, set_of
from solver.game.leading import leader_of, matching, strength
from solver.game.rules import after
from solver.game.variant import MODES
from tests.support.cli import run, run_json
from tests.support.positions import FIRST, random_position

CARDS = {text: card for card, text in CARD_TEXTS.items()}
ENDING = "B7Y5O2/O7O4O3R2G1 | ???/Y6B4G3Y2 rule=G turn=1 gone=G5"


def staying(position):
    return [move for move in position.moves() if not move.passes]


def spent(move):
    return {*move.plays, move.discard} - {None}


def holding(position, cards):
    """The mover's `?` are these cards."""
    seat, hands, hidden = position.mover, list(position.hands), list(position.hidden)
    hands[seat] |= set_of(cards)
    hidden[seat] -= len(cards)
    return replace(position, hands=tuple(hands), hidden=tuple(hidden))


def stuck_share(position):
    hands = list(combinations(cards_in(position.unseen), position.hidden[position.mover]))
    return sum(not staying(holding(position, hand)) for hand in hands) / len(hands)


def lone_answers(position):
    def answers(card):
        world = holding(position, [card])
        return any(
            spent(move) == {card} and after(world, move).leader == world.turn for move in staying(world)
        )

    return [CARD_TEXTS[card] for card in cards_in(position.unseen) if answers(card)]


def led(position, seat, card=None):
    palettes = list(position.palettes)
    palettes[seat] |= 0 if card is None else 1 << card
    return [letter for letter in "ROYGBIV" if leader_of(palettes, COLOUR_LETTERS.index(letter)) == seat]


def check(reason, position, move, other):
    seat, figures, ours = position.mover, reason.to_json(), after(position, move)
    measures = {
        "stuck": ("share", stuck_share),
        "replies": ("count", lambda end: len(staying(end))),
        "answers": ("cards", lone_answers),
        "cards": ("count", lambda end: end.hand_size(seat)),
        "rules": ("rules", lambda end: led(end, seat)),
    }
    assert reason.against in (None, other)
    if reason.kind in measures:
        name, measure = measures[reason.kind]
        assert figures[name] == measure(ours)
        if reason.against:
            theirs = measure(after(position, other))
            assert figures["other"] == (len(theirs) if reason.kind == "answers" else theirs)
    elif reason.kind == "pressure":
        needs = {
            "cards": lambda reply: spent(reply) >= {CARDS[text] for text in figures["cards"]},
            "two-cards": lambda reply: len(spent(reply)) > 1,
            "discard": lambda reply: reply.discarded is not None,
        }
        assert not ours.hidden[ours.mover] and all(map(needs[figures["need"]], staying(ours)))
    elif reason.kind == "keeps":
        card, palette = CARDS[figures["card"]], ours.palettes[seat]
        assert card in spent(other) and card in cards_in(ours.hands[seat])
        rivals = [
            each
            for at in ours.seats_in
            if at != seat
            for each in cards_in(ours.hands[at] | ours.palettes[at])
        ]
        rivals += cards_in(ours.unseen) * (any(ours.hidden) or ours.has_chance) + list(ours.deck)
        assert {
            "highest": all(card > each for each in rivals),
            "canvas": figures["rules"] == [figures["card"][0]] and figures["card"][0] in led(ours, seat),
            "defence": strength(palette | 1 << card, ours.rule) > strength(palette, ours.rule),
            "palette": set(figures["rules"]) == set(led(ours, seat, card)) - set(led(ours, seat)),
        }[figures["use"]]
    elif reason.kind == "lead":
        cards = matching(ours.palettes[seat], ours.rule)
        assert ours.leader == seat + 1 and [CARDS[text] for text in figures["cards"]] == cards_in(cards)
    elif reason.kind == "fold":
        assert figures["ends_round"] == ours.is_over
        assert not ours.is_over or (figures["seat"], figures["points"]) == (ours.winner, ours.winning_points)
    else:
        assert staying(position) == {"only-move": [move], "no-move": []}[reason.kind]


def test_every_reason_is_true_by_the_plain_rules():
    seen = Counter()
    for seed in range(480):
        rng, hidden = random.Random(seed), 2 * (seed % 3 > 0)
        position = random_position(
            seed, MODES[seed % 4], 2 + (seed % 5 == 0), hand=4, unknown=2, pool=6, hidden=hidden
        )
        move, other = rng.choice(position.moves()), rng.choice(position.moves())
        reasons = reasons_for(position, move, other)
        assert move.passes or 1 <= len(reasons) <= 3
        for reason in reasons:
            check(reason, position, move, other)
            assert reason.words[0].isupper() and reason.words.endswith(".") and "None" not in reason.words
            seen[reason.kind] += 1
    assert len(seen) == 11 and min(seen.values()) >= 3, seen


def test_the_reasons_of_an_ending_in_words():
    position = red7.parse(ENDING)
    best, played = (next(move for move in position.moves() if str(move) == text) for text in ("B7:O2", ":B7"))
    assert [reason.words for reason in reasons_for(position, best, played)] == [
        "Seat 2 is then stuck with 51.7% of the hands that it could hold, against 1.2% after :B7.",
        "Of the 36 unseen cards, 4 would give seat 2 the lead back unaided (any green), "
        "against 27 after :B7.",
    ]


def test_advice_has_reasons_except_at_instant():
    (advice,) = run_json("advise", ENDING)
    assert 2 <= len(advice["why"]) <= 3 and advice["why"][0]["kind"] == "stuck"
    assert "why" not in run_json("advise", ENDING, "--effort", "instant")[0]
    printed = " ".join(run("advise", ENDING).stdout.split())
    assert all(reason["words"] in printed for reason in advice["why"])


def test_solve_and_a_puzzle_share_their_words():
    position = "R7O3G2B1/B4 | Y6I5V1O6/G5"
    assert "Why R7: To stay in, seat 2 must spend I5." in run("solve", position).stdout
    assert "To stay in, seat 2 must spend I5." in " ".join(
        run("puzzle", "--check", position, status=None).stdout.split()
    )
    assert "Why" not in run("solve", FIRST, "--seat", 2).stdout


@pytest.mark.parametrize("hand", ["R7R6R5", "V1V2V3"])
def test_a_review_gives_the_same_reasons_whatever_the_other_hand_holds(hand):
    position = red7.parse(ENDING)
    (entry,) = red7.review(f"{ENDING.replace('???', hand)}\n:B7", effort="instant", nodes=100).moves
    assert entry.mark and entry.why
    assert entry.why == reasons_for(position, entry.better.move, entry.move)
    assert entry.to_json()["why"][0]["words"] == entry.why[0].words


def test_that_most_cards_beat_a_move_is_no_reason_for_it():
    advice = red7.advise("B7Y4Y1/Y6I5R2 | ?/R7O7R3O2 rule=Y turn=1 gone=O5B4Y3B2I1")
    answers = [each for each in advice.why if each.kind == "answers"]
    assert advice.why and all(len(each.figures["cards"]) < each.figures["unseen"] for each in answers)
