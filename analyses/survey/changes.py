"""Changes to the rules that leave the cards as they were dealt."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from analyses.checks import check_choice
from analyses.deals import Dealer
from solver.dealing import shuffled
from solver.errors import Red7Error, quote
from solver.game.cards import cards_in
from solver.game.rules import starter
from solver.position import Position

Changes: TypeAlias = tuple[tuple[str, str], ...]  # each rule, named as its flag is, and its value
Versus: TypeAlias = str | Sequence[str] | Mapping[str, str]

# With the fields of a `Variant` that each decides.
_RULES = {
    "mode": ("mode",),
    "deck": (),
    "start": ("start_left",),
    "ones": ("ones_limited", "ones_spare"),
    "sevens": ("sevens_canvas",),
    "losing": ("losing_acts",),
    "pass": ("pass_stuck",),
}
_CHANGE = re.compile(r"(\w+)\s*[=\s]\s*(\w+)")
_BETWEEN_CHANGES = re.compile(r"[\s,;-]*")


def changes_of(rules: Mapping[str, str | None]) -> Changes:
    """Those that are not None, in a fixed order."""
    changes = tuple((name, value) for name in _RULES if (value := rules.get(name)) is not None)
    changed_dealer(Dealer(), changes)  # refuses an unknown value
    return changes


def read_versus(versus: Versus) -> Changes:
    """From text such as `mode=icons pass=stuck`, several such texts, or a mapping."""
    if isinstance(versus, Mapping):
        versus = [f"{name}={value}" for name, value in versus.items()]
    is_several = isinstance(versus, Sequence) and not isinstance(versus, str)
    text = " ".join(map(str, versus)) if is_several else str(versus)
    if not _CHANGE.search(text) or not _BETWEEN_CHANGES.fullmatch(_CHANGE.sub("", text)):
        raise Red7Error(f'versus takes rules such as "pass=stuck" or "mode=expert", not {quote(text)}')
    rules: dict[str, str] = {}
    for name, value in _CHANGE.findall(text.lower()):
        name = "pass" if name == "passing" else name
        check_choice("a rule of versus", name, list(_RULES))
        if name in rules:
            raise Red7Error(f"versus names {name} twice: a survey compares two settings, so keep one")
        rules[name] = value
    return changes_of(rules)


def changes_text(changes: Changes) -> str:
    return " ".join(f"{name}={value}" for name, value in changes)


def changed_dealer(dealer: Dealer, changes: Changes) -> Dealer:
    fields: dict[str, Any] = {"passing" if name == "pass" else name: value for name, value in changes}
    return replace(dealer, **fields)


def changed_position(position: Position, changes: Changes, dealer: Dealer) -> Position:
    """`dealer` has these changes already. Its seed orders the unknown cards of a deck that becomes known."""
    fields = {field: getattr(dealer.variant, field) for name, _ in changes for field in _RULES[name]}
    variant, mover = replace(position.variant, **fields), position.mover
    is_opening = all(palette.bit_count() == 1 for palette in position.palettes)
    if is_opening and variant.start_left != position.variant.start_left:
        mover = starter(position.palettes, variant)
    position = replace(position, variant=variant, mover=mover)
    if variant.uses_deck and ("deck", "known") in changes:
        key = f"deck {dealer.seed} {position.hands} {position.palettes}"  # the same under any rules
        rest = shuffled(cards_in(position.unseen), key, position.deck_unknown)
        return replace(position, deck=(*position.deck, *rest), deck_unknown=0)
    if variant.uses_deck and ("deck", "unknown") in changes:
        return replace(position, deck=(), deck_unknown=position.deck_size)
    return position


def plays_alike(first: Position, second: Position) -> bool:
    """Whether they differ at most in what their mode does not use."""
    return _in_effect(first) == _in_effect(second)


def _in_effect(position: Position) -> Position:
    variant = position.variant
    if not variant.icons:
        variant = replace(
            variant, ones_limited=False, ones_spare=False, sevens_canvas=False, losing_acts=False
        )
    return replace(position, variant=variant)
