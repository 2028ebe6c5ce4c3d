"""A script for either copy: times one question on a file of positions, each with an empty memo.

`win` and `points` time the search alone. `moves` times `red7.solve`, with all the Python around it.
"""

import json
import pkgutil
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import red7

for name in ("solver.engine:Engine", "solver.search.engine:Engine", "solver.search.prover:Prover"):
    with suppress(ModuleNotFoundError):  # a commit has it under one of these names
        Prover = pkgutil.resolve_name(name)


def main() -> None:
    positions, question = list(map(red7.parse, Path(sys.argv[1]).read_text().splitlines())), sys.argv[2]
    prover = Prover()

    def search(position: red7.Position) -> object:
        prover.restart(replace(prover.budget, seconds=None))
        if question == "points":
            return prover.value(position, position.mover, "points")
        return int(prover.forces_win(position, position.mover))

    ask = red7.solve if question == "moves" else search
    ask(positions[0])  # imports, and the weights
    began = time.process_time()
    found = list(map(ask, positions))
    seconds = time.process_time() - began
    answers = [each.to_json() if isinstance(each, red7.Solution) else {"value": str(each)} for each in found]
    print(json.dumps([seconds, answers]))


if __name__ == "__main__":
    main()
