"""The embedded queue: the usual worker and client, on an in-memory stand-in for Redis."""

from collections.abc import Iterator
from contextlib import contextmanager

from fakeredis import FakeAsyncRedis, FakeServer

from lexmill.client.asynchronous import AsyncClient
from lexmill.client.blocking import Client
from lexmill.client.streaming import Windows
from lexmill.limits import MIB
from lexmill.store.connection import Connection
from lexmill.system.settings import load_settings
from lexmill_worker.launch import Launched, SolverSpec
from lexmill_worker.pool import pool_for
from lexmill_worker.service import working


class EmbeddedAsyncClient(AsyncClient):
    async def _windows(self, *, is_kept: bool) -> Windows:
        """The queue is this process's own memory, and ends with it."""
        return Windows(jobs=MIB, results=8 * MIB, is_durable=False)


class EmbeddedClient(Client):
    _inner_type = EmbeddedAsyncClient

    @contextmanager
    def with_worker(
        self, server: FakeServer, spec: SolverSpec, first_solver: Launched, processes: int | None
    ) -> Iterator[None]:
        """On the client's own event loop, since the stand-in cannot wake another."""
        pool = pool_for(load_settings(), processes, spec, first_solver)
        worker = working(Connection(FakeAsyncRedis(server=server)), pool, finish_seconds=0, has_spare=False)
        self._portal.call(worker.__aenter__)
        try:
            yield
        finally:
            self._portal.clear_up(lambda: worker.__aexit__(None, None, None))


@contextmanager
def embedded_queue(spec: SolverSpec, first_solver: Launched, processes: int | None) -> Iterator[Client]:
    server = FakeServer()
    with (
        EmbeddedClient(FakeAsyncRedis(server=server)) as client,
        client.with_worker(server, spec, first_solver, processes),
    ):
        yield client
