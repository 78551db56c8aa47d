"""arq's worker, with the parts replaced that could lose or delay a chunk. Only this module touches arq.

arq still holds the queue and runs each task. What differs:

- It would poll, and lock a task for its whole timeout. Here a signal wakes it, and it takes a task on a
  short lease that the heartbeat renews.
- It would delete a task that raises, is cancelled or runs out of tries. Here only a commit ends one.
- It would exit when Redis goes away, and stall in silence when Redis is full.
"""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple

import arq
import msgspec
from arq.utils import timestamp_ms
from redis.exceptions import RedisError

from lexmill.errors import LexmillError, RedisFullError
from lexmill.store.tasks import TaskQueue
from lexmill.store.urls import ANSWER_SECONDS


class Slot(NamedTuple):
    """A task's claim on a solver."""

    is_spare: bool
    taking_long: Callable[[], None]
    free: Callable[[], None]


SolveChunk = Callable[[str, int, Slot], Awaitable[bool]]
"""Takes a batch id and a chunk's first job. False leaves the chunk to another solver."""

IDLE_POLL_SECONDS = 1.0
OUTAGE_POLL_SECONDS = 0.25
RETRY_DELAY_MS = 250

log = logging.getLogger("lexmill.worker")
logging.getLogger("arq").setLevel(logging.ERROR)  # it warns of every task that was cancelled or deleted


class ArqWorker(arq.Worker):
    def __init__(self, queue: TaskQueue, solve_chunk: SolveChunk, solvers: int) -> None:
        super().__init__(
            [arq.func(self._call, name="solve_chunk")],
            redis_pool=arq.ArqRedis(queue.connection.redis.connection_pool),
            queue_name=f"{queue.connection.prefix}:queue",
            job_serializer=lambda result: b"",  # results have keys of their own
            job_deserializer=msgspec.json.decode,  # never pickle
            keep_result=0,
            max_tries=sys.maxsize,
            job_timeout=timedelta(days=365),  # the pool enforces the real one, by killing
            handle_signals=False,
        )
        self.outage: LexmillError | None = None
        self.needing_solver: set[str] = set()
        self._queue = queue
        self._solve_chunk = solve_chunk
        self._solvers = solvers
        self._solver_freed = asyncio.Event()
        self._taking_long: set[str] = set()
        self._is_held_up = asyncio.Event()
        self._on_spare: str | None = None
        self._reading: dict[str, asyncio.Timeout] = {}

    @property
    def is_stalled(self) -> bool:
        return isinstance(self.outage, RedisFullError)

    async def main(self) -> None:
        """Take tasks until cancelled, but never more than can run at once: the rest are for other workers."""
        while True:
            # Only an idle worker listens, so that a busy fleet is not told of every chunk.
            with self._queue.connection.signals.watch("work") as wait_for_work:
                while len(self.needing_solver) < self._solvers:
                    if not await self._take_task():
                        await wait_for_work(IDLE_POLL_SECONDS)
            while len(self.needing_solver) >= self._solvers:
                self._solver_freed.clear()
                await self._solver_freed.wait()

    async def serve_small_batches(self) -> None:
        """While every solver has jobs that take seconds, a spare one takes the new small batches, one at a time."""
        while await self._is_held_up.wait():
            with self._queue.connection.signals.watch("work") as wait_for_work:
                while self._is_held_up.is_set():
                    if not await self._take_task(on_spare=True):
                        await wait_for_work(IDLE_POLL_SECONDS)
                    elif task := self.tasks.get(self._on_spare or ""):
                        await asyncio.wait([task])

    async def finish_job(self, job_id: str, finish: bool, *_: Any) -> None:
        if not finish:
            await self._hand_back(job_id)

    async def finish_failed_job(self, job_id: str, result_data: bytes | None) -> None:
        await self._hand_back(job_id)

    async def _take_task(self, *, on_spare: bool = False) -> bool:
        """False if the queue has nothing for us."""
        try:
            task_id = await self._queue.claim(only_small=on_spare)
        except LexmillError as error:
            self._report(error)
            await asyncio.sleep(OUTAGE_POLL_SECONDS)
            return True
        self._report(None)
        # A task of our own comes round again if we were frozen past its lease.
        if task_id and task_id not in self.tasks:
            if on_spare:
                self._on_spare = task_id
            else:
                self.needing_solver.add(task_id)
            self.tasks[task_id] = asyncio.create_task(self._run(task_id))
        return task_id is not None

    async def _run(self, task_id: str) -> None:
        try:
            # arq reads the task with no time limit. On a dead connection that would hold the lease for ever.
            async with asyncio.timeout(ANSWER_SECONDS) as self._reading[task_id]:
                await self.run_job(task_id, timestamp_ms())
        except (RedisError, OSError) as error:
            self._report(self._queue.connection.explain(error))
            await self._hand_back(task_id)
        finally:
            self._free_solver(task_id)
            self._on_spare = None if self._on_spare == task_id else self._on_spare
            del self.tasks[task_id], self._reading[task_id]

    async def _call(self, ctx: dict[Any, Any], *args: Any, **_: Any) -> None:
        batch_id, first = args
        self._reading[task_id := ctx["job_id"]].reschedule(None)
        slot = Slot(task_id == self._on_spare, partial(self._note_long, task_id), partial(self._free_solver, task_id))
        try:
            if await self._solve_chunk(batch_id, first, slot):
                return
        except LexmillError as error:
            log.warning("Handing a chunk back: %s", error, extra={"batch": batch_id, "first": first})
        except Exception:
            log.exception("Handing a chunk back", extra={"batch": batch_id, "first": first})
        raise arq.Retry

    def _note_long(self, task_id: str) -> None:
        self._taking_long.add(task_id)
        if len(self._taking_long) >= self._solvers:
            self._is_held_up.set()

    def _free_solver(self, task_id: str) -> None:
        if task_id in self._taking_long:
            self._taking_long.remove(task_id)
            self._is_held_up.clear()
        self.needing_solver.discard(task_id)
        self._solver_freed.set()

    async def _hand_back(self, task_id: str) -> None:
        with suppress(LexmillError):  # then the lease runs out, to the same end
            await self._queue.hand_back(task_id, RETRY_DELAY_MS)

    def _report(self, outage: LexmillError | None) -> None:
        if outage and type(outage) is not type(self.outage):
            log.warning("Waiting: %s", outage)
        elif self.outage and not outage:
            log.info("Redis is back.")
        self.outage = outage
