"""A script for either copy: times the search alone on a file of positions, each with an empty memo.

`red7.solve` makes a `Prover` for each call, which takes longer than the search of a basic deal.
"""

import json
import pkgutil
import sys
import time
from contextlib import suppress
from pathlib import Path

import red7

for name in ("solver.engine:Engine", "solver.search.engine:Engine", "solver.search.prover:Prover"):
    with suppress(ModuleNotFoundError):  # a commit has it under one of these names
        Prover = pkgutil.resolve_name(name)


def main() -> None:
    positions = list(map(red7.parse, Path(sys.argv[1]).read_text().splitlines()))
    prover, wins = Prover(), []
    began = time.process_time()
    for position in positions:
        prover.restart()
        wins.append(prover.forces_win(position, position.mover))
    seconds = time.process_time() - began
    print(json.dumps([seconds, [{"value": str(int(won))} for won in wins]]))


if __name__ == "__main__":
    main()
