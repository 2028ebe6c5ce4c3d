"""What the text of a position left unsaid, and what it may not have meant."""

from red7.wording.numbers import counted, listed
from solver.game.cards import COLOUR_LETTERS, card_text
from solver.notation.positions import is_fresh_deal
from solver.position import Position

DRAWN = "drawn"  # among the given options: moves have changed the deck that the text gave


def assumed_defaults(position: Position, given: frozenset[str]) -> str | None:
    """A sentence naming each option that was left out and can bear on this position."""
    variant = position.variant
    defaults = {
        "rule": f"rule={COLOUR_LETTERS[position.rule]}",
        "turn": f"turn={position.turn} ({_why_turn(position)})",
        "mode": "mode=basic",
        "deck": variant.uses_deck and f"deck=... ({counted(position.deck_size, 'unknown card')})",
        "gone": (position.has_hidden or position.has_chance) and "no cards gone",
        "score": variant.scoring and "score=" + ",".join("0" * position.players),
        "ones": variant.icons and "a 1 may take from any palette",
        "pass": (len(position.seats_in) > 2 or variant.scoring) and "passing is always legal",
    }
    assumed = [words for name, words in defaults.items() if isinstance(words, str) and name not in given]
    return f"Assumed: {', '.join(assumed)}." if assumed else None


def warnings_for(position: Position, given: frozenset[str]) -> list[str]:
    found = []
    variant = position.variant
    out = [str(seat + 1) for seat in range(position.players) if seat not in position.seats_in]
    if out and not (position.gone or position.gone_hidden):
        seats = f"seat {out[0]} is" if len(out) == 1 else f"seats {listed(out)} are"
        found.append(
            f"{seats} out but gone= names no cards, so the cards that left play count as unseen, "
            "and may be in a hidden hand or the deck."
        )
    if "deck" in given and not variant.uses_deck:
        found.append("basic mode never draws, so deck= only marks cards as seen. Did you mean mode=advanced?")
    elif len(position.deck) == position.deck_size == 1 and position.undealt and DRAWN not in given:
        card = card_text(position.deck[0])
        found.append(
            f"deck={card} is a one-card deck. For {card} on top of all the rest, write deck={card}..."
        )
    if any(position.scores) and not variant.scoring:
        found.append(f"{variant.mode} mode keeps no score, so score= counts only with --objective match.")
    return ["Warning: " + warning for warning in found]


def _why_turn(position: Position) -> str:
    if is_fresh_deal(position):
        return "next after the highest card" if position.variant.start_left else "the lowest card starts"
    return "nobody leads" if position.leader is None else "next after the leader"
