"""The kernels that `lexmill prepare --portable` makes for this processor's family, as the Docker image has them."""

import sys

from benchmarks import workloads
from benchmarks.harness import RUNS, Bench, run
from benchmarks.results import Ratio
from lexmill.system.processors import ANY_PROCESSOR, families_here
from tests.support.processes import write_jobs


def measure(bench: Bench):
    jobs = [job | {"limit": None} for job in workloads.of_kind(bench, "scrabble.moves", bench.count(2000))]
    command = [sys.executable, "-m", "benchmarks.solving", bench.words_path, write_jobs(bench.folder / "jobs", jobs)]
    home, family = {"LEXMILL_HOME": str(bench.folder / "home")}, families_here()[0]
    settings = [{}, *(home | {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": ""} for name in (family, ANY_PROCESSOR))]
    runs = ([float(run(*command, **environment)) for environment in settings] for _ in range(RUNS))
    native, ours, generic = map(min, zip(*runs, strict=True))
    yield Ratio(f"all moves, compiled for {family}", "compiled for this very processor", ours, native, 0.95)
    yield Ratio(f"all moves, compiled for {family}", "compiled for any processor", ours, generic)
