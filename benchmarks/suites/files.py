"""A million jobs from file to file, on a Redis that syncs every write. Every side is warm, and has every core."""

import json
import sys
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks import workloads
from benchmarks.harness import CORES, Bench, Ratio, redis_server, run, service, timed, worker
from benchmarks.peers.queues import solve_file
from tests.support.processes import DURABLE, LEXMILL, write_jobs

RUNS = 2
PEER_JOBS = 10_000
"""Task queues get a sample and warm workers. Their rate does not rise with more jobs."""


def time_lexmill(bench: Bench, jobs: Path, out: Path, processes: int = CORES) -> float:
    """The command's own start-up is on the clock, and the worker's is not."""
    with redis_server(*DURABLE) as server, worker(server.url, processes):
        return timed(partial(run, *LEXMILL, "run", jobs, "-o", out, "--redis", server.url, *bench.lexicon_option), RUNS)


def time_queue(bench: Bench, queue: str, kind: str, jobs: list[dict]) -> float:
    path, out = bench.folder / "sample.jsonl", bench.folder / "theirs.jsonl"
    with redis_server(*DURABLE) as server, ExitStack() as workers:
        for _ in range(CORES):
            command = [sys.executable, "-m", "benchmarks.peers.queues", queue, server.url, kind, bench.words_path]
            workers.enter_context(service(command, "Ready"))
        solve_file(queue, server.url, write_jobs(path, jobs[:300]), out)
        write_jobs(path, jobs)
        return timed(lambda: solve_file(queue, server.url, path, out), RUNS) / len(jobs)


def check_agreement(bench: Bench, field: str) -> None:
    with (bench.folder / "ours.jsonl").open() as ours, (bench.folder / "theirs.jsonl").open() as theirs:
        for our, their in islice(zip(ours, theirs, strict=False), 100_000):
            assert json.loads(our)["result"][field] == json.loads(their)["result"][field], (our, their)


def measure(bench: Bench):
    count = bench.count(1_000_000)
    cases = [
        ("ladder", workloads.ladders, "ladders", "networkit", "steps", {"arq": 250, "saq": 60, "dramatiq": 60}, 3),
        ("scrabble", workloads.racks, "racks of 7", "dict of sorted letters", "words", {"arq": 20}, 2),
    ]
    for kind, make_jobs, noun, peer, field, queue_targets, script_target in cases:
        jobs, work = make_jobs(bench, count), f"{count:,} {noun}, file to file"
        path, out = write_jobs(bench.folder / "jobs.jsonl", jobs), bench.folder / "ours.jsonl"
        ours = time_lexmill(bench, path, out) / count
        for queue, target in queue_targets.items():
            theirs = time_queue(bench, queue, kind, jobs[:PEER_JOBS])
            check_agreement(bench, field)
            yield Ratio(work, f"{queue} + {peer}, a task a job", ours, theirs, target)
        script = [
            sys.executable,
            "-m",
            "benchmarks.peers.script",
            kind,
            bench.words_path,
            path,
            bench.folder / "theirs.jsonl",
            CORES,
        ]
        theirs = min(float(run(*script)) for _ in range(RUNS)) / count
        check_agreement(bench, field)
        yield Ratio(work, f"a script on every core, {peer}", ours, theirs, script_target)
