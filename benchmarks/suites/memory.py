"""Memory: the producer's, the worker's, each solver's own, and Redis's for each result."""

from benchmarks import workloads
from benchmarks.harness import Bench, memory_field, peak_memory, redis_server, worker
from benchmarks.results import Figure, megabytes
from tests.support.processes import LEXMILL, write_jobs

HEADER = ("jobs", "`run`, peak", "worker, peak", "solver's own", "Redis, a result", "`run` with no server, peak")


def measure(bench: Bench):
    million = bench.count(1_000_000)
    for noun, make_jobs, times in [
        ("ladders", workloads.ladders, 1),
        ("ladders", workloads.ladders, 10),
        ("racks of 7", workloads.racks, 1),
    ]:
        path = write_jobs(bench.folder / "jobs.jsonl", make_jobs(bench, million))
        path.write_bytes(path.read_bytes() * times)
        command = [*LEXMILL, "run", path, *bench.lexicon_option]
        with redis_server() as server, worker(server.url) as working:
            empty = server.admin.info("memory")["used_memory"]
            producer = peak_memory(*command, "--redis", server.url, "--keep", "1h")
            stored = server.admin.info("memory")["used_memory"] - empty
            worker_peak = memory_field(working.process.pid, "VmHWM")
            solver = max(memory_field(child.pid, "RssAnon") for child in working.children())
        yield Figure.of(
            f"{million * times:,} {noun}",
            *map(megabytes, (producer, worker_peak, solver)),
            f"{stored / million / times:.0f} B",
            megabytes(peak_memory(*command)),
        )
