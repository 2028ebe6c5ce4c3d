import json
import re
import shutil
from xml.etree import ElementTree

import networkx
import pytest

from red7.api.tree import tree
from solver.dealing import deal
from solver.game.variant import Variant
from tests.support.browser import PHONE, open_page, scrolls_sideways
from tests.support.cli import run, run_json, run_process
from tests.support.trees import DRAWING, SMALL

# Parallel edges, a chance node, and cuts.
VARIED = "R5O5B3/B4 | V1/V2 turn=1 mode=icons deck=? gone=" + "".join(
    f"{colour}{number}"
    for colour in "ROYGBIV"
    for number in range(1, 8)
    if f"{colour}{number}" not in "R5O5B3B4V1V2G6I2"
)
READERS = {
    "json": lambda path: networkx.node_link_graph(json.loads(path.read_text()), edges="edges"),
    "graphml": networkx.read_graphml,
    "gexf": networkx.read_gexf,
}
needs_graphviz = pytest.mark.skipif(shutil.which("dot") is None, reason="needs Graphviz")


def contents(graph, model, read=lambda value: value):
    """The nodes and edges, with only the attributes that the model graph has."""
    node_keys = {key for _, node in model.nodes(data=True) for key in node}
    edge_keys = {key for *_, edge in model.edges(data=True) for key in edge}

    def kept(attributes, keys):
        return {key: read(value) for key, value in attributes.items() if key in keys}

    nodes = {name: kept(node, node_keys) for name, node in graph.nodes(data=True)}
    return nodes, {
        key: (*ends, kept(edge, edge_keys)) for *ends, key, edge in graph.edges(keys=True, data=True)
    }


@pytest.mark.parametrize("extension", READERS)
def test_networkx_reads_back_the_same_graph(tmp_path, extension):
    path = tmp_path / f"tree.{extension}"
    graph = tree(VARIED, depth=1, out=path)
    assert {kind for _, kind in graph.nodes(data="kind")} == {"decision", "chance", "terminal"}
    read = READERS[extension](path)
    assert contents(read, graph) == contents(graph, graph)
    if extension == "gexf":
        assert {name: read.nodes["n0"][f"graph_{name}"] for name in graph.graph} == graph.graph
    else:
        assert graph.graph.items() <= read.graph.items()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # from inside pydot
def test_dot_reads_back_as_text(tmp_path):
    graph = tree(VARIED, depth=1, out=tmp_path / "tree.dot")
    read = networkx.nx_pydot.read_dot(tmp_path / "tree.dot")
    assert contents(read, graph, lambda text: text.strip('"')) == contents(graph, graph, str)


@needs_graphviz
def test_pictures_show_every_move(tmp_path):
    graph = tree(VARIED, depth=1, out=tmp_path / "tree.SVG")
    words = " ".join(ElementTree.parse(tmp_path / "tree.SVG").getroot().itertext())
    assert all(move in words for *_, move in graph.edges(data="move"))
    assert "cut by --depth" in words
    tree(SMALL, keep="best", out=tmp_path / "tree.png")
    assert (tmp_path / "tree.png").read_bytes().startswith(b"\x89PNG")


@needs_graphviz
def test_a_picture_of_a_fresh_deal_is_small_and_shows_the_whole_line(tmp_path):
    graph = tree(deal(3), out=tmp_path / "tree.svg")
    assert 100 < len(graph) <= 120
    words = " ".join(ElementTree.parse(tmp_path / "tree.svg").getroot().itertext())
    assert f"Best line: {graph.graph['line']}; seat 1 wins." in words and "more moves cut by" in words
    assert "after I6:I4, seat 1 to move: win in 3" in words


def test_missing_graphviz_is_explained_and_keeps_the_old_file(tmp_path):
    path = tmp_path / "tree.svg"
    path.write_text("old")
    assert "need Graphviz" in run("tree", SMALL, "--out", path, env={"PATH": ""}, status=2).stderr
    assert path.read_text() == "old"


def test_the_terminal_tree_has_a_line_for_each_edge():
    graph, output = tree(SMALL), run("tree", SMALL).stdout
    assert sum("─ seat" in line for line in output.splitlines()) == graph.number_of_edges()
    assert "├─ seat 1 R7 *  win in 2" in output
    assert "[#1]" in output and "[as #1]" in output


