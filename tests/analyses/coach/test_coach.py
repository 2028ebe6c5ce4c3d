"""`coach`, and `review` of several files, as a user runs them."""

import tracemalloc
from threading import Event

import pytest

import red7
from analyses.coach import coach as coaching
from analyses.coach.accounts import Account
from analyses.coach.report import Ledger
from analyses.parallel import scheduling
from analyses.rounds.record import rounds_text
from solver.game.leading import strength
from tests.support.cli import run, run_json
from tests.support.habit_bots import HabitBot, rounds_of

QUICK = ("--effort", "instant", "--jobs", 1)
SMALL = "R7O3G2/B4 | Y6I5V1/G5\nR7 Y6:I5 :O3 pass\n"
BLUNDER = "B7Y5O2/O7O4O3R2G1 | ???/Y6B4G3Y2 rule=G turn=1 gone=G5\n:B7\n"


@pytest.fixture(scope="module")
def records():
    return [each.record for each in rounds_of(HabitBot("discarding-too-early"), 30)]


@pytest.fixture
def games(tmp_path, records):
    (tmp_path / "games" / "later").mkdir(parents=True)
    for name, part in {
        "game2.txt": records[:10],
        "game10": records[10:20],
        "later/a.txt": records[20:],
    }.items():
        (tmp_path / "games" / name).write_text(rounds_text(part))
    for name in (".DS_Store", "photo.png", "coach.html"):
        (tmp_path / "games" / name).write_bytes(b"\0\1")
    return tmp_path / "games"


def test_a_folder_is_its_records_in_order_and_each_once(games, records):
    (found,) = run_json("coach", games, games / "game10", *QUICK)
    whole = red7.coach(rounds_text(records), effort="instant").to_json()
    assert (found["rounds"], found["errors"]) == (30, [])
    assert all(found[name] == whole[name] for name in ("decisions", "loss", "interval", "luck", "trend"))
    assert found["interval"][0] < found["loss"] < found["interval"][1]
    assert found == red7.coach([games], effort="instant").to_json()
    (habit,) = found["habits"]
    for example in habit["examples"]:
        with open(example["file"]) as file:
            assert example["move"] in file.read().splitlines()[example["line"] - 1]
        assert "?" in example["position"] and example["why"]
    assert "Discarding too early" in run("coach", games, *QUICK).stdout


def test_luck_less_the_errors_is_the_result(records):
    found = red7.coach(rounds_text(records), effort="instant")
    assert found.wins == sum(record.end.winner == record.heading.seat for record in records)
    assert found.lost > 3 and found.luck - found.lost == pytest.approx(found.wins - 15)


@pytest.mark.parametrize("habit", ["hoarding-high-cards", "declining-draws"])
def test_the_losses_are_those_of_review(habit):
    mode = HabitBot(habit).mode
    text = rounds_text(each.record for each in rounds_of(HabitBot(habit), 3, mode))
    found, reviews = red7.coach(text, seat=1, effort="instant"), red7.review(text, effort="instant", nodes=1)
    lost = sum(entry.lost for review in reviews.rounds for entry in review.moves if entry.seat == 1)
    assert lost > 0 and found.lost == pytest.approx(lost / (20 if mode == "advanced" else 1))


def test_the_default_effort_is_that_of_review_until_the_rounds_are_many(monkeypatch):
    found, (entry,) = red7.coach(BLUNDER), red7.review(BLUNDER, nodes=1).moves
    assert (found.effort, found.decisions, found.loss) == ("normal", 1, entry.lost)
    monkeypatch.setattr(coaching, "MOST_AT_NORMAL", 2)
    many = red7.coach(BLUNDER * 3)
    assert (many.effort, many.rounds) == ("instant", 3)


def test_only_a_real_choice_is_a_decision():
    """Seat 2 has one move and then none. Where every move wins, none is a choice."""
    assert [red7.coach(SMALL, seat=seat).decisions for seat in (1, 2)] == [2, 0]
    assert red7.coach("R7O7/B4 | /G5\nR7", seat=1).decisions == 0
    assert red7.coach("R7/B4 | Y6I5/G5\npass", seat=1).loss > 0.5


def test_the_seat_is_never_guessed(tmp_path, records):
    (tmp_path / "plain.txt").write_text(SMALL * 3)
    refusal = run("coach", "plain.txt", *QUICK, cwd=tmp_path, status=2)
    assert refusal.stderr.count('"plain.txt", line 1:') == refusal.stderr.count("--seat") == 1
    assert run_json("coach", "-", "--seat", 2, *QUICK, stdin=SMALL)[0]["wins"] == 0
    assert "hides the hand of seat 2" in run("coach", "-", "--seat", 2, stdin=BLUNDER, status=2).stderr
    assert "no seat 3" in run("coach", "-", "--seat", 3, stdin=SMALL, status=2).stderr
    assert red7.coach(str(records[0]), seat=2, effort="instant").wins == (records[0].end.winner == 2)


@pytest.mark.parametrize(
    ("bad", "line"),
    [
        ("R7/B4 | Y6/G5\nR9\n", 4),
        ("R7/B4 | R7/G5\nR7\n", 3),
        ("R7/B4 | Y6/G5\n\nY6\n", 5),
        ("# red7-solve record, format 9\nR7/B4 | Y6/G5\nR7\n", 3),
    ],
)
def test_a_bad_round_is_reported_by_file_and_line_and_the_rest_are_judged(tmp_path, bad, line):
    (tmp_path / "mixed.txt").write_text(SMALL + bad + SMALL, encoding="utf-16", newline="\r\n")
    done = run("coach", "mixed.txt", "missing.txt", "--seat", 1, *QUICK, cwd=tmp_path, status=2)
    assert f'"mixed.txt", line {line}: ' in done.stderr and '"missing.txt"' in done.stderr
    assert "in 2 rounds" in done.stdout and "2 bad records left out" in done.stdout
    (fault,) = red7.coach(tmp_path / "mixed.txt", seat=1, effort="instant").faults
    assert fault.line == line


