"""The client for asyncio, which holds the logic of both."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterable, Mapping, Sequence
from contextlib import aclosing, suppress
from datetime import timedelta
from typing import Any, Self, overload

from redis.asyncio import Redis

from lexmill.client.following import LAST_LOOK_SECONDS, OnProgress, follow
from lexmill.client.reading import BatchReader
from lexmill.client.streaming import Stream, Windows
from lexmill.client.submission import Chunks, JobLike, Jobs, as_they_come, on_this_thread
from lexmill.errors import InputError, LexmillError, NotFinishedError, UnknownIdError
from lexmill.lexicons.word_list import normalize_word
from lexmill.readers.job_source import job_source
from lexmill.readers.lexicon_choice import LeavesChoice, LexiconChoice, Words, load_leaves, load_lexicon, load_words
from lexmill.readers.par_lexicons import chunk_of
from lexmill.readers.word_list import read_word_list
from lexmill.store.batches import BatchStore, Page, split_job_id
from lexmill.store.connection import Connection
from lexmill.store.job_range import JobRange
from lexmill.store.lexicons import LexiconStore
from lexmill.store.overflow import Overflow
from lexmill.store.server import inspect_server
from lexmill.store.upload import Upload
from lexmill.text.durations import ANSWERED_KEEP, DEFAULT_KEEP
from lexmill.text.phrasing import counted, quote, unknown
from lexmill.wire.chunks import Chunk
from lexmill.wire.reports import Batch, LexiconReport, QueueReport, StoredBatch
from lexmill.wire.result_line import ResultT
from lexmill.wire.status import Status
lazy from lexmill.games.outcome import Answerable, Outcome, parse_outcome, parse_outcomes

RECONNECT_SECONDS = 60.0
SERVER_CHECK_SECONDS, MEMORY_CHECK_SECONDS = 5.0, 0.02
BATCH_POLL_SECONDS = 0.02
PAGES_AT_ONCE = 4


class AsyncClient:
    """Submits jobs and reads their results.

    `redis` is a URL or a client to take over. Without it, the server is the one in `LEXMILL_REDIS_URL`, or
    else that of a running `lexmill up`. If it goes away in mid-use, calls wait `reconnect_for` seconds for
    it. Every wait takes a `timeout` in seconds, and raises `NotFinishedError` when that runs out.
    """

    def __init__(
        self, redis: str | Redis | None = None, *, prefix: str | None = None, reconnect_for: float = RECONNECT_SECONDS
    ) -> None:
        self._connection = Connection(redis, prefix, reconnect_for)
        self._batches = BatchStore(self._connection)
        self._lexicons = LexiconStore(self._connection)
        self._server_is_fit_until = 0.0
        self._reading_pages = asyncio.Semaphore(PAGES_AT_ONCE)  # each may be megabytes, in several copies

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._connection.close()

    async def submit(
        self,
        jobs: Jobs | AsyncIterable[JobLike] | Chunks | Chunk,
        *,
        lexicon: LexiconChoice = None,
        leaves: LeavesChoice = None,
        key: str | None = None,
        keep: timedelta = DEFAULT_KEEP,
    ) -> Batch:
        """Queue jobs as one batch. Once this returns, each of them will get exactly one result.

        An invalid job fails alone. The same `key` and content give the earlier batch and no new one.
        Results are kept for `keep` after the batch ends.
        """
        if isinstance(jobs, Chunk):  # in one step
            async with self._upload(lexicon, leaves, key, keep) as upload:
                return await upload.seal(jobs)
        if isinstance(jobs, AsyncIterable):
            jobs = Chunks(as_they_come(jobs))
        elif not isinstance(jobs, Chunks):
            source = job_source(jobs)
            jobs = Chunks(on_this_thread(source.chunks()), lambda: source.notes)
        async with self._upload(lexicon, leaves, key, keep) as upload:
            return await upload.fill(jobs.items, jobs.notes)

    async def submit_apart(
        self,
        jobs: Sequence[bytes],
        *,
        lexicon: LexiconChoice = None,
        key: str | None = None,
        keep: timedelta = DEFAULT_KEEP,
    ) -> list[str]:
        """Queue a few strangers' jobs, as JSON, at the cost of one. No job's id shows another job."""
        async with self._upload(lexicon, None, key, keep) as upload:
            batch_ids = await upload.seal_as_separate_jobs(Chunk(list(jobs), [1] * len(jobs)))
        return [f"{batch_id}.1" for batch_id in batch_ids]

    def stream(
        self,
        jobs: Jobs,
        *,
        lexicon: LexiconChoice = None,
        leaves: LeavesChoice = None,
        keep: timedelta | None = None,
        timeout: float | None = None,
    ) -> Stream:
        """Submit jobs and read their results at the same time, in bounded memory. Without `keep`, nothing is left."""
        upload = self._upload(lexicon, leaves, None, DEFAULT_KEEP if keep is None else keep)
        return Stream(
            job_source(jobs),
            upload,
            self._batches,
            lambda see: self.pages(upload.id, wait=True, timeout=timeout, on_progress=see),
            lambda: self._windows(is_kept=keep is not None),
            is_kept=keep is not None,
        )

    async def require_usable(self, lexicon: str | None = None) -> None:
        """Raise now what a submission would for an unfit server or an unknown lexicon. A full server passes."""
        (await inspect_server(self._connection)).require_safe()
        names = [report.name for report in await self.lexicons()]
        if lexicon is not None and normalize_word(lexicon) not in names:
            raise InputError(unknown("lexicon", lexicon, names))

    @overload
    async def solve(
        self,
        job: Answerable[ResultT],
        *,
        lexicon: LexiconChoice = None,
        leaves: LeavesChoice = None,
        timeout: float | None = None,
        keep: timedelta | None = None,
    ) -> Outcome[ResultT | None]: ...

    @overload
    async def solve(
        self,
        job: Mapping[str, Any],
        *,
        lexicon: LexiconChoice = None,
        leaves: LeavesChoice = None,
        timeout: float | None = None,
        keep: timedelta | None = None,
    ) -> Outcome[Any]: ...

    async def solve(
        self,
        job: object,
        *,
        lexicon: LexiconChoice = None,
        leaves: LeavesChoice = None,
        timeout: float | None = None,
        keep: timedelta | None = None,
    ) -> Outcome[Any]:
        """Submit one job and await its outcome. It is kept for `keep`, 10 minutes, or after a timeout 7 days."""
        async with self._upload(lexicon, leaves, None, ANSWERED_KEEP if keep is None else keep) as upload:
            batch = await upload.seal(chunk_of(job))
        try:
            return await self.outcome(f"{batch.id}.1", wait=True, timeout=timeout)
        except NotFinishedError:
            if keep is None:
                with suppress(LexmillError, TimeoutError):  # Redis may be why
                    async with asyncio.timeout(LAST_LOOK_SECONDS):
                        await self.keep(batch.id, DEFAULT_KEEP)
            raise

    async def poll(self, id: str, *, wait: bool = False, timeout: float | None = None) -> Any:
        """The `Outcome` of a job id, or the `Batch` of a batch id. Both have a `status`."""
        look = self.outcome if "." in id else self.batch
        return await look(id, wait=wait, timeout=timeout)

    async def batch(
        self, batch_id: str, *, wait: bool = False, timeout: float | None = None, on_progress: OnProgress | None = None
    ) -> Batch:
        """A batch as it stands, or with `wait` as it ends."""
        reader = BatchReader(self._batches, batch_id)
        with follow(self._connection.signals, batch_id, timeout, on_progress) as follower:
            while True:
                page = await follower.look(reader.read())
                if page.batch.status.is_final or not wait:
                    return page.batch
                await reader.make_room(page)
                await follower.wait_after(page)
                if page.batch.finished:
                    await asyncio.sleep(BATCH_POLL_SECONDS)  # a big fleet commits faster than is worth asking

    async def outcome(self, job_id: str, *, wait: bool = False, timeout: float | None = None) -> Outcome[Any]:
        """A job as it stands, or with `wait` as it ends."""
        return parse_outcome(await self.result_line(job_id, wait=wait, timeout=timeout))

    async def result_line(self, job_id: str, *, wait: bool = False, timeout: float | None = None) -> bytes:
        """The same as `outcome`, as a line of JSON."""
        batch_id, number = split_job_id(job_id)
        reader = BatchReader(self._batches, batch_id)
        with follow(self._connection.signals, batch_id, timeout) as follower:
            while True:
                page = await follower.look(reader.read(number, unsolved=not wait, most_ranges=1))
                if page.ranges:
                    return page.ranges[0].line(number)
                if number > page.batch.total:
                    size = counted(page.batch.total, "job")
                    raise UnknownIdError(f"unknown job {quote(job_id)}; its batch has {size}")
                await reader.make_room(page)
                await follower.wait_after(page)

    async def results(
        self, batch_id: str, *, wait: bool = False, status: Status | str | None = None, timeout: float | None = None
    ) -> AsyncGenerator[Outcome[Any]]:
        """An outcome for each job, in input order; with `status`, only those that have it.

        With `wait`, each comes as soon as it is finished. Without, unfinished jobs show their status.
        """
        async with aclosing(self.result_blocks(batch_id, wait=wait, status=status, timeout=timeout)) as blocks:
            async for block in blocks:
                for outcome in parse_outcomes(block):
                    yield outcome

    async def result_blocks(
        self,
        batch_id: str,
        *,
        wait: bool = False,
        status: Status | str | None = None,
        timeout: float | None = None,
        on_progress: OnProgress | None = None,
    ) -> AsyncGenerator[bytes]:
        """The same as `results`, as blocks of whole JSON lines. This is the fastest way out."""
        async with aclosing(self.pages(batch_id, wait=wait, timeout=timeout, on_progress=on_progress)) as pages:
            async for ranges in pages:
                for jobs in ranges:
                    if block := jobs.lines(Status(status) if status else None):
                        yield block

    async def pages(
        self,
        batch_id: str,
        *,
        first: int = 1,
        wait: bool = False,
        timeout: float | None = None,
        on_progress: OnProgress | None = None,
    ) -> AsyncGenerator[list[JobRange]]:
        """A batch as it is stored: packed ranges of consecutive jobs. Emptying a page's list frees its memory."""
        number, reader = first, BatchReader(self._batches, batch_id)
        with follow(self._connection.signals, batch_id, timeout, on_progress) as follower:
            while True:
                page = await follower.look(self._read_page(reader, number, unsolved=not wait))
                if has_ranges := bool(page.ranges):
                    page.ranges[0], number = page.ranges[0].from_job(number), page.ranges[-1].last + 1
                    yield page.ranges
                if number > page.batch.total and (page.batch.status.is_final or not wait):
                    return
                if wait and number > page.state.moved:
                    await reader.make_room(page)
                if not has_ranges:
                    await follower.wait_after(page)

    async def require_readable(self, batch_id: str) -> None:
        """Raise now what reading its results would: that it is unknown, or that its first are on another machine."""
        reader = BatchReader(self._batches, batch_id)
        if (await reader.read()).state.moved:
            await reader.read(1, most_ranges=1)

    async def keep(self, batch_id: str, keep: timedelta) -> None:
        """Keep a batch for at least this long after its end."""
        await self._batches.keep(batch_id, keep)

    async def batches(self) -> list[StoredBatch]:
        """All that Redis holds, the largest first."""
        return sorted([batch async for batch in self._batches.stored()], key=lambda batch: (-batch.bytes, batch.id))

    async def cancel(self, batch_id: str) -> Batch:
        """Stop the jobs that have no result yet. Finished results stay."""
        return await self._batches.cancel(batch_id)

    async def delete(self, batch_id: str) -> None:
        """Remove a batch and its results."""
        await self._batches.delete(batch_id)
        Overflow(batch_id).remove()

    async def status(self) -> QueueReport:
        """The workers, the unfinished batches and the server's memory."""
        return await self._batches.survey()

    async def live_workers(self) -> int:
        return await self._batches.live_workers()

    async def add_lexicon(self, name: str, words: str | Words) -> LexiconReport:
        """Give a word list a name that jobs can ask for. Batches already submitted keep their words."""
        return await self._lexicons.add(name, read_word_list(words) if isinstance(words, str) else load_words(words))

    async def remove_lexicon(self, name: str) -> None:
        await self._lexicons.remove(name)

    async def lexicons(self) -> list[LexiconReport]:
        return await self._lexicons.reports()

    def _upload(self, lexicon: LexiconChoice, leaves: LeavesChoice, key: str | None, keep: timedelta) -> Upload:
        return Upload(self._connection, self._require_fit_server, load_lexicon(lexicon), load_leaves(leaves), key, keep)

    async def _windows(self, *, is_kept: bool) -> Windows | None:
        size = None if is_kept else (await inspect_server(self._connection)).window
        return Windows(size, size, is_durable=True) if size else None

    async def _read_page(self, reader: BatchReader, first: int, *, unsolved: bool) -> Page:
        async with self._reading_pages:
            return await reader.read(first, unsolved=unsolved)

    async def _require_fit_server(self) -> None:
        if time.monotonic() >= self._server_is_fit_until:
            server = await inspect_server(self._connection)
            server.require_safe()
            server.require_room()
            self._server_is_fit_until = time.monotonic() + (
                MEMORY_CHECK_SECONDS if server.max_memory else SERVER_CHECK_SECONDS
            )
