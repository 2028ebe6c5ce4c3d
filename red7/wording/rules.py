"""The rules and the notation in brief."""

from dataclasses import dataclass

from solver.game.cards import COLOUR_LETTERS, COLOUR_NAMES, COLOURS
from solver.game.leading import RULE_NAMES


@dataclass(frozen=True, slots=True)
class Topic:
    title: str
    text: str
    entries: tuple[tuple[str, str], ...] = ()  # a term, and what it means


TOPICS = (
    Topic(
        "Turns",
        "Play a card to your palette, discard one to set the rule, or do both in that order. You must then "
        "lead. Otherwise pass, and you are out. The last player in wins. The lowest palette card starts.",
    ),
    Topic(
        "Leading",
        "Most matching cards, then the highest of them, by number and then colour in this order. "
        "With no matching card you never lead.",
        tuple((f"{COLOUR_LETTERS[rule]} {COLOUR_NAMES[rule]}", RULE_NAMES[rule]) for rule in COLOURS),
    ),
    Topic(
        "Modes",
        "basic is all of the above; expert is advanced with icons.",
        (
            (
                "advanced",
                "A discard above your palette's size may draw. The winner scores the matching cards; "
                "40, 35 or 30 points win a match of 2, 3 or 4.",
            ),
            (
                "icons",
                "Odd cards must act if they can: 7 moves another of your palette's cards to the canvas or "
                "deck, 5 plays again, 3 draws, 1 puts a rival's palette card on the deck.",
            ),
        ),
    ),
    Topic(
        "Positions",
        'hand/palette or out for each seat, then options: "R7O3G2/B4 | ???/G5 rule=R turn=1". ? is hidden.',
        (
            ("rule=G turn=2 mode=icons", "the rule, the seat to move, the mode"),
            ("deck=R1O2?? deck=R1...", "the whole deck, top first; ... is all the rest"),
            ("gone=O6?? score=12,30", "cards out of play; match points"),
            ("step=discard", "a 3 has just drawn"),
            ("start=left ones=limited", "other editions' starter, and their limit on 1s"),
            ("pass=stuck", "no passing while able to move"),
        ),
    ),
    Topic(
        "Moves",
        "",
        (
            ("R7  :G2  R7:G2  pass", "play, discard, both, go out"),
            (":G5+  :G5+(R4)  stop", "draw too; name the card drawn; no discard after a 3"),
            ("B5.R2  Y1xV7", "a 5 plays again; a 1 takes a card"),
            ("R7cG2  R7dG2", "a 7 moves a card to the canvas, or onto the deck"),
        ),
    ),
)
