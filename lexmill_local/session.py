"""The queue that a command or a call talks to: a Redis server, or the embedded one."""

from collections.abc import Iterator
from contextlib import contextmanager

import lexmill
from lexmill.store.address import find_url
from lexmill_worker.launch import SolverSpec, WarmUp, launch
lazy from lexmill_worker.embedded import embedded_queue


@contextmanager
def open_client(redis: str | None, processes: int | None = None) -> Iterator[lexmill.Client]:
    """With no Redis named or running, the same queue and worker run in this process."""
    if url := find_url(redis):
        with lexmill.Client(url) as client:
            yield client
        return
    spec = SolverSpec(warm_up=WarmUp.NOTHING)
    first_solver = launch(spec)  # before redis is imported, so that the two load side by side
    try:
        with embedded_queue(spec, first_solver, processes) as client:
            yield client
    finally:
        first_solver.kill()  # Ctrl-C may come before the pool has taken it over
