"""A file that is sent as a request's body, or as the one file of a multipart form."""

from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Annotated, Any, NamedTuple

import anyio
from fastapi import Query, Request
from starlette.datastructures import FormData
from starlette.formparsers import MultiPartException, MultiPartParser

from lexmill import limits
from lexmill.errors import InputError
from lexmill.readers.source import join_up_to, limited, unpacked
from lexmill.text.phrasing import counted, quote
from lexmill.web.bodies import BODY, body_blocks, charset_of, from_loop, in_thread
from lexmill.wire.chunks import CHUNK_BYTES

MOST_PARTS = 20

FileName = Annotated[str, Query(max_length=255, description="What messages and notes call the file.")]


class SentFile(NamedTuple):
    name: str
    blocks: Iterator[bytes]  # to be read in a thread
    options: dict[str, str]
    charset: str | None

    @property
    def encoding(self) -> str | None:
        return self.options["encoding"] or self.charset

    def read(self, limit: int) -> bytes:
        """All of it, in a thread."""
        return join_up_to(unpacked(self.blocks, self.name), limit, self.name)


@asynccontextmanager
async def sent_file(
    request: Request, limit: int, threads: anyio.CapacityLimiter, options: dict[str, str], name: str = BODY
) -> AsyncIterator[SentFile]:
    """`options` are those of the query. A form may give them as its fields, and so waits on disk until it is whole."""
    blocks = from_loop(body_blocks(request, limit, name))
    if not request.headers.get("content-type", "").lower().startswith("multipart/"):
        yield SentFile(name, blocks, options, charset_of(request.headers))
        return
    parts: Any = in_thread(unpacked_later(blocks, limit, name), threads)
    parser = MultiPartParser(
        request.headers, parts, max_files=MOST_PARTS, max_fields=MOST_PARTS, max_part_size=limits.JOB_BYTES
    )
    try:
        form = await parser.parse()
    except (MultiPartException, ValueError) as error:
        raise InputError(f"the multipart form cannot be read: {error}") from None
    try:
        yield file_of(form, options, name)
    finally:
        await form.close()


def unpacked_later(blocks: Iterator[bytes], limit: int, name: str) -> Iterator[bytes]:
    """A generator, so that nothing is read outside the thread."""
    yield from limited(unpacked(blocks, name), limit, name)


def is_option(field: str, value: object, options: Collection[str]) -> bool:
    return field in options and isinstance(value, str)


def file_of(form: FormData, options: dict[str, str], name: str) -> SentFile:
    given = {field: str(value) for field, value in form.multi_items() if is_option(field, value, options)}
    others = [(field, value) for field, value in form.multi_items() if not is_option(field, value, options)]
    if len(others) != 1:
        names = "".join(f", {quote(field)}" for field, _ in others)
        raise InputError(
            f"a form holds one file, and may hold {', '.join(options)}; "
            f"this has {counted(len(others), 'other part')}{names}"
        )
    ((_, part),) = others
    if isinstance(part, str):
        return SentFile(name, iter([part.encode()]), options | given | {"encoding": "utf-8"}, None)
    blocks = iter(partial(part.file.read, CHUNK_BYTES), b"")
    return SentFile(part.filename or name, blocks, options | given, charset_of(part.headers))
