"""The changes that make a composed position sound."""

from analyses.puzzles.checking import PuzzleCheck
from analyses.puzzles.edits import Edit
from analyses.puzzles.repairing import MOST_CARDS_CHANGED, Repair
from red7.wording.numbers import counted, listed
from solver.game.cards import card_text


def repairs_headline(check: PuzzleCheck) -> str:
    if check.sound:
        return "There is nothing to repair."
    if not check.repairs:
        if check.repairs_complete:
            return f"No change of up to {MOST_CARDS_CHANGED} cards makes it sound."
        return "The search stopped before it found a repair. Raise --time or --nodes."
    count, changes = len(check.repairs), check.repairs[0].changes
    size = ("one", "two", "three")[len(changes) - 1]
    found = f"{counted(count, f'{size}-card change')} make{'s' * (count == 1)} it sound"
    if len(changes) > 1:
        found = f"No smaller change will do. {found}"
    elif changes[0].removed is None:
        found = f"No card can be removed or replaced to mend it. {found}"
    return found + (":" if check.repairs_complete else ", and there may be more:")


def change_words(repair: Repair) -> str:
    return listed([_edit_words(edit) for edit in repair.changes])


def _edit_words(edit: Edit) -> str:
    removed, added = (None if card is None else card_text(card) for card in (edit.removed, edit.added))
    if removed and added:
        return f"replace {removed} by {added}"
    return f"remove {removed}" if removed else f"add {added} to seat {edit.seat}'s {edit.pile}"
