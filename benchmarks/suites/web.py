"""`GET /words` with racks that never repeat, from wrk with 64 connections on loopback."""

import re
import socket
import sys
import threading
from contextlib import ExitStack

from benchmarks import workloads
from benchmarks.harness import CORES, Bench, redis_server, run, service, web_server, worker
from benchmarks.results import Ratio
from lexmill import Client
from tests.support.environment import free_port, wait_until

SECONDS = 8
SCRIPT = """
local racks = io.lines("%s")
function request() return wrk.format("GET", "/words/" .. racks()) end
"""


def load(bench: Bench, address: str, racks: list[str]) -> float:
    (bench.folder / "racks").write_text("\n".join(racks))
    (bench.folder / "racks.lua").write_text(SCRIPT % (bench.folder / "racks"))
    report = run("wrk", "-t1", "-c64", f"-d{SECONDS}s", "-s", bench.folder / "racks.lua", address).decode()
    assert "Non-2xx" not in report, report
    return 1 / float(re.search(r"Requests/sec:\s+([\d.]+)", report)[1])


def measure(bench: Bench):
    racks = list(dict.fromkeys("".join(sorted(job["letters"])) for job in workloads.racks(bench, 1_000_000)))
    port, halves = free_port(), (racks[::2], racks[1::2])
    with redis_server() as server, ExitStack() as peers:
        for _ in range(CORES):
            command = [sys.executable, "-m", "benchmarks.peers.queues", "arq", server.url, "scrabble", bench.words_path]
            peers.enter_context(service(command, "Ready"))
        peers.enter_context(
            service([sys.executable, "-m", "benchmarks.peers.web", server.url, port], "Uvicorn running")
        )
        theirs = load(bench, f"http://127.0.0.1:{port}", racks)

    with (
        redis_server() as server,
        worker(server.url),
        web_server(server.url, *bench.lexicon_option) as http,
        ExitStack() as polls,
    ):
        http.get("/words/hat").raise_for_status()
        ours = load(bench, str(http.base_url), halves[0])
        yield Ratio("`GET /words`", "FastAPI awaiting an arq task", ours, theirs, 2)

        client = polls.enter_context(Client(server.url))
        polls.callback((done := threading.Event()).set)
        for _ in range(500):
            never_sealed = polls.enter_context(client.stream(iter(done.wait, True)))
            poll = polls.enter_context(socket.create_connection((http.base_url.host, http.base_url.port)))
            poll.sendall(f"GET /batches/{never_sealed.id}?wait=60 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        wait_until(lambda: len(server.admin.pubsub_channels()) >= 500)
        yield Ratio(
            "the same, beside 500 long polls", "the same without them", load(bench, str(http.base_url), halves[1]), ours
        )
