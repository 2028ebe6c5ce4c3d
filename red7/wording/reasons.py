"""The sentence of each reason for a move. Advice, reviews, drills and puzzles all speak to the mover."""

from collections.abc import Callable, Iterable, Sequence

from analyses.reasons.model import Kind, Reason
from red7.wording.cards import card_list
from red7.wording.numbers import counted, listed, percent
from red7.wording.standings import lead_sentences, rule_words
from solver.game.cards import COLOUR_LETTERS, COLOUR_NAMES, COLOURS, NUMBERS, card_text, cards_in
from solver.position import Position

_MOST_NAMED = 4  # cards, or groups of them
_SMALLEST_GROUP = 3


def sentence(reason: Reason) -> str:
    return _SENTENCES[reason.kind](reason, **reason.figures)


def why(reasons: Iterable[Reason]) -> str:
    return " ".join(map(sentence, reasons))


def stuck_sentence(position: Position, then: str = "") -> str:
    """Of a mover who is stuck with any hand that it may hold. It has no full stop."""
    seat, mover = f"Seat {position.turn}", position.mover
    if not position.hand_size(mover):
        return f"{seat} has no card left, and is {then}out"
    if position.hidden[mover]:
        return f"{seat} is {then}stuck whatever it holds"
    return f"{seat} is {then}stuck with {card_list(position.hands[mover])} in hand"


def _against(reason: Reason, figure: object) -> str:
    """The end of a sentence."""
    return "." if reason.against is None else f", against {figure} after {reason.against}."


def _stuck(reason: Reason, seat: int, share: float, other: float = 0) -> str:
    if share == 1:
        escape = f", but not {'always ' * bool(other)}after {reason.against}" * bool(reason.against)
        return f"{stuck_sentence(reason.position, 'then ')}{escape}."
    opening = f"Seat {seat} is then stuck with {percent(share)} of the hands that it could hold"
    return opening + _against(reason, percent(other))


def _pressure(_: Reason, seat: int, need: str, cards: list[str]) -> str:
    if need == "two-cards":
        return f"No single card keeps seat {seat} in."
    return f"To stay in, seat {seat} must {f'spend {listed(cards)}' if cards else 'discard'}."


def _replies(reason: Reason, seat: int, count: int, other: int) -> str:
    return f"Seat {seat} then has {counted(count, 'way')} to stay in{_against(reason, other)}"


def _answers(reason: Reason, seat: int, cards: list[str], unseen: int, other: int = 0) -> str:
    names = _grouped(cards, list(map(card_text, cards_in(reason.position.unseen))))
    which = f" ({listed(names, 'or')})" * (0 < len(names) <= _MOST_NAMED)
    count = len(cards) or "none"
    opening = f"Of the {unseen} unseen cards, {count} would give seat {seat} the lead back unaided{which}"
    return opening + _against(reason, other)


def _grouped(cards: Sequence[str], unseen: Sequence[str]) -> list[str]:
    """Such as `any violet`, where that is every unseen card of a colour or a number."""
    groups = {COLOUR_LETTERS[colour]: COLOUR_NAMES[colour] for colour in COLOURS}
    groups |= {str(number): str(number) for number in reversed(NUMBERS)}
    names, left = [], list(cards)
    for mark, name in groups.items():
        members = {card for card in unseen if mark in card}
        if len(members) >= _SMALLEST_GROUP and members <= set(cards) and len(members & set(left)) > 1:
            names.append(f"any {name}")
            left = [card for card in left if card not in members]
    return [*names, *left]


def _cards(reason: Reason, count: int, other: int = 0) -> str:
    opening = "The 3 draws, which" if reason.position.paused else "It"
    return f"{opening} leaves you {counted(count, 'card')} in hand{_against(reason, other)}"


def _keeps(reason: Reason, card: str, use: str, rules: list[str]) -> str:
    purposes = {
        "highest": "it outranks every card that another seat could hold",
        "canvas": f"on the canvas it brings {rule_words(COLOUR_LETTERS.index(rules[0]))}, where you lead",
        "defence": f"played later, it makes you stronger under {_rule_names(rules)}",
        "palette": f"as the palettes stand, playing it would add the lead under {_rule_names(rules)}",
    }
    spender = f", which {reason.against} spends" if str(reason.against).lstrip(":") != card else " in hand"
    return f"It keeps {card}{spender}: {purposes[use]}."


def _rules(reason: Reason, rules: list[str], other: Sequence[str] = ()) -> str:
    lacking = [letter for letter in reversed(COLOUR_LETTERS) if letter not in rules]
    led = _rule_names(rules)
    if len(lacking) <= 2:
        led = "every rule" + f" but {_rule_names(lacking)}" * bool(lacking)
    fewer = f"only {_rule_names(other)}" if len(other) == 1 else counted(len(other), "rule")
    return f"You then lead under {led}{_against(reason, fewer)}"


def _rule_names(letters: Sequence[str]) -> str:
    return listed([COLOUR_NAMES[COLOUR_LETTERS.index(letter)] for letter in letters])


def _fold(_: Reason, seat: int, points: int, ends_round: bool, cards: list[str]) -> str:
    score = counted(points, "point") + f", with {' '.join(cards)}" * bool(cards)
    if ends_round:
        return f"Passing now holds seat {seat} to {score}."
    return f"Once you are out, seat {seat} leads, so far for {score}."


_SENTENCES: dict[Kind, Callable[..., str]] = {
    "no-move": lambda _: "No move gives you the lead.",
    "only-move": lambda _: "It is your only way to stay in.",
    "fold": _fold,
    "stuck": _stuck,
    "pressure": _pressure,
    "replies": _replies,
    "answers": _answers,
    "cards": _cards,
    "keeps": _keeps,
    "rules": _rules,
    "lead": lambda reason, **_: lead_sentences(reason.position, (reason.position.leader or 0) - 1)[0],
}
