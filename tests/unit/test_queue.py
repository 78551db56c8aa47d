"""The Redis steps, driven by hand on fakeredis."""

from datetime import timedelta

import pytest

from lexmill import (
    InputError,
    KeyConflictError,
    NotFinishedError,
    RedisUnavailableError,
    TooLargeError,
    UnknownIdError,
    limits,
)
from lexmill.lexicons.word_list import WordList
from lexmill.store import tasks, upload
from lexmill.store.tasks import TaskQueue
from lexmill.wire.chunks import CHUNK_JOBS, Chunk, gather
from lexmill.wire.reports import WorkerReport
from lexmill.wire.result_line import done_template
from lexmill.wire.solving import Assignment, Solved, Tally, cut_rest, segment_of

RESULT = b'{"letters":"","count":0,"words":[]}'
REPORT = WorkerReport("worker", "release-1", 1, 0, 0, [])


def jobs(count):
    return [{"kind": "scrabble", "letters": "", "id": n} for n in range(1, count + 1)]


async def take(queue):
    _, batch_id, first = (await queue.claim()).split(":")
    return await queue.load(batch_id, int(first))


def solved(assignment, count=None):
    chunk = Chunk.unpack(assignment.chunk)
    numbers = range(assignment.first, assignment.first + (count or len(chunk)))
    lines = b"".join(done_template(assignment.batch, "scrabble") % (n, b"%d" % n, b"null", RESULT) for n in numbers)
    return Solved([segment_of(lines, len(numbers))], [Tally("scrabble", len(numbers))], cut_rest(chunk, len(numbers)))


async def work(queue, count=None):
    assignment = await take(queue)
    assert await queue.commit(assignment, solved(assignment, count))
    return assignment


async def statuses(producer, batch):
    return [(outcome.id, outcome.status) async for outcome in producer.results(batch.id)]


async def test_a_job_goes_from_queued_through_running_to_done(producer, queue):
    batch = await producer.submit(jobs(1))
    seen = [(await producer.poll(f"{batch.id}.1")).status, batch.status]
    assignment = await take(queue)
    seen += [(await producer.poll(id)).status for id in (f"{batch.id}.1", batch.id)]
    await queue.commit(assignment, solved(assignment))
    seen += [(await producer.poll(id)).status for id in (f"{batch.id}.1", batch.id)]
    assert seen == ["queued", "queued", "running", "running", "done", "done"]


async def test_one_commit_stores_several_segments_and_queues_the_rest(producer, queue):
    batch = await producer.submit(jobs(6))
    assignment = await take(queue)
    whole, later = solved(assignment, 5), solved(Assignment(batch.id, 3, assignment.chunk, assignment.lexicons), 3)
    whole.segments = solved(assignment, 2).segments + later.segments
    assert await queue.commit(assignment, whole)
    assert await statuses(producer, batch) == [*((number, "done") for number in range(1, 6)), (6, "queued")]
    assert [(await producer.poll(f"{batch.id}.{number}")).id for number in range(1, 7)] == [1, 2, 3, 4, 5, 6]


async def test_a_second_commit_changes_nothing(producer, queue):
    batch = await producer.submit(jobs(10))
    assignment = await work(queue, count=4)
    assert not await queue.commit(assignment, solved(assignment))
    assert (await producer.batch(batch.id)).done == 4


async def test_the_rest_of_a_chunk_is_queued_again_and_results_keep_their_order(producer, queue):
    batch = await producer.submit(jobs(7))
    await work(queue, count=3)
    earlier, later = await take(queue), await take(queue)
    await queue.commit(later, solved(later))
    assert [status for _, status in await statuses(producer, batch)] == ["done"] * 3 + ["running"] * 2 + ["done"] * 2
    await queue.commit(earlier, solved(earlier))
    assert await statuses(producer, batch) == [(n, "done") for n in range(1, 8)]


async def test_a_task_comes_back_when_its_lease_runs_out(producer, queue, monkeypatch):
    await producer.submit(jobs(1))
    monkeypatch.setattr(tasks, "LEASE_MS", -1)
    task = await queue.claim()
    monkeypatch.undo()
    assert await queue.claim() == task
    assert await queue.claim() is None


async def test_batches_take_turns_and_a_small_one_goes_first(producer, queue):
    one, other = await producer.submit(jobs(3 * CHUNK_JOBS)), await producer.submit(jobs(3 * CHUNK_JOBS))
    turns = [(await take(queue)).batch for _ in range(3)]
    small = await producer.submit(jobs(1))
    turns += [(await take(queue)).batch for _ in range(3)]
    assert turns == [one.id, other.id, one.id, small.id, other.id, one.id]


async def test_waiting_work_never_expires_and_an_ended_batch_expires_whole(producer, queue):
    redis = queue.connection.redis
    batch = await producer.submit(jobs(2), key="k", keep=timedelta(hours=1), lexicon=WordList.of("own", ["cat"]))
    assert {await redis.ttl(key) for key in await redis.keys()} == {-1}
    await work(queue)
    assert {round(await redis.ttl(key), -2) for key in await redis.keys()} == {3600}
    assert (await producer.batch(batch.id)).expires_at is not None


