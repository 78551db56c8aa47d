"""The worker's side of the queue: taking chunks, keeping them, and committing their results."""

import msgspec

from lexmill.store.connection import Connection
from lexmill.store.scripts import Scripts
from lexmill.wire.reports import WorkerReport
from lexmill.wire.solving import Assignment, Solved

LEASE_MS = 5000
"""A task returns to the queue this long after its worker's last heartbeat."""


class TaskQueue:
    def __init__(self, connection: Connection, worker_name: str, release: str) -> None:
        self.connection = connection
        self.release = release
        self._scripts = Scripts(connection)
        self._worker = f"{release} {worker_name}"

    async def claim(self, *, only_small: bool = False) -> str | None:
        """Lease the task whose turn it is, and give its id."""
        return await self._scripts.claim(self.release, LEASE_MS, only_small=only_small)

    async def load(self, batch_id: str, first: int) -> Assignment | None:
        """A task's chunk, or None if it has been solved, cancelled or deleted meanwhile."""
        found = await self._scripts.load(batch_id, first)
        return Assignment(batch_id, first, found[0], found[1].lexicons()) if found else None

    async def commit(self, assignment: Assignment, solved: Solved) -> bool:
        """Store a chunk's results and advance its batch, in one atomic step. Nothing else ends a chunk.

        A worker that lost its lease may finish after the one that took over. Only the first commit
        changes anything and returns True, so no job is stored or counted twice.
        """
        return await self._scripts.commit(assignment.batch, assignment.first, solved)

    async def hand_back(self, task: str, delay_ms: int) -> None:
        await self._scripts.hand_back(task, delay_ms)

    async def heartbeat(self, report: WorkerReport, tasks: list[str], *, stalled: bool) -> None:
        await self._scripts.heartbeat(self._worker, LEASE_MS, msgspec.json.encode(report), tasks, stalled=stalled)

    async def leave(self) -> None:
        await self._scripts.heartbeat(self._worker, LEASE_MS, None)
