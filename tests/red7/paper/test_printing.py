"""Booklets, diagrams and sheets of deals, read back as a user's programs would read them."""

import re
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

import red7
from analyses.puzzles.themes import THEMES
from red7.commands import deal, solve
from red7.formats.packs import check_outputs, load_pack, save_pack
from red7.wording.explanations import explanation
from tests.support.paths import SAMPLES
from tests.support.trees import SMALL

TITLE = 'Año «Задачи» #1 <b>*$x$* & "co"'
PNG = b"\x89PNG\r\n\x1a\n"


@pytest.fixture(scope="module")
def puzzles():
    return load_pack(SAMPLES / "puzzles-format-1.jsonl")


def letters(text):
    """Lines break anywhere in a PDF, and its reader guesses the spaces."""
    return re.sub(r"\s", "", text)


def pages_of(path):
    return [letters(page.extract_text()) for page in PdfReader(path).pages]


def words_of(path):
    return list(ElementTree.parse(path).getroot().itertext())


def test_a_booklet_has_its_title_its_puzzles_and_then_its_solutions(puzzles, tmp_path):
    save_pack(puzzles, tmp_path / "b.PDF", False, title=TITLE)
    pages = pages_of(tmp_path / "b.PDF")
    back = next(at for at, page in enumerate(pages) if "Solutions" in page)
    questions, answers = "".join(pages[1:back]), "".join(pages[back:])
    assert letters(TITLE) in pages[0] and PdfReader(tmp_path / "b.PDF").metadata.title == TITLE
    assert len(re.findall("You(?:seat.)?tomove", questions)) == len(puzzles)
    assert "gone=" not in "".join(pages) and "Outofplay" in questions
    for puzzle in puzzles:
        assert all(letters(words) in answers for words in explanation(puzzle))
        assert all(letters(THEMES[name].definition) in answers for name in puzzle.themes)
        assert not any(name in questions for name in puzzle.themes)


def test_one_diagram_takes_the_name_and_several_are_numbered(puzzles, tmp_path):
    assert save_pack(puzzles[:1], tmp_path / "one.svg", False, title=TITLE) == [tmp_path / "one.svg"]
    assert {TITLE, "You"} <= set(words_of(tmp_path / "one.svg"))
    files = save_pack(puzzles[:2], tmp_path / "p.png", False)
    assert [file.name for file in files] == ["p-1.png", "p-2.png"]
    assert all(file.read_bytes().startswith(PNG) for file in files)


@pytest.mark.parametrize("solutions", [False, True])
def test_a_diagram_gives_the_solution_only_on_request(puzzles, tmp_path, solutions):
    save_pack(puzzles[:1], tmp_path / "p.svg", solutions)
    assert (
        letters(explanation(puzzles[0])[0]) in letters("".join(words_of(tmp_path / "p.svg")))
    ) == solutions


def test_solve_draws_its_answer(tmp_path, capsys):
    for name in ("d.svg", "d.PNG"):
        solve.command(SMALL, jobs=1, out=tmp_path / name)
    assert "Seat 1 wins in 2 moves: play red 7." in words_of(tmp_path / "d.svg")
    assert (tmp_path / "d.PNG").read_bytes().startswith(PNG)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("title", "cause"),
    [("\U0010fffd", "no font"), ("a\x07", "control character"), ("a" * 201, "at most 200")],
)
def test_a_title_that_cannot_be_printed_is_refused(puzzles, tmp_path, title, cause):
    with pytest.raises(red7.Red7Error, match=cause):
        save_pack(puzzles, tmp_path / "b.pdf", False, title=title)
    assert not list(tmp_path.iterdir())


def test_without_typst_the_refusal_comes_first_and_svg_still_works(monkeypatch, tmp_path):
    monkeypatch.setattr("analyses.extras.find_spec", lambda _: None)
    check_outputs([tmp_path / "p.svg"], [], several=False)
    with pytest.raises(red7.Red7Error, match='pip install "typst"'):
        check_outputs([tmp_path / "b.pdf"], [], several=False)


def test_following_a_sheet_gives_the_deals(tmp_path):
    settings = {"players": 3, "count": 2, "seed": 7, "mode": "expert", "deck": "known"}
    deal.command(**settings, out=tmp_path / "s.html", title=TITLE)
    deal.command(**settings, out=tmp_path / "s.pdf", title=TITLE)
    page, paper = (tmp_path / "s.html").read_text(encoding="utf-8"), "".join(pages_of(tmp_path / "s.pdf"))
    assert "<b>*" not in page and "&lt;b&gt;*" in page and letters(TITLE) in paper
    expected = []
    for position in red7.deal(**settings):
        stack = [card for seat in position.seats for card in (*seat.hand, *seat.palette)]
        expected += [(str(card), str(at)) for at, card in enumerate([*stack, *position.deck_cards], 1)]
    assert len(expected) == 2 * 49
    assert re.findall(r'href="#card-(..)"/></svg>(\d+)', page) == expected
    assert re.findall(r"([ROYGBIV][1-7])(?:highest|same|most)(?:below4|[a-z]+)(\d+)", paper) == expected


def test_too_long_a_sheet_is_refused_before_any_search(tmp_path):
    with pytest.raises(red7.Red7Error, match="at most 200 deals"):
        deal.command(count=10**6, fair=True, out=tmp_path / "s.pdf")
