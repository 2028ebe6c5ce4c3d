"""A saved game says whose seat it was, the level and that it is a match."""

import red7
from analyses.rounds.game import rounds_of
from analyses.rounds.heading import Heading
from analyses.rounds.reading import parse_record, parse_rounds
from analyses.rounds.record import rounds_text
from tests.support.paths import SAMPLES
from tests.support.positions import FIRST


def test_a_record_of_each_format_opens():
    old = parse_record((SAMPLES / "record-1.txt").read_text())
    assert (old.heading, old.end.winner, len(old.moves)) == (Heading(format=1), 2, 5)
    text = (SAMPLES / "record-2.txt").read_text()
    rounds = parse_rounds(text)
    assert [(each.heading, each.in_match) for each in rounds] == [(Heading(2, 1, True), True)] * 2
    assert rounds_text(rounds) == text


def test_every_round_of_a_match_is_headed_and_a_view_hides_the_engines_hand():
    game = red7.play(match=True, seat=2, level=1, seed=11).play("pass").next_round()
    rounds = parse_rounds(game.match_record)
    assert [each.heading for each in rounds] == [Heading(seat=2, level=1, match=True)] * 2
    seen = parse_record(str(rounds_of(game)[-1].seen_by(1)))
    assert (seen.end, seen.heading) == (game.position, rounds[-1].heading)


def test_saved_rounds_that_are_joined_stay_as_they_were_saved():
    games = [red7.play(mode=mode, level=1, seed=3) for mode in ("advanced", "advanced", "basic")]
    rounds = parse_rounds("".join(game.record for game in games))
    assert [(each.start, each.in_match) for each in rounds] == [
        (rounds_of(game)[0].start, False) for game in games
    ]


def test_one_heading_serves_the_rounds_below_it():
    text = f"# red7-solve record, format 2, Seat 2\nFriday\n{FIRST}\npass\n{FIRST}"
    assert [each.heading.seat for each in parse_rounds(text)] == [2, 2]


def test_a_pasted_heading_is_not_taken_for_a_comment():
    heading = "# red7\u2011solve record, format 2, seat 2, level 1  # Friday".replace(" ", "\u00a0")
    assert parse_record(f"{heading}\n{FIRST}").heading == Heading(2, 1)
