"""Changes to the rules that leave the cards as they were dealt."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from analyses.checks import check_choice
from analyses.deals import RULE_WORDS, Dealer
from solver.dealing import shuffled
from solver.errors import Red7Error, quote
from solver.game.cards import cards_in
from solver.game.rules import starter
from solver.game.switches import SWITCH_NAMES
from solver.position import Position

Changes: TypeAlias = tuple[tuple[str, str], ...]  # each rule, named as its flag is, and its value
Versus: TypeAlias = str | Sequence[str] | Mapping[str, str]

_CHANGE = re.compile(r"(\w+)\s*[=\s]\s*(\w+)")
_BETWEEN_CHANGES = re.compile(r"[\s,;-]*")


def changes_of(rules: Mapping[str, str]) -> Changes:
    """In a fixed order."""
    Dealer().under(rules)  # refuses an unknown word
    return tuple((name, rules[name]) for name in RULE_WORDS if name in rules)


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
        name = SWITCH_NAMES.get(name, name)
        check_choice("a rule of versus", name, list(RULE_WORDS))
        if name in rules:
            raise Red7Error(f"versus names {name} twice: a survey compares two settings, so keep one")
        rules[name] = value
    return changes_of(rules)


def changes_text(changes: Changes) -> str:
    return " ".join(f"{name}={value}" for name, value in changes)


def changed_position(position: Position, changes: Changes, seed: int) -> Position:
    """The seed orders the unknown cards of a deck that becomes known."""
    variant, mover = position.variant.changed(dict(changes)), position.mover
    is_opening = all(palette.bit_count() == 1 for palette in position.palettes)
    if is_opening and variant.start_left != position.variant.start_left:
        mover = starter(position.palettes, variant)
    position = replace(position, variant=variant, mover=mover)
    if variant.uses_deck and ("deck", "known") in changes:
        key = f"deck {seed} {position.hands} {position.palettes}"  # the same under any rules
        rest = shuffled(cards_in(position.unseen), key, position.deck_unknown)
        return replace(position, deck=(*position.deck, *rest), deck_unknown=0)
    if variant.uses_deck and ("deck", "unknown") in changes:
        return replace(position, deck=(), deck_unknown=position.deck_size)
    return position


def plays_alike(first: Position, second: Position) -> bool:
    """Whether they differ at most in what their mode does not use."""
    return replace(first, variant=first.variant.in_effect) == replace(
        second, variant=second.variant.in_effect
    )
