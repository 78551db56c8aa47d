"""Sending results in bounded memory, however many clients there are and however slowly they read.

Only a few downloads at a time are worked on. What is ready for the others waits in temporary files.
"""

import tempfile
from collections.abc import AsyncGenerator, Iterable, Iterator, Mapping
from contextlib import aclosing, suppress
from functools import partial
from typing import IO

import anyio
import anyio.lowlevel
import zstandard
from fastapi import Response
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from lexmill.book.options import BookOptions
from lexmill.store.job_range import JobRange
from lexmill.wire.status import Status
from lexmill.writers import Format, render
from lexmill.writers.compression import Compressor

PIECE_BYTES = 128 << 10
SMALL_BYTES = 2 << 20
BOOK_COST = 20
"""Laying out results takes about this many times as long as making a table of them."""


class Buffer(tempfile.SpooledTemporaryFile[bytes]):
    def __init__(self) -> None:
        super().__init__(PIECE_BYTES)

    def rollover(self) -> None:
        with suppress(OSError):  # a container with no folder to write to still serves
            super().rollover()


class ClosingResponse(StreamingResponse):
    """Starlette leaves a body that is broken off to the garbage collector, with all that it holds."""

    body_iterator: AsyncGenerator[bytes]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self.body_iterator):
            await super().__call__(scope, receive, send)


def pieces_in(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, PIECE_BYTES), b"")


async def pieces_of(file: IO[bytes]) -> AsyncGenerator[bytes]:
    with file:
        for piece in pieces_in(file):
            yield piece


def json_response(body: bytes, headers: Mapping[str, str] | None = None) -> Response:
    if len(body) <= PIECE_BYTES:
        return Response(body, 200, headers, "application/json")
    file = Buffer()
    file.write(body)
    return ClosingResponse(
        pieces_of(file), 200, {**(headers or {}), "Content-Length": str(len(body))}, "application/json"
    )


class WaitingRanges:
    """Ranges that have been read from Redis, still packed."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._ranges: list[tuple[JobRange, int]] = []
        self.unpacked_bytes = 0

    def take(self, ranges: list[JobRange]) -> None:
        for jobs in ranges:
            self._ranges.append((jobs._replace(packed=b""), self._file.write(jobs.packed)))
            self.unpacked_bytes += zstandard.frame_content_size(jobs.packed)
        ranges.clear()

    def blocks(self, status: Status | None) -> Iterator[bytes]:
        """Each is given once."""
        self._file.seek(0)
        for jobs, size in self._ranges:
            anyio.from_thread.check_cancelled()
            if block := jobs._replace(packed=self._file.read(size)).lines(status):
                yield block
        self._file.seek(0)
        self._ranges, self.unpacked_bytes = [], 0


class Downloads:
    def __init__(self) -> None:
        # A table of a million rows takes a while, and must not hold up the lines of others, or a small table.
        self._quick, self._slow = anyio.CapacityLimiter(2), anyio.CapacityLimiter(1)

    async def body(
        self,
        pages: AsyncGenerator[list[JobRange]],
        format: Format,
        book: BookOptions,
        status: Status | None,
        coding: str | None,
    ) -> AsyncGenerator[bytes]:
        """JSON Lines are sent page by page, and the other formats once every result is in."""
        compressor = Compressor(coding)

        async def write_out(waiting: WaitingRanges) -> IO[bytes]:
            is_quick = (
                format.use == "stream" or waiting.unpacked_bytes * (BOOK_COST if format.is_book else 1) < SMALL_BYTES
            )
            return await anyio.to_thread.run_sync(
                lambda: buffered(map(compressor.pack, render(waiting.blocks(status), format, book))),
                limiter=self._quick if is_quick else self._slow,
            )

        with Buffer() as file:
            async with aclosing(portions(pages, WaitingRanges(file), is_whole=format.use != "stream")) as ready:
                async for waiting in ready:
                    with await write_out(waiting) as written:
                        for piece in pieces_in(written):
                            yield piece
                            await anyio.lowlevel.checkpoint()  # at which a client that has left is noticed
        yield compressor.finish()


async def begun(body: AsyncGenerator[bytes]) -> AsyncGenerator[bytes]:
    """The same body, once its first piece is ready. So a fault in writing it can still be the answer."""

    async def whole() -> AsyncGenerator[bytes]:
        async with aclosing(body):
            first = await anext(body)
            yield b""
            yield first
            async for piece in body:
                yield piece

    await anext(pieces := whole())
    return pieces


async def portions(
    pages: AsyncGenerator[list[JobRange]], waiting: WaitingRanges, is_whole: bool
) -> AsyncGenerator[WaitingRanges]:
    async with aclosing(pages):
        async for ranges in pages:
            waiting.take(ranges)
            if not is_whole:
                yield waiting
    if is_whole:
        yield waiting


def buffered(parts: Iterable[bytes]) -> IO[bytes]:
    file = Buffer()
    for part in parts:
        anyio.from_thread.check_cancelled()
        file.write(part)
    return file
