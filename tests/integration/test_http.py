import asyncio
import gzip
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from lexmill.games.kinds import KINDS
from tests.support.environment import ROOT, shared, wait_until
from tests.support.processes import json_lines, lexmill

LADDER = {"kind": "ladder", "start": "cat", "end": "dog"}


@pytest.fixture
def idle_web(server, start_web):
    """With no worker."""
    return start_web(server.url, LEXMILL_UPLOAD_MB="1")


@pytest.fixture
def web(server, start_worker, idle_web):
    start_worker(server.url)
    return idle_web


def fault(response):
    assert list(response.json()) == ["error"]
    assert list(response.json()["error"]) == ["code", "message"]
    return response.status_code, response.json()["error"]["code"]


def at_once(web, count, make_request):
    async def send_all():
        limits = httpx.Limits(max_connections=None)
        async with httpx.AsyncClient(base_url=web.base_url, limits=limits, timeout=60, trust_env=False) as http:
            return await asyncio.gather(*(make_request(http, number) for number in range(count)))

    return asyncio.run(send_all())


def test_a_job_is_queued_then_polled(server, idle_web, start_worker):
    queued = idle_web.post("/jobs?wait=0.05", json={**LADDER, "id": 7})
    assert (queued.status_code, list(queued.json()), queued.json()["status"]) == (202, ["job", "status"], "queued")
    assert idle_web.get(queued.headers["location"], params={"wait": 0.05}).json()["status"] == "queued"
    start_worker(server.url)
    line = idle_web.get(queued.headers["location"], params={"wait": 30}).json()
    assert (line["id"], line["result"]["steps"]) == (7, 3)
    assert idle_web.post("/jobs?wait=30", json=LADDER).json()["result"] == line["result"]


def test_errors_have_one_shape(idle_web):
    assert fault(idle_web.post("/jobs", json={"kind": "lader"})) == (422, "invalid_job")
    assert fault(idle_web.post("/jobs", content=b"\xff{")) == (422, "invalid_job")
    assert fault(idle_web.post("/jobs?wait=soon", json=LADDER)) == (422, "invalid_input")
    assert fault(idle_web.get("/words/" + "a" * 65)) == (413, "too_large")
    assert fault(idle_web.get("/jobs/aaaaaaaaaaaaaaaa.1")) == (404, "not_found")
    assert fault(idle_web.get("/batches/aaaaaaaaaaaaaaaa/results")) == (404, "not_found")
    assert fault(idle_web.get("/static/../app.py")) == (404, "not_found")
    assert fault(idle_web.put("/jobs")) == (405, "method_not_allowed")
    assert fault(idle_web.post("/batches", content="strat,end\n")) == (422, "invalid_input")
    assert fault(idle_web.post("/batches", params={"lexicon": __file__}, content="")) == (422, "invalid_input")


def test_size_limits_hold_after_decompression_too(server, idle_web):
    big = b"\n" * (5 << 20)
    for path in ("/jobs", "/batches", "/puzzles/read"):
        for content in (big, iter([big]), gzip.compress(big)):
            assert fault(idle_web.post(path, content=content)) == (413, "too_large")
    assert server.batch_keys() == []


def test_a_batch_from_upload_to_delete(server, web):
    body, key = gzip.compress("Start;End\nété;dog\ncat;dog\ncat\n".encode("cp1252")), {"Idempotency-Key": "k"}
    created = web.post("/batches", content=body, headers=key)
    path = created.headers["location"]
    assert (created.status_code, created.json()["total"]) == (202, 3)
    assert web.post("/batches", content=body, headers=key).headers["location"] == path
    assert fault(web.post("/batches", content="letters\nhat", headers=key)) == (409, "key_conflict")

    for coding in ("gzip", "zstd", "identity"):
        results = web.get(f"{path}/results?wait=30", headers={"Accept-Encoding": coding})
        assert results.headers.get("content-encoding", "identity") == coding
        assert [line["status"] for line in json_lines(results.text)] == ["done", "done", "failed"]
    assert [line["error"]["line"] for line in json_lines(web.get(f"{path}/results?status=failed").text)] == [4]
    assert ",été,dog," in web.get(f"{path}/results?format=csv").text
    assert web.post(f"{path}/cancel").json()["status"] == web.get(path).json()["status"] == "done"
    assert web.delete(path).status_code == 204
    assert server.batch_keys() == []


def test_results_whose_wait_runs_out_show_the_status_so_far(idle_web):
    path = idle_web.post("/batches?kind=ladder", content="cat dog\nhat cot\n").headers["location"]
    assert [line["status"] for line in json_lines(idle_web.get(f"{path}/results?wait=0.05").text)] == ["queued"] * 2
    assert idle_web.get(f"{path}?wait=0.05").json()["status"] == "queued"


