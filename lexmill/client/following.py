"""Following a batch until it, or a part of it, is finished."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lexmill.errors import NotFinishedError
from lexmill.reports import Batch
from lexmill.store.batches import Page
from lexmill.store.signals import Signals, Wait

OnProgress = Callable[[Batch], None]

LOOK_AGAIN_SECONDS = 1.0
QUIET_SECONDS = 2.0

log = logging.getLogger("lexmill")


class Follower:
    """Waits for news of one batch, and says once why if none can come."""

    def __init__(self, wait: Wait, timeout: float | None, on_progress: OnProgress | None) -> None:
        self._wait = wait
        self._timeout = timeout
        self._on_progress = on_progress
        self._started = time.monotonic()
        self._said: set[str] = set()

    def see(self, page: Page) -> None:
        if self._on_progress:
            self._on_progress(page.batch)
        if len(page.batch.releases) > 1:
            releases = " and ".join(page.batch.releases)
            self._say(f"Batch {page.batch.id} was solved by workers of different releases: {releases}.")

    async def wait_after(self, page: Page) -> None:
        """Wait until there may be more than this page shows. Raises NotFinishedError at the time limit."""
        batch, waited = page.batch, time.monotonic() - self._started
        left = math.inf if self._timeout is None else self._timeout - waited
        if page.redis_is_full:
            self._say("Redis is full, so the workers are paused. Delete finished batches or raise maxmemory.")
        elif not page.live_workers and waited > QUIET_SECONDS:
            self._say("No worker is running. The jobs will wait for one: start `lexmill worker`.")
        if left <= 0:
            raise NotFinishedError(
                f"batch {batch.id} is not finished after {self._timeout:g} s "
                f"({batch.finished:,} of {batch.total:,} jobs)"
                + ("" if page.live_workers else "; no worker is running")
            )
        await self._wait(min(left, LOOK_AGAIN_SECONDS))

    def _say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            log.warning(message)


@contextmanager
def follow(
    signals: Signals, batch_id: str, timeout: float | None, on_progress: OnProgress | None = None
) -> Iterator[Follower]:
    with signals.watch(f"progress:{batch_id}") as wait:
        yield Follower(wait, timeout, on_progress)
