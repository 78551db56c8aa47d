"""How well each way of choosing a move plays. Games go in pairs, with the same bag and the other player starting."""

import math
import re
from statistics import fmean, stdev

import lexmill
from benchmarks.harness import Bench
from benchmarks.peers.magpie import ABSENT, ITS_LEAVES, NAME, Magpie, find_data
from benchmarks.results import Figure
from lexmill.lexicons.leaves import built_in_leaves

HEADER = ("player", "against", "games", "wins", "points a game")
SIMULATION = {"candidates": 5, "iterations": 200, "plies": 2}


def with_error(values: list[float], form: str) -> str:
    return f"{fmean(values):{form}} ± {stdev(values) / math.sqrt(len(values)):{form.lstrip('+')}}"


def match(bench: Bench, ranks: list[str], pairs: int, **fields: int) -> Figure:
    """The errors are standard errors, over the pairs."""
    seeds = range(bench.seed << 20, (bench.seed << 20) + max(pairs, 2))
    jobs = [{"kind": "scrabble.selfplay", "games": 2, "ranks": ranks, "seed": seed, **fields} for seed in seeds]
    results = [outcome.result for outcome in lexmill.run(jobs, lexicon=bench.lexicon)]
    wins = [(result.wins[0] + result.ties / 2) / 2 for result in results]
    margins = [result.mean_scores[0] - result.mean_scores[1] for result in results]
    return Figure.of(*ranks, f"{2 * len(jobs):,}", with_error(wins, ".1%"), with_error(margins, "+.1f"))


def in_magpie(bench: Bench) -> Figure:
    if not (data := find_data()):
        return Figure.of(f"Not measured: {ABSENT}", *[""] * 4)
    magpie, pairs = Magpie(data, bench.words, bench.folder), bench.count(10_000)
    magpie.add_leaves("NWLours", built_in_leaves("english").text)
    printed = magpie.run([f"autoplay games {pairs} -gp true -seed {bench.seed}"], f"-k1 NWLours -k2 {NAME}")
    share = re.search(r"Total: +[\d.]+ \(([\d.]+%)", printed)[1]
    ours, theirs = map(float, re.search(r"Score: +([\d.]+) [\d.]+ +([\d.]+)", printed).groups())
    return Figure.of(
        "MAGPIE with Lexmill's leaves", f"its {ITS_LEAVES} leaves", f"{2 * pairs:,}", share, f"{ours - theirs:+.1f}"
    )


def measure(bench: Bench):
    yield match(bench, ["equity", "score"], bench.count(5000))
    yield in_magpie(bench)
    yield match(bench, ["simulation", "equity"], bench.count(500), **SIMULATION)
