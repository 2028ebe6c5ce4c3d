"""Answers a yes-or-no question in any mode, with hands shown or hidden.

A `?` in a foe's hand may be any unseen card, chosen as late as the foe likes. The hero thus never
learns more than it would at the table, and a yes is one strategy that beats every hand.
docs/search.md gives the argument for each shortcut.
"""

import cython

from solver.kernel.basic.search import BasicSearch
from solver.kernel.constants import NO_MOVE_LIMIT, WIN
from solver.kernel.core.bits import ALL_RULES, bit, rule_mask
from solver.kernel.core.exchange import Exchange
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import PASSES, PAUSES, RANK, SETS_RULE, bare_move, cards_spent
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.proof_memo import DISCARDS_FAIL, HERO_SUCCEEDS, NOT_KNOWN, ProofMemo
from solver.kernel.core.question import Question
from solver.kernel.core.strengths import Strengths
from solver.kernel.core.table import NOBODY, Table
from solver.kernel.guided.search import GuidedSearch
from solver.kernel.moves.generator import EVERY_MOVE, LOSING_PLAYS, SKIP_DISCARDS, SKIP_WASTE, Generator
from solver.kernel.proof.choice import BASIC_SEARCH, GUIDED_SEARCH, search_for


@cython.final
@cython.cclass
class ProofSearch:
    question: Question
    strengths: Strengths
    generator: Generator
    proofs: ProofMemo
    exchange: Exchange
    meter: Meter
    basic: BasicSearch
    guided: GuidedSearch

    def __init__(
        self, question: Question, generator: Generator, proofs: ProofMemo, basic: BasicSearch
    ) -> None:
        self.question = question
        self.strengths = generator.strengths
        self.generator = generator
        self.proofs = proofs
        self.exchange = proofs.exchange
        self.meter = generator.meter
        self.basic = basic
        self.guided = None  # type: ignore[assignment]  # the kernel adds it in the modes that draw

    @cython.nogil
    def decide_root(self, table: Table, wants_move: Flag) -> Flag:
        """As `decide`, for a table that a search begins with."""
        if search_for(self.question, table, self.question.level, True) == BASIC_SEARCH:
            return self.basic.decide(table, self.question.hero, self.question.level, wants_move)
        return self.decide(table, self.question.level, wants_move, True)

    @cython.nogil
    def decide(self, table: Table, level: Int, wants_move: Flag, is_root: Flag) -> Flag:
        """Whether the hero reaches the level.

        With `wants_move`, `best_move` is a move that prevails or else the first tried, if any was.
        """
        table.needed = 0
        table.best_move = 0
        if not self.meter.enter():
            return False
        hero: Int = self.question.hero
        if table.is_over():
            return self.holds_if_wins(table, lowest_bit(table.seats_in))
        if not table.is_in(hero) and not self.question.must_score[table.mover]:
            return False
        if table.mover == hero and self.question.goal == WIN and level == 0:
            return False
        wanted: Flag = table.mover == hero or self.question.cooperates()
        is_duel: Flag = table.is_duel()
        passes_freely: Flag = self.question.passing_is_free(is_duel)
        if is_duel and passes_freely and self.holds_if_wins(table, table.seat_after(table.mover)) == wanted:
            table.best_move = PASSES
            return wanted
        if search_for(self.question, table, level, is_root) == GUIDED_SEARCH:
            return self.guided.mover_wins(table, wants_move) == wanted

        by_subset: Flag = passes_freely and not table.setting.icons
        known: Int = NOT_KNOWN if wants_move else self.proofs.recall(table, level, by_subset)
        if known <= HERO_SUCCEEDS:
            return known == HERO_SUCCEEDS
        selection: Int = SKIP_DISCARDS if known == DISCARDS_FAIL else SKIP_WASTE if by_subset else EVERY_MOVE
        nodes_before: Int = self.meter.nodes
        rules: Word = bit(table.rule)
        prevails: Flag = self.some_move_prevails(table, level, wanted, passes_freely, selection)
        if prevails:
            rules = ALL_RULES if table.best_move & SETS_RULE else rules
        elif passes_freely and self.going_out_fails(table, wanted):
            rules |= ALL_RULES & ~rule_mask(table.plain_rules)  # passing fails, whatever the rule
        elif passes_freely or self.generator.is_stuck(table):
            prevails = self.move_prevails(table, PASSES, level, wanted)
            if table.setting.has_losing_plays and not prevails:
                prevails = self.some_move_prevails(table, level, wanted, False, LOSING_PLAYS)
        if not self.meter.halted and self.meter.nodes > nodes_before:
            should_share: Flag = self.exchange.should_share(nodes_before)
            self.proofs.remember(table, level, by_subset, prevails == wanted, rules, should_share)
        return prevails == wanted

    @cython.nogil
    def going_out_fails(self, table: Table, wanted: Flag) -> Flag:
        """Whether that is evident. In a duel a pass has been tried, and only a losing play may do better."""
        if table.is_duel():
            return not (
                table.setting.has_losing_plays and self.question.must_score[table.seat_after(table.mover)]
            )
        return wanted and not self.question.must_score[table.seat_after(self.question.hero)]

    @cython.nogil
    def decide_after(self, table: Table, move: Word, level: Int) -> Flag:
        """Whether the hero reaches the level after a move, whatever unknown card it draws."""
        has_move_limit: Flag = self.question.goal == WIN and level != NO_MOVE_LIMIT
        if has_move_limit and table.mover == self.question.hero and not move & PAUSES:
            level += 1
        table.child.follow(table, move)
        if table.child.drawer == NOBODY:
            return self.decide(table.child, level, False, False)
        if self.question.blind and table.mover != self.question.hero:
            table.child.receive_unseen()
            return self.decide(table.child, level, False, False)
        return self.decide_draw(table.child, level)

    @cython.nogil
    def decide_draw(self, table: Table, level: Int) -> Flag:
        decisive: Flag = self.question.cooperates()  # one card settles it with this answer
        needed: Word = 0
        cards: Word = table.unseen
        while cards and not self.meter.halted:
            card: Int = lowest_bit(cards)
            cards &= cards - 1
            table.receive(card)
            verdict: Flag = self.decide(table, level, False, False)
            table.receive(card)
            if verdict == decisive:
                return verdict
            needed |= table.needed
        table.needed = needed
        return not decisive

    @cython.nogil
    def some_move_prevails(
        self, table: Table, level: Int, wanted: Flag, passes_freely: Flag, selection: Int
    ) -> Flag:
        # If the other side can end the round by passing, a move that scores too little fails at once.
        hero: Int = self.question.hero
        others_can_end: Flag = passes_freely and (
            table.mover == hero or (table.is_duel() and table.is_in(hero))
        )
        least_points: Int = self.question.must_score[table.mover] if others_can_end else 0
        self.generator.first_page(table, least_points, selection)
        while not self.meter.halted:
            if table.move_count:
                move: Word = table.take_best_move()
                if self.exchange.is_open:
                    if self.shared_move_prevails(table, move, level, wanted):
                        return True
                elif self.move_prevails(table, move, level, wanted):
                    return True
            elif table.next_opening:
                self.generator.next_page(table, least_points, selection)
            else:
                break
        return False

    @cython.nogil
    def shared_move_prevails(self, table: Table, move: Word, level: Int, wanted: Flag) -> Flag:
        """As `move_prevails`, but a move that another thread is in goes to the end of the page, once."""
        self.exchange.visit_if_due()
        mark: Word = self.exchange.mark_of(table, bare_move(move))
        # Until one move has failed, the others will probably not be needed. A move put back has no rank.
        if table.best_move and move >> RANK and self.exchange.is_busy(mark):
            table.moves[table.move_count] = move & bit(RANK) - 1
            table.move_count += 1
            return False
        self.exchange.enter(mark)
        prevails: Flag = self.move_prevails(table, move, level, wanted)
        self.exchange.leave()
        return prevails

    @cython.nogil
    def move_prevails(self, table: Table, move: Word, level: Int, wanted: Flag) -> Flag:
        """Try a move, and keep `needed` and `best_move` up to date."""
        if self.decide_after(table, move, level) != wanted:
            table.needed |= table.child.needed
            table.best_move = table.best_move or move
            return False
        table.needed = table.child.needed | cards_spent(move)
        table.best_move = move
        return True

    @cython.nogil
    def holds_if_wins(self, table: Table, winner: Int) -> Flag:
        if not self.question.must_score[winner]:
            return winner == self.question.hero
        return self.question.holds_after(winner, self.strengths.score(table.palettes[winner], table.rule))
