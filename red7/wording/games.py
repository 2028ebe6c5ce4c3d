"""What the board says of a whole game, from its rounds. `you` is a seat from 1, if the reader has one."""

from collections.abc import Sequence

from analyses.rounds.record import Record
from red7.wording.numbers import counted, listed

DAMAGED = "A damaged game"


def wins(seat: int | None, you: int | None) -> str:
    return "You win" if seat == you else f"Seat {seat} wins"


def match_outcome(last: Record, you: int | None) -> str | None:
    if not (last.in_match and (winners := last.match_winners)):
        return None
    cause = "" if max(last.scores) >= last.end.target else "Too few cards are left to deal. "
    if len(winners) == 1:
        return f"{cause}{wins(winners[0], you)} the match."
    names = listed(["you" if seat == you else f"seat {seat}" for seat in winners])
    return f"{cause}{names.capitalize()} share the match."


def title(rounds: Sequence[Record]) -> str:
    if not rounds:
        return "At the table"
    start, level = rounds[0].start, rounds[0].heading.level
    where = f"Against level {level}" if level else "At the table"
    return f"{where}, {start.players} players, {start.variant.mode} mode"


def is_over(rounds: Sequence[Record]) -> bool:
    return bool(rounds) and bool(rounds[-1].match_winners if rounds[-1].in_match else rounds[-1].end.is_over)


def state(rounds: Sequence[Record]) -> str:
    if not rounds:
        return "Not dealt yet."
    last = rounds[-1]
    you, number = last.heading.seat, "" if len(rounds) == 1 and not last.in_match else f" {len(rounds)}"
    if not last.end.is_over:
        words = f"{f'Round{number}' if number else 'The round'} is unfinished."
    else:
        words = f"{wins(last.end.winner, you)} {f'round{number}' if number else 'the round'}."
    if not last.in_match:
        return words
    scores = listed(
        [
            f"{'you have' if seat == you else f'seat {seat} has'} {score}"
            for seat, score in enumerate(last.scores, 1)
        ]
    )
    return f"{match_outcome(last, you) or words} {scores.capitalize()}."


def round_title(record: Record, number: int) -> str:
    end = record.end
    if not end.is_over:
        return f"Round {number}: unfinished"
    points = f" {counted(end.winning_points, 'point')}" * end.variant.scoring
    return f"Round {number}: seat {end.winner} wins{points}"


def imported(new: int, total: int) -> str:
    return f"Imported {counted(new, 'item')}." + f" {total - new:,} more had been here already." * (
        new < total
    )
