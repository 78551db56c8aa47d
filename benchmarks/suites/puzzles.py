"""Making puzzles: a book from file to PDF with start-up included, a year of daily ladders, and familiar hints."""

import random
import sys
import tempfile
from functools import partial

from benchmarks import workloads
from benchmarks.harness import CORES, RUNS, Bench, run, timed
from benchmarks.peers.puzzles import ladder_maker
from benchmarks.results import Ratio
from benchmarks.solving import time_solver
from lexmill.lexicons.word_list import built_in
from tests.support.processes import LEXMILL

THEMES, WORDS_A_THEME, SIDE, DAYS = 100, 15, 15, 365
CONTROLS = {
    "no controls": {},
    "`par_lexicon` and `fresh_ends`": {"par_lexicon": "english", "fresh_ends": True},
    "those and `unique`": {"par_lexicon": "english", "fresh_ends": True, "unique": True},
    "those and `share`": {"par_lexicon": "english", "fresh_ends": True, "unique": True, "share": [1, 2]},
}


def measure(bench: Bench):
    chance, themes = random.Random(bench.seed), bench.folder / "themes.csv"
    words = [word for word in built_in("common").words if 4 <= len(word) <= 10]
    rows = [["Theme", "Size", *(f"Word {number}" for number in range(1, WORDS_A_THEME + 1))]]
    rows += [[f"Theme {number}", str(SIDE), *chance.sample(words, WORDS_A_THEME)] for number in range(THEMES)]
    themes.write_text("".join(",".join(row) + "\n" for row in rows))

    def make_with_peer(processes: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            run(sys.executable, "-m", "benchmarks.peers.puzzles", themes, folder, processes)

    ours = timed(partial(run, *LEXMILL, "run", themes, "-o", bench.folder / "book.pdf"), repeats=3)
    for processes, against in ((1, "word-search-generator"), (CORES, "the same on every core")):
        yield Ratio("a book of 100 word searches", against, ours, timed(partial(make_with_peer, processes), 3), 3)

    theirs = timed(ladder_maker(DAYS, bench.seed), RUNS) / DAYS
    for name, controls in CONTROLS.items():
        year = {"kind": "ladder.generate", "length": 4, "steps": [4, 6], "number": DAYS, **controls}
        ours = time_solver(built_in("common"), [{**year, "seed": bench.seed + year_number} for year_number in range(5)])
        yield Ratio(f"a daily ladder, with {name}", "reasoning-gym", ours / DAYS, theirs, 50)

    pairs = workloads.ladders(bench, bench.count(20_000))
    searched = time_solver(bench.words, [{**job, "avoid": ["no table"]} for job in pairs])
    familiar = time_solver(bench.words, [{**job, "prefer": "familiar"} for job in pairs])
    yield Ratio("`ladder`, with `prefer: familiar`", "an alphabetical one, by search", familiar, searched, 1 / 3)
