"""A worker from start to stop: its pool, its tasks, its heartbeat, and leaving without losing anything."""

import asyncio
import logging
import os
import secrets
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio

from lexmill.errors import LexmillError
from lexmill.store.connection import Connection, RedisPausedError
from lexmill.store.lexicons import LexiconStore
from lexmill.store.tasks import TaskQueue
from lexmill.system.tasks import stop
from lexmill.wire.chunks import SMALL_BATCH
from lexmill.wire.reports import WorkerReport
from lexmill.wire.solving import Tally
from lexmill_worker.arq_worker import ArqWorker, Slot
from lexmill_worker.isolation import solve_safely
from lexmill_worker.pool import SolverPool
from lexmill_worker.solver import WorkerServices

HEARTBEAT_SECONDS = 1.0
FINISH_SECONDS = 5.0
HAND_BACK_SECONDS = 2.0
SHORT_SLICE_SECONDS, ATTENTIVE_SECONDS = 0.02, 5.0
"""After a small batch more are likely, with someone waiting for each. So for a while time slices are shorter."""

log = logging.getLogger("lexmill.worker")


class Worker:
    def __init__(self, connection: Connection, pool: SolverPool, has_spare: bool) -> None:
        # Containers of one image may share a host name and a process id.
        self.name = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(2)}"
        self._pool, self._has_spare = pool, has_spare
        self._spare: SolverPool | None = None
        self._queue = TaskQueue(connection, self.name, pool.release)
        self._lexicons = LexiconStore(connection)
        self._arq = ArqWorker(self._queue, self._solve_chunk, pool.size)
        self._tallies: dict[str | None, Tally] = {}
        self._jobs_since_beat, self._beat_at = 0, time.monotonic()
        self._attentive_until = 0.0

    @asynccontextmanager
    async def running(self, finish_seconds: float) -> AsyncIterator[None]:
        with suppress(RedisPausedError):  # it is waited out like any later outage
            await self._beat()
        heartbeat = asyncio.create_task(self._keep_beating())
        taking = [asyncio.create_task(self._arq.main()), asyncio.create_task(self._arq.serve_small_batches())]
        try:
            yield
        finally:
            await stop(*taking)
            await self._finish_tasks(finish_seconds)
            if self._spare:
                await self._spare.close()
            await stop(heartbeat)
            with suppress(LexmillError, TimeoutError):
                async with asyncio.timeout(HAND_BACK_SECONDS / 2):
                    await self._queue.leave()

    async def _solve_chunk(self, batch_id: str, first: int, slot: Slot) -> bool:
        assignment = await self._queue.load(batch_id, first)
        if assignment is None:
            return True
        assignment.only_quick = slot.is_spare
        if time.monotonic() < self._attentive_until:
            assignment.seconds = SHORT_SLICE_SECONDS
        pool = self._spare if slot.is_spare and self._spare else self._pool
        solved = await solve_safely(
            pool, assignment, WorkerServices(self._lexicons.fetch, lambda: self._note_long(slot))
        )
        slot.free()
        if not solved.count:
            return False
        if first == 1 and solved.count <= SMALL_BATCH and not solved.rest:
            self._attentive_until = time.monotonic() + ATTENTIVE_SECONDS
        if await self._queue.commit(assignment, solved):
            self._count(solved.tallies)
            log.debug("Committed a chunk.", extra={"batch": batch_id, "first": first, "jobs": solved.count})
        return True

    def _note_long(self, slot: Slot) -> None:
        """The spare solver starts at the first long job, so that a worker which never gets one does not pay for it."""
        if self._has_spare:
            self._spare = self._spare or self._pool.with_one_solver()
            slot.taking_long()

    async def _finish_tasks(self, seconds: float) -> None:
        """Let tasks in hand finish. A cancelled one hands itself back, unless Redis hangs on that too."""
        for patience in (seconds, HAND_BACK_SECONDS):
            if self._arq.tasks:
                _, unfinished = await asyncio.wait(self._arq.tasks.values(), timeout=patience)
                for task in unfinished:
                    task.cancel()

    def _count(self, tallies: list[Tally]) -> None:
        for tally in tallies:
            total = self._tallies.setdefault(tally.kind, Tally(tally.kind))
            total.done += tally.done
            total.failed += tally.failed
            self._jobs_since_beat += tally.done + tally.failed

    async def _keep_beating(self) -> None:
        is_failing = False
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            try:
                await self._beat()
            except LexmillError as error:
                # Only the heartbeat of an idle worker writes. Other outages are reported by the loop that takes tasks.
                if isinstance(error, RedisPausedError) and not (is_failing or self._arq.outage):
                    log.warning("Waiting: %s", error)
                is_failing = True
            else:
                is_failing = False

    async def _beat(self) -> None:
        now = time.monotonic()
        report = WorkerReport(
            name=self.name,
            release=self._pool.release,
            processes=self._pool.size,
            busy=len(self._arq.needing_solver),
            jobs_per_second=round(self._jobs_since_beat / max(now - self._beat_at, 1e-3), 1),
            tallies=list(self._tallies.values()),
        )
        self._jobs_since_beat, self._beat_at = 0, now
        await self._queue.heartbeat(report, list(self._arq.tasks), stalled=self._arq.is_stalled)


@asynccontextmanager
async def working(
    connection: Connection, pool: SolverPool, finish_seconds: float = FINISH_SECONDS, *, has_spare: bool = True
) -> AsyncIterator[Worker]:
    """Take work from the queue for the length of the block. The solvers are ready before it begins."""
    try:
        await pool.start()
        worker = Worker(connection, pool, has_spare)
        async with worker.running(finish_seconds):
            yield worker
    finally:
        with anyio.CancelScope(shield=True):  # Ctrl-C may come while the solvers start
            await pool.close()
            await connection.close()
