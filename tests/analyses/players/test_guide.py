"""The bot `guide` against the page that it follows."""

import re

import pytest

import red7
from analyses.players.guide import GuidePlayer
from benchmarks.guide import GUIDE, without
from solver.dealing import deal
from solver.game.variant import MODES, Variant
from solver.game.view import View
from tests.support.paths import ROOT

RULES = (*GUIDE.rules, *GUIDE.tie_breaks)
EXAMPLES = re.findall(r"`(.*)`: play `(\S+)`, not `(\S+)`", (ROOT / "docs/guide.md").read_text("utf-8"))


def choices(player, position):
    return set(map(str, player.move_probabilities(View.at(position))))


@pytest.mark.parametrize(("rule", "example"), list(zip(RULES, EXAMPLES, strict=True)))
def test_each_example_is_decided_by_its_rule_and_the_engine_agrees(rule, example):
    text, right, wrong = example
    position = red7.parse(text)
    assert choices(GUIDE, position) == {right}
    assert wrong in choices(without(rule), position)
    chances = {str(row.move): row.chance for row in red7.advise(position, effort="instant").moves}
    assert chances[right] > chances[wrong]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("players", [2, 4])
def test_it_makes_legal_moves_and_passes_only_when_stuck(mode, players):
    position = deal(3, 0, players, Variant(mode), known_deck=True)
    while position.winner is None:
        moves = choices(GuidePlayer(), position)
        assert moves == {"pass"} if len(position.moves()) == 1 else "pass" not in moves
        position = position.play(min(moves))


def test_it_beats_greedy_in_the_arena():
    assert red7.arena(["guide", "greedy"], 60, mode="advanced", jobs=1).bots[0].share > 0.5
