"""One-time work, such as compiling a kernel: on no job's clock, and if possible by one process at a time."""

import fcntl
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from lexmill_jobs.cache import mark_used, writable_folder

POLL_SECONDS, PROGRESS_SECONDS, STALLED_SECONDS = 0.05, 0.5, 3.0
LEAST_PROGRESS = 0.005


class Preparation:
    def __init__(self) -> None:
        self.announce: Callable[[str], AbstractContextManager[object]] = nullcontext
        self.seconds_spent = 0.0
        self.kinds: list[str] = []
        """Those of the jobs in hand, in the order in which their solvers are needed."""
        self.kind: str | None = None
        self.compile_ahead: Callable[[list[str]], object] = list
        """Takes the kinds that are yet to come, whenever a kernel has to be compiled."""

    @contextmanager
    def compiling(self, entry: str) -> Iterator[None]:
        number = self.kinds.index(self.kind) + 1 if self.kind in self.kinds else 0
        what = f"the solver of {self.kind} jobs" if number else "a solver"
        how_far = f" ({number} of {len(self.kinds)})" if number and len(self.kinds) > 1 else ""
        with self.off_the_clock(), self.announce(f"Compiling {what}{how_far}. This happens once."):
            self.compile_ahead(self.kinds[number:])
            with taking_turns(entry):
                yield

    @contextmanager
    def making(self, entry: str, note: str) -> Iterator[None]:
        with self.off_the_clock(), self.announce(note), taking_turns(entry):
            yield

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        stopped_at = self.job_clock()
        try:
            yield
        finally:
            self.seconds_spent = time.monotonic() - stopped_at

    def job_clock(self) -> float:
        return time.monotonic() - self.seconds_spent


preparation = Preparation()


@contextmanager
def taking_turns(entry: str) -> Iterator[None]:
    """Wait while another process is making the entry, but only for as long as that shows progress.

    Making it twice does no harm, so nobody hangs on a process that is frozen, or on a lock that cannot be had.
    """
    with ExitStack() as stack:
        if folder := writable_folder():
            with suppress(OSError):
                path = folder / "locks" / f"{zlib.crc32(entry.encode()):08x}"
                path.parent.mkdir(parents=True, exist_ok=True)
                if wait_for_lock(stack.enter_context(path.open("ab")), path):
                    stack.callback(remove, path)
                    stack.enter_context(showing_progress(path))
        yield


def remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def wait_for_lock(file: IO[bytes], path: Path) -> bool:
    seen, seen_at = 0, time.monotonic()
    while time.monotonic() - seen_at < STALLED_SECONDS:
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        if (touched := path.stat().st_mtime_ns) != seen:
            seen, seen_at = touched, time.monotonic()
        time.sleep(POLL_SECONDS)
    return False


@contextmanager
def showing_progress(path: Path) -> Iterator[None]:
    """Touch a file while this process uses the processor, which it does not when it waits on a frozen worker."""
    is_over = threading.Event()

    def touch() -> None:
        used = time.process_time()
        while not is_over.wait(PROGRESS_SECONDS):
            if time.process_time() - used > LEAST_PROGRESS:
                mark_used(path)
            used = time.process_time()

    threading.Thread(target=touch, daemon=True).start()
    try:
        yield
    finally:
        is_over.set()
