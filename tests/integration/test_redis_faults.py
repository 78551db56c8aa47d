"""A Redis that restarts, drops its connections, fills up or is set up wrongly."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexmill import Client, NotFinishedError, RedisFullError, RedisUnavailableError
from lexmill.wire.chunks import CHUNK_JOBS
from tests.support.batches import assert_undisturbed, mixed_jobs, submit_in_chunks
from tests.support.environment import wait_until
from tests.support.processes import DURABLE, LEXMILL, lexmill, write_jobs

LADDER = {"kind": "ladder", "start": "cat", "end": "dog"}


def restart(server):
    server.kill()
    server.start()


def drop_connections(server):
    for kind in ("normal", "pubsub"):
        server.admin.client_kill_filter(_type=kind, skipme=True)
    server.admin.script_flush()


@pytest.mark.parametrize("fault", [restart, drop_connections])
def test_workers_and_waiting_clients_go_on(start_redis, start_worker, fault):
    server, jobs = start_redis(*DURABLE), mixed_jobs(600)
    worker = start_worker(server.url, processes=2, solver="Slow", SLICE_SECONDS="0.1")
    with Client(server.url) as client, ThreadPoolExecutor() as threads:
        batch = submit_in_chunks(client, jobs)
        waiting = threads.submit(lambda: b"".join(client.result_blocks(batch.id, wait=True, timeout=90)))
        for finished in (40, 200, 400):
            wait_until(lambda least=finished: client.poll(batch.id).finished >= least)
            fault(server)
        assert_undisturbed(client, batch, jobs, waiting.result())
    assert "Traceback" not in worker.log


def test_a_submission_goes_on_across_a_restart(start_redis):
    server = start_redis(*DURABLE)

    def jobs():
        yield from [LADDER] * (CHUNK_JOBS + 1)
        restart(server)
        yield from [LADDER] * (CHUNK_JOBS + 1)

    with Client(server.url) as client:
        assert client.submit(jobs()).total == 2 * (CHUNK_JOBS + 1)


def test_a_submission_that_redis_forgot_does_not_look_whole(server, client):
    def jobs():
        yield from [LADDER] * (CHUNK_JOBS + 1)
        restart(server)

    with pytest.raises(RedisUnavailableError, match="submit it again"):
        client.submit(jobs())
    assert server.batch_keys() == []


def test_a_timeout_holds_while_redis_is_away(server, client):
    batch = client.submit([LADDER])
    with pytest.raises(NotFinishedError, match="Redis does not answer"):
        client.batch(batch.id, wait=True, timeout=0.5, on_progress=lambda _: server.kill())


def test_a_full_redis_refuses_new_work_keeps_the_old_and_goes_on(server, client, start_worker, start_service, tmp_path):
    jobs = mixed_jobs(200)
    batch, spare = submit_in_chunks(client, jobs), client.submit([LADDER])
    server.admin.config_set("maxmemory", 1)
    refused = lexmill("submit", write_jobs(tmp_path / "jobs.jsonl", [LADDER]), "--redis", server.url)
    assert (refused.returncode, refused.stdout) == (4, "")
    assert "raise its maxmemory" in refused.stderr
    with pytest.raises(RedisFullError):
        client.submit([LADDER])

    start_worker(server.url).wait_for_log("is full")
    start_service([*LEXMILL, "poll", batch.id, "--wait", "--redis", server.url]).wait_for_log("workers are paused")
    assert client.cancel(spare.id).status == "cancelled"
    client.delete(spare.id)
    server.admin.config_set("maxmemory", 0)
    assert_undisturbed(client, batch, jobs)


def test_new_work_stops_short_of_maxmemory_to_leave_room_for_results(server, client):
    server.admin.config_set("maxmemory", int(server.admin.info("memory")["used_memory"] * 1.3))
    with pytest.raises(RedisFullError, match="kept for results"):
        client.submit([LADDER])


@pytest.mark.parametrize("command", [["worker"], ["submit", "-"]])
def test_a_server_that_may_evict_is_refused(start_redis, command):
    done = lexmill(*command, "--redis", start_redis("--maxmemory-policy", "volatile-lru").url)
    assert done.returncode == 4
    assert "set `maxmemory-policy noeviction`" in done.stderr


def test_a_server_that_does_not_persist_is_named_at_start(start_redis, start_worker):
    assert "does not persist" in start_worker(start_redis().url).log
    assert "does not persist" not in start_worker(start_redis(*DURABLE).url).log


def test_a_killed_producer_leaves_nothing_whole_and_its_key_can_be_used_again(server, client, start_worker, tmp_path):
    path = write_jobs(tmp_path / "jobs.jsonl", [LADDER] * 10_000)
    command = ["submit", "--key", "nightly", "--redis", server.url]
    with subprocess.Popen([*LEXMILL, *command, "-"], stdin=subprocess.PIPE) as producer:
        producer.stdin.write(path.read_bytes()[:200_000])
        producer.stdin.flush()
        (orphan,) = wait_until(lambda: [batch for batch in client.status().batches if batch.total])
        producer.kill()
    start_worker(server.url)
    wait_until(lambda: client.status().queue_depth == 0)
    assert client.poll(orphan.id).status == "running"

    batch_id = lexmill(*command, path).stdout.strip()
    assert lexmill(*command, "-", input=path.read_text()).stdout.strip() == batch_id != orphan.id
    assert client.poll(batch_id, wait=True).done == 10_000

    seconds, _ = server.admin.time()
    assert server.admin.zscore("lexmill:active", orphan.id) / 1000 <= seconds + 61
    server.admin.zadd("lexmill:active", {orphan.id: 1})  # as it is when that minute has passed
    wait_until(lambda: not server.admin.keys(f"*{orphan.id}*"))
