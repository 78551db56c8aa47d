"""Bodies that stream: in through the blocking readers, and out through the blocking writers."""

from collections.abc import AsyncIterator, Iterator, Mapping
from typing import Any

import anyio
from fastapi import Request
from python_multipart.multipart import parse_options_header

from lexmill.errors import InputError, UnsupportedMediaError
from lexmill.readers.source import join_up_to, refuse_size, unpacked
from lexmill.text.phrasing import quote
from lexmill.wire.chunks import CHUNK_BYTES

BODY = "the body"
SILENCE_SECONDS = 60
END: Any = object()


async def body_blocks(request: Request, limit: int, name: str = BODY) -> AsyncIterator[bytes]:
    """The body as it arrives, in blocks of about a chunk. The readers undo gzip and zstd, declared or not."""
    codings = request.headers.get("content-encoding", "").lower().replace(",", " ").split()
    if (codings := [coding for coding in codings if coding != "identity"]) not in ([], ["gzip"], ["x-gzip"], ["zstd"]):
        raise UnsupportedMediaError(
            f"the content encoding {quote(', '.join(codings))} is not supported; use gzip or zstd"
        )
    if (declared := request.headers.get("content-length", "")).isdigit() and int(declared) > limit:
        raise refuse_size(name, limit)
    parts, block, size = request.stream(), bytearray(), 0
    while True:
        with anyio.move_on_after(SILENCE_SECONDS) as silence:
            part = await anext(parts, None)
        if silence.cancelled_caught:
            raise InputError(f"nothing more of {name} came for {SILENCE_SECONDS} s")
        block += part or b""
        if (size := size + len(part or b"")) > limit:
            raise refuse_size(name, limit)
        if part is None or len(block) >= CHUNK_BYTES:
            yield bytes(block)
            block.clear()
        if part is None:
            return


async def whole_body(request: Request, limit: int) -> bytes:
    """The limit holds after decompression too."""
    return join_up_to(unpacked([block async for block in body_blocks(request, limit)], BODY), limit, BODY)


def charset_of(headers: Mapping[str, str]) -> str | None:
    return parse_options_header(headers.get("content-type"))[1].get(b"charset", b"").decode("latin-1") or None


def from_loop[T](items: AsyncIterator[T]) -> Iterator[T]:
    """For code that `in_thread` runs."""

    async def advance() -> T:
        return await anext(items, END)

    while (item := anyio.from_thread.run(advance)) is not END:
        yield item


async def in_thread[T](items: Iterator[T], threads: anyio.CapacityLimiter) -> AsyncIterator[T]:
    while (item := await anyio.to_thread.run_sync(next, items, END, limiter=threads)) is not END:
        yield item


def choose_coding(accept_encoding: str) -> str | None:
    offers = [offer.replace(" ", "").partition(";q=") for offer in accept_encoding.lower().split(",")]
    accepted = {name for name, has_weight, weight in offers if not has_weight or weight.strip("0.")}
    return next((coding for coding in ("zstd", "gzip") if coding in accepted), None)