def test_no_score_is_carried_over_a_bad_round():
    rounds = ["R7/B4 | Y6/G5 mode=advanced\nR7 pass", "O7/B4 | O7/G5\nO7 pass", "Y7/B4 | Y6/G5\nY7 pass"]
    found = red7.coach("\n".join(rounds), seat=1, effort="instant")
    assert found.rounds == 1 and "scores are not known" in found.faults[1].error


def test_it_reads_an_arenas_games(tmp_path):
    run(
        "arena",
        "--bot",
        "greedy",
        "--bot",
        "random",
        "--deals",
        4,
        "--jobs",
        1,
        "--games",
        tmp_path / "g.txt",
    )
    assert run_json("coach", tmp_path / "g.txt", *QUICK)[0]["rounds"] == 8


def test_workers_give_the_same_answer(games, monkeypatch):
    monkeypatch.setattr(scheduling, "TRIAL_SECONDS", 0)
    assert red7.coach(games, effort="instant", jobs=2) == red7.coach(games, effort="instant")


def test_it_reports_progress_and_answers_when_cancelled(games):
    reports, cancel = [], Event()

    def watch(progress):
        reports.append(progress)
        if progress.done == 5:
            cancel.set()

    found = red7.coach(games, effort="instant", progress=watch, cancel=cancel)
    assert found.interrupted and 5 <= found.rounds < 30
    assert (reports[-1].done, reports[-1].total) == (found.rounds, 30)


def test_memory_does_not_grow_with_the_rounds(tmp_path, monkeypatch):
    monkeypatch.setattr(coaching, "_AT_ONCE", 16)

    def held_at_the_end(count):
        (tmp_path / "many.txt").write_text(BLUNDER * count)
        held = []
        tracemalloc.start()
        watch = lambda at: at.done == count and held.append(tracemalloc.get_traced_memory()[0])  # noqa: E731
        red7.coach(tmp_path / "many.txt", effort="instant", progress=watch)
        tracemalloc.stop()
        return held[0]

    held_at_the_end(16)
    assert held_at_the_end(480) - held_at_the_end(48) < 432 * 500  # the text; a round's record takes 2 kB


def test_review_totals_several_files(tmp_path, records):
    for number, record in enumerate(records[:2]):
        (tmp_path / f"{number}.txt").write_text(str(record))
    (tmp_path / "2.txt").write_text("R7/B4 | Y6/G5\nR9\n")
    *rounds, last = run_json("review", tmp_path, *QUICK, "--nodes", 1, status=2)
    assert [each["file"][-5:] for each in rounds] == ["0.txt", "1.txt"]
    player, first, _ = last["total"]
    (coached,) = run_json("coach", tmp_path, *QUICK, status=2)
    assert player == {"seat": None} | {name: coached[name] for name in player if name != "seat"}
    assert first["lost"] == pytest.approx(sum(each["seats"][0]["lost"] for each in rounds), abs=1e-3)
    done = run("review", "0.txt", "1.txt", "2.txt", *QUICK, "--nodes", 1, cwd=tmp_path, status=2)
    assert "Total of 2 rounds" in done.stdout and '"2.txt", line 2' in done.stderr


def test_review_of_many_rounds_is_brief():
    brief, full = (run("review", "-", *QUICK, *flags, stdin=SMALL * 11).stdout for flags in ([], ["--all"]))
    assert "Total of 11 rounds" in brief and len(brief.splitlines()) < 30 < 200 < len(full.splitlines())


def test_the_interval_of_a_few_rounds_stops_at_a_whole_round():
    ledger = Ledger()
    for lost in (0.0, 1.0):
        ledger.add(Account(decisions=1, lost=lost, luck=0, won=False, share=0.5, is_scored=True, slips=()))
    assert ledger.coaching("normal").interval == (0, 1)


def test_a_hundred_rounds_fill_the_cache_of_palettes(tmp_path):
    """Or it would go on growing with rounds that differ."""
    red7.arena(["greedy", "random"], deals=50, games=tmp_path / "games.txt")
    strength.cache_clear()
    assert red7.coach(tmp_path / "games.txt", seat=1, effort="instant").rounds > 90
    assert strength.cache_info().currsize > 0.8 * strength.cache_info().maxsize


def test_exercises_come_from_the_same_folder(tmp_path):
    (tmp_path / "round.txt").write_text("R7O3G2/B4 | Y6I5V1/G5\n:G2\n")
    (exercise,) = run_json("puzzle", "--from", tmp_path, "--jobs", 1)
    assert [exercise] == [each.to_json() for each in red7.puzzle(from_=tmp_path / "round.txt")]
    assert len(red7.puzzle(from_=tmp_path)) == 1
    assert "round.txt" in run("puzzle", "--from", tmp_path, "--out", tmp_path / "round.txt", status=2).stderr


def test_a_pass_begins_its_sentence_as_a_word():
    assert "Passing lost about" in run("coach", "-", *QUICK, stdin="R7O3G2/B4 | ???/G5\npass\n").stdout
