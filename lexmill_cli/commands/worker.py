import asyncio

import click

from lexmill.settings import load_settings
from lexmill_cli import options
from lexmill_cli.logs import log_as_service
from lexmill_cli.services import run_until_signalled, worker_service
from worker.launch import Recipe


@click.command()
@options.processes
@options.redis
def command(processes: int | None, redis: str | None) -> None:
    """Start as many as you like, on any machines. SIGTERM or Ctrl-C stops one and loses nothing."""
    run_worker(redis, processes, Recipe())


def run_worker(redis: str | None, processes: int | None, recipe: Recipe) -> None:
    settings = load_settings()
    log_as_service(settings)

    async def work() -> None:
        async with worker_service(redis, settings, processes, recipe):
            await asyncio.Future()

    run_until_signalled(work)
