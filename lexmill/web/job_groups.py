"""Single jobs that arrive together share a chunk, so that a busy site does not pay for a task each."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import accumulate
from typing import Any

from lexmill.client.asynchronous import AsyncClient
from lexmill.errors import LexmillError, NotFinishedError
from lexmill.system.tasks import BackgroundTasks
from lexmill.wire.chunks import CHUNK_BYTES, SMALL_BATCH, Chunk
from lexmill.wire.result_line import split_lines

COSTLY_AT_ONCE = 2
ONE_OFF_SECONDS = 10.0
ONE_OFF_KEEP = timedelta(minutes=1)
"""A one-off batch is deleted once read; this is for when the server dies first."""

Waiting = list[tuple[bytes, asyncio.Future[Any]]]


class JobGroups:
    """No timer is involved: a group is whatever came while the one before was being sent."""

    def __init__(self, client: AsyncClient, lexicon: str | None) -> None:
        self._client, self._lexicon = client, lexicon
        self._waiting: dict[timedelta | None, Waiting] = {}  # by how long they are kept; None for not at all
        self._costly = asyncio.Semaphore(COSTLY_AT_ONCE)
        self._background = BackgroundTasks()

    async def submit(self, text: bytes, keep: timedelta, key: str | None, *, is_slow: bool) -> str:
        """Queue a job, and give its id, which reveals nothing of the jobs beside it. A slow one goes alone."""
        if key or is_slow:
            return (await self._client.submit_apart([text], lexicon=self._lexicon, key=key, keep=keep))[0]
        job_id: str = await self._join(text, keep)
        return job_id

    async def ask(self, text: bytes, *, is_costly: bool) -> bytes:
        """Solve a job, give its result line, and leave nothing in Redis.

        Costly jobs go alone and only a few at a time, so that no cheap one waits behind them in a chunk or the queue.
        """
        if not is_costly:
            line: bytes = await self._join(text, None)
            return line
        try:
            async with asyncio.timeout(ONE_OFF_SECONDS):
                await self._costly.acquire()
        except TimeoutError:
            raise NotFinishedError("too many costly requests are waiting; try again") from None
        try:
            answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
            await self._send([(text, answer)], None)
            return await answer
        finally:
            self._costly.release()

    async def close(self) -> None:
        await self._background.stop()

    def _join(self, text: bytes, keep: timedelta | None) -> asyncio.Future[Any]:
        if keep not in self._waiting:
            self._waiting[keep] = []
            self._background.start(self._send_all(keep))
        future = asyncio.get_running_loop().create_future()
        self._waiting[keep].append((text, future))
        return future

    async def _send_all(self, keep: timedelta | None) -> None:
        waiting = self._waiting[keep]
        while waiting:
            sizes = accumulate(len(text) for text, _ in waiting[:SMALL_BATCH])
            count = max(sum(size <= CHUNK_BYTES for size in sizes), 1)
            group, waiting[:count] = waiting[:count], []
            with failing(group):
                await self._send(group, keep)
        del self._waiting[keep]

    async def _send(self, group: Waiting, keep: timedelta | None) -> None:
        texts = [text for text, _ in group]
        if keep is None:
            batch = await self._client.submit(
                Chunk([*texts], [1] * len(texts)), lexicon=self._lexicon, keep=ONE_OFF_KEEP
            )
            self._background.start(self._collect(batch.id, group))
        else:
            settle(group, await self._client.submit_apart(texts, lexicon=self._lexicon, keep=keep))

    async def _collect(self, batch_id: str, group: Waiting) -> None:
        """Each request is answered as soon as its line comes, but for the last, which waits until nothing is left."""
        lines: list[bytes] = []
        with failing(group):
            try:
                async for block in self._client.result_blocks(batch_id, wait=True, timeout=ONE_OFF_SECONDS):
                    lines = split_lines(block)
                    if len(lines) < len(group):
                        settle(group[: len(lines)], lines)
                        del group[: len(lines)]
            finally:
                with suppress(LexmillError):
                    await self._client.delete(batch_id)
            settle(group, lines)


def settle(group: Waiting, answers: Sequence[object]) -> None:
    for (_, future), answer in zip(group, answers, strict=True):
        if not future.done():
            future.set_result(answer)


@contextmanager
def failing(group: Waiting) -> Iterator[None]:
    """Pass an error on to the requests that wait."""
    try:
        yield
    except Exception as error:
        for _, future in group:
            if not future.done():
                future.set_exception(error)
