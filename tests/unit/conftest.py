import pytest
from fakeredis import FakeAsyncRedis, FakeServer

from lexmill import AsyncClient
from lexmill.store.connection import Connection
from lexmill.store.tasks import TaskQueue


@pytest.fixture
def fake_server():
    return FakeServer()


@pytest.fixture
async def producer(fake_server):
    async with AsyncClient(FakeAsyncRedis(server=fake_server)) as client:
        yield client


@pytest.fixture
async def queue(fake_server):
    """The worker's side, for tests to drive by hand."""
    connection = Connection(FakeAsyncRedis(server=fake_server))
    yield TaskQueue(connection, "worker", "release-1")
    await connection.close()
