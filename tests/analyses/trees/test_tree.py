from fractions import Fraction

import networkx
import pytest

from analyses.solve.request import Request
from analyses.solve.solve import solve
from red7.api.tree import tree
from solver.dealing import deal
from solver.game.variant import Variant
from solver.position import parse_position
from solver.search.budget import Budget
from tests.support.naive import Naive
from tests.support.trees import SMALL, TABLES, moves_of, small_positions


def nodes_of(graph, kind):
    return [(name, node) for name, node in graph.nodes(data=True) if node["kind"] == kind]


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_every_node_and_edge_agrees_with_solve(mode, players):
    checked = 0
    for root in small_positions(mode, players, 8):
        graph = tree(root, max_nodes=60)
        for name, node in nodes_of(graph, "decision"):
            position = parse_position(node["position"])
            solved = solve(position, Request(budget=Budget(None))).to_json()
            assert [node.get(key) for key in ("result", "value", "turns", "seat")] == [
                solved[key] for key in ("result", "value", "turns", "seat")
            ], position
            if "cut" in node:
                continue
            edges = moves_of(graph, name)
            assert {
                move: (edge["result"], edge["value"], edge.get("turns")) for move, edge in edges.items()
            } == {move["move"]: (move["result"], move["value"], move["turns"]) for move in solved["moves"]}
            best = {move for move, edge in edges.items() if edge["best"]}
            is_ranked_by_playouts = any(move.get("method") for move in solved["moves"])
            assert best >= set(solved["best"]) if is_ranked_by_playouts else best == set(solved["best"])
            for move, edge in edges.items():
                assert graph.nodes[edge["target"]]["position"] == str(position.play(move))
            checked += 1
    assert checked > 20


@pytest.mark.parametrize("objective", ["win", "points", "match"])
def test_a_chance_node_is_the_mean_of_its_draws(objective):
    naive, checked = Naive(), 0
    for root in small_positions("expert", 2, 30):
        graph = tree(root, objective=objective, max_nodes=200)
        for name, node in nodes_of(graph, "chance"):
            if draws := moves_of(graph, name).values():
                children = [parse_position(graph.nodes[draw["target"]]["position"]) for draw in draws]
                values = [naive.value(child, node["seat"] - 1, objective) for child in children]
                odds = [Fraction(draw["probability"]) for draw in draws]
                assert sum(odds) == 1
                assert sum(map(Fraction.__mul__, odds, values)) == Fraction(node["value"])
                checked += 1
    assert checked > 10


def test_transpositions_merge():
    graph = tree(SMALL)
    positions = [position for _, position in graph.nodes(data="position")]
    assert len(set(positions)) == len(positions)
    assert any(degree > 1 for _, degree in graph.in_degree)
    assert networkx.is_directed_acyclic_graph(graph)
    assert graph.graph["complete"] and "notes" not in graph.graph


def test_two_moves_to_one_position_keep_both_edges():
    graph = tree("R5O5G6/B4 | V1/V2 turn=1 mode=icons deck=", depth=1)
    edges = moves_of(graph, "n0")
    assert edges["R5.O5.G6"]["target"] == edges["O5.R5.G6"]["target"]


def test_keep_best_is_the_best_part_of_the_whole():
    whole, best = tree(SMALL), tree(SMALL, keep="best")
    names = {position: name for name, position in whole.nodes(data="position")}
    for name, position in best.nodes(data="position"):
        expected = {move for move, edge in moves_of(whole, names[position]).items() if edge["best"]}
        assert set(moves_of(best, name)) == expected
    assert len(best) < len(whole)


@pytest.mark.parametrize(
    ("limit", "cut"),
    [({"depth": 2}, "depth"), ({"max_nodes": 300}, "max-nodes"), ({"keep": "best", "nodes": 500}, "budget")],
)
def test_a_cut_is_marked_and_reported(limit, cut):
    graph = tree(deal(3), **limit)
    for name, node in graph.nodes(data=True):
        is_leaf = graph.out_degree(name) == 0 and node["kind"] != "terminal"
        assert node.get("cut") == (cut if is_leaf or "omitted" in node else None)
    assert not graph.graph["complete"] and "Cut at" in graph.graph["notes"]
    assert len(graph) <= limit.get("max_nodes", 5000)
    assert max(depth for _, depth in graph.nodes(data="depth")) <= limit.get("depth", 99)


def test_the_default_limit_cuts_a_tree_but_no_proof(monkeypatch):
    monkeypatch.setattr("analyses.trees.build.DEFAULT_MAX_NODES", 40)
    assert len(tree(deal(3))) <= 40
    proof = tree(deal(3), keep="proof")
    assert len(proof) > 40 and proof.graph["complete"]


def test_values_out_of_budget_are_absent_and_reported():
    graph = tree(deal(3, variant=Variant("advanced")), max_nodes=200, nodes=2000)
    root = graph.nodes["n0"]
    assert "value" not in root and Fraction(root["low"]) < Fraction(root["high"])
    assert not any(edge["best"] for edge in moves_of(graph, "n0").values())
    assert "No value at" in graph.graph["notes"] and "only an estimate" in graph.graph["notes"]


def test_hidden_hands_give_one_seeded_world():
    text = "R7O3G2/B4 | Y6??/G5 rule=R turn=1"
    graphs = [tree(text, seed=seed, depth=1) for seed in (1, 1, 2)]
    first, again, other = (graph.nodes["n0"]["position"] for graph in graphs)
    assert first == again != other
    assert "?" not in first and "Y6" in first
    assert graphs[0].graph["world_of"] == text and "one world" in graphs[0].graph["notes"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"keep": "some"}, "keep must be"),
        ({"depth": -1}, "depth must be at least 0"),
        ({"max_nodes": 0}, "max-nodes must be at least 1"),
        ({"objective": "fun"}, "objective must be"),
        ({"keep": "proof", "objective": "points"}, "about winning the round"),
        ({"out": "tree.txt"}, "end it in .json"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        tree(SMALL, **arguments)
