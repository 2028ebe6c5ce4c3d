"""An equilibrium, in sentences."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor

from analyses.equilibrium.model import Equilibrium, Gain, HandStrategy, Reply
from red7.wording.cards import card_list
from red7.wording.numbers import counted, listed, percent
from solver.game.cards import CardSet, set_text
from solver.game.move import PASS, Move, cards_spent

MODEL = "Neither seat sees the other's hand. The bounds are proved by exact best responses."
MOVE_KINDS = {
    "highest": "plays its highest card",
    "lower": "plays a lower card",
    "discards": "discards",
    "both": "plays and discards",
    "stops": "stops",
    "mixes": "mixes",
    "stuck": "is stuck",
}
TOO_LARGE = "This endgame is too large to solve here."
_HOLDINGS_NAMED = 6
_NOTICEABLE = 0.0005  # the least that shows as a tenth of a point


def headline(found: Equilibrium) -> str:
    own, seat = found.own, f"Seat {found.seat}"
    if own is None:
        if not found.converged:
            return f"{seat} wins {_proved(found)} over its whole range."
        return f"{seat} wins {percent(found.value)} over its whole range, against equilibrium play."
    first = own.moves[0]
    if first.move == PASS:
        return f"{seat} is stuck, and must pass."
    if first.is_sure:
        return f"Play {first.move} always: it is proved to win against every hand."
    if own.chance is None:
        return f"Not solved. {first.move} is the move likeliest to leave the other seat stuck."
    rival = "equilibrium play" if found.converged else "the other seat's strategy so far"
    strategy = {play.move: play.probability for play in own.played}
    return f"{instruction(strategy)}: {chance_words(own.chance)} against {rival}."


def instruction(strategy: Mapping[Move, float]) -> str:
    if len(strategy) == 1:
        return f"Play {next(iter(strategy))} always"
    return "Mix " + listed([f"{move} ({odds_words(odds)})" for move, odds in strategy.items()])


def strategy_words(hand: HandStrategy) -> str:
    """For one row of a range."""
    played = hand.played
    if len(played) == 1:
        return str(played[0].move)
    return ", ".join(f"{play.move} {odds_words(play.probability)}" for play in played)


def hand_words(hand: HandStrategy) -> str:
    if hand.moves[0].move == PASS:
        return f"{card_list(hand.hand)} is stuck."
    return f"With {card_list(hand.hand)}: {strategy_words(hand)}, which wins {chance_words(hand.chance)}."


def odds_words(probability: float) -> str:
    return (
        f"{probability:.0%}" if probability in (0, 1) or 0.01 <= probability <= 0.99 else percent(probability)
    )


def chance_words(chance: float | None) -> str:
    """Rounding errors do not show as `<0.1%`."""
    return "" if chance is None else percent(round(chance, 9))


def hand_sentences(found: Equilibrium) -> list[str]:
    """Whether the shown hand needs a mix."""
    own = found.own
    if own is None or own.chance is None or own.moves[0].move == PASS:
        return []
    first, *others = own.moves
    if len(own.played) > 1:
        need = "The mix is needed" if found.converged else "The mix may be needed"
        cost = f"playing only {first.move} would cost this hand {points_words(found.mixing_gain or 0)}"
        return [f"{need}: {cost} against a seat that knew it."]
    if first.is_sure:
        return []
    if not round(own.chance, 9):
        return ["No move does better."]
    ties = [str(play.move) for play in others if abs((play.chance or 0) - own.chance) < _NOTICEABLE]
    return (
        [f"{listed(ties)} {'does' if len(ties) == 1 else 'do'} as well against it, but no mix is needed."]
        if ties
        else []
    )


def range_sentences(found: Equilibrium, has_flags: bool = True) -> list[str]:
    sentences = []
    if found.own is not None or found.converged:
        whole = "Over all the hands that it might hold, seat" if found.own else "Seat"
        sentences.append(f"{whole} {found.seat} is proved to win {_proved(found)}.")
    gain = found.range_mixing_gain
    if gain is not None and found.converged and not found.mixed_share:
        sentences.append("No hand needs to mix its moves.")
    elif gain is not None and found.converged:
        sentences.append(
            f"It mixes with {percent(found.mixed_share)} of its range. Playing only each hand's likeliest "
            f"move would cost {points_words(gain)} over the range."
        )
        if found.untested_share:
            sentences.append("The mixes were too many to test one by one, so some may be mere ties.")
    if not found.converged:
        cause = "It was interrupted" if found.interrupted else "The budget ran out"
        cure = "" if found.interrupted or not has_flags else ": raise --time or --nodes, or use --exact"
        sentences.append(f"{cause} before the gap was {found.gap:g}{cure}.")
    return sentences


def points_words(change: float) -> str:
    """A difference of two chances."""
    if change >= _NOTICEABLE or not change:
        return f"{100 * change:.1f} points"
    return f"{100 * change:.2f} points" if change >= _NOTICEABLE / 10 else "under 0.01 points"


def replies_title(found: Equilibrium) -> str | None:
    own, other = found.own, found.position.seat_after(found.position.mover) + 1
    if own is None or own.chance is None or own.moves[0].move == PASS:
        return None
    if found.replies:
        return f"How seat {other} should reply to {own.moves[0].move}:"
    return f"{own.moves[0].move} empties the hand, so seat {other} wins with any legal reply."


def reply_cells(reply: Reply, is_whole: bool = False) -> tuple[str, str, str]:
    """The move, how often it comes, and what is held."""
    often = percent(round(reply.probability, 9))
    if reply.move is None:
        return "none", often, f"{counted(len(reply.hands), 'hand')}: stuck, or lost whatever it plays"
    move = reply.move
    spent = cards_spent(move) & reply.hands[0]
    kept = [hand & ~spent for hand in reply.hands]
    if not any(kept):
        return str(move), often, card_list(spent)
    return str(move), often, f"{card_list(spent)} with {_holdings(kept, is_whole)}".removeprefix("- with ")


def gain_sentence(gain: Gain, bot: str) -> str:
    opening = f"With {bot} in seat {gain.seat}, a best response gains"
    low, high = gain.bounds
    if gain.share_done == 1:
        figure = f"{100 * low:.1f} to " * (f"{100 * low:.1f}" != f"{100 * high:.1f}") + f"{100 * high:.1f}"
        return f"{opening} {figure} points over the game's value."
    guess = "" if gain.estimate is None else f", an estimated {100 * gain.estimate:.1f}"
    done = (
        f"Only {percent(gain.share_done)} of its range was searched"
        if gain.share_done
        else "No hand was searched"
    )
    return (
        f"{opening} {100 * low:.1f} to {100 * high:.1f} points{guess}. {done}: raise --time, or use --exact."
    )


def footer(found: Equilibrium) -> str:
    read = f"Hands are weighed by {counted(found.moves_read, 'move')} so far. " * bool(found.moves_read)
    return f"{read}Gap {found.exploitability:.2g} after {counted(found.steps, 'step')}"


def _proved(found: Equilibrium) -> str:
    low, high = (Fraction(str(bound)) for bound in found.bounds)
    if low == high:
        return percent(low)
    digits = 2 if high - low >= 1e-4 else 4
    return f"{_rounded(low, digits, floor)} to {_rounded(high, digits, ceil)}"


def _rounded(bound: Fraction, digits: int, outwards: Callable[[Fraction], int]) -> str:
    return f"{outwards(bound * 100 * 10**digits) / 10**digits:.{digits}f}%"


def _holdings(hands: Sequence[CardSet], is_whole: bool) -> str:
    names = [set_text(hand) for hand in (hands if is_whole else hands[:_HOLDINGS_NAMED])]
    if more := len(hands) - len(names):
        names.append(counted(more, "other"))
    return listed(names, "or")
