import copy
import json
import random
import subprocess
import sys

import networkx
import pytest

from red7.api.tree import tree
from red7.api.verify import verify
from solver.dealing import deal
from solver.position import parse_position
from tests.support.cli import run, run_json
from tests.support.naive import Naive
from tests.support.paths import SAMPLES
from tests.support.trees import SMALL, TABLES, small_positions

SAMPLE = SAMPLES / "proof-1.json"
PLAIN_MODULES = ("solver.errors", "solver.game", "solver.notation", "solver.position", "solver.search.budget")


@pytest.fixture
def proof():
    """The stored sample, which has draws as well as moves."""
    return json.loads(SAMPLE.read_text())


def node(proof, name):
    return next(each for each in proof["nodes"] if each["id"] == name)


def edges_from(proof, name):
    return [edge for edge in proof["edges"] if edge["source"] == name]


def fork(proof, kind):
    """The edges of the first node of a kind that has several."""
    forks = (edges_from(proof, each["id"]) for each in proof["nodes"] if each["kind"] == kind)
    return next(edges for edges in forks if len(edges) > 1)


def fault_kind(proof):
    checked = verify(proof)
    assert not checked and not checked.valid
    return checked.fault.kind


@pytest.mark.parametrize(("mode", "players"), TABLES)
def test_a_proof_exists_and_verifies_exactly_when_a_seat_forces_the_win(mode, players):
    naive, proved = Naive(), 0
    for position in small_positions(mode, players, 16):
        winner = naive.forced(position)
        if winner is None:
            with pytest.raises(ValueError, match="no seat can force the win"):
                tree(position, keep="proof")
            continue
        graph = tree(position, keep="proof")
        checked = verify(graph)
        assert (checked.fault, checked.winner, checked.position) == (None, winner + 1, position)
        for name, each in graph.nodes(data=True):
            if each["kind"] == "decision":
                here = parse_position(each["position"])
                assert each["value"] == str(naive.value(here, here.mover, "win"))
                assert graph.out_degree(name) == (1 if here.mover == winner else len(here.moves()))
        proved += 1
    assert proved > 5


def test_a_fresh_deal_is_proved_and_verified_by_the_commands(tmp_path):
    path = tmp_path / "proof.json"
    assert "Proof that seat" in run("tree", deal(1), "--keep", "proof", "--out", path).stdout
    (checked,) = run_json("verify", path)
    assert checked["valid"] and checked["position"] == str(deal(1)) and checked["nodes"] > 100


def test_a_proof_of_format_1_still_verifies():
    assert "Verified: seat 1 forces the win" in run("verify", SAMPLE).stdout


def test_verify_loads_no_kernel_engine_or_search():
    script = (
        "import runpy, sys\n"
        "try: runpy.run_module('red7', run_name='__main__')\n"
        "finally: print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", script, "verify", SAMPLE], capture_output=True, text=True)
    assert done.stdout.startswith("Verified")
    loaded = {name for name in done.stderr.split() if name.startswith("solver.")} - {"solver.search"}
    assert "solver.game.rules" in loaded
    assert all(name.startswith(PLAIN_MODULES) for name in loaded)


@pytest.mark.parametrize("kind", ["decision", "chance"])
def test_a_missing_reply_or_draw(proof, kind):
    dropped = fork(proof, kind)[0]
    proof["edges"].remove(dropped)
    assert fault_kind(proof) == "missing-reply"
    assert dropped["move"] in verify(proof).fault.reason


@pytest.mark.parametrize("move", ["V7", ":V7", "stop", "nonsense", ""])
def test_an_illegal_move(proof, move):
    edges_from(proof, "n0")[0]["move"] = move
    assert fault_kind(proof) == "illegal-move"


def test_the_winner_may_not_choose_a_draw(proof):
    draw = next(edge for edge in fork(proof, "chance"))
    arrival = next(edge for edge in proof["edges"] if edge["target"] == draw["source"])
    arrival.update(move=arrival["move"] + draw["move"], target=draw["target"])
    assert fault_kind(proof) == "illegal-move"


