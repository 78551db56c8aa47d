"""A million mixed jobs on four workers under seeded random faults, compared with an undisturbed run."""

import random
import shutil
import signal
import subprocess
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import timedelta

import psutil

from benchmarks import workloads
from benchmarks.harness import Bench, redis_server, run, stand_in, worker
from benchmarks.results import Figure
from lexmill import Client
from lexmill_jobs.cache import fingerprint, writable_folder
from tests.support.environment import wait_until
from tests.support.processes import DURABLE, LEXMILL, ReplicatedRedis, write_jobs

HEADER = ("jobs", "faults", "lost", "doubled", "wrong")
WORKERS = 4
PAUSE_SECONDS = 0.4
FROZEN_SECONDS = 7
MOST_FAULTS = 100


class Chaos:
    def __init__(self, redis: ReplicatedRedis, services: ExitStack, bench: Bench) -> None:
        self._redis, self._services, self._bench, self._chance = redis, services, bench, random.Random(bench.seed)
        self._home = bench.folder / "home"
        shutil.copytree(writable_folder(), self._home / "cache" / "releases" / fingerprint())
        self._workers = [self._start_worker() for _ in range(WORKERS)]
        self.faults = Counter()

    def strike(self) -> None:
        faults = (
            self.kill_worker,
            self.stop_worker,
            self.freeze_worker,
            self.kill_solver,
            self.kill_redis,
            self.drop_connections,
            self.fill_redis,
            self.damage_cache,
            self.fail_over,
            self.expire_a_neighbour,
        )
        fault = self._chance.choice(faults)
        fault(self._chance.randrange(WORKERS))
        self.faults[fault.__name__.replace("_", " ")] += 1

    def kill_worker(self, number: int) -> None:
        self._workers[number].process.kill()
        self._workers[number] = self._start_worker()

    def stop_worker(self, number: int) -> None:
        self._workers[number].process.terminate()
        self._workers[number] = self._start_worker()

    def freeze_worker(self, number: int) -> None:
        process = self._workers[number].process
        process.send_signal(signal.SIGSTOP)
        threading.Timer(FROZEN_SECONDS, process.send_signal, [signal.SIGCONT]).start()

    def kill_solver(self, number: int) -> None:
        with suppress(psutil.NoSuchProcess):
            for solver in self._workers[number].children():
                solver.kill()

    def kill_redis(self, _: int) -> None:
        self._redis.primary.kill()
        self._redis.primary.start()

    def drop_connections(self, _: int) -> None:
        for kind in ("normal", "pubsub"):
            self._redis.primary.admin.client_kill_filter(_type=kind, skipme=True)

    def fill_redis(self, _: int) -> None:
        self._redis.primary.admin.config_set("maxmemory", 1)
        time.sleep(PAUSE_SECONDS)
        self._redis.primary.admin.config_set("maxmemory", 0)

    def damage_cache(self, number: int) -> None:
        """One bit of a kernel or index that the jobs need, and then a new solver to meet it."""
        names = ("*write_racks*.nbc", "*look_up*.nbc", "slots.npy", "graph.targets.npy")
        if paths := sorted(self._home.rglob(self._chance.choice(names))):
            with suppress(OSError):  # a solver is just replacing it
                path = self._chance.choice(paths)
                data = bytearray(path.read_bytes())
                data[self._chance.randrange(len(data))] ^= 1
                path.with_suffix(".damaged").write_bytes(data)
                path.with_suffix(".damaged").replace(path)
        self.kill_solver(number)

    def fail_over(self, _: int) -> None:
        self._redis.fail_over()

    def expire_a_neighbour(self, _: int) -> None:
        """A batch with the same words ends and expires beside the one under test."""
        with Client(self._redis.url) as client:
            client.submit(workloads.ladders(self._bench, 10), lexicon=self._bench.words, keep=timedelta(seconds=1))

    def restart_the_fallen(self) -> None:
        """As a service manager would: a worker that starts while Redis is down exits."""
        self._workers = [one if one.process.poll() is None else self._start_worker() for one in self._workers]

    def _start_worker(self):
        return self._services.enter_context(
            stand_in(self._redis.url, "Slow", SLICE_SECONDS="0.15", LEXMILL_HOME=str(self._home))
        )


def fingerprints(blocks) -> list[tuple[int, int]]:
    """Each line's job number, and a hash of the rest of it."""
    lines = (line.partition(b'",') for block in blocks for line in block.splitlines())
    return [(int(job.rpartition(b".")[2]), hash(rest)) for job, _, rest in lines]


def measure(bench: Bench):
    count = bench.count(1_000_000)
    jobs = workloads.ladders(bench, count - count // 5 - count // 100) + workloads.racks(bench, count // 5, limit=5)
    jobs += workloads.grids(bench, count // 100, "puzzle", 12, 6)
    random.Random(bench.seed).shuffle(jobs)
    path = write_jobs(bench.folder / "jobs.jsonl", ({**job, "id": number} for number, job in enumerate(jobs)))
    with redis_server() as server, worker(server.url):
        expected = dict(fingerprints([run(*LEXMILL, "run", path, "--redis", server.url, *bench.lexicon_option)]))

    with ExitStack() as services, ThreadPoolExecutor() as threads:
        redis = ReplicatedRedis(lambda *options: services.enter_context(redis_server(*options)), bench.folder, *DURABLE)
        client = services.enter_context(Client(redis.url))
        submit = [*LEXMILL, "submit", str(path), "--key", "chaos", "--redis", redis.url, "--lexicon", bench.words_path]
        with subprocess.Popen(submit, stdout=subprocess.DEVNULL) as producer:
            wait_until(lambda: client.status().queue_depth)
            producer.kill()
        batch_id = run(*submit).decode().strip()
        client.batch(batch_id)
        chaos = Chaos(redis, services, bench)
        chaos.faults["kill producer"] += 1
        reading = threads.submit(lambda: fingerprints(client.result_blocks(batch_id, wait=True)))
        while not reading.done():
            time.sleep(PAUSE_SECONDS)
            chaos.restart_the_fallen()
            if chaos.faults.total() < MOST_FAULTS:
                chaos.strike()
        found, batch = reading.result(), client.batch(batch_id)

    numbers = {number for number, _ in found}
    doubled = len(found) - len(numbers) + max(batch.finished - count, 0)
    faults = f"{chaos.faults.total()}: " + ", ".join(f"{times} {name}" for name, times in sorted(chaos.faults.items()))
    yield Figure.of(
        f"{count:,}", faults, len(expected.keys() - numbers), doubled, sum(expected[n] != rest for n, rest in found)
    )
