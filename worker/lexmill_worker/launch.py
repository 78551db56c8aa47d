"""Starting a solver process. This imports little, so that a command can start one before anything else."""

import os
import socket
import subprocess
import sys
from enum import StrEnum
from typing import NamedTuple

ENGINE = "lexmill_jobs.engine:Engine"
KEEP_FREED_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(4 << 20), "MALLOC_TRIM_THRESHOLD_": str(32 << 20)}
"""Or glibc gives a time slice's megabytes of results back to the system, and faults them in again for the next."""


class WarmUp(StrEnum):
    NOTHING = "nothing"
    USUAL = "usual"
    EVERYTHING = "everything"


class SolverSpec(NamedTuple):
    """What a solver process runs: the import path of a `SolverFactory`, and what it loads before any job."""

    solver: str = ENGINE
    warm_up: WarmUp = WarmUp.USUAL


class Launched(NamedTuple):
    process: subprocess.Popen[bytes]
    channel: socket.socket

    def kill(self) -> None:
        """It does nothing in a forked child, to which the process seems to have ended."""
        with self.process:
            self.process.kill()


def launch(spec: SolverSpec) -> Launched:
    ours, theirs = socket.socketpair()
    with theirs:
        # -P, because users often have a worker.py or jobs.py in the current folder.
        command = [sys.executable, "-P", "-m", "lexmill_worker.solver_process"]
        process = subprocess.Popen(
            [*command, str(theirs.fileno()), spec.solver, spec.warm_up],
            stdin=subprocess.PIPE,  # never written: its closing tells the child that we have died
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
            start_new_session=True,  # Ctrl-C is for the worker, which decides what to finish
            env={**KEEP_FREED_MEMORY, **os.environ, "OPENBLAS_NUM_THREADS": "1"},
        )
    return Launched(process, ours)
