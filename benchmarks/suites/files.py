"""Large batches from file to file, on a Redis that syncs every write. Every side is warm, and has every core."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarks import workloads
from benchmarks.harness import CORES, RUNS, Bench, clear_away, in_turn, redis_server, run, service, timed, worker
from benchmarks.peers import release
from benchmarks.peers.queues import solve_file
from benchmarks.results import Ratio
from lexmill.games.scrabble.rules.board import rows_of
from tests.support.processes import DURABLE, LEXMILL, write_jobs

PEER_JOBS = 5000
"""Task queues get a sample and warm workers. Their rate does not rise with more jobs."""


@contextmanager
def running(
    bench: Bench, program: list, jobs: Path, out: str, processes: int = CORES
) -> Iterator[Callable[[], object]]:
    """The command's own start-up is on the clock, and the worker's is not."""
    with redis_server(*DURABLE) as server, worker(server.url, processes, program):
        yield partial(
            run, *program, "run", jobs, "-o", bench.folder / out, "--redis", server.url, *bench.lexicon_option
        )


def time_releases(bench: Bench, jobs: list[dict], old_jobs: list[dict] | None = None) -> list[float]:
    path = write_jobs(bench.folder / "jobs.jsonl", jobs)
    old_path = write_jobs(bench.folder / "old.jsonl", old_jobs) if old_jobs else path
    with (
        running(bench, LEXMILL, path, "ours.jsonl") as ours,
        running(bench, release.command(), old_path, "theirs.jsonl") as theirs,
    ):
        outputs = [bench.folder / "ours.jsonl", bench.folder / "theirs.jsonl"]
        return [seconds / len(jobs) for seconds in in_turn(ours, theirs, outputs=outputs)]


def time_queue(bench: Bench, queue: str, kind: str, jobs: list[dict]) -> float:
    path, out = bench.folder / "sample.jsonl", bench.folder / "theirs.jsonl"
    with redis_server(*DURABLE) as server, ExitStack() as workers:
        for _ in range(CORES):
            command = [sys.executable, "-m", "benchmarks.peers.queues", queue, server.url, kind, bench.words_path]
            workers.enter_context(service(command, "Ready"))
        solve_file(queue, server.url, write_jobs(path, jobs[:300]), out)
        write_jobs(path, jobs)
        return timed(lambda: solve_file(queue, server.url, path, out), RUNS) / len(jobs)


def time_script(bench: Bench, kind: str) -> float:
    files = bench.words_path, bench.folder / "jobs.jsonl", bench.folder / "theirs.jsonl"

    def once() -> float:
        clear_away(files[-1])
        return float(run(sys.executable, "-m", "benchmarks.peers.script", kind, *files, CORES))

    return min(once() for _ in range(RUNS))


def check_agreement(bench: Bench, field: str) -> None:
    with (bench.folder / "ours.jsonl").open() as ours, (bench.folder / "theirs.jsonl").open() as theirs:
        for our, their in islice(zip(ours, theirs, strict=False), 100_000):
            assert json.loads(our)["result"][field] == json.loads(their)["result"][field], (our, their)


def against_all(bench: Bench, noun: str, jobs: list[dict], field: str, targets: dict[str, float]):
    kind, (ours, old) = jobs[0]["kind"], time_releases(bench, jobs)
    for against, target in targets.items():
        if against == release.NAME:
            theirs = old
        elif against == "a script":
            theirs = time_script(bench, kind) / len(jobs)
        else:
            theirs = time_queue(bench, against, kind, jobs[:PEER_JOBS])
        check_agreement(bench, field)
        yield Ratio(f"{len(jobs):,} {noun}", against, ours, theirs, target)


def best_moves(bench: Bench):
    """The release has no `scrabble.best`, and gives its top-scoring move."""
    turns = list(islice(cycle(workloads.positions(bench, 5000)), bench.count(200_000)))
    for form, positions in (
        ("CGP", [{"cgp": turn.cgp} for turn in turns]),
        ("rows", [{"board": rows_of(turn.board), "rack": turn.rack} for turn in turns]),
    ):
        jobs = [{"kind": "scrabble.best", **position} for position in positions]
        old_jobs = [{"kind": "scrabble.moves", "limit": 1, **position} for position in positions]
        yield Ratio(f"{len(jobs):,} best moves, from {form}", release.NAME, *time_releases(bench, jobs, old_jobs), 3)


def second_process(bench: Bench) -> Ratio:
    jobs = workloads.racks(bench, bench.count(100_000), blanks=2, limit=3)
    start = partial(running, bench, LEXMILL, write_jobs(bench.folder / "jobs.jsonl", jobs), "ours.jsonl")
    with start(2) as two, start(1) as one:
        times = [seconds / len(jobs) for seconds in in_turn(two, one)]
    return Ratio(f"{len(jobs):,} racks with two blanks, on two solvers", "one solver", *times, 1.6)


def measure(bench: Bench):
    count = bench.count(1_000_000)
    targets = {release.NAME: 2, "a script": 3, "arq": 250, "saq": 60, "dramatiq": 60}
    yield from against_all(bench, "ladders", workloads.ladders(bench, count), "steps", targets)
    targets = {release.NAME: 1.5, "a script": 2, "arq": 20}
    yield from against_all(bench, "racks", workloads.racks(bench, count), "words", targets)
    yield from best_moves(bench)
    yield second_process(bench)
