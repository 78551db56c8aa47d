"""What the routes share."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

import anyio
from fastapi import Query, Request

from lexmill.client.asynchronous import AsyncClient
from lexmill.errors import NotFinishedError
from lexmill.web.downloads import Downloads
from lexmill.web.job_groups import JobGroups
from lexmill.web.word_cache import WordCache

LONGEST_WAIT = 3600

Wait = Annotated[float, Query(ge=0, le=LONGEST_WAIT, description="Seconds to wait for it to finish.")]


@dataclass
class Context:
    client: AsyncClient
    lexicon: str | None
    upload_bytes: int
    job_groups: JobGroups
    words: WordCache
    threads: anyio.CapacityLimiter
    downloads: Downloads
    word_list_readers: anyio.CapacityLimiter = field(default_factory=lambda: anyio.CapacityLimiter(1))
    """Reading a word list takes many times its size in memory."""


def context_of(request: Request) -> Context:
    """Called by each route: FastAPI's `Depends` would cost more than a cached answer does."""
    context: Context = request.app.state.context
    return context


async def so_far[T](look: Callable[..., Awaitable[T]], id: str, wait: float) -> T:
    """A batch or a job as it ends, or as it stands if that takes longer than `wait`."""
    with suppress(NotFinishedError):
        if wait:
            return await look(id, wait=True, timeout=wait)
    return await look(id)
