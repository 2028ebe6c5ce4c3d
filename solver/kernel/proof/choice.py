"""Which search answers a yes-or-no question. They agree wherever two apply, so this decides only speed."""

from typing import Final

import cython

from solver.game.variant import HAND_SIZE
from solver.kernel.constants import NO_MOVE_LIMIT, WIN
from solver.kernel.core.bits import count_cards
from solver.kernel.core.native import Flag, Int
from solver.kernel.core.question import Question
from solver.kernel.core.table import Table

PROOF_SEARCH: Final = 0
BASIC_SEARCH: Final = 1
GUIDED_SEARCH: Final = 2


@cython.nogil
def search_for(question: Question, table: Table, level: Int, is_root: Flag) -> Int:
    """Without icons only a root is handed on.

    Renumbering the cards would empty the memo, and the guided search cannot tell which cards it needs.
    """
    if table.setting.icons or (is_root and table.setting.scoring):
        return GUIDED_SEARCH if suits_guided_search(question, table, level) else PROOF_SEARCH
    return BASIC_SEARCH if is_root and suits_basic_search(question, table) else PROOF_SEARCH


@cython.nogil
def suits_basic_search(question: Question, table: Table) -> Flag:
    return question.goal == WIN and is_free_contest(question, table) and fits_basic_deal(table)


@cython.nogil
def suits_guided_search(question: Question, table: Table, level: Int) -> Flag:
    if table.unknown or (question.goal == WIN and level != NO_MOVE_LIMIT):
        return False
    if table.setting.has_losing_plays and (question.goal != WIN or not table.is_duel()):
        return False  # it takes a seat with no move to lose outright, or to pass
    if not (table.is_duel() or suits_crowd(question, table)):
        return False
    return is_free_contest(question, table) and shows_usual_hands(table)


@cython.nogil
def suits_crowd(question: Question, table: Table) -> Flag:
    """A network must know the mode, and the round's end must tell the answer without counting points."""
    if not table.setting.icons or (question.goal != WIN and question.level <= 0):
        return False
    return table.mover == question.hero or not question.must_score[question.hero]


@cython.nogil
def fits_basic_deal(table: Table) -> Flag:
    return not (table.setting.scoring or table.setting.icons) and shows_usual_hands(table)


@cython.nogil
def is_free_contest(question: Question, table: Table) -> Flag:
    """Whether the hero and a foe are in, and passing is free."""
    return table.is_in(question.hero) and not table.is_over() and question.passing_is_free(table.is_duel())


@cython.nogil
def shows_usual_hands(table: Table) -> Flag:
    """Whether a turn is about to begin, with no card hidden and no hand in play larger than a dealt one."""
    seat: Int
    for seat in range(table.setting.players):
        if table.is_in(seat) and count_cards(table.hands[seat]) > HAND_SIZE:
            return False
    return not (table.paused or table.has_hidden())
