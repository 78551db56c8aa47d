"""How blocking code uses asyncio code: through anyio's blocking portal, on a thread of its own."""

import sys
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import Future, wait
from typing import Any

import anyio
from anyio.from_thread import BlockingPortal

from lexmill.errors import LexmillError

UNWIND_SECONDS = 3.0


class PortalThread:
    """Not `start_blocking_portal`, whose clean-up would wait for ever in a forked child, or for a client left open."""

    def __init__(self) -> None:
        opened: Future[BlockingPortal] = Future()

        async def serve() -> None:
            async with BlockingPortal() as portal:
                opened.set_result(portal)
                await portal.sleep_until_stopped()

        self._thread = threading.Thread(target=anyio.run, args=[serve], name="lexmill", daemon=True)
        self._thread.start()
        self.portal = opened.result()

    @property
    def is_running(self) -> bool:
        """False once closed, and in a forked child, which has no copy of the thread."""
        return self._thread.is_alive() and not sys.is_finalizing()

    def call[T](self, work: Callable[[], Awaitable[T]], meanwhile: Callable[[Future[T]], None] | None = None) -> T:
        """After Ctrl-C the work is cancelled, and has a moment to clear up, so that it does not go on unseen."""
        if not self.is_running:
            raise LexmillError("these results cannot be read here: their client was closed, or is in a parent process")
        unwound: Future[None] = Future()

        async def work_to_its_end() -> T:
            try:
                return await work()
            finally:
                unwound.set_result(None)

        future = self.portal.start_task_soon(work_to_its_end)
        try:
            if meanwhile:
                meanwhile(future)
            return future.result()
        finally:
            if future.cancel():
                wait([unwound], UNWIND_SECONDS)

    def clear_up(self, work: Callable[[], Awaitable[object]]) -> None:
        """Nothing is done at exit or in a forked child, where a generator that was left open may get here."""
        if self.is_running:
            self.call(work)

    def iterate[T](
        self, items: AsyncIterator[T], meanwhile: Callable[[Future[Any]], None] | None = None
    ) -> Iterator[T]:
        """The items must not be None. If they are dropped half read, asyncio closes their generator."""
        while (item := self.call(lambda: anext(items, None), meanwhile)) is not None:
            yield item

    def close(self) -> None:
        """Cancel whatever is under way, and end the thread."""
        self.portal.call(self.portal.stop, True)
        self._thread.join()
