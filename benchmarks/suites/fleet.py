"""What a chunk costs Redis, with 64 workers whose solvers only sleep, and commit 100 KB for each chunk."""

from collections import deque
from contextlib import ExitStack
from itertools import repeat

from benchmarks import workloads
from benchmarks.harness import Bench, redis_server, stand_in, timed
from benchmarks.results import Figure, duration
from lexmill import Client
from lexmill.client.submission import Chunks, on_this_thread
from lexmill.wire.chunks import Chunk, gather
from lexmill.wire.encoding import encode_job
from lexmill.wire.solving import SLICE_SECONDS
from tests.support.environment import wait_until
from tests.support.processes import DURABLE

HEADER = ("Redis", "chunks a second", "workers' shares", "Redis CPU a chunk", "solver cores that it can feed")
WORKERS, BATCHES, CHUNKS_A_BATCH = 64, 4, 1000
SLEEP_SECONDS = 0.25
"""Longer than a time slice, so that a small machine can play all the workers."""


def redis_seconds(server) -> float:
    cpu = server.admin.info("cpu")
    return cpu["used_cpu_sys_main_thread"] + cpu["used_cpu_user_main_thread"]


def submit_and_read(client: Client, chunk: Chunk) -> None:
    batch_ids = [client.submit(Chunks(on_this_thread(repeat(chunk, CHUNKS_A_BATCH)))).id for _ in range(BATCHES)]
    for batch_id in batch_ids:
        deque(client.result_blocks(batch_id, wait=True), 0)


def measure(bench: Bench):
    chunk = next(gather(enumerate(map(encode_job, workloads.ladders(bench, 2000)))))
    for name, options in (("in memory", ()), ("syncing every write", DURABLE)):
        with redis_server(*options) as server, ExitStack() as workers, Client(server.url) as client:
            for _ in range(WORKERS):
                workers.enter_context(stand_in(server.url, "Sleeping", SLICE_SECONDS=str(SLEEP_SECONDS)))
            wait_until(lambda: client.live_workers() == WORKERS, seconds=300)
            before, chunks = redis_seconds(server), BATCHES * CHUNKS_A_BATCH
            seconds = timed(lambda: submit_and_read(client, chunk))
            cost = (redis_seconds(server) - before) / chunks

            def shares(chunks: int = chunks) -> list[int]:
                counts = [
                    sum(tally.done for tally in worker.tallies) // len(chunk) for worker in client.status().workers
                ]
                return counts if sum(counts) == chunks else []

            counts = wait_until(shares)
            rate = f"{chunks / seconds:.0f} of at most {WORKERS / SLEEP_SECONDS:.0f}"
            yield Figure.of(
                name, rate, f"{min(counts)} to {max(counts)} chunks", duration(cost), f"{SLICE_SECONDS / cost:.0f}"
            )
