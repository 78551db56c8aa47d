"""Solvers that misbehave on request, and a worker that runs one.

python -m tests.support.stand_ins URL PROCESSES CLASS
"""

import os
import signal
import sys
import threading
import time

from lexmill.wire.chunks import Chunk, pack_segment
from lexmill.wire.solving import Piece, Solved, Tally


class Real:
    def __init__(self, host):
        from lexmill_jobs.engine import Engine

        self._engine = Engine(host)
        self.release, self.warm_up, self.solve = self._engine.release, self._engine.warm_up, self._solve

    def _solve(self, assignment):
        self.before(Chunk.unpack(assignment.chunk))
        return self._engine.solve(assignment)


class Faulty(Real):
    """Does what a job's `id` says."""

    def before(self, chunk):
        text = b"".join(chunk.entries)
        if b'"crash"' in text:
            os.kill(os.getpid(), signal.SIGKILL)
        if b'"hang"' in text:
            threading.Event().wait()
        if b'"hog"' in text:
            bytearray(8 << 30)
        if b'"raise"' in text:
            raise ZeroDivisionError


class Endless(Real):
    """A job whose `id` is `endless` says that it takes long, and never ends."""

    def __init__(self, host):
        super().__init__(host)
        self._host = host

    def before(self, chunk):
        if b'"endless"' in b"".join(chunk.entries):
            self._host.taking_long()
            threading.Event().wait()


class Slow(Real):
    """Long enough over each chunk for a fault to land in the middle of one."""

    def before(self, chunk):
        time.sleep(float(os.environ.get("SLICE_SECONDS", "0.2")))


class OneAtATime(Slow):
    """Ends each time slice after one job, so that it cuts a chunk otherwise than any other solver."""

    def __init__(self, host):
        from lexmill_jobs import time_slice

        time_slice.FIRST_JOBS, time_slice.SLICE_BYTES = 1, 0
        super().__init__(host)


class Sleeping:
    """Takes a time slice and no processor, and gives a segment of a usual size."""

    release = "sleeping"

    def __init__(self, host):
        self._segment = pack_segment(os.urandom(100_000))

    def warm_up(self, everything):
        pass

    def solve(self, assignment):
        time.sleep(float(os.environ.get("SLICE_SECONDS", "0.05")))
        count = len(Chunk.unpack(assignment.chunk))
        return Solved([Piece(count, self._segment)], [Tally("ladder", count)], [])


if __name__ == "__main__":
    from lexmill_cli.commands.worker import run_worker
    from lexmill_worker.launch import SolverSpec

    url, processes, name = sys.argv[1:]
    run_worker(url, int(processes), SolverSpec(f"tests.support.stand_ins:{name}"))
