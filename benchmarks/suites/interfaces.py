"""Every kind through the command line, the Python client, frames and HTTP, on a warm worker. Times are whole calls."""

import json
from functools import partial
from statistics import fmean

import pyarrow as pa

import lexmill
from benchmarks import workloads
from benchmarks.harness import Bench, redis_server, run, timed, web_server, worker
from benchmarks.results import Figure, rounded
from benchmarks.solving import results_of, time_solver
from benchmarks.suites.bulk import over_http
from lexmill import Client
from tests.support.processes import LEXMILL, write_jobs

HEADER = ("kind", "one job, in ms", "1,000 jobs, in ms", "a large batch", "its jobs a second")
LARGE_BATCH_SECONDS = 1
LARGEST_BATCH = 200_000
LARGEST_OUTPUT_BYTES = 100_000_000
COMPARED = 200


def measure(bench: Bench):
    path, out = bench.folder / "jobs.jsonl", bench.folder / "out.jsonl"
    with (
        redis_server() as server,
        worker(server.url),
        web_server(server.url, *bench.lexicon_option) as http,
        Client(server.url) as client,
    ):
        client.add_lexicon("timed", bench.words)

        def written() -> list:
            with out.open() as lines:
                return [json.loads(line)["result"] for line, _ in zip(lines, range(COMPARED), strict=False)]

        def through_python(jobs: list[dict], first: list) -> None:
            for outcome in client.results(client.submit(jobs, lexicon="timed").id, wait=True):
                first += [outcome.result] if len(first) < COMPARED else []

        def time_all(jobs: list[dict]) -> list[float]:
            write_jobs(path, jobs)
            typed, command = [], [*LEXMILL, "run", path, "-o", out, "--redis", server.url, "--lexicon", "timed"]
            times, from_command = [timed(partial(run, *command))], written()
            times.append(timed(partial(through_python, jobs, typed)))
            table = pa.Table.from_pylist(jobs)
            times.append(timed(partial(lexmill.run_frame, table, lexicon="timed", redis=server.url)))
            times.append(timed(partial(over_http, http, path, out)))
            if jobs[0]["kind"] != "lexicon.info":  # it names its lexicon, which the server knows by another name
                assert (
                    from_command
                    == written()
                    == [result.model_dump(mode="json", exclude_unset=True) for result in typed]
                )
            return times

        for kind in bench.kinds:
            sample = workloads.of_kind(bench, kind, 50)
            result_bytes = fmean(map(len, results_of(bench.words, sample)))
            in_time = LARGE_BATCH_SECONDS / time_solver(bench.words, sample)
            large = bench.count(int(min(in_time, LARGEST_OUTPUT_BYTES / result_bytes, LARGEST_BATCH)))
            jobs = workloads.of_kind(bench, kind, max(large, 1000))
            time_all(sample)
            if len(jobs) > 1000:  # so that no interface is charged for an index that only bulk repays
                over_http(http, write_jobs(path, jobs), out)
            one, thousand = time_all(jobs[:1]), time_all(jobs[:1000])
            many = time_all(jobs) if len(jobs) > 1000 else thousand
            rates = " / ".join(rounded(len(jobs) / seconds, 2) for seconds in many)
            waits = (" / ".join(rounded(1000 * seconds, 2) for seconds in times) for times in (one, thousand))
            yield Figure.of(f"`{kind}`", *waits, f"{len(jobs):,}", rates)
