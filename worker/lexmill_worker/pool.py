"""A pool of solver processes, each of which can be killed and replaced alone.

The ready-made pools fail every task, or break for good, when one process dies.
"""

import asyncio
import itertools
import logging
import math
import time

from lexmill.errors import LexmillError
from lexmill.limits import MIB
from lexmill.system.settings import Settings
from lexmill.system.tasks import BackgroundTasks
from lexmill.wire.solving import Assignment, Solved
from lexmill_worker.launch import Launched, SolverSpec, WarmUp, launch
from lexmill_worker.solver import JobLimits, SolverDiedError, SolverProcess, WorkerServices

RESTART_SECONDS = 1.0
START_ATTEMPTS = 3
REPEAT_NOTE_SECONDS = 60.0

log = logging.getLogger("lexmill.worker")
notes = logging.getLogger("lexmill.notes")


class SolverPool:
    """Runs up to `size` solvers. With a warm-up they all start at once; without, as they are needed."""

    def __init__(self, size: int, spec: SolverSpec, limits: JobLimits, first: Launched | None = None) -> None:
        self.size = size
        self.release = ""
        self._spec = spec
        self._limits = limits
        self._launched_early = first
        self._solvers: set[SolverProcess] = set()
        self._idle: asyncio.LifoQueue[SolverProcess] = asyncio.LifoQueue()
        self._starting = BackgroundTasks()
        self._places_filled = 0
        self._noted_at: dict[str, float] = {}

    async def start(self) -> None:
        count = 1 if self._spec.warm_up is WarmUp.NOTHING else self.size
        await asyncio.gather(*(self._fill_place(START_ATTEMPTS) for _ in range(count)))

    async def solve(self, assignment: Assignment, services: WorkerServices) -> Solved:
        """Raises JobError if some job of the chunk broke the solver or a limit."""
        solver = await self._take_idle()
        try:
            return await solver.solve(assignment, self._limits, services)
        finally:
            if solver.is_alive:
                self._idle.put_nowait(solver)
            else:
                self._replace(solver)

    def with_one_solver(self) -> SolverPool:
        """Another pool like it, whose solver starts at once."""
        pool = SolverPool(1, self._spec, self._limits)
        pool._fill_place(attempts=None)
        return pool

    async def close(self) -> None:
        await self._starting.stop()
        for solver in self._solvers:
            solver.kill()

    async def _take_idle(self) -> SolverProcess:
        if self._idle.empty() and self._places_filled < self.size:
            self._fill_place(attempts=None)
        while not (solver := await self._idle.get()).is_alive:
            self._replace(solver)
        return solver

    def _replace(self, solver: SolverProcess) -> None:
        solver.kill()
        self._places_filled -= 1
        self._fill_place(attempts=None)

    def _fill_place(self, attempts: int | None) -> asyncio.Task[None]:
        self._places_filled += 1
        return self._starting.start(self._start_solver(attempts))

    async def _start_solver(self, attempts: int | None) -> None:
        for attempt in itertools.count(1):
            try:
                launched, self._launched_early = self._launched_early or launch(self._spec), None
                solver = SolverProcess(launched, self._note)
                self._solvers = {solver, *(other for other in self._solvers if other.is_alive)}
                self.release = await solver.become_ready()
            except (SolverDiedError, OSError) as error:
                if attempt == attempts:
                    raise LexmillError(f"cannot start a solver process: {error}") from None
                log.warning("A solver process failed to start: %s", error)
                await asyncio.sleep(RESTART_SECONDS)
            else:
                self._idle.put_nowait(solver)
                return

    def _note(self, note: str) -> None:
        """Say what the one-time work is, but not for every kernel and every solver."""
        if time.monotonic() - self._noted_at.get(note, -math.inf) > REPEAT_NOTE_SECONDS:
            notes.info(note)
        self._noted_at[note] = time.monotonic()


def pool_for(settings: Settings, size: int | None, spec: SolverSpec, first: Launched | None = None) -> SolverPool:
    limits = JobLimits(settings.job_timeout, settings.solver_memory_mb * MIB, settings.index_memory_mb * MIB)
    return SolverPool(size or settings.processes, spec, limits, first)
