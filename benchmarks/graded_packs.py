"""What `puzzle --graded` gains over a plain pack: `python -m benchmarks.graded_packs`.

Exits with status 1 if a graded pack is out of order, lacks a grade, or has a puzzle with no theme.
"""

import argparse
import sys
import time
from collections import Counter

import red7
from analyses.puzzles.model import HARDEST
from analyses.puzzles.packs import Pack
from analyses.puzzles.temptation import fools_engine

COUNT = 12


def packs_of(seeds: int, graded: bool) -> list[Pack]:
    began = time.process_time()
    packs = [red7.puzzle(count=COUNT, seed=seed + 1, graded=graded, exact=True) for seed in range(seeds)]
    seconds = (time.process_time() - began) / seeds
    puzzles = [puzzle for pack in packs for puzzle in pack]
    idle = sum(bool(red7.puzzle(check=puzzle.position, exact=True).removable) for puzzle in puzzles)
    print(
        f"{'graded' if graded else 'plain'}: {len(puzzles)} puzzles, {seconds:.1f} CPU seconds a pack",
        f"  by grade: {dict(sorted(Counter(puzzle.difficulty for puzzle in puzzles).items()))}",
        f"  by moves: {dict(sorted(Counter(puzzle.win_in or 1 for puzzle in puzzles).items()))}",
        f"  with idle cards: {idle}",
        f"  with no theme: {sum(not puzzle.themes for puzzle in puzzles)}",
        f"  the engine's first choice fails: {sum(fools_engine(puzzle.steps[0]) for puzzle in puzzles)}",
        sep="\n",
    )
    return packs


def is_graded(pack: Pack) -> bool:
    grades = [puzzle.difficulty for puzzle in pack]
    return grades == sorted(grades) and len(set(grades)) == HARDEST and all(puzzle.themes for puzzle in pack)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="run seeds 1 to this")
    seeds = parser.parse_args().seeds
    packs_of(seeds, graded=False)
    is_met = all(map(is_graded, packs_of(seeds, graded=True)))
    print(f"every grade in order, and a theme in each puzzle: {'met' if is_met else 'MISSED'}")
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
