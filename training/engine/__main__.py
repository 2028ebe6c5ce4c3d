"""Fits the engine by self-play: a network for each mode, then the chances of a match.

pip install -e ".[training]"
python -m training.engine

Stop it at any time: the same command goes on from the last checkpoint.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from solver.game.variant import MODES, Mode, Variant
from solver.weights.files import WEIGHTS_DIRECTORY
from training.engine.network import Fitting, fit_in_turn

STAGES: dict[Mode, int] = {"basic": 30, "advanced": 32, "icons": 16, "expert": 14}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--mode", action="append", choices=MODES, help="only this mode; may be repeated")
    parser.add_argument(
        "--stages", type=int, help="of 655,360 samples each; by default 14 to 32, by the mode"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--checkpoints", type=Path, default=Path("build", "checkpoints"))
    parser.add_argument("--out", type=Path, default=WEIGHTS_DIRECTORY, help="the folder for the weights")
    parser.add_argument("--response", action="store_true", help="fit a best response to the installed engine")
    flags = parser.parse_args()
    if flags.response and flags.out == WEIGHTS_DIRECTORY:
        parser.error("a best response would replace the engine: give --out another folder")
    for folder in (flags.checkpoints, flags.out):
        folder.mkdir(parents=True, exist_ok=True)
    fittings = [
        Fitting(mode, flags.stages or STAGES[mode], flags.seed, flags.checkpoints, flags.out, flags.response)
        for mode in MODES
        if mode in (flags.mode or MODES)
    ]
    # One process a core. A mode with icons follows the plain mode that it starts from.
    queues = [
        [each for each in fittings if Variant(each.mode).scoring == scoring] for scoring in (False, True)
    ]
    with ProcessPoolExecutor(len(queues), get_context("spawn")) as pool:
        list(pool.map(fit_in_turn, filter(None, queues)))


if __name__ == "__main__":
    main()