async def test_delete_leaves_no_key_even_with_a_chunk_in_hand(producer, queue):
    batch = await producer.submit(jobs(3 * CHUNK_JOBS), key="k", lexicon=WordList.of("own", ["cat"]))
    await work(queue, count=5)
    assignment = await take(queue)
    await producer.delete(batch.id)
    assert not await queue.commit(assignment, solved(assignment))
    assert await queue.connection.redis.keys() == []


async def test_cancel_keeps_finished_results_and_the_ids_of_the_rest(producer, queue):
    batch = await producer.submit(jobs(3))
    await work(queue, count=1)
    cancelled = await producer.cancel(batch.id)
    assert (cancelled.status, cancelled.done, cancelled.cancelled) == ("cancelled", 1, 2)
    assert await statuses(producer, batch) == [(1, "done"), (2, "cancelled"), (3, "cancelled")]
    assert [outcome.id async for outcome in producer.results(batch.id, wait=True, status="cancelled")] == [2, 3]
    assert await queue.claim() is None


async def test_a_key_gives_the_same_batch_until_that_is_cancelled(producer):
    first = await producer.submit(jobs(2), key="k")
    assert (await producer.submit(jobs(2), key="k")).id == first.id
    for other in ({"jobs": jobs(3)}, {"jobs": jobs(2), "lexicon": "common"}):
        with pytest.raises(KeyConflictError):
            await producer.submit(**other, key="k")
    assert [batch.id for batch in (await producer.status()).batches] == [first.id]
    await producer.cancel(first.id)
    assert (await producer.submit(jobs(3), key="k")).id != first.id


async def test_a_submission_that_raises_leaves_nothing(producer, queue):
    def failing():
        yield from jobs(CHUNK_JOBS + 1)
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await producer.submit(failing())
    assert await queue.connection.redis.keys() == []


async def test_a_batch_whose_producer_died_is_swept_away(producer, queue, monkeypatch):
    unsealed = producer._upload(None, None, None, timedelta(days=1))
    await unsealed.add(next(gather([(1, b"{}")])))
    await work(queue)
    assert (await producer.batch(unsealed.id)).status == "running"  # every job is done, but it is not whole
    monkeypatch.setattr(upload, "LEASE_SECONDS", -1)
    await unsealed.add()
    await queue.leave()
    assert await queue.connection.redis.keys() == []
    await unsealed.__aexit__()


async def test_too_many_jobs_are_refused(producer, queue, monkeypatch):
    monkeypatch.setattr(limits, "BATCH_JOBS", CHUNK_JOBS)
    with pytest.raises(TooLargeError, match="at most 16,384 jobs"):
        await producer.submit(jobs(CHUNK_JOBS + 1))
    assert await queue.connection.redis.keys() == []


async def test_a_batch_keeps_its_words_whatever_happens_to_the_name(producer, queue):
    old, new = WordList.of("old", ["cat"]), WordList.of("new", ["dog"])
    await producer.add_lexicon("Pets", old)
    await producer.submit(jobs(1), lexicon="pets")
    await producer.add_lexicon("pets", new)
    await producer.remove_lexicon("pets")
    redis = queue.connection.redis
    assert await redis.hget(f"lexmill:lexicon:{old.sha256}", "words") == old.pack()
    lexicons = (await work(queue)).lexicons
    assert lexicons.default_sha256 == lexicons.named["pets"] == old.sha256
    assert await redis.keys("*lexicon*") == []


async def test_an_unknown_default_lexicon_is_refused_at_once(producer):
    with pytest.raises(InputError, match="unknown lexicon 'comon'; did you mean 'common'"):
        await producer.submit(jobs(1), lexicon="comon")


async def test_a_batch_stays_with_its_release_while_that_has_a_worker(producer, queue, caplog):
    newer = TaskQueue(queue.connection, "other", "release-2")
    await queue.heartbeat(REPORT, [], stalled=False)
    batch = await producer.submit(jobs(2))
    await work(queue, count=1)
    assert await newer.claim() is None
    await queue.leave()
    await work(newer)
    assert (await producer.batch(batch.id)).releases == ["release-1", "release-2"]
    assert "different releases: release-1 and release-2" in caplog.text


async def test_a_wait_that_runs_out_says_that_no_worker_is_running(producer):
    batch = await producer.submit(jobs(1))
    with pytest.raises(NotFinishedError, match="no worker is running"):
        await producer.poll(batch.id, wait=True, timeout=0.01)


@pytest.mark.parametrize("id", ["nonsense", "a" * 16, "{batch}.2", "{batch}.0", "{batch}.x", "{batch}:chunks", ""])
async def test_unknown_ids(producer, id):
    batch = await producer.submit(jobs(1))
    with pytest.raises(UnknownIdError):
        await producer.poll(id.format(batch=batch.id))


async def test_an_empty_batch_is_done_at_once(producer):
    batch = await producer.submit([])
    assert (batch.status, batch.total, await statuses(producer, batch)) == ("done", 0, [])


async def test_a_batch_of_a_newer_format_is_left_alone(producer, queue):
    batch = await producer.submit(jobs(1))
    assert await queue.connection.redis.hincrby(f"lexmill:batch:{batch.id}", "format") == 3
    assert await queue.claim() is None
    with pytest.raises(RedisUnavailableError, match="a newer Lexmill stored this"):
        await producer.poll(batch.id)
