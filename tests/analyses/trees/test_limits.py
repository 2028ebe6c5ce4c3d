"""Trees with too few nodes, or too little search, for the whole game."""

from collections import Counter
from fractions import Fraction

import pytest

from red7.api.tree import tree
from solver.dealing import deal
from solver.game.variant import Variant
from solver.position import parse_position
from tests.support.trees import TABLES, moves_of, small_positions

DEEP_DRAWS = "R7O3/B4 | Y6I5/G5 mode=advanced"


def limits(worth):
    return tuple(Fraction(worth.get("value") or worth[end]) for end in ("low", "high"))


def assert_holds(claim, truth):
    low, high = limits(claim)
    assert low <= Fraction(truth["value"]) <= high
    assert claim["result"] in ("unknown", truth["result"])
    assert claim.get("turns") in (None, truth.get("turns"))


def count_true_claims(root, objective, budgets):
    """Checks trees on short budgets against the exact one. Counts the nodes with a value and without."""
    exact, counts = tree(root, objective=objective, max_nodes=150), Counter()
    names = {position: name for name, position in exact.nodes(data="position")}
    for nodes in budgets:
        short = tree(root, objective=objective, max_nodes=80, nodes=nodes)
        for name, node in short.nodes(data=True):
            if (same := names.get(node["position"])) is None:
                continue
            assert_holds(node, exact.nodes[same])
            counts["value" in node] += 1
            truths = moves_of(exact, same)
            for move, edge in moves_of(short, name).items():
                if move in truths and node["kind"] == "decision":
                    assert_holds(edge, truths[move])
                    assert truths[move]["best"] or not edge["best"]
    return counts


@pytest.mark.parametrize("objective", ["win", "points", "match"])
def test_a_short_budget_claims_nothing_false(objective):
    counts = Counter()
    for mode, players in TABLES:
        *_, root = small_positions(mode, players, 2)
        counts += count_true_claims(root, objective, (1, 40))
    assert counts[True] > 100 and counts[False] > 20


def test_values_and_bounds_are_passed_upward():
    graph = tree(DEEP_DRAWS, nodes=300, max_nodes=300)
    first = moves_of(graph, "n0")
    assert (first["pass"]["result"], first["pass"]["value"]) == ("loss", "-5")
    assert (first["R7:O3"]["result"], first["R7:O3"]["value"]) == ("loss", "-11")
    assert "value" not in graph.nodes["n0"]
    for name, node in graph.nodes(data=True):
        if "cut" in node or node["kind"] != "decision":
            continue
        lows, highs = zip(*map(limits, moves_of(graph, name).values()), strict=True)
        low, high = limits(node)
        assert max(lows) <= low <= high <= max(highs)


def test_the_first_moves_are_valued_before_the_rest():
    graph = tree(deal(3), nodes=60_000, max_nodes=300)
    assert all("value" in edge for edge in moves_of(graph, "n0").values())


@pytest.mark.parametrize("keep", ["all", "best"])
@pytest.mark.parametrize(("mode", "players"), [("basic", 2), ("icons", 3), ("advanced", 2)])
def test_the_best_line_reaches_the_end(mode, players, keep):
    position = deal(5, 0, players, Variant(mode), 5)
    graph = tree(position, keep=keep, nodes=2000, max_nodes=60)
    assert len(graph) <= 60
    for move in graph.graph["line"].split():
        position = position.play(move)
    assert position.is_over
    name = "n0"
    while following := [edge for edge in moves_of(graph, name).values() if edge.get("on_line")]:
        (name,) = (edge["target"] for edge in following)
    assert graph.nodes[name]["position"] == str(position)


def test_a_proved_line_is_as_long_as_best_play_and_has_its_neighbours():
    graph = tree(deal(3), max_nodes=400)
    line = [(source, edge) for source, _, edge in graph.edges(data=True) if edge.get("on_line")]
    assert len(line) == graph.nodes["n0"]["turns"] + 1  # and the loser's pass
    assert all(edge["best"] and "cut" not in graph.nodes[source] for source, edge in line)


def test_a_node_counts_the_moves_that_found_no_room():
    graph = tree(deal(3), max_nodes=30)
    partial = [(name, node) for name, node in graph.nodes(data=True) if "omitted" in node]
    assert partial and "cut" not in graph.nodes["n0"]
    for name, node in partial:
        assert node["cut"] == "max-nodes"
        assert graph.out_degree(name) + node["omitted"] == len(parse_position(node["position"]).moves())
