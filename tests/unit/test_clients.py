"""Both clients, with a real worker on fakeredis."""

import inspect
import json
import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from fakeredis import FakeAsyncRedis

from lexmill import AsyncClient, Client, InputError, RedisUnavailableError
from lexmill.models import LadderJob, LadderResult, PuzzleJob
from lexmill.wire.chunks import CHUNK_JOBS
from lexmill_local.session import open_client

CAT_TO_DOG = {"kind": "ladder", "start": "cat", "end": "dog"}
MANY_JOBS = CHUNK_JOBS + 100


@pytest.fixture(scope="module")
def client():
    with open_client(None) as client:
        yield client


def test_submit_poll_and_results(client):
    batch = client.submit([CAT_TO_DOG, LadderJob(start="cat", end="hat", id=2), {"kind": "nope"}])
    first, second, third = client.results(batch.id, wait=True)
    assert isinstance(first.result, LadderResult)
    assert (first.job, first.result.steps) == (f"{batch.id}.1", 3)
    assert (second.id, second.result.ladder) == (2, ["cat", "hat"])
    assert (third.status, third.error.code, third.error.line) == ("failed", "invalid_job", 3)
    assert client.poll(f"{batch.id}.2") == second == pickle.loads(pickle.dumps(second))
    assert (client.poll(batch.id).done, client.poll(batch.id).failed) == (2, 1)


def test_solve(client):
    assert client.solve({"kind": "scrabble", "letters": "hat"}).result.words[0].word == "hat"


def test_the_async_client_gives_the_same(client):
    async def ask():
        batch = await asynchronous.submit([CAT_TO_DOG])
        return [outcome.result async for outcome in asynchronous.results(batch.id, wait=True)]

    portal, asynchronous = client._running()
    assert portal.call(ask) == [client.solve(CAT_TO_DOG).result]


def public_methods(client_type):
    members = inspect.getmembers(client_type)
    return {name: list(inspect.signature(member).parameters) for name, member in members if not name.startswith("_")}


def test_both_clients_have_the_same_methods_and_parameters():
    assert public_methods(Client) == public_methods(AsyncClient)


def test_a_stream_gives_every_result_and_leaves_nothing(client):
    with client.stream({**CAT_TO_DOG, "id": number} for number in range(MANY_JOBS)) as stream:
        ids = [json.loads(line)["id"] for block in stream for line in block.splitlines()]
    assert (ids, stream.batch.done) == (list(range(MANY_JOBS)), MANY_JOBS)
    assert stream.id not in [batch.id for batch in client.batches()]


def test_a_job_that_is_not_json_fails_alone(client):
    batch = client.submit([{**CAT_TO_DOG, "id": "odd", "meta": {"x": object()}}, {**CAT_TO_DOG, "id": np.int64(2)}])
    assert [(outcome.id, outcome.status) for outcome in client.results(batch.id, wait=True)] == [
        ("odd", "failed"),
        (2, "done"),
    ]


def test_a_grid_model_whose_cells_are_spaces_arrives_as_it_was(client):
    assert client.solve(PuzzleJob(grid=[["a", " ", "b"]], words=["ab"])).result.cols == 3


def test_jobs_may_come_from_a_cursor_that_is_bound_to_its_thread(client):
    rows = sqlite3.connect(":memory:").execute("select 'cat' union select 'dog'")
    assert client.submit({"kind": "scrabble", "letters": letters} for (letters,) in rows).total == 2


def test_a_word_list_file_is_given_as_a_path(client, tmp_path):
    (tmp_path / "own.txt").write_text("cat\ndat\ndot\ndog\n")
    assert client.solve(CAT_TO_DOG, lexicon=tmp_path / "own.txt").result.ladder == ["cat", "dat", "dot", "dog"]


def test_threads_may_share_a_client(client):
    with ThreadPoolExecutor(8) as threads:
        ids = threads.map(lambda n: client.solve({**CAT_TO_DOG, "id": n}).id, range(40))
    assert list(ids) == list(range(40))


def test_one_job_passed_to_submit_is_a_clear_error(client):
    with pytest.raises(InputError, match="use solve for one job"):
        client.submit(CAT_TO_DOG)


def test_with_no_redis_the_client_says_how_to_start_one():
    with pytest.raises(RedisUnavailableError, match="lexmill up"):
        Client()


async def test_an_async_iterable_is_submitted_whole(fake_server):
    async def jobs():
        for number in range(MANY_JOBS):
            yield {"kind": "ladder", "id": number}

    async with AsyncClient(FakeAsyncRedis(server=fake_server)) as client:
        batch = await client.submit(jobs())
        assert [outcome.id async for outcome in client.results(batch.id)] == list(range(MANY_JOBS))
