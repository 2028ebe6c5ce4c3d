"""Looking for a puzzle in one seeded deal."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, combinations, islice

from analyses.puzzles.brief import Brief
from analyses.puzzles.judges import Judge, judge_for
from analyses.puzzles.model import (
    DECK_SHOWN,
    MOST_MOVES,
    Kind,
    Line,
    Origin,
    Puzzle,
    Steps,
    moves_to_win,
)
from analyses.puzzles.solving import has_enough_choices, make_puzzle, unique_solutions
from analyses.puzzles.themes import THEMES
from solver.dealing import deal, shuffled
from solver.game.cards import cards_in, set_of
from solver.game.move import Move
from solver.game.rules import after, is_stuck, moves_staying_in
from solver.game.variant import HAND_SIZE, Variant
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.engine import Engine

_MOST_NODES_A_DEAL = 20_000_000  # a last resort, or one freak deal would end its seed's series
_DEFENCES_TRIED = 8
_SOLUTIONS_TRIED = 8
_MOVES_TRIED = 4
_MOST_HIDDEN = {2: 2, 3: 3, 4: 5}  # by players, up to win in 3
_DEALS_TO_A_CONCESSION = 5  # they are so common that "pass" would be a good guess


@dataclass(frozen=True)
class Prospector:
    """What a deal yields depends on the brief, the seed and the deal's number, not on other deals."""

    brief: Brief
    seed: int

    @cached_property
    def kind(self) -> Kind:
        return self.brief.kind_to_mine()

    @cached_property
    def variant(self) -> Variant:
        return self.brief.variant_to_mine()

    def puzzle_in(self, index: int, engine: Engine) -> Puzzle | None:
        """The first puzzle that play meets. One a deal, so that no two are variations of each other."""
        with engine.portion(nodes=_MOST_NODES_A_DEAL):
            return self._first_puzzle(index, engine)
        if engine.is_spent:
            raise OutOfBudget
        return None

    def _first_puzzle(self, index: int, engine: Engine) -> Puzzle | None:
        for position, moves in self._positions(index):
            judge = judge_for(self.kind, engine, position.mover)
            if not (self._is_promising(judge, position, index) and has_enough_choices(position)):
                continue
            for steps in islice(unique_solutions(judge, position, _DEFENCES_TRIED), _SOLUTIONS_TRIED):
                if self._fits(steps):
                    puzzle = make_puzzle(self.kind, judge, steps, Origin(self.seed, index + 1, moves))
                    if self.brief.admits(puzzle):
                        return puzzle
        return None

    def _positions(self, index: int) -> Iterator[tuple[Position, Line]]:
        """A round of random play for as long as everybody is in, with the moves so far."""
        players = self.brief.players or 2
        position = deal(self.seed, index, players, self.variant, known_deck=self.variant.uses_deck)
        line: Line = ()
        while self._has_cards_enough(position):
            shown = blind_view(position) if self.kind == "blind" else position
            if self._is_in_reach(shown):
                yield shown, line
            turn = _random_turn(position, f"puzzle {self.seed} {index} {len(line)}")
            if turn is None:
                return
            move, position = turn
            line = (*line, move)

    def _has_cards_enough(self, position: Position) -> bool:
        """Without draws, each move costs a card."""
        largest_hand = max(map(position.hand_size, position.seats_in))
        return self.variant.uses_deck or largest_hand >= (self.brief.moves or 1)

    def _is_in_reach(self, position: Position) -> bool:
        """Whether the proof is likely to be quick, judged by the cards and so not by the search order."""
        variant, players = self.variant, position.players
        extra_moves = max(0, (self.brief.moves or 0) - 3)
        if self.kind == "blind":
            most_hidden = _MOST_HIDDEN[players] + (0 if variant.scoring else extra_moves)
            most_held = 4 if variant.mode == "expert" else HAND_SIZE
            if not 0 < sum(position.hidden) <= most_hidden or position.hand_size(position.mover) > most_held:
                return False
        cards = sum(map(position.hand_size, position.seats_in))
        return not variant.uses_deck or cards <= 4 + (2 if variant.icons else 3) * players + extra_moves

    def _is_promising(self, judge: Judge, position: Position, index: int) -> bool:
        if self.kind == "points":
            may_concede = "concede" in self.brief.themes or index % _DEALS_TO_A_CONCESSION == 0
            return _is_about_points(judge, position, may_concede and self.brief.moves in (None, 1))
        wins_in, moves = partial(judge.engine.wins_in, position, judge.seat), self.brief.moves
        # Unless asked for, wins in 1 would crowd out better puzzles.
        return wins_in(moves or MOST_MOVES) and not wins_in((moves or 2) - 1)

    def _fits(self, steps: Steps) -> bool:
        """The tests that need no refutations."""
        return (
            self.brief.moves in (None, moves_to_win(steps) or 1)
            and len(steps) <= MOST_MOVES
            and all(has_enough_choices(step.position) for step in steps[1:-1])
            and all(THEMES[name].is_shown(steps) for name in self.brief.themes)
        )


def blind_view(position: Position) -> Position:
    """What the mover of a blind puzzle is told. The whole deck would give a hidden hand away."""
    deck = position.deck[:DECK_SHOWN]
    return replace(position.seen_by(position.mover), deck=deck, deck_unknown=position.deck_size - len(deck))


def _is_about_points(judge: Judge, position: Position, may_concede: bool) -> bool:
    """Either several moves win, so that the score decides, or passing is best."""
    if not judge.engine.forces_win(position, judge.seat):
        return may_concede and next(judge.right_moves(position)).passes
    winning = judge_for("win", judge.engine, judge.seat).right_moves(position)
    return len(list(islice(winning, 2))) == 2


def _random_turn(position: Position, key: str) -> tuple[Move, Position] | None:
    """The first move, in a random order, that leaves a reply: few random rounds would reach an endgame."""
    for move in islice(_moves_at_random(position, key), _MOVES_TRIED):
        end = after(position, move)
        if not is_stuck(end):
            return move, end
    return None


def _moves_at_random(position: Position, key: str) -> Iterator[Move]:
    """Some legal moves, those with one card first. Listing them all would take most of the mining time."""
    cards = shuffled(cards_in(position.hands[position.mover]), key)
    for chosen in chain(combinations(cards, 1), combinations(cards, 2)):
        if moves := list(moves_staying_in(position, set_of(chosen))):
            yield moves[shuffled(range(len(moves)), f"{key} {chosen}", 1)[0]]
