"""The arena's cost against an earlier commit, as ratios of CPU time with every bot's process counted.

python -m benchmarks.arena                    # about three minutes, once the earlier commit is built
python -m benchmarks.arena --python PYTHON    # against the red7-solve that this Python has installed
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.comparison.building import installed
from benchmarks.measuring import ROOT, Targets, compile_bytecode, parser_for

RELEASE = "cdcae4f"
TRIVIAL = "def choose(position):\n    return position.moves()[0]\n"
# A row's bots, its deals, and the most that it may cost. The built-in bots' tenth is for noise.
ROWS = [
    (("instant", "greedy"), 1000, 1.1),
    (("engine", "random"), 100, 1.1),
    (("trivial.py:choose", "random"), 1000, 3),
    (("trivial.py:choose", "trivial.py:choose"), 1000, 3),
]


def cpu_seconds(python: Path | str, bots: tuple[str, ...], deals: int, folder: str) -> float:
    flags = [f"--bot={bot}" for bot in bots] + [f"--deals={deals}", "--jobs=1"]
    environment = os.environ | {"PYTHONPATH": str(ROOT) if python == sys.executable else ""}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [python, "-m", "red7", "arena", *flags],
        cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True,
    )  # fmt: skip
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--python", type=Path, help=f"in place of a build of {RELEASE}")
    parser.add_argument("--repeats", type=int, default=2)
    flags, targets = parser.parse_args(), Targets()
    earlier = flags.python or installed(RELEASE, ROOT / "build").python
    compile_bytecode()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "trivial.py").write_text(TRIVIAL)
        for bots, deals, most in ROWS:
            runs = [
                [cpu_seconds(python, bots, deals, folder) for python in (earlier.absolute(), sys.executable)]
                for _ in range(flags.repeats)
            ]
            then, now = map(min, zip(*runs, strict=True))
            name = f"{' against '.join(bots)}, {deals:,} deals, {now:.1f} s over {then:.1f} s"
            targets.at_most(name, now / then, most)
    targets.finish()


if __name__ == "__main__":
    main()
