import json
import shutil
from xml.etree import ElementTree

import networkx
import pytest

from red7.api.tree import tree
from tests.support.browser import PHONE, open_page, scrolls_sideways
from tests.support.cli import run, run_json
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
    output = run("tree", DRAWING, "--depth", 1, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "|- draws (" in output and "\\u" not in output
    assert "[cut by --depth]" in output and "raise --depth" in output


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
