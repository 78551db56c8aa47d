"""Board moves for the 400 positions of the public test data, on ENABLE and one core."""

import json

from benchmarks.harness import Bench, Figure, duration
from benchmarks.suites.solvers import time_solver
from lexmill import read_word_list
from tests.support.environment import SHARED

HEADER = ("blanks", "positions", "all moves, sorted and as JSON", "all counted, best 20")


def measure(_: Bench):
    if not SHARED.exists():
        return
    words = read_word_list(SHARED / "lexicons/enable1.txt")
    positions = list(map(json.loads, (SHARED / "scrabble/positions.jsonl").read_text().splitlines()))
    for blanks in range(3):
        jobs = [
            {"kind": "scrabble.moves", "board": p["board"], "rack": p["rack"]}
            for p in positions
            if p["rack"].count("?") == blanks
        ]
        times = (time_solver(words, [{**job, "limit": limit} for job in jobs]) for limit in (None, 20))
        yield Figure(blanks, len(jobs), *map(duration, times))
