"""What is said on paper, where a reader has no help at hand and may never have seen the notation."""

from collections.abc import Collection

from solver.position import Position

DEALS_TITLE = "Red7 deals"
THEMES_NOTE = "A required move is the only right one on its turn."


def reading_guide(positions: Collection[Position]) -> list[tuple[str, str]]:
    """Headings with their text: as much of the rules and of the diagrams as these positions need."""
    draws = any(position.variant.scoring for position in positions)
    icons = any(position.variant.icons for position in positions)
    hides = any(position.has_hidden or position.has_chance for position in positions)
    guide = [
        (
            "A turn",
            "Play a card from your hand to your palette, discard one to the canvas to make its colour the "
            "rule, or do both in that order. You must then lead. If you cannot, you pass and are out. "
            "The last player in wins.",
        ),
        (
            "Who leads",
            "The rule picks out the matching cards of each palette, and whoever has the most leads. The "
            "highest matching card breaks a tie: by number, and then by colour, from red down to violet. "
            "With no matching card you never lead.",
        ),
        (
            "Advanced and expert mode",
            draws
            * "After a discard whose number is above the size of your palette, you may draw a card. The "
            "winner scores the numbers of their matching cards.",
        ),
        (
            "Icons and expert mode",
            icons
            * "An odd card acts when it is played, if it can. A 7 moves another card of your palette to the "
            "canvas or onto the deck, a 5 plays another card, a 3 draws, and a 1 puts a card of a rival’s "
            "palette onto the deck.",
        ),
        (
            "The diagrams",
            "The rule is at the top, with a row for each player below it, in the order of play. You are to "
            "move. Matching cards are underlined, and each card shows the letter of its colour."
            + " Only the top of the deck is shown, from left to right." * (draws or icons)
            + " A card with a question mark may be any card that the diagram does not show." * hides,
        ),
        (
            "The solutions",
            "They are at the back. R7 means play red 7, :G2 means discard green 2, and R7:G2 means both."
            + " A + takes the draw." * draws
            + " A card in brackets is the one drawn." * any(position.has_chance for position in positions)
            + icons
            * " B5.R2 plays two cards. R7cG2 moves G2 to the canvas, R7dG2 moves it onto the deck, and Y1xV7 "
            "takes V7.",
        ),
    ]
    return [(heading, words) for heading, words in guide if words]


def stacking_steps(deal: Position) -> list[str]:
    """For any deal of the same settings."""
    hand = deal.hand_size(0)
    if not deal.variant.uses_deck:
        rest = "The other cards are not used: put them underneath."
    elif deal.deck:
        rest = "That takes every card, and those left after the deal are the deck."
    else:
        rest = "Shuffle the other cards and put them underneath: they are the deck."
    return [
        f"Stack a deal’s cards face down in the order of the numbers below them, with 1 on top. {rest}",
        f"Do not shuffle or cut. Give seat 1 the top {'card' if hand == 1 else f'{hand} cards'} as its hand, "
        "and turn the next card face up as its palette. Do the same for each other seat in turn.",
        "The rule is red, and play follows the seats’ numbers.",
    ]
