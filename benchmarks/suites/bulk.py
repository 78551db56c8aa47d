"""A million ladders by other ways in and out, against `lexmill run` on JSON Lines with the same warm worker."""

from collections import deque
from functools import partial

from benchmarks import workloads
from benchmarks.harness import Bench, in_turn, redis_server, run, web_server, worker
from benchmarks.results import Ratio
from lexmill import Client
from tests.support.processes import DURABLE, LEXMILL, write_jobs


def over_http(http, jobs_path, out_path) -> None:
    with jobs_path.open("rb") as jobs:
        path = http.post("/batches", content=jobs).headers["location"]
    with (
        http.stream("GET", f"{path}/results?wait=600", headers={"Accept-Encoding": "identity"}) as answer,
        out_path.open("wb") as out,
    ):
        out.writelines(answer.iter_raw())


def through_client(client: Client, jobs: list[dict], lexicon) -> None:
    deque(client.results(client.submit(jobs, lexicon=lexicon).id, wait=True), 0)


def measure(bench: Bench):
    jobs = workloads.ladders(bench, bench.count(1_000_000))
    lines, table, out = write_jobs(bench.folder / "jobs.jsonl", jobs), bench.folder / "jobs.csv", bench.folder / "out"
    table.write_text("start,end\n" + "".join(f"{job['start']},{job['end']}\n" for job in jobs))
    with (
        redis_server(*DURABLE) as server,
        worker(server.url),
        web_server(server.url, *bench.lexicon_option) as http,
        Client(server.url) as client,
    ):
        command = partial(run, *LEXMILL, "run", "-o", out, "--redis", server.url, *bench.lexicon_option)
        ways = {
            "CSV in": (partial(command, table), 0.7),
            "CSV in and out": (partial(command, table, "--format", "csv"), 0.7),
            "the Python client, with typed results": (partial(through_client, client, jobs, bench.lexicon), 0.5),
            "HTTP upload and download": (partial(over_http, http, lines, out), 0.7),
            "no server": (partial(run, *LEXMILL, "run", lines, "-o", out, *bench.lexicon_option), None),
        }
        works = [partial(command, lines), *(solve for solve, _ in ways.values())]
        theirs, *times = in_turn(*works, outputs=[out] * len(works))
        for (way, (_, target)), ours in zip(ways.items(), times, strict=True):
            yield Ratio(way, "JSON Lines", ours / len(jobs), theirs / len(jobs), target)
