"""One job through `Client.solve`, on an idle system and behind a big batch."""

import statistics
import time

import psutil

from benchmarks import workloads
from benchmarks.harness import Bench, redis_server, timed, worker
from benchmarks.results import Figure, duration
from lexmill import Client
from tests.support.processes import DURABLE

HEADER = ("while", "median", "99th percentile", "note")
JOB = {"kind": "ladder", "start": "cat", "end": "dog"}
IDLE_SECONDS, BUSY_SECONDS = 10, 3


def percentiles(times: list[float]) -> list[str]:
    return [duration(statistics.median(times)), duration(statistics.quantiles(times, n=100, method="inclusive")[98])]


def measure(bench: Bench):
    for name, options in (("idle", ()), ("idle, Redis syncing every write", DURABLE)):
        with redis_server(*options) as server, worker(server.url) as working, Client(server.url) as client:
            times = [timed(lambda: client.solve(JOB)) for _ in range(1100)][100:]
            processes = [psutil.Process(working.process.pid), *working.children()]
            before = sum(sum(process.cpu_times()[:2]) for process in processes)
            time.sleep(IDLE_SECONDS)
            share = (sum(sum(process.cpu_times()[:2]) for process in processes) - before) / IDLE_SECONDS
            yield Figure.of(name, *percentiles(times), f"the idle worker takes {share:.1%} of a core")

    with redis_server() as server, worker(server.url) as working, Client(server.url) as client:
        jobs = [{"kind": "scrabble.endgame", "cgp": one.cgp} for one in workloads.endgames(bench, 300)]
        client.solve({**jobs[0], "effort": 1}, lexicon=bench.lexicon)
        batch = client.submit(jobs, lexicon=bench.lexicon)
        times = [time.sleep(0.02) or timed(lambda: client.solve(JOB)) for _ in range(300)]
        assert client.batch(batch.id).status == "running"
        client.delete(batch.id)
        yield Figure.of("behind a batch of endgames", *percentiles(times), f"the slowest took {duration(max(times))}")

    with redis_server() as server, worker(server.url) as working, Client(server.url) as client:
        by_kind = {}
        for kind in bench.kinds:
            jobs = workloads.of_kind(bench, kind, 1000)
            client.batch(client.submit(jobs[:50], lexicon=bench.lexicon).id, wait=True)
            batch = client.submit(jobs * (bench.count(1_000_000) // len(jobs)), lexicon=bench.lexicon)
            times, stop_at = by_kind.setdefault(kind, []), time.monotonic() + BUSY_SECONDS
            while len(times) < 2 or (time.monotonic() < stop_at and client.batch(batch.id).status != "done"):
                times.append(timed(lambda: client.solve(JOB)))
            client.delete(batch.id)
        slowest = max(by_kind, key=lambda kind: max(by_kind[kind]))
        times = [seconds for times in by_kind.values() for seconds in times]
        note = f"the slowest of {len(times):,} took {duration(max(times))}, behind `{slowest}`"
        yield Figure.of("behind a million jobs, of each kind in turn", *percentiles(times), note)
