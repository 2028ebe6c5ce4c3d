"""Which habits `coach` names for bots with one planted habit each, and for the engine.

    python -m benchmarks.habits [--rounds 100] [--seeds 3] [--effort instant]

About two minutes on one core. `--effort normal` takes about a minute for each 100 rounds.
"""

import argparse

from analyses.advice.efforts import EFFORTS
from analyses.advice.model import BULK_SHARE, AdviceRequest
from analyses.coach.coach import coach
from analyses.players.engine import EnginePlayer
from tests.support.habit_bots import PLANTED, HabitBot, rounds_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--effort", choices=EFFORTS, default="instant")
    parser.add_argument("--only", default="", help="a part of the names of the bots to try")
    asked = parser.parse_args()
    engine = EnginePlayer(AdviceRequest(search_share=BULK_SHARE))
    bots = [(name, HabitBot(name), mode) for name, (mode, _) in PLANTED.items()]
    bots += [(f"engine, {mode}", engine, mode) for mode in ("basic", "advanced")]
    for name, bot, mode in bots:
        for seed in range(asked.seeds * (asked.only in name)):
            found = coach(rounds_of(bot, asked.rounds, mode, seed), effort=asked.effort)
            named = ", ".join(f"{habit.name} ({habit.cost:.1f})" for habit in found.habits) or "none"
            print(f"{name:<22} seed {seed}  loss {found.loss:.1%}  named: {named}", flush=True)


if __name__ == "__main__":
    main()
