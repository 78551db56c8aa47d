"""One solver process, as its worker sees it."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from subprocess import TimeoutExpired
from typing import NamedTuple, Self

import msgspec

from lexmill.errors import ErrorCode, JobError
from lexmill.wire.solving import Assignment, Solved
from lexmill_worker.launch import Launched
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

TICKS = 30
DYING_SECONDS = 0.2
SILENCE_SECONDS = 20
"""A solver that is preparing says so each second. After this much silence it is frozen, and is replaced."""
BUFFER_BYTES = 1 << 22

_decoder: msgspec.msgpack.Decoder[FromSolver] = msgspec.msgpack.Decoder(FromSolver)


class WorkerServices(NamedTuple):
    """The worker's end of `SolverServices`."""

    fetch_lexicon: Callable[[str], Awaitable[bytes]]
    taking_long: Callable[[], None]


class JobLimits(NamedTuple):
    seconds: float
    memory_bytes: int
    index_memory_bytes: int


class SolverDiedError(JobError):
    def __init__(self, status: int) -> None:
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        super().__init__(ErrorCode.INTERNAL, f"the solver process crashed ({how})")


class Stopwatch:
    """Ends a wait after so much time, counted in ticks that actually ran.

    Time spent frozen or suspended passes as one tick, so it is not blamed on the job.
    """

    def __init__(self, seconds: float, timeout: asyncio.Timeout) -> None:
        self.is_paused = False
        self._tick_seconds, self._ticks_left, self._timeout = seconds / TICKS, TICKS, timeout
        self._timer = asyncio.get_running_loop().call_later(self._tick_seconds, self._tick)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()

    def _tick(self) -> None:
        self._ticks_left -= not self.is_paused
        if self._ticks_left:
            self._timer = asyncio.get_running_loop().call_later(self._tick_seconds, self._tick)
        else:
            self._timeout.reschedule(0)


class SolverProcess:
    def __init__(self, launched: Launched, on_note: Callable[[str], None]) -> None:
        self._launched = launched
        self._on_note = on_note
        self._writer: asyncio.StreamWriter | None = None
        self._is_preparing = False

    @property
    def is_alive(self) -> bool:
        return self._launched.process.poll() is None

    async def become_ready(self) -> str:
        """Wait out its warm-up, and return its release."""
        channel = self._launched.channel
        self._reader, self._writer = await asyncio.open_unix_connection(sock=channel, limit=BUFFER_BYTES)
        while not isinstance(message := await self._receive(), Ready):
            pass
        return message.release

    async def solve(self, assignment: Assignment, limits: JobLimits, services: WorkerServices) -> Solved:
        """Raises JobError if some job of the chunk broke the solver or a limit."""
        try:
            async with asyncio.timeout(None) as timeout:
                with Stopwatch(limits.seconds, timeout) as stopwatch:
                    request = Solve(assignment, limits.memory_bytes, limits.index_memory_bytes)
                    reply = await self._converse(request, stopwatch, services)
        except BaseException as error:
            self.kill()  # nothing else stops a kernel, and its late reply would be taken for the next one
            if timeout.expired() and isinstance(error, TimeoutError):
                raise JobError(ErrorCode.TIMEOUT, f"the job ran past the limit of {limits.seconds:g} s") from None
            raise
        if isinstance(reply, Failed):
            raise JobError(reply.code, reply.message)
        return reply

    def kill(self) -> None:
        self._launched.kill()
        (self._writer or self._launched.channel).close()

    async def _converse(self, request: Solve, stopwatch: Stopwatch, services: WorkerServices) -> Solved | Failed:
        assert self._writer
        self._writer.write(frame(request))
        while True:
            match await self._receive():
                case Preparing(note):
                    stopwatch.is_paused = note is not None
                case NeedLexicon(sha256):
                    self._writer.write(frame(LexiconWords(await services.fetch_lexicon(sha256))))
                case TakingLong():
                    services.taking_long()
                case Solved() | Failed() as reply:
                    return reply

    async def _receive(self) -> FromSolver:
        try:
            async with asyncio.timeout(None) as timeout:
                with Stopwatch(SILENCE_SECONDS, timeout) if self._is_preparing else nullcontext():
                    (size,) = LENGTH.unpack(await self._reader.readexactly(LENGTH.size))
            message = _decoder.decode(await self._reader.readexactly(size))
        except asyncio.IncompleteReadError, ConnectionError, TimeoutError:
            with suppress(TimeoutExpired):  # let it finish dying, so that its own status is the one reported
                self._launched.process.wait(DYING_SECONDS)
            self.kill()
            raise SolverDiedError(self._launched.process.returncode) from None
        if isinstance(message, Preparing):
            self._is_preparing = message.note is not None
            if message.note:
                self._on_note(message.note)
        return message
