"""What a game against the engine says to the person who plays it."""

from collections.abc import Sequence

from analyses.advice.model import Advice
from analyses.rounds.game import Game, last_mover
from red7.wording.advice import best_move_sentence
from red7.wording.cards import card_list
from red7.wording.moves import with_words
from red7.wording.numbers import counted, listed
from solver.game.leading import matching
from solver.game.rules import is_stuck
from solver.position import Position


def welcome(game: Game) -> str:
    position = game.position
    what = f"A match to {position.target}" if game.match else "One round"
    sight = "All hands are shown." if game.open else "The engine cannot see your hand."
    settings = f"{position.variant.mode} mode, seed {game.seed}, level {game.level}"
    return f"{what} in {settings}. You are seat {game.seat}. {sight}"


def last_move(game: Game) -> str:
    seat = last_mover(game) + 1
    return f"{'You' if seat == game.seat else f'Seat {seat}'}: {with_words(game.moves[-1])}"


def hint(advice: Advice) -> list[str]:
    """The move, then what it is worth."""
    return [f"Hint: {with_words(advice.best)}", best_move_sentence(advice)]


def your_turn(position: Position) -> str:
    if is_stuck(position):
        return "No move keeps you in: pass, or undo."
    return "Your 3 has drawn: discard, stop or pass." if position.paused else "Your move."


def round_outcome(game: Game) -> str:
    position = game.position
    outcome = "You win the round" if game.winner == game.seat else f"Seat {game.winner} wins the round"
    if not position.variant.scoring:
        return outcome + "."
    cards = matching(position.palettes[position.seats_in[0]], position.rule)
    return f"{outcome}, for {counted(position.winning_points, 'point')}: {card_list(cards)}"


def match_standing(game: Game) -> str:
    return standing_sentence(game.scores, game.match_winners, game.position.target, game.seat)


def standing_sentence(
    scores: Sequence[int], winners: Sequence[int], target: int, own_seat: int | None = None
) -> str:
    text = "Scores: " + ", ".join(f"seat {seat} has {score}" for seat, score in enumerate(scores, 1)) + "."
    if not winners:
        return text
    cause = "" if max(scores) >= target else " Too few cards are left to deal."
    if len(winners) > 1:
        return f"{text}{cause} Seats {listed([str(seat) for seat in winners])} share the match."
    return f"{text}{cause} {'You win' if winners[0] == own_seat else f'Seat {winners[0]} wins'} the match."
