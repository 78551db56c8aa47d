import socket

import click

from lexmill import Client
from lexmill_cli import options
from lexmill_cli.exits import Exit, leave
from lexmill_cli.messages import say


@click.command()
@options.redis
def command(redis: str | None) -> None:
    """The exit status is 0 if Redis has had a heartbeat from one in the last five seconds."""
    host = socket.gethostname()
    with Client(redis) as client:
        workers = client.status().workers
    if not any(worker.name.startswith(f"{host}:") for worker in workers):
        say(f"lexmill: no worker on {host} is alive")
        leave(Exit.JOB_FAILED)
