"""The rule switches in words."""

from solver.game.switches import SWITCH_WORDS
from solver.game.variant import Variant, unusual_switches

_SENTENCES = {
    ("start", "left"): "The seat after the highest card starts.",
    ("ones", "limited"): "A 1 takes only from a palette at least as large as its own.",
    ("ones", "spare"): "A 1 takes only from a palette of two cards or more.",
    ("sevens", "canvas"): "A 7 cannot put a card onto the deck.",
    ("losing", "acts"): "The icons of a play that does not lead still act.",
    ("pass", "stuck"): "Nobody may pass while able to move.",
}


def switch_help(name: str) -> str:
    usual, *others = SWITCH_WORDS[name]
    return " ".join([f"{word}: {_SENTENCES[name, word]}" for word in others] + [f"By default {usual}."])


def switch_sentences(variant: Variant) -> list[str]:
    """The table's choices that bear on play, where they are not the usual ones."""
    return [_SENTENCES[each] for each in unusual_switches(variant.in_effect) if each[0] != "start"]
