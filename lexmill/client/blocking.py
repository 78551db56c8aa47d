"""The client for blocking code."""

import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from datetime import timedelta
from functools import partial, wraps
from typing import Any, Concatenate, Self, overload

from redis.asyncio import Redis

from lexmill.client.asynchronous import RECONNECT_SECONDS, AsyncClient
from lexmill.client.portal import PortalThread
from lexmill.client.streaming import Stream
from lexmill.client.submission import Chunks, Jobs, Relay
from lexmill.readers.job_source import job_source
from lexmill.readers.lexicon_choice import LeavesChoice, LexiconChoice, load_leaves, load_lexicon
from lexmill.text.durations import DEFAULT_KEEP
from lexmill.wire.reports import Batch
from lexmill.wire.result_line import ResultT
from lexmill.wire.status import Status
lazy from lexmill.games.outcome import Answerable, Outcome, parse_outcomes


def blocking[**P, T](
    method: Callable[Concatenate[AsyncClient, P], Awaitable[T]],
) -> Callable[Concatenate[Client, P], T]:
    @wraps(method)
    def call(client: Client, /, *args: P.args, **kwargs: P.kwargs) -> T:
        portal, inner = client._running()
        return portal.call(lambda: method(inner, *args, **kwargs))

    return call


def iterating[**P, T](
    method: Callable[Concatenate[AsyncClient, P], AsyncIterator[T]],
) -> Callable[Concatenate[Client, P], Iterator[T]]:
    @wraps(method)
    def call(client: Client, /, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        portal, inner = client._running()
        return portal.iterate(method(inner, *args, **kwargs))

    return call


class BlockingStream:
    """A `Stream` for `with` and `for`."""

    def __init__(self, portal: PortalThread, stream: Stream) -> None:
        self._portal, self._stream = portal, stream
        self._meanwhile = stream.read_on_callers_thread()
        self.id = stream.id

    @property
    def batch(self) -> Batch:
        return self._stream.batch

    @property
    def is_submitted(self) -> bool:
        return self._stream.is_submitted

    @property
    def jobs_submitted(self) -> int:
        return self._stream.jobs_submitted

    def __enter__(self) -> Self:
        self._portal.call(self._stream.__aenter__)
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self._portal.clear_up(lambda: self._stream.__aexit__(error_type))

    def __iter__(self) -> Iterator[bytes]:
        for ranges in self._portal.iterate(self._stream.pages(), self._meanwhile):  # each change of threads takes time
            yield from (jobs.lines() for jobs in ranges)


class Client:
    """`AsyncClient` for blocking code. Threads may share one, and it survives a fork."""

    _inner_type = AsyncClient

    def __init__(
        self, redis: str | Redis | None = None, *, prefix: str | None = None, reconnect_for: float = RECONNECT_SECONDS
    ) -> None:
        inner_type = self._inner_type

        def connect() -> AsyncClient:  # a closure, since the repr of a partial would show the password
            return inner_type(redis, prefix=prefix, reconnect_for=reconnect_for)

        self._connect = connect
        self._starting = threading.Lock()
        self._inner = self._connect()
        self._portal = PortalThread()

    def _running(self) -> tuple[PortalThread, AsyncClient]:
        with self._starting:
            if not self._portal.is_running:
                self._inner, self._portal = self._connect(), PortalThread()
            return self._portal, self._inner

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._portal.is_running:
            self._portal.call(self._inner.close)
            self._portal.close()

    def submit(
        self,
        jobs: Jobs | Chunks,
        *,
        lexicon: LexiconChoice = None,
        leaves: LeavesChoice = None,
        key: str | None = None,
        keep: timedelta = DEFAULT_KEEP,
    ) -> Batch:
        """See `AsyncClient.submit`. The jobs are read on the caller's thread, as database cursors demand."""
        portal, inner = self._running()
        submit = partial(inner.submit, lexicon=load_lexicon(lexicon), leaves=load_leaves(leaves), key=key, keep=keep)
        if isinstance(jobs, Chunks):
            return portal.call(lambda: submit(jobs))
        source = job_source(jobs)
        relay = Relay(source.chunks())
        relayed = Chunks(relay.items(), lambda: source.notes)
        batch: Batch = portal.call(lambda: submit(relayed), meanwhile=relay.serve_until)
        return batch

    def stream(
        self,
        jobs: Jobs,
        *,
        lexicon: LexiconChoice = None,
        leaves: LeavesChoice = None,
        keep: timedelta | None = None,
        timeout: float | None = None,
    ) -> BlockingStream:
        """See `AsyncClient.stream`."""
        portal, inner = self._running()
        return BlockingStream(portal, inner.stream(jobs, lexicon=lexicon, leaves=leaves, keep=keep, timeout=timeout))

    @overload
    def solve(
        self,
        job: Answerable[ResultT],
        *,
        lexicon: LexiconChoice = None,
        leaves: LeavesChoice = None,
        timeout: float | None = None,
        keep: timedelta | None = None,
    ) -> Outcome[ResultT | None]: ...

    @overload
    def solve(
        self,
        job: Mapping[str, Any],
        *,
        lexicon: LexiconChoice = None,
        leaves: LeavesChoice = None,
        timeout: float | None = None,
        keep: timedelta | None = None,
    ) -> Outcome[Any]: ...

    def solve(
        self,
        job: Any,
        *,
        lexicon: LexiconChoice = None,
        leaves: LeavesChoice = None,
        timeout: float | None = None,
        keep: timedelta | None = None,
    ) -> Outcome[Any]:
        """Submit one job and wait for its outcome."""
        portal, inner = self._running()
        outcome: Outcome[Any] = portal.call(
            lambda: inner.solve(job, lexicon=lexicon, leaves=leaves, timeout=timeout, keep=keep)
        )
        return outcome

    def results(
        self, batch_id: str, *, wait: bool = False, status: Status | str | None = None, timeout: float | None = None
    ) -> Iterator[Outcome[Any]]:
        """See `AsyncClient.results`."""
        for block in self.result_blocks(batch_id, wait=wait, status=status, timeout=timeout):
            yield from parse_outcomes(block)

    result_blocks = iterating(AsyncClient.result_blocks)
    pages = iterating(AsyncClient.pages)
    submit_apart = blocking(AsyncClient.submit_apart)
    keep = blocking(AsyncClient.keep)
    require_readable = blocking(AsyncClient.require_readable)
    poll = blocking(AsyncClient.poll)
    batch = blocking(AsyncClient.batch)
    outcome = blocking(AsyncClient.outcome)
    result_line = blocking(AsyncClient.result_line)
    cancel = blocking(AsyncClient.cancel)
    delete = blocking(AsyncClient.delete)
    batches = blocking(AsyncClient.batches)
    require_usable = blocking(AsyncClient.require_usable)
    status = blocking(AsyncClient.status)
    live_workers = blocking(AsyncClient.live_workers)
    add_lexicon = blocking(AsyncClient.add_lexicon)
    remove_lexicon = blocking(AsyncClient.remove_lexicon)
    lexicons = blocking(AsyncClient.lexicons)
