"""Single jobs that arrive together share a chunk, so that a busy site does not pay for a task each."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import accumulate
from typing import Any

from lexmill.cancelling import Errands
from lexmill.chunks import CHUNK_BYTES, Chunk
from lexmill.client.asynchronous import AsyncClient
from lexmill.errors import LexmillError
from lexmill.result_lines import split_lines
from lexmill.store.upload import DEFAULT_KEEP, SMALL_BATCH

ONE_OFF_SECONDS = 10.0
ONE_OFF_KEEP = timedelta(minutes=1)
"""A one-off batch is deleted once read; this is for when the server dies first."""

Waiting = list[tuple[bytes, asyncio.Future[Any]]]


class Singles:
    """No timer is involved: a group is whatever came while the one before was being sent."""

    def __init__(self, client: AsyncClient, lexicon: str | None) -> None:
        self._client, self._lexicon = client, lexicon
        self._waiting: dict[bool, Waiting] = {}
        self._errands = Errands()

    async def submit(self, text: bytes) -> str:
        """Queue a job, and give its id, which reveals nothing of the jobs beside it."""
        job_id: str = await self._join(text, is_one_off=False)
        return job_id

    async def ask(self, text: bytes) -> bytes:
        """Solve a job, give its result line, and leave nothing in Redis."""
        line: bytes = await self._join(text, is_one_off=True)
        return line

    async def close(self) -> None:
        await self._errands.stop()

    def _join(self, text: bytes, is_one_off: bool) -> asyncio.Future[Any]:
        if is_one_off not in self._waiting:
            self._waiting[is_one_off] = []
            self._errands.start(self._send_all(is_one_off))
        future = asyncio.get_running_loop().create_future()
        self._waiting[is_one_off].append((text, future))
        return future

    async def _send_all(self, is_one_off: bool) -> None:
        waiting = self._waiting[is_one_off]
        while waiting:
            sizes = accumulate(len(text) for text, _ in waiting[:SMALL_BATCH])
            count = max(sum(size <= CHUNK_BYTES for size in sizes), 1)
            group, waiting[:count] = waiting[:count], []
            with failing(group):
                await self._send(group, is_one_off)
        del self._waiting[is_one_off]

    async def _send(self, group: Waiting, is_one_off: bool) -> None:
        chunk = Chunk([text for text, _ in group], [1] * len(group))
        async with self._client.upload(
            lexicon=self._lexicon, keep=ONE_OFF_KEEP if is_one_off else DEFAULT_KEEP
        ) as upload:
            if is_one_off:
                self._errands.start(self._collect((await upload.seal(chunk)).id, group))
            else:
                settle(group, [f"{batch_id}.1" for batch_id in await upload.seal_as_singles(chunk)])

    async def _collect(self, batch_id: str, group: Waiting) -> None:
        with failing(group):
            try:
                blocks = [
                    block async for block in self._client.result_blocks(batch_id, wait=True, timeout=ONE_OFF_SECONDS)
                ]
            finally:
                with suppress(LexmillError):
                    await self._client.delete(batch_id)
            settle(group, split_lines(b"".join(blocks)))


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
