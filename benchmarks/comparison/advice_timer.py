"""A script for either copy. For each line of a position and its moves, prints the advice and its time."""

import json
import sys
import time

import red7


def timed_advice(start: str, moves: list[str]) -> tuple[red7.Advice, float]:
    began = time.process_time()
    advice = red7.advise(start, moves)
    return advice, time.process_time() - began


if __name__ == "__main__":
    for line in sys.stdin:
        advice, seconds = timed_advice(*json.loads(line))
        print(json.dumps([str(advice.best), seconds]), flush=True)
