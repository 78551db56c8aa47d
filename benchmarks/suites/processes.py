"""What a second solver process gains, on work that the solvers dominate."""

from benchmarks import workloads
from benchmarks.harness import Bench, Ratio
from benchmarks.suites.files import time_lexmill
from tests.support.processes import write_jobs


def measure(bench: Bench):
    jobs = workloads.racks(bench, bench.count(300_000), blanks=2, limit=3)
    path, out = write_jobs(bench.folder / "jobs.jsonl", jobs), bench.folder / "ours.jsonl"
    two, one = (time_lexmill(bench, path, out, processes) / len(jobs) for processes in (2, 1))
    yield Ratio("racks with 2 blanks, best 3, two solver processes", "one solver process", two, one, 1.6)