def test_words_are_cached_in_any_order_and_leave_nothing_in_redis(server, start_web, start_worker):
    worker = start_worker(server.url)
    web = start_web(server.url)
    first = web.get("/words/hat")
    assert (first.json(), first.headers["cache-control"]) == (["hat", "ah", "ha", "at", "ta"], "private, max-age=60")
    assert fault(web.get("/words/hat?lexicon=nope")) == (422, "unknown_lexicon")
    assert server.batch_keys() == []
    worker.kill()
    assert web.get("/words/T%20H%20A").content == first.content
    assert web.get("/words/aht", headers={"If-None-Match": first.headers["etag"]}).status_code == 304


def test_a_server_on_a_word_list_of_its_own(server, start_web, start_worker):
    start_worker(server.url)
    web = start_web(server.url, "--lexicon", shared("lexicons/enable1.txt"))
    assert web.get("/words/hat").json() == ["hat", "ah", "ha", "at", "ta"]
    assert (web.get("/words/qi").json(), web.get("/words/qi?lexicon=english").json()) == ([], ["qi"])


def test_jobs_that_arrive_together_share_a_chunk_but_cannot_see_each_other(server, client, idle_web, start_worker):
    queued = at_once(idle_web, 60, lambda http, number: http.post("/jobs", json={**LADDER, "id": number}))
    ids = [response.json()["job"] for response in queued]
    assert server.admin.zcard("lexmill:queue") < 50
    members = [id for id in ids if server.admin.hexists(f"lexmill:batch:{id[:-2]}", "host")]
    assert fault(idle_web.get(f"/jobs/{members[0][:-2]}.2")) == (404, "not_found")
    assert idle_web.post(f"/batches/{members[0][:-2]}/cancel").json()["cancelled"] == 1

    start_worker(server.url)
    for number, id in enumerate(ids):
        (outcome,) = client.results(id[:-2], wait=True)
        assert (outcome.job, outcome.id, outcome.status) == (id, number, "cancelled" if id == members[0] else "done")
    assert client.batch(members[1][:-2]).total == 1
    wait_until(lambda: all(server.admin.ttl(key) > 0 for key in server.batch_keys()))
    for id in ids:
        client.delete(id[:-2])
    assert server.batch_keys() == []


def test_five_hundred_long_polls_take_few_connections(server, client, idle_web):
    batch_ids = [client.submit([LADDER]).id for _ in range(500)]

    async def poll_or_meddle(http, number):
        if number < 500:
            return (await http.get(f"/jobs/{batch_ids[number]}.1?wait=50")).json()["status"]
        await asyncio.to_thread(wait_until, lambda: len(server.admin.pubsub_channels()) == 500)
        connections = server.admin.info("clients")["connected_clients"]
        assert (await http.get("/healthz")).json() == {"status": "ok", "workers": 0}
        await asyncio.to_thread(lambda: list(map(client.cancel, batch_ids)))
        return connections

    *statuses, connections = at_once(idle_web, 501, poll_or_meddle)
    assert set(statuses) == {"cancelled"}
    assert connections < 40


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.test"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_pages_can_neither_submit_nor_read(idle_web, headers):
    assert fault(idle_web.post("/jobs", json=LADDER, headers=headers)) == (403, "forbidden")
    assert fault(idle_web.get("/metrics", headers=headers)) == (403, "forbidden")


def test_a_token_guards_all_but_the_page_and_health(server, start_web):
    web = start_web(server.url, LEXMILL_API_TOKEN="s3cr3t")
    assert [web.get(path).status_code for path in ("/", "/static/main.js", "/healthz")] == [200] * 3
    for path in ("/metrics", "/openapi.json", "/choices"):
        assert (
            fault(web.get(path))
            == fault(web.get(path, headers={"Authorization": b"Bearer s3cr3\xff"}))
            == (401, "unauthorized")
        )
        assert web.get(path, headers={"Authorization": "Bearer s3cr3t", "Host": "words.test"}).status_code == 200
    assert "s3cr3t" not in web.service.log


def test_with_no_token_it_refuses_to_listen_beyond_loopback(server):
    done = lexmill("serve", "--host", "0.0.0.0", "--port", 0, "--redis", server.url)
    assert (done.returncode, "LEXMILL_API_TOKEN" in done.stderr) == (2, True)


def test_redis_full_or_away_is_503_and_it_recovers(server, idle_web):
    server.admin.config_set("maxmemory", 1)
    assert fault(idle_web.post("/jobs", json=LADDER)) == (503, "redis_full")
    server.kill()
    for response in (
        idle_web.get("/healthz"),
        idle_web.get("/words/hat"),
        idle_web.post("/batches", content="letters\nhat"),
    ):
        assert (fault(response), response.headers["retry-after"]) == ((503, "redis_unavailable"), "2")
    server.start()
    assert idle_web.post("/jobs", json=LADDER).status_code == 202
    assert "Traceback" not in idle_web.service.log


