"""Compiling on every core: while a solver compiles one kind's kernels, other processes fill the cache for the next.

They do so by solving the kinds' examples. The solver depends on none of them, and compiles whatever they have not.
"""

import fcntl
import gc
import os
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

from lexmill.games.validation import parse_jobs
from lexmill.wire.solving import BatchLexicons
from lexmill_jobs.cache import writable_folder
from lexmill_jobs.lexicon.finder import LexiconFinder
from lexmill_jobs.solvers import answer_jobs
lazy from lexmill.system.settings import load_settings  # slow to import, and not needed once the cache is warm

MOST_PROCESSES = 8
"""Each takes some hundreds of megabytes, and compiles anew the code that kernels share."""


def compile_ahead(jobs: list[bytes]) -> None:
    """Start the processes, unless another solver on this cache has some at work."""
    cores, folder = min(load_settings().processes, MOST_PROCESSES), writable_folder()
    if not (jobs and folder and cores > 1):
        return
    with suppress(OSError), ExitStack() as stack:
        lock = stack.enter_context((folder / "compiling").open("ab"))
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # the processes inherit it
        queue, filling = os.pipe()  # a byte for each job, which one of them takes
        stack.callback(os.close, queue)
        with os.fdopen(filling, "wb") as numbers:
            numbers.write(bytes(range(len(jobs))))
        for _ in jobs[:cores]:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(queue), *jobs],
                stdin=subprocess.PIPE,  # never written: its closing tells the process that we have died
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # the solver meets any fault again, and reports it
                pass_fds=[queue, lock.fileno()],
            )
            threading.Thread(target=clear_up, args=[process], daemon=True).start()


def clear_up(process: subprocess.Popen[bytes]) -> None:
    with process:
        process.wait()


def end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main(queue: str, *jobs: str) -> None:
    threading.Thread(target=end_with_parent, daemon=True).start()
    gc.set_threshold(500_000)  # compiling makes many objects, and keeps most
    finder = LexiconFinder(BatchLexicons(), lambda _: b"")
    while number := os.read(int(queue), 1):
        list(answer_jobs(parse_jobs([jobs[number[0]].encode()]), finder))
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
