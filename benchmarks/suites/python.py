"""Python's own calls: `solve` against a bare peer, and frames and typed results against `lexmill run`."""

import os
from collections import deque
from functools import partial
from statistics import fmean
from unittest.mock import patch

import pyarrow as pa

import lexmill
from benchmarks import workloads
from benchmarks.harness import Bench, Ratio, redis_server, run, timed, worker
from benchmarks.peers.ladders import WordGraph
from benchmarks.peers.racks import Anagrams
from benchmarks.suites.solvers import solver_for, time_solver
from tests.support.processes import LEXMILL, write_jobs

SOLVING_SECONDS, MOST_JOBS, MOST_BYTES = 2, 500_000, 300_000_000
TYPED_KINDS = ("scrabble", "puzzle.scan", "puzzle.boggle")


def one_at_a_time(bench: Bench):
    solve, words = partial(lexmill.solve, lexicon=bench.lexicon), bench.words.words
    for work, jobs, against, peer in (
        ("one ladder", workloads.ladders(bench, bench.count(10_000)), "networkit", WordGraph(words).solve),
        ("one rack", workloads.racks(bench, bench.count(10_000)), "dict of sorted letters", Anagrams(words).solve),
    ):
        ours, theirs = (
            timed(lambda f=f, jobs=jobs: deque(map(f, jobs), 0), repeats=3) / len(jobs) for f in (solve, peer)
        )
        yield Ratio(f"`solve`, {work}", against, ours, theirs, 1 / 3)


def large_batch(bench: Bench, kind: str) -> list[dict]:
    sample = workloads.of_kind(bench, kind, 50)
    result_bytes = fmean(map(len, solver_for(bench.words, sample)()))
    count = min(SOLVING_SECONDS / time_solver(bench.words, sample), MOST_BYTES / result_bytes, MOST_JOBS)
    return workloads.of_kind(bench, kind, bench.count(int(count)))


def measure(bench: Bench):
    yield from one_at_a_time(bench)
    path, out = bench.folder / "jobs.jsonl", bench.folder / "out.jsonl"
    command = partial(run, *LEXMILL, "run", path, "-o", out, *bench.lexicon_option)
    with redis_server() as server, worker(server.url), patch.dict(os.environ, LEXMILL_REDIS_URL=server.url):
        for kind in bench.kinds:
            write_jobs(path, jobs := large_batch(bench, kind))
            ways = {"`run_frame`": (partial(lexmill.run_frame, pa.Table.from_pylist(jobs), lexicon=bench.lexicon), 0.7)}
            if kind in TYPED_KINDS:
                ways["`run`, typed"] = (lambda jobs=jobs: deque(lexmill.run(jobs, lexicon=bench.lexicon), 0), 1 / 3)
            theirs = timed(command, repeats=2) / len(jobs)
            for way, (solve, target) in ways.items():
                work = f"{way}, {len(jobs):,} of `{kind}`"
                yield Ratio(work, "`lexmill run`", timed(solve, repeats=2) / len(jobs), theirs, target)
