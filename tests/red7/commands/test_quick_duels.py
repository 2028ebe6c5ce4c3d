"""A batch's shortcuts, against the ordinary ways."""

import json
import re
from dataclasses import replace

import pytest

from analyses.answers.advised import solve_advised
from analyses.solve.request import Request
from red7.commands import app
from red7.commands.query import Query
from red7.commands.quick_duels import quick_duel_lines
from red7.formats.rows import Row
from solver.dealing import deal
from solver.search.budget import Budget, Monitor
from solver.search.prover import Prover
from tests.support.positions import FIRST
from tests.support.provers import compiled_only

DEALS = [str(deal(5, index)) for index in range(60)]
SMALL = f"{FIRST} rule=R turn=1"
ODD_DUELS = [
    "/B4 | Y6/G5 rule=R turn=1",  # stuck
    "R7/ | Y6/ rule=G turn=2",  # nobody leads
    "R7O3/B4 | Y6/G2 rule=R turn=1 gone=O6V1",  # the mover leads
]
OTHERS = [
    FIRST,
    "R7O7Y7G7B7I7V7R6/O1 | Y6/G5 rule=R turn=1",  # too large a hand for the basic search
    "R7/B4 | Y6/G5 | O2/V1 rule=R turn=1",
    "R7O3/B4 | Y6I5/G5 rule=R turn=1 mode=icons deck=V1",
    f"{SMALL} pass=stuck",
    "R7/R7 | Y6/G5 rule=R turn=1",
]


def timeless(text):
    return re.sub(r'"seconds": [-+.e0-9]+', '"seconds": 0', text)


@compiled_only
@pytest.mark.parametrize(
    "asked",
    [
        Request(quick=True),
        Request(quick=True, objective="win", budget=Budget.of(exact=True, memory=0.01)),
        Request(quick=True, budget=Budget.of(nodes=1001)),
        Request(quick=True, budget=Budget.of(nodes=1)),
        Request(quick=True, seat=2),
        Request(quick=True, objective="points", budget=Budget.of(nodes=100)),
        Request(budget=Budget.of(nodes=100)),
    ],
)
def test_the_lines_are_those_of_the_ordinary_path(asked):
    deals = DEALS if asked.quick and asked.objective != "points" else DEALS[:1]
    # The block comes between other kinds of position, which leave their settings in the kernel.
    texts = [*OTHERS, *ODD_DUELS, *deals, SMALL, SMALL, *reversed(OTHERS[:4])]
    rows = [Row(line, text) for line, text in enumerate(texts, 1)]
    rows += [Row(98, SMALL, is_fault=True), Row(99, SMALL, (("id", "a"),))]
    ordinary = Query(solve_advised, asked, None)
    expected, found = (
        [reply._replace(content=timeless(reply.content)) for reply in query.replies_to(rows, Monitor())]
        for query in (ordinary, replace(ordinary, shortcut=quick_duel_lines))
    )
    assert found == expected
    assert len(found) == len(rows)


@compiled_only
def test_each_text_has_the_budget_of_the_first_search():
    def lines(budget):
        found = quick_duel_lines([*DEALS, *ODD_DUELS, *OTHERS], Request(quick=True, budget=budget), Prover())
        return {text: json.loads(line) for text, line in found.items()}

    every = lines(Budget.of(exact=True))
    assert list(every) == [*DEALS, *ODD_DUELS]
    nodes = every[DEALS[0]]["nodes"]
    assert list(lines(Budget.of(nodes=2 * nodes))) == [
        text for text in every if every[text]["nodes"] <= nodes
    ]
    assert DEALS[0] not in lines(Budget.of(nodes=2 * nodes - 2))
    assert not lines(Budget.of(time=1e-12))


def test_a_stopped_batch_answers_no_more():
    monitor = Monitor()
    monitor.stop.set()
    query = Query(solve_advised, Request(quick=True), None, shortcut=quick_duel_lines)
    assert query.replies_to([Row(1, SMALL)], monitor) == []


@pytest.mark.parametrize(
    "flags",
    [
        "--file in.txt --quick --json --jobs 1",
        "--jobs 2 --quick --file absent.txt --file in.txt --out -",
        "--file in.txt --json --out in.txt",
        "--file absent.txt",
        "--file .",
        "--file in.txt R7/B4|Y6/G5",
        "--file in.txt --jobs 0",
        "--json --file",
        "solve",
    ],
)
def test_flags_mean_the_same_without_typer(flags, tmp_path, monkeypatch, capsys):
    (tmp_path / "in.txt").write_text(f"{SMALL}\nR9/B4 | Y6/G5\n{FIRST}\n")
    monkeypatch.chdir(tmp_path)

    def outcome():
        with pytest.raises(SystemExit) as exit:
            app.run(flags.split())
        printed = capsys.readouterr()
        return exit.value.code, timeless(printed.out), printed.err

    direct = outcome()
    monkeypatch.setattr(app, "_solved_without_typer", lambda _: False)
    assert direct == outcome()
