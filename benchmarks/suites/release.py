"""Each kind that the last release has, against that release: on one core, from a job as JSON to its result as JSON."""

import subprocess
from functools import partial

from benchmarks import workloads
from benchmarks.harness import Bench, in_turn
from benchmarks.peers import release
from benchmarks.results import Ratio
from benchmarks.solving import solver_for, time_solver
from tests.support.processes import write_jobs

SECONDS, MOST_JOBS = 0.5, 200_000
NEW_KINDS = {f"scrabble.{name}" for name in ("best", "endgame", "simulate", "selfplay", "sample")}
TARGETS = dict.fromkeys(["ladder.neighbors", "ladder.all", "lexicon.search", "scrabble.check"], 3)


def solve_there(process: subprocess.Popen) -> None:
    process.stdin.write(b"\n")
    assert process.stdout.readline()


def compare(bench: Bench, kind: str) -> Ratio:
    each = time_solver(bench.words, workloads.of_kind(bench, kind, 200))
    jobs = workloads.of_kind(bench, kind, bench.count(min(int(SECONDS / each), MOST_JOBS)))
    command = release.solver_command(bench.words_path, write_jobs(bench.folder / "jobs.jsonl", jobs))
    with subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        ours, theirs = in_turn(solver_for(bench.words, jobs), partial(solve_there, process))
    return Ratio(f"`{kind}`", release.NAME, ours / len(jobs), theirs / len(jobs), TARGETS.get(kind, 1))


def measure(bench: Bench):
    return (compare(bench, kind) for kind in bench.kinds if kind not in NEW_KINDS)
