"""The embedded queue: the usual worker and client, on an in-memory stand-in for Redis."""

from collections.abc import Iterator
from contextlib import contextmanager

from fakeredis import FakeAsyncRedis, FakeServer

from lexmill import Client
from lexmill.settings import load_settings
from lexmill.store.connection import Connection
from worker.launch import Launched, Recipe
from worker.pool import pool_for
from worker.service import working


@contextmanager
def embedded_queue(recipe: Recipe, first_solver: Launched, processes: int | None) -> Iterator[Client]:
    server = FakeServer()
    pool = pool_for(load_settings(), processes, recipe, first_solver)
    worker = working(Connection(FakeAsyncRedis(server=server)), pool, finish_seconds=0)
    with Client(FakeAsyncRedis(server=server)) as client, client.loop.enter(worker):
        yield client
