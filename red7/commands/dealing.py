"""The flags that say how to deal."""

from typing import Annotated

from red7.commands.flag_values import whole_option, word_option
from solver.game.variant import MODES

PLAYERS = whole_option("--players", "2, 3 or 4.")
HAND = whole_option("--hand", "Cards in each hand, from 1 to 7.")
START = word_option(
    "--start", ("lowest", "left"), "Who starts: the lowest card, or the seat after the highest."
)
MODE = word_option("--mode", MODES, "The rules to play by; basic by default.")
ONES = word_option(
    "--ones",
    ("any", "limited", "spare"),
    "A 1 takes only from a palette at least as large, or of two or more.",
)
SEVENS = word_option("--sevens", ("any", "canvas"), "canvas: a 7 cannot put a card onto the deck.")
DECK = word_option("--deck", ("known", "unknown"), "Whether the order of the deck is shown.")
LOSING = word_option(
    "--losing", ("passes", "acts"), "acts: the icons of a play that does not lead still act."
)
PASS = word_option("--pass", ("any", "stuck"), "stuck: nobody may pass while able to move.")

PlayersFlag = Annotated[int, PLAYERS]
HandFlag = Annotated[int, HAND]
StartFlag = Annotated[str, START]
DeckFlag = Annotated[str, DECK]
OnesFlag = Annotated[str, ONES]
SevensFlag = Annotated[str, SEVENS]
LosingFlag = Annotated[str, LOSING]
PassFlag = Annotated[str, PASS]
