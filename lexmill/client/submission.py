"""Turning what a caller submits into chunks."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, Protocol

from lexmill.readers.job_source import JobSource
from lexmill.readers.par_lexicons import ParLexicons
from lexmill.wire.chunks import CHUNK_BYTES, CHUNK_JOBS, Chunk, Numbered, gather
lazy from lexmill.models import Job


class DataFrame(Protocol):
    def __arrow_c_stream__(self) -> object: ...


type JobLike = Mapping[str, Any] | Job
type Jobs = Iterable[JobLike] | JobSource | DataFrame


@dataclass
class Chunks:
    """Jobs that are already cut into chunks."""

    items: AsyncIterator[Chunk]
    notes: Callable[[], list[str]] = list
    """What their reader left out or assumed, which is known once they have all been read."""


async def as_they_come(jobs: AsyncIterable[object]) -> AsyncIterator[Chunk]:
    waiting: list[Numbered] = []
    lexicons, line, size = ParLexicons(), 0, 0
    async for job in jobs:
        waiting.append((line := line + 1, entry := lexicons.encode(job)))
        size += len(entry) if isinstance(entry, bytes) else 0
        if size >= CHUNK_BYTES or len(waiting) == CHUNK_JOBS:
            for chunk in gather(waiting):
                yield lexicons.attach(chunk)
            waiting, size = [], 0
    for chunk in gather(waiting):
        yield lexicons.attach(chunk)


async def on_this_thread(chunks: Iterator[Chunk]) -> AsyncIterator[Chunk]:
    for chunk in chunks:
        yield chunk


class Relay:
    """Hands chunks to an event loop from whichever thread calls `serve`, each only when the loop asks for it."""

    def __init__(self, chunks: Iterator[Chunk]) -> None:
        self._chunks = chunks
        self._requests: SimpleQueue[Future[Chunk | None] | None] = SimpleQueue()

    async def items(self) -> AsyncIterator[Chunk]:
        while True:
            self._requests.put(request := Future[Chunk | None]())
            if (chunk := await asyncio.wrap_future(request)) is None:
                return
            yield chunk

    def serve(self) -> None:
        """Until `close`."""
        while (request := self._requests.get()) and request.set_running_or_notify_cancel():
            try:
                request.set_result(next(self._chunks, None))
            except Exception as error:
                request.set_exception(error)

    def serve_until(self, work: Future[Any]) -> None:
        work.add_done_callback(lambda _: self.close())
        self.serve()

    def close(self) -> None:
        self._requests.put(None)
