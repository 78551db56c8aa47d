"""A million ladders by other ways in and out, against `lexmill run` on JSON Lines with the same warm worker."""

from collections import deque
from functools import partial

from benchmarks import workloads
from benchmarks.harness import Bench, Ratio, redis_server, run, timed, web_server, worker
from lexmill import Client
from tests.support.processes import LEXMILL, write_jobs


def over_http(http, jobs_path, out_path) -> None:
    with jobs_path.open("rb") as jobs:
        path = http.post("/batches", content=jobs).headers["location"]
    with (
        http.stream("GET", f"{path}/results?wait=600", headers={"Accept-Encoding": "identity"}) as answer,
        out_path.open("wb") as out,
    ):
        out.writelines(answer.iter_raw())


def measure(bench: Bench):
    jobs = workloads.ladders(bench, bench.count(1_000_000))
    lines, table, out = write_jobs(bench.folder / "jobs.jsonl", jobs), bench.folder / "jobs.csv", bench.folder / "out"
    table.write_text("start,end\n" + "".join(f"{job['start']},{job['end']}\n" for job in jobs))
    with (
        redis_server() as server,
        worker(server.url),
        web_server(server.url, *bench.lexicon_option) as http,
        Client(server.url) as client,
    ):
        command = partial(run, *LEXMILL, "run", "-o", out, "--redis", server.url, *bench.lexicon_option)
        ways = {
            "Python client, typed results": (
                lambda: deque(client.results(client.submit(jobs, lexicon=bench.lexicon).id, wait=True), 0),
                0.5,
            ),
            "HTTP upload and download": (partial(over_http, http, lines, out), 0.7),
            "CSV in": (partial(command, table), 0.5),
            "CSV in and out": (partial(command, table, "--format", "csv"), None),
            "no server": (partial(run, *LEXMILL, "run", lines, "-o", out, *bench.lexicon_option), None),
        }
        theirs = timed(partial(command, lines), repeats=2) / len(jobs)
        for way, (solve, target) in ways.items():
            yield Ratio(way, "`lexmill run`", timed(solve, repeats=2) / len(jobs), theirs, target)
