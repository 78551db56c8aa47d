"""The program that a solver process runs: it answers its worker's requests, one at a time."""

import gc
import os
import pkgutil
import resource
import select
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from lexmill.errors import ErrorCode
from lexmill.limits import MIB
from lexmill.wire.solving import Solved, Solver, SolverFactory
from lexmill_worker.launch import WarmUp
from lexmill_worker.protocol import (
    LENGTH,
    Failed,
    FromSolver,
    LexiconWords,
    NeedLexicon,
    Preparing,
    Ready,
    Solve,
    TakingLong,
    frame,
)

SIGN_OF_LIFE_SECONDS = 1.0


class WorkerLink:
    """The solver's end of the channel, and its `SolverServices`."""

    def __init__(self, channel: socket.socket) -> None:
        self._channel = channel
        self._incoming = channel.makefile("rb")
        self._sending = threading.RLock()
        self._is_preparing = False
        self.index_memory_limit: int | None = None

    def send(self, message: FromSolver) -> None:
        with self._sending:
            self._channel.sendall(frame(message))

    def watch_worker(self) -> None:
        """End with the worker, and until then show it that long one-time work is not frozen."""
        while not select.select([sys.stdin], [], [], SIGN_OF_LIFE_SECONDS)[0]:
            with self._sending, suppress(OSError):
                if self._is_preparing:
                    self.send(Preparing(""))
        os._exit(0)

    def receive(self) -> bytes:
        header = self._incoming.read(LENGTH.size)
        if not header:
            os._exit(0)
        return self._incoming.read(*LENGTH.unpack(header))

    def fetch_lexicon(self, sha256: str) -> bytes:
        self.send(NeedLexicon(sha256))
        return msgspec.msgpack.decode(self.receive(), type=LexiconWords).packed

    def taking_long(self) -> None:
        self.send(TakingLong())

    @contextmanager
    def preparing(self, note: str) -> Iterator[None]:
        was_preparing, self._is_preparing = self._is_preparing, True
        self.send(Preparing(note))
        try:
            with memory_limit(self.index_memory_limit):
                yield
        finally:
            self._is_preparing = was_preparing
            if not was_preparing:
                self.send(Preparing(None))


_, HARD_LIMIT = STARTING_LIMITS = resource.getrlimit(resource.RLIMIT_DATA)


@contextmanager
def memory_limit(size: int | None) -> Iterator[None]:
    """Cap the process's own memory. Mapped indexes do not count against RLIMIT_DATA."""
    before = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, STARTING_LIMITS)
    if size:
        with suppress(ValueError):  # a lower cap is already in force
            resource.setrlimit(resource.RLIMIT_DATA, (size + untouched_memory(), HARD_LIMIT))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)


def untouched_memory() -> int:
    """Solvers reserve room for their largest job. RLIMIT_DATA counts that, though it takes no memory until used."""
    try:
        _, resident, shared, _, _, data, _ = map(int, Path("/proc/self/statm").read_bytes().split())
    except OSError:
        return 0
    return max(data - (resident - shared), 0) * resource.getpagesize()


def answer(solver: Solver, request: Solve) -> Solved | Failed:
    try:
        with memory_limit(request.memory_limit):
            return solver.solve(request.assignment)
    except MemoryError:
        limit = f"{request.memory_limit // MIB:,} MiB"
        return Failed(ErrorCode.TOO_LARGE, f"the job needs more than the limit of {limit} of memory")
    except Exception as error:
        traceback.print_exc()
        return Failed(ErrorCode.INTERNAL, f"the solver raised {type(error).__name__}; see the worker's log")


def main(descriptor: str, solver_path: str, warm_up: str) -> None:
    # Service managers signal every process of a service; the worker ends us when it has finished.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    link = WorkerLink(socket.socket(fileno=int(descriptor)))
    threading.Thread(target=link.watch_worker, daemon=True).start()

    gc.disable()  # imports make many objects and no garbage
    make_solver: SolverFactory = pkgutil.resolve_name(solver_path)
    solver = make_solver(link)
    if warm_up != WarmUp.NOTHING:
        solver.warm_up(everything=warm_up == WarmUp.EVERYTHING)
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()

    link.send(Ready(solver.release))
    requests = msgspec.msgpack.Decoder(Solve)
    while True:
        request = requests.decode(link.receive())
        link.index_memory_limit = request.index_memory_limit
        link.send(answer(solver, request))


if __name__ == "__main__":
    with suppress(ConnectionError):  # the worker has gone
        main(*sys.argv[1:])
