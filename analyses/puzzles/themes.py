"""The ideas that a solution shows."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from analyses.puzzles.model import Steps, along, main_line, own_moves
from solver.game.cards import highest, number_of, set_of
from solver.game.leading import matching
from solver.game.move import Move
from solver.game.rules import after, moves_staying_in
from solver.game.variant import MODES, Mode
from solver.position import Position


@dataclass(frozen=True, slots=True)
class Theme:
    """In a definition, a required move is one that is the only right move of its turn."""

    definition: str
    is_shown: Callable[[Steps], bool]
    modes: tuple[Mode, ...] = MODES


def themes_of(steps: Steps) -> tuple[str, ...]:
    return tuple(name for name, theme in THEMES.items() if theme.is_shown(steps))


def _first_move(test: Callable[[Position, Move], bool]) -> Callable[[Steps], bool]:
    return lambda steps: _required_move(test)(steps[:1])


def _required_move(test: Callable[[Position, Move], bool]) -> Callable[[Steps], bool]:
    return lambda steps: any(
        test(step.position, step.answer.move) for step in steps if len(step.accepted) == 1
    )


def _is_quiet(position: Position, move: Move) -> bool:
    is_one_card = len(move.plays) == 1 and move == Move(move.plays)
    return is_one_card and set_of(move.plays) != highest(position.hands[position.mover])


def _only_discards(position: Position, move: Move) -> bool:
    return not move.plays and move.discard is not None and position.hand_size(position.mover) > 1


def _spends_a_spare_card(position: Position, move: Move) -> bool:
    if not move.plays or move.discard is None:
        return False
    return replace(move, discard=None, draws=False, drawn=None) in moves_staying_in(position)


def _gives_up_highest(position: Position, move: Move) -> bool:
    own = position.hands[position.mover] | position.palettes[position.mover]
    return move.canvas_card is not None and 1 << move.canvas_card == highest(own)


def _declines_draw(position: Position, move: Move) -> bool:
    return not move.draws and replace(move, draws=True) in moves_staying_in(position)


def _combines_icons(position: Position, move: Move) -> bool:
    if len(move.plays) != 2:
        return len(move.plays) > 2
    return move.target is not None or (number_of(move.plays[1]) == 3 and position.deck_size > 0)


def _steals(position: Position, move: Move) -> bool:
    return move.target is not None and number_of(move.plays[-1]) == 1


def _uses_drawn_card(steps: Steps) -> bool:
    drawn = 0
    for step in steps:
        move, seat = step.answer.move, step.position.mover
        used = set_of(move.plays) | (0 if move.discard is None else 1 << move.discard)
        if used & drawn and len(step.accepted) == 1:
            return True
        drawn |= after(step.position, move).hands[seat] & ~step.position.hands[seat]
    return False


def _wins_on_colour(steps: Steps) -> bool:
    before, move = own_moves(steps)[-1]
    if move.passes:
        return False
    end = after(before, move)
    groups = [matching(palette, end.rule) for palette in end.palettes]
    ranks = [(group.bit_count(), number_of(group.bit_length() - 1)) for group in groups]
    return end.leader == before.turn and ranks.count(ranks[before.mover]) > 1


def _runs_them_out(steps: Steps) -> bool:
    *_, (before, _) = along(steps[0].position, main_line(steps))
    return before.seat_after(before.mover) == steps[0].position.mover and not before.hand_size(before.mover)


_DRAWING: tuple[Mode, ...] = ("advanced", "expert")
_ICONS: tuple[Mode, ...] = ("icons", "expert")

THEMES = {
    "quiet-play": Theme(
        "The first move only plays one card, and not the highest in hand.", _first_move(_is_quiet)
    ),
    "discard-only": Theme(
        "A required move discards without playing a card, though you hold more than one.",
        _required_move(_only_discards),
    ),
    "extra-discard": Theme(
        "The first move plays and discards, though the play alone would lead.",
        _first_move(_spends_a_spare_card),
    ),
    "give-up-highest": Theme(
        "A required move puts the highest card of your hand and palette on the canvas.",
        _required_move(_gives_up_highest),
    ),
    "colour-tie-break": Theme(
        "After your last move, a rival has as many matching cards and the same top number: colour decides.",
        _wins_on_colour,
    ),
    "out-of-cards": Theme("The last opponent goes out with an empty hand.", _runs_them_out),
    "decline-draw": Theme(
        "A required move may draw a card, and must not.", _required_move(_declines_draw), _DRAWING
    ),
    "drawn-card": Theme(
        "A required move uses a card that you drew on an earlier turn of the solution.",
        _uses_drawn_card,
        ("advanced", "icons", "expert"),
    ),
    "steal": Theme(
        "A required move plays a 1 and takes a card from a rival's palette.", _required_move(_steals), _ICONS
    ),
    "icon-combination": Theme(
        "A required move plays a 5, and the icon of the card that it plays acts too.",
        _required_move(_combines_icons),
        _ICONS,
    ),
    "concede": Theme(
        "The best move is to pass, which keeps the winner's score down.",
        _first_move(lambda _, move: move.passes),
        _DRAWING,
    ),
}
