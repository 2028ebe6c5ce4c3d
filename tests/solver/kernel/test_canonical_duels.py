"""The kernel's reader of canonical text, against the forgiving parser."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from solver.dealing import deal
from solver.errors import Red7Error
from solver.game.variant import BASIC
from solver.kernel import kernel
from solver.kernel.batch import duels
from solver.position import parse_position
from solver.search.kernel_choice import Kernel, decide_canonical_duels, decode_move
from solver.search.prover import Prover
from tests.support.positions import random_position
from tests.support.provers import UNLIMITED, compiled_only

SCRAPS = [
    *'ROYGBIVr0123789/|?- =\0\n"éŒ７',
    "R7",
    "V1",
    "out",
    " | Y4/I2",
    " gone=",
    " gone=G3",
    " mode=icons",
]


def small_duel(seed):
    """With a few cards gone, or none."""
    position = random_position(seed, hand=3)
    gone = position.gone & random.Random(seed).getrandbits(56) if seed % 2 else 0
    unseen = (position.gone ^ gone).bit_count()
    return replace(position, variant=BASIC, scores=(0, 0), gone=gone, deck_unknown=unseen)


def mistyped(text, rng):
    at = rng.randrange(len(text) + 1)
    if rng.random() < 0.2:  # two cards out of order
        return text[:at] + text[at + 2 : at + 4] + text[at : at + 2] + text[at + 4 :]
    return text[:at] + rng.choice([*SCRAPS, "", "", ""]) + text[at + rng.choice((0, 1, 1, 2, 99)) :]


def duel_written_as(text):
    """The position, if this is the canonical text of a basic duel with no other option than `gone=`."""
    with suppress(Red7Error):
        position = parse_position(text)
        is_plain = position.variant == BASIC and position.players == 2 and "?" not in text
        return position if is_plain and str(position) == text else None
    return None


@pytest.mark.parametrize(
    ("decide", "kernel_type", "count"),
    [
        pytest.param(decide_canonical_duels, Kernel, 400, id="compiled", marks=compiled_only),
        pytest.param(duels.decide_canonical_duels, kernel.Kernel, 30, id="interpreted"),
    ],
)
def test_it_reads_just_the_canonical_texts_and_as_the_parser_does(decide, kernel_type, count):
    rng = random.Random(16)
    written = [str(small_duel(seed)) for seed in range(count)]
    texts = ["", *written, *(mistyped(text, rng) for text in written for _ in range(12))]
    positions = {text: position for text in texts if (position := duel_written_as(text))}
    assert set(written) < positions.keys() < set(texts)

    findings = decide(kernel_type(1 << 20), deal(0), texts, 10**6, bool)
    assert findings.keys() == positions.keys()
    prover = Prover(UNLIMITED)
    for text, position in positions.items():
        palettes, rule, mover, wins, move, nodes, _ = findings[text]
        assert (palettes, rule, mover) == (position.palettes, position.rule, position.mover), text
        prover.restart()
        assert wins == prover.forces_win(position, mover, wants_move=True), text
        assert (decode_move(move) if move else None, nodes) == (prover.found_move(), prover.nodes), text


@compiled_only
def test_a_block_ends_when_its_watcher_says_so_or_raises():
    texts = [str(deal(1, index)) for index in range(200)]
    found = decide_canonical_duels(Kernel(1 << 24), deal(0), texts, 10**6, lambda: True)
    assert 0 < len(found) < len(texts)
    assert list(found) == texts[: len(found)]

    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        decide_canonical_duels(Kernel(1 << 24), deal(0), texts, 10**6, interrupt)