def test_metrics(server, idle_web, start_worker):
    def metrics():
        families = text_string_to_metric_families(idle_web.get("/metrics").text)
        return {
            (s.name, s.labels.get("kind"), s.labels.get("status")): s.value
            for family in families
            for s in family.samples
        }

    idle_web.post("/batches?kind=ladder", content="cat dog\ncat\n")
    assert (metrics()["lexmill_queue_depth", None, None], metrics()["lexmill_workers_alive", None, None]) == (2, 0)
    assert metrics()["lexmill_oldest_waiting_seconds", None, None] > 0
    start_worker(server.url)
    assert wait_until(lambda: metrics().get(("lexmill_jobs_total", "ladder", "failed"))) == 1
    assert metrics()["lexmill_queue_depth", None, None] == 0


def test_the_schemas_examples_are_what_the_server_answers(web):
    schemas = web.get("/openapi.json").json()["components"]["schemas"]
    for model in (kind.job for kind in KINDS.values()):
        (job,) = schemas[model.__name__]["examples"]
        assert web.post("/jobs?wait=100", json=job).json()["result"] in schemas[model.result_type.__name__]["examples"]


def test_schemathesis_finds_no_fault(web, tmp_path):
    command = [Path(sys.executable).with_name("schemathesis"), "--config-file", ROOT / "schemathesis.toml", "run"]
    options = [f"{web.base_url}/openapi.json", "--checks", "all", "--max-examples", "10", "--seed", "1"]
    done = subprocess.run([*command, *options], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout[-6000:]
    assert "Traceback" not in web.service.log


def results_of(web, response):
    assert response.status_code == 202, response.text
    return json_lines(web.get(f"{response.headers['location']}/results?wait=60").text)


def test_a_file_may_come_in_a_form_with_its_options(web):
    sent = web.post("/batches", files={"file": ("pairs.txt", b"# mine\ncat dog\ncat\n")}, data={"kind": "ladder"})
    assert sent.json()["notes"] == ["pairs.txt: left out line 1 ('# mine') as a comment."]
    done, failed = results_of(web, sent)
    assert (done["result"]["steps"], failed["error"]["line"], failed["error"]["input"]) == (3, 3, "cat")
    assert web.get(sent.headers["location"]).json()["notes"] == sent.json()["notes"]
    assert fault(web.post("/batches", files={"a": b"letters\nhat", "b": b"letters\nat"})) == (422, "invalid_input")
    assert web.post("/puzzles/read", files={"file": b"cat\nack\n\ncat"}).json()[0]["words"] == ["cat"]


def test_a_charset_is_honoured_and_an_unknown_content_encoding_is_refused(web):
    polish, media = "word\nżółw\n".encode("cp1250"), "text/csv; charset=windows-1250"
    for request in ({"content": polish, "headers": {"Content-Type": media}}, {"files": {"f": ("a", polish, media)}}):
        (line,) = results_of(web, web.post("/batches?kind=lexicon.contains", **request))
        assert line["result"]["word"] == "żółw"
    for path in ("/batches", "/jobs", "/puzzles/read"):
        assert fault(web.post(path, content=b"x", headers={"Content-Encoding": "br"})) == (
            415,
            "unsupported_media_type",
        )


def test_a_word_list_is_put_under_a_name_within_the_upload_limit(web):
    added = web.put("/lexicons/Club", content=gzip.compress(b"hat\nat\nx-ray\n")).json()
    assert (added["name"], added["count"], "x-ray" in added["notes"][0]) == ("club", 2, True)
    assert web.get("/words/hat?lexicon=club").json() == ["hat", "at"]
    web.put("/lexicons/club", files={"file": ("club.txt", b"ah\n")})
    assert web.get("/words/hat?lexicon=club").json() == ["ah"]
    assert fault(web.put("/lexicons/english", content=b"cat")) == (422, "invalid_input")
    assert fault(web.put("/lexicons/club", content=b"")) == (422, "invalid_input")
    assert fault(web.put("/lexicons/club", content=gzip.compress(b"cat\n" * 300_000))) == (413, "too_large")
    assert web.delete("/lexicons/club").status_code == 204
    assert [lexicon["built_in"] for lexicon in web.get("/lexicons").json()] == [True] * 3


def test_a_review_over_http_agrees_with_the_command_and_leaves_nothing(web, server):
    game = ROOT / "examples" / "game.gcg"
    review = web.post("/games/review", params={"name": str(game)}, content=game.read_bytes()).json()
    assert review["turns"] == json_lines(lexmill("review", game, "--redis", server.url).stdout)
    assert review["positions"][0] == {"board": ["." * 15] * 15, "scores": [0, 0]}
    assert not server.batch_keys()
    assert fault(web.post("/games/review", content=b">Ann: A - +0 0\n" * 201)) == (413, "too_large")


def test_a_download_takes_the_name_that_is_asked_for_as_text(web):
    batch = web.post("/batches", json=LADDER).json()["batch"]
    response = web.get(f"/batches/{batch}/results", params={"format": "csv", "name": 'é"\r\nX: y'})
    assert response.headers["content-disposition"] == "attachment; filename*=UTF-8''%C3%A9%22%0D%0AX%3A%20y.csv"
