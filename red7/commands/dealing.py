"""The flags that say how to deal. `Dealer` checks their values."""

from typing import Annotated, Any

from typer import Option


def word_option(flag: str, choices: str, explanation: str) -> Any:
    """A flag whose value is one of a few words, in any case."""
    return Option(flag, metavar=choices, help=explanation, callback=lambda word: word and word.lower())


PLAYERS = Option("--players", metavar="N", help="2, 3 or 4.")
HAND = Option("--hand", metavar="N", help="Cards in each hand, from 1 to 7.")
START = word_option("--start", "lowest|left", "Who starts: the lowest card, or the seat after the highest.")

PlayersFlag = Annotated[int, PLAYERS]
HandFlag = Annotated[int, HAND]
StartFlag = Annotated[str, START]
DeckFlag = Annotated[str, word_option("--deck", "known|unknown", "Whether the order of the deck is shown.")]
OnesFlag = Annotated[
    str,
    word_option(
        "--ones", "any|limited|spare", "A 1 takes only from a palette at least as large, or of two or more."
    ),
]
SevensFlag = Annotated[
    str, word_option("--sevens", "any|canvas", "canvas: a 7 cannot put a card onto the deck.")
]
LosingFlag = Annotated[
    str, word_option("--losing", "passes|acts", "acts: the icons of a play that does not lead still act.")
]
PassFlag = Annotated[str, word_option("--pass", "any|stuck", "stuck: nobody may pass while able to move.")]