def test_a_wrong_child(proof):
    first, second = fork(proof, "decision")[:2]
    for target in (second["target"], "nowhere"):
        first["target"] = target
        assert fault_kind(proof) == "wrong-child"


def test_a_child_with_other_cards(proof):
    node(proof, "n1")["position"] = str(parse_position(SMALL))
    assert fault_kind(proof) == "wrong-child"


def test_a_false_leaf(proof):
    proof["edges"] = edges_from(proof, "n0")
    node(proof, "n1")["kind"] = "terminal"
    assert fault_kind(proof) == "false-leaf"


def test_a_leaf_that_another_seat_wins():
    proof = networkx.node_link_data(tree(SMALL, depth=1), edges="edges")
    proof["graph"].update(keep="proof", winner=1)
    (passing,) = [edge for edge in proof["edges"] if edge["move"] == "pass"]
    proof["edges"] = [{key: passing[key] for key in ("source", "target", "move")}]
    assert fault_kind(proof) == "false-leaf"


def test_a_cycle(proof):
    fork(proof, "decision")[0]["target"] = "n0"
    assert fault_kind(proof) == "cycle"


@pytest.mark.parametrize("label", [{"result": "loss"}, {"value": "0"}, {"seat": 2}, {"kind": "chance"}])
def test_a_false_label(proof, label):
    node(proof, "n0").update(label)
    assert fault_kind(proof) == "false-label"


def test_a_stray_node(proof):
    proof["nodes"].append({"id": "extra", "position": SMALL})
    assert fault_kind(proof) == "stray-node"


@pytest.mark.parametrize("winner", [2, 0, 7])
def test_another_winner_is_rejected_even_without_labels(proof, winner):
    for each in (*proof["nodes"], *proof["edges"]):
        for label in ("result", "value"):
            each.pop(label, None)
    assert verify(proof)
    proof["graph"]["winner"] = winner
    assert not verify(proof)


def test_no_edge_can_be_dropped_or_redirected_and_no_value_crashes(proof):
    rng = random.Random(6)
    names = [each["id"] for each in proof["nodes"]]
    for at, edge in enumerate(proof["edges"]):
        others = proof["edges"][:at] + proof["edges"][at + 1 :]
        target = rng.choice([name for name in names if name != edge["target"]])
        assert not verify(proof | {"edges": others})
        assert not verify(proof | {"edges": [*others, edge | {"target": target}]})
    refused = 0
    for _ in range(200):
        mutant = copy.deepcopy(proof)
        victim = rng.choice(
            [mutant, mutant["graph"], rng.choice(mutant["nodes"]), rng.choice(mutant["edges"])]
        )
        victim[rng.choice(list(victim))] = rng.choice([None, [], {}, [[]], 1.5, True, -1, "x"])
        try:
            verify(mutant)
        except ValueError:
            refused += 1
    assert refused > 20


def test_a_cut_proof_is_reported_and_rejected(tmp_path):
    path = tmp_path / "proof.json"
    assert "incomplete" in run("tree", SMALL, "--keep", "proof", "--depth", 2, "--out", path).stdout
    report = run("verify", path, status=1).stdout
    assert "false leaf" in report and "after R7 Y6:I5" in report


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b"\x89PNG\r\n\x00\xff", "not JSON"),
        (b"[" * 100_000, "too deep"),
        (b"[1, 2]", 'no "graph"'),
        (SAMPLE.read_bytes()[:500], "cut short"),
        (SAMPLE.read_bytes().replace(b'"format": 1', b'"format": 2'), "upgrade red7-solve"),
        (SAMPLE.read_bytes().replace(b'"proof"', b'"all"'), "without --keep proof"),
        (SAMPLE.read_bytes().replace(b"rule=", b"ruler=", 1), "root is no position"),
    ],
    ids=range(8),
)
def test_what_is_no_proof_is_bad_input(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        verify(tmp_path / "file")


def test_the_command_exits_2_for_what_is_no_proof(tmp_path):
    assert "not a proof" in run("verify", "-", stdin="hello", status=2).stderr
    assert "absent.json" in run("verify", tmp_path / "absent.json", status=2).stderr
