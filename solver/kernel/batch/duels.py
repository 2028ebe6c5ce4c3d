"""Decides a block of basic duels in one call, each from its canonical text."""

from collections.abc import Sequence
from time import monotonic
from typing import Any

import cython

from solver.kernel.batch.canonical import CanonicalReader
from solver.kernel.constants import NO_MOVE_LIMIT, WIN
from solver.kernel.core.native import Flag, Int
from solver.kernel.core.table import Table
from solver.kernel.kernel import Kernel


def decide_canonical_duels(
    kernel: Kernel, fresh_deal: Any, texts: Sequence[str], nodes_each: Int, watcher: object
) -> dict[str, Any]:
    """What `Kernel.decide` finds for the mover after a restart, for each text that is read and decided.

    That is the palettes, the rule, the mover, whether it wins, its move's code, the nodes and the seconds.
    `fresh_deal` is a two-player basic deal: it sets all that no text changes.
    """
    kernel.load(fresh_deal, nodes_each, watcher)
    reader: CanonicalReader = CanonicalReader()
    root: Table = kernel.root
    findings = {}
    wins: Flag
    for text in texts:
        if not reader.read_duel(text, root):
            continue
        started = monotonic()
        kernel.restart()
        kernel.meter.start(nodes_each, watcher)
        kernel.question.pose(root.mover, WIN, NO_MOVE_LIMIT, False)
        with cython.nogil:
            wins = kernel.proof.decide_root(root, True)
        if kernel.meter.stopped:
            break
        if not kernel.meter.halted:
            palettes, seconds = (root.palettes[0], root.palettes[1]), monotonic() - started
            findings[text] = (
                palettes,
                root.rule,
                root.mover,
                wins,
                root.best_move,
                kernel.meter.nodes,
                seconds,
            )
    kernel.meter.finish()
    return findings
