"""One task for each job on arq, saq and dramatiq, each tuned for throughput.

A worker is  python -m benchmarks.peers.queues QUEUE URL KIND WORDS
"""

import asyncio
import sys
import threading
from pathlib import Path

import arq
import dramatiq
import orjson
import saq
import saq.queue.redis
from dramatiq.brokers.redis import RedisBroker
from dramatiq.results import Results
from dramatiq.results.backends import RedisBackend
from redis import Redis
from redis.asyncio import ConnectionPool

from benchmarks.peers.script import load_solver

AT_ONCE = 50
POLL_SECONDS = 0.005


async def in_groups(function, items):
    results = []
    for start in range(0, len(items), AT_ONCE):
        results += await asyncio.gather(*map(function, items[start : start + AT_ONCE]))
    return results


def as_task(solve):
    async def solve_job(_, job):
        return solve(job)

    return solve_job


class Arq:
    def __init__(self, url):
        self.redis = arq.ArqRedis(ConnectionPool.from_url(url))

    async def work(self, solve):
        functions = [arq.func(as_task(solve), name="solve")]
        await arq.Worker(
            functions,
            redis_pool=self.redis,
            poll_delay=POLL_SECONDS,
            max_jobs=100,
            queue_read_limit=200,
            log_results=False,
        ).async_run()

    async def solve_all(self, jobs):
        tasks = await in_groups(lambda job: self.redis.enqueue_job("solve", job), jobs)
        results = await in_groups(lambda task: task.result(poll_delay=POLL_SECONDS * 10), tasks)
        await self.redis.aclose(close_connection_pool=True)
        return results


class Saq:
    def __init__(self, url):
        self.queue = saq.queue.redis.RedisQueue.from_url(url)

    async def work(self, solve):
        await saq.Worker(self.queue, [("solve", as_task(solve))], concurrency=AT_ONCE).start()

    async def solve_all(self, jobs):
        async def result(task):
            await task.refresh()
            while task.status != saq.Status.COMPLETE:
                await asyncio.sleep(POLL_SECONDS * 10)
                await task.refresh()
            return task.result

        results = await in_groups(
            result, await in_groups(lambda job: self.queue.enqueue("solve", job=job, timeout=0), jobs)
        )
        await self.queue.disconnect()
        return results


class Dramatiq:
    def __init__(self, url):
        self.backend = RedisBackend(client=Redis.from_url(url))
        self.broker = RedisBroker(client=Redis.from_url(url), middleware=[Results(backend=self.backend)])

    def actor(self, solve):
        return dramatiq.actor(solve, actor_name="solve", broker=self.broker, store_results=True)

    async def work(self, solve):
        self.actor(solve)
        dramatiq.Worker(self.broker, worker_threads=1, worker_timeout=100).start()
        threading.Event().wait()

    async def solve_all(self, jobs):
        actor = self.actor(lambda job: None)
        messages = [actor.send(job) for job in jobs]
        return [message.get_result(backend=self.backend, block=True, timeout=60_000) for message in messages]


QUEUES = {"arq": Arq, "saq": Saq, "dramatiq": Dramatiq}


def solve_file(queue: str, url: str, jobs_path: Path, out_path: Path) -> None:
    jobs = list(map(orjson.loads, jobs_path.read_bytes().splitlines()))
    results = asyncio.run(QUEUES[queue](url).solve_all(jobs))
    out_path.write_bytes(b"".join(orjson.dumps({"result": result}) + b"\n" for result in results))


if __name__ == "__main__":
    queue, url, kind, words_path = sys.argv[1:]
    solver = load_solver(kind, words_path)
    print("Ready", file=sys.stderr, flush=True)
    asyncio.run(QUEUES[queue](url).work(solver))
