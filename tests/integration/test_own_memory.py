"""Our own processes stay small, whatever their clients and inputs do."""

import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil

from lexmill.lexicons.word_list import built_in
from tests.support.environment import wait_until
from tests.support.processes import LEXMILL, json_lines, lexmill, peak_megabytes, write_jobs

HUGE = {"kind": "scrabble", "letters": "?" * 15}
MOST_MEGABYTES = 250


def ask(web, path):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect((web.base_url.host, web.base_url.port))
    connection.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return connection


def test_downloads_that_are_broken_off_or_never_read_hold_little_and_end(server, client, start_worker, start_web):
    start_worker(server.url)
    batch = client.batch(client.submit([HUGE] * 6).id, wait=True)
    web = start_web(server.url, LEXMILL_SEND_TIMEOUT="4")
    process = psutil.Process(web.service.process.pid)
    for _ in range(30):
        with ask(web, f"/batches/{batch.id}/results") as connection:
            assert b"200 OK" in connection.recv(100)
            connection.recv(100)
    with ExitStack() as stack:
        paths = [f"/batches/{batch.id}/results", f"/jobs/{batch.id}.1"] * 20
        for connection in [stack.enter_context(ask(web, path)) for path in paths]:
            assert b"200 OK" in connection.recv(100)
        wait_until(
            lambda: not [one for one in process.net_connections("tcp") if one.raddr] and process.num_fds() < 40, 60
        )
    assert len(web.get(f"/batches/{batch.id}/results").text.splitlines()) == 6
    assert peak_megabytes(process) < MOST_MEGABYTES
    assert "Traceback" not in web.service.log


def test_a_cheap_request_is_answered_beside_costly_ones(server, start_worker, start_web):
    start_worker(server.url, solver="Slow", SLICE_SECONDS="0.2")
    web = start_web(server.url)
    with ThreadPoolExecutor(61) as threads:
        costly = [threads.submit(web.get, f"/words/{'_' * 6}{chr(97 + n % 26)}{chr(97 + n // 26)}") for n in range(60)]
        wait_until(lambda: server.admin.zcard("lexmill:active"))
        assert web.get("/words/hat").json()[0] == "hat"
        assert not all(request.done() for request in costly)
        web.service.kill()


def test_run_with_no_server_waits_for_a_reader_that_pauses(tmp_path):
    path = write_jobs(tmp_path / "jobs.jsonl", [HUGE] * 2000)
    with subprocess.Popen([*LEXMILL, "run", path], stdout=subprocess.PIPE) as run:
        run.stdout.read(100)
        process = psutil.Process(run.pid)
        wait_until(lambda: sum(child.cpu_percent(0.5) for child in process.children()) == 0, 60)
        assert peak_megabytes(process) < MOST_MEGABYTES
        run.kill()


def test_words_with_too_many_neighbours_cost_nothing_and_fail_only_their_own_ladders(tmp_path):
    words = tmp_path / "chinese.txt"
    words.write_text("\n".join([*map(chr, range(0x4E00, 0x4E00 + 20_000)), "中国", "中文"]))
    jobs = [{"kind": "ladder", "start": "中国", "end": "中文"}, {"kind": "ladder", "start": "中", "end": "一"}]
    done = lexmill("run", write_jobs(tmp_path / "jobs.jsonl", jobs), "--lexicon", words, LEXMILL_INDEX_MEMORY_MB="1024")
    two_letters, one_letter = json_lines(done.stdout)
    assert (two_letters["result"]["steps"], one_letter["error"]["code"]) == (1, "too_large")
    assert "too many neighbours" in one_letter["error"]["message"]


def test_an_index_that_needs_too_much_memory_fails_its_jobs_and_no_others(tmp_path):
    words = tmp_path / "long.txt"
    words.write_text(
        "\n".join(word + ending for word in built_in("english").words for ending in ("", "qx", "jz", "kv", "wf", "yb"))
    )
    jobs = [{"kind": "scrabble", "letters": "abc"}] * 3 + [{"kind": "lexicon.contains", "word": "catqx"}]
    path = write_jobs(tmp_path / "jobs.jsonl", jobs)
    lexmill("run", path)  # so that the kernels are compiled
    *racks, contains = json_lines(lexmill("run", path, "--lexicon", words, LEXMILL_INDEX_MEMORY_MB="512").stdout)
    assert all("LEXMILL_INDEX_MEMORY_MB" in line["error"]["message"] for line in racks)
    assert contains["result"]["is_word"]


def test_room_that_solvers_only_reserve_does_not_count_against_a_job(tmp_path):
    jobs = [
        {"kind": "scrabble.moves", "rack": "retain?"},
        {"kind": "puzzle", "grid": ["cat"], "words": ["cat"]},
        {"kind": "puzzle.boggle", "grid": ["pers", "latg", "sine", "ters"], "lexicon": "common"},
        {"kind": "puzzle.boggle", "grid": ["ca", "ts"]},
        {"kind": "puzzle.boggle", "grid": ["ab", "cd"], "lexicon": "offensive"},
    ]
    done = lexmill("run", write_jobs(tmp_path / "jobs.jsonl", jobs), "--processes", 1, LEXMILL_SOLVER_MEMORY_MB="512")
    assert [line["error"] for line in json_lines(done.stdout)] == [None] * 5


def test_a_boggle_search_that_is_too_long_says_so(tmp_path):
    (tmp_path / "words.txt").write_text("a" * 30)
    job = json.dumps({"kind": "puzzle.boggle", "grid": ["aaaaa"] * 5})
    (line,) = json_lines(lexmill("run", "-", "--lexicon", tmp_path / "words.txt", input=job).stdout)
    assert "chains of dice" in line["error"]["message"]
