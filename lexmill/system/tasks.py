"""Keeping hold of asyncio tasks, and stopping them for certain."""

import asyncio
from collections.abc import Coroutine
from typing import Any


async def stop(*tasks: asyncio.Task[Any]) -> None:
    """Cancel tasks and wait for them to end.

    It asks again and again, because a cancelled task may wait for something else as it clears up.
    """
    pending = set(tasks)
    while pending:
        for task in pending:
            task.cancel()
        _, pending = await asyncio.wait(pending, timeout=0.1)


class BackgroundTasks:
    """Background tasks, held until they end: the event loop would not keep them."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def stop(self) -> None:
        await stop(*self._tasks)