def test_the_terminal_tree_needs_no_unicode_and_reports_cuts():
    output = run_process("tree", DRAWING, "--depth", 1, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "|- draws (" in output and "\\u" not in output
    assert "[cut by --depth]" in output and "raise --depth" in output


def test_the_terminal_tells_bounds_and_estimates_from_proofs():
    output = run("tree", deal(3, variant=Variant("expert")), "--nodes", 500, "--max-nodes", 60).stdout
    assert re.search(r"─ seat 2 \S+ ~  unknown, -\d+ to \+\d", output)
    assert "seat 2 pass  loss, -6" in output and "Estimated best line: " in output


@pytest.mark.parametrize("name", ["tree.pdf", "tree.jsonl", "tree.csv"])
def test_an_ending_that_is_not_written_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match=r"end it in \.json, .*\.svg"):
        tree(SMALL, out=tmp_path / name)
    assert not (tmp_path / name).exists()


def test_json_on_stdout_is_the_graph():
    (data,) = run_json("tree", SMALL, "--keep", "best")
    assert networkx.utils.graphs_equal(
        networkx.node_link_graph(data, edges="edges"), tree(SMALL, keep="best")
    )


def test_the_explorer_follows_clicks_keys_and_history(tmp_path):
    path = tmp_path / "tree.html"
    tree(SMALL, depth=3, out=path)
    with open_page(path) as page:

        def cards(zone):
            uses = page.locator(f".seat .{zone}").first.locator("use").all()
            return [use.get_attribute("href") for use in uses]

        assert page.inner_text("#verdict") == "Seat 1 to move: win in 2"
        assert {"open", "unknown"} < set(page.locator("#terms dt").all_inner_texts())
        assert "Bounds: the value is proved to lie" in page.inner_text("#terms")
        assert cards("hand") == ["#card-R7", "#card-O3", "#card-G2"]
        assert page.locator("use").nth(1).bounding_box()["width"] > 20
        assert page.locator(".move.best").get_attribute("data-move") == "R7"
        page.click('[data-move="R7"]')
        assert cards("palette") == ["#card-R7", "#card-B4"]
        assert page.inner_text("#position") == "O3G2/R7B4 | Y6I5V1/G5 rule=R turn=2"
        page.keyboard.press("ArrowRight")
        page.click('[data-move=":O3"]')
        assert page.locator("#line button").all_inner_texts() == ["start", "R7", "Y6:I5", ":O3"]
        assert "cut by --depth" in page.inner_text("#cut")
        page.go_back()
        page.wait_for_selector('[data-move=":O3"]')
        page.reload()
        page.click('[data-move="pass"]')
        assert page.inner_text("#verdict") == "Seat 2 wins"
        page.click("text=start >> nth=0")
        assert page.is_disabled("#back")
        page.click("#forward")
        assert page.inner_text("[aria-current]") == "R7"
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        assert page.is_disabled("#forward") and page.evaluate("document.activeElement.id") == "verdict"


def is_in_sight(page, selector):
    box = page.locator(selector).bounding_box()
    return -1 < box["y"] <= page.viewport_size["height"] - box["height"]


def test_the_explorer_shows_draws_and_fits_a_phone(tmp_path):
    path = tmp_path / "tree.html"
    tree(VARIED, depth=1, out=path)
    with open_page(path, PHONE) as page:
        page.click('[data-move="B3"]')
        assert page.inner_text("#verdict").startswith("Seat 1 draws")
        assert page.locator(".worth").all_inner_texts() == ["chance 1/2"] * 2
        page.click('[data-move="(G6)"]')
        assert page.locator('use[href="#card-G6"]').count() == 1
        assert not scrolls_sideways(page)
        page.set_viewport_size(PHONE | {"height": 400})
        page.locator("footer").scroll_into_view_if_needed()
        assert all(is_in_sight(page, name) for name in ("#back", "#forward", "#rule"))
        page.evaluate("location.hash = '0-999'")
        page.wait_for_selector("#notice")
        assert is_in_sight(page, "#notice")
