"""An event loop on its own thread, through which blocking code uses asyncio code."""

import asyncio
import sys
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any, TypeVar

from lexmill.cancelling import stop

T = TypeVar("T")

END: Any = object()


class BackgroundLoop:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="lexmill", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        """False once closed, and in a forked child, which has no copy of the thread."""
        return self._thread.is_alive() and not sys.is_finalizing()

    def run(self, work: Awaitable[T]) -> T:
        async def await_work() -> T:
            return await work

        future = asyncio.run_coroutine_threadsafe(await_work(), self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # after Ctrl-C, the work must not go on unseen

    def iterate(self, items: AsyncGenerator[T]) -> Iterator[T]:
        turn = asyncio.Lock()  # an interrupted step must unwind before the generator can be closed

        async def advance() -> T:
            async with turn:
                return await anext(items, END)

        async def close() -> None:
            async with turn:
                await items.aclose()

        try:
            while (item := self.run(advance())) is not END:
                yield item
        finally:
            # Not waited for: the garbage collector may run this on any thread, the loop's included.
            if self.is_running:
                asyncio.run_coroutine_threadsafe(close(), self._loop)

    @contextmanager
    def enter(self, manager: AbstractAsyncContextManager[T]) -> Iterator[T]:
        value = self.run(manager.__aenter__())
        try:
            yield value
        finally:
            if self.is_running:
                self.run(manager.__aexit__(None, None, None))

    def close(self, last: Callable[[], Awaitable[None]]) -> None:
        """Cancel whatever is under way, run `last`, and end the thread."""
        self.run(self._wind_down(last))
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _wind_down(self, last: Callable[[], Awaitable[None]]) -> None:
        await stop(*(task for task in asyncio.all_tasks() if task is not asyncio.current_task()))
        await last()
        await self._loop.shutdown_asyncgens()
