"""Reading a batch's results while its jobs are still being submitted."""

import asyncio
import logging
import threading
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from concurrent.futures import Future
from contextlib import aclosing, suppress
from typing import Any, NamedTuple, Self

import anyio

from lexmill.client.following import OnProgress
from lexmill.client.submission import Relay
from lexmill.errors import LexmillError, RedisFullError
from lexmill.readers.job_source import JobSource
from lexmill.store.batches import BatchStore
from lexmill.store.job_range import JobRange
from lexmill.store.overflow import Overflow
from lexmill.store.upload import ABANDON_SECONDS, Upload
from lexmill.system.tasks import stop
from lexmill.wire.chunks import Chunk
from lexmill.wire.reports import Batch
from lexmill.wire.status import Status

FULL_PAUSE_SECONDS, FULL_QUIET_PAUSES = 0.1, 30

log = logging.getLogger("lexmill")


class Windows(NamedTuple):
    """The most bytes of a batch that the queue holds at a time."""

    jobs: int
    results: int
    is_durable: bool
    """Whether results must outlast an interruption, and so go to a file where they would else be dropped once read."""


class Stream:
    """A batch whose results come while its jobs go in. Iterate over it for blocks of result lines.

    Leaving it in good order removes the batch, unless that is to be kept. Leaving it by an exception loses no
    finished result: the batch goes on if it `is_submitted`, and is cancelled if not.
    """

    batch: Batch
    """As it was last seen."""

    def __init__(
        self,
        jobs: JobSource,
        upload: Upload,
        batches: BatchStore,
        pages: Callable[[OnProgress], AsyncGenerator[list[JobRange]]],
        choose_windows: Callable[[], Awaitable[Windows | None]],
        is_kept: bool,
    ) -> None:
        self._jobs, self._relay, self._needs_thread = jobs, Relay(jobs.chunks()), True
        self.id = upload.id
        self.is_submitted = False
        self._upload, self._batches, self._pages = upload, batches, pages
        self._choose_windows, self._is_kept = choose_windows, is_kept
        self._windows: Windows | None = None
        self._unread: deque[tuple[int, int]] = deque()  # each chunk's last job, and the bytes sent before it
        self._has_read_more = asyncio.Event()
        self._submitting: asyncio.Task[None] | None = None
        self._fault: Exception | None = None

    @property
    def jobs_submitted(self) -> int:
        return self._upload.total

    def read_on_callers_thread(self) -> Callable[[Future[Any]], None] | None:
        """If the jobs demand that, the function with which the caller must read them while it waits for results."""
        self._needs_thread = not self._jobs.runs_callers_code
        return None if self._needs_thread else self._relay.serve_until

    async def __aenter__(self) -> Self:
        self._windows = windows = await self._choose_windows()
        self._upload.follow(
            windows and windows.results, Overflow(self.id).name if windows and windows.is_durable else None
        )
        await self._upload.add()
        if self._needs_thread:  # which nobody waits for, since the input may block for as long as it likes
            threading.Thread(target=self._relay.serve, daemon=True).start()
        self._submitting = asyncio.create_task(self._submit())
        return self

    async def __aexit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self._relay.close()
        with anyio.move_on_after(ABANDON_SECONDS, shield=True), suppress(LexmillError):  # or else leases see to it
            if self._submitting:
                await stop(self._submitting)
            if not (self._is_kept or error_type):
                await self._batches.delete(self.id)
                Overflow(self.id).remove()
            elif self.jobs_submitted and not self.is_submitted:
                await self._upload.abandon()
        await self._upload.__aexit__()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async with aclosing(self.pages()) as pages:
            async for ranges in pages:
                for jobs in ranges:
                    yield jobs.lines()

    async def pages(self) -> AsyncGenerator[list[JobRange]]:
        """The results as they are stored. Asking for more says that the last ones have been dealt with."""
        async with aclosing(self._pages(self._see)) as pages:
            async for ranges in pages:
                yield ranges
                if self._windows and not self._windows.is_durable:
                    await self._batches.discard(self.id, ranges[-1].last)
                while self._unread and self._unread[0][0] <= ranges[-1].last:
                    self._unread.popleft()
                self._has_read_more.set()

    def _see(self, batch: Batch) -> None:
        self.batch = batch
        self.is_submitted |= batch.status is Status.DONE
        if self._fault:
            raise self._fault

    async def _submit(self) -> None:
        try:
            chunks = self._when_there_is_room(self._relay.items())
            await self._upload.fill(chunks, lambda: self._jobs.notes, self._wait_if_full)
            self.is_submitted = True
        except Exception as error:
            self._fault = error
            with suppress(LexmillError):
                await self._batches.cancel(self.id)  # which wakes the reader

    async def _when_there_is_room(self, chunks: AsyncIterator[Chunk]) -> AsyncIterator[Chunk]:
        async for chunk in chunks:
            while (
                self._windows and self._unread and self._upload.packed_bytes - self._unread[0][1] >= self._windows.jobs
            ):
                self._has_read_more.clear()
                await self._has_read_more.wait()
            self._unread.append((self._upload.total + len(chunk), self._upload.packed_bytes))
            yield chunk

    async def _wait_if_full(self, error: RedisFullError, tries: int) -> None:
        """A batch that is under way waits for room, which its own results may soon make."""
        if not self._windows:
            raise error
        if tries == FULL_QUIET_PAUSES:
            log.warning("Waiting to submit more: %s.", error)
        await asyncio.sleep(FULL_PAUSE_SECONDS)
