"""Stopping asyncio tasks for certain."""

import asyncio
from typing import Any


async def stop(*tasks: asyncio.Task[Any]) -> None:
    """Cancel tasks and wait for them to end.

    It asks again and again, because before Python 3.12 `wait_for` drops a cancellation that comes just as
    its work completes, and libraries use it inside.
    """
    pending = set(tasks)
    while pending:
        for task in pending:
            task.cancel()
        _, pending = await asyncio.wait(pending, timeout=0.1)
