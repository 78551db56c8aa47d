import click

from lexmill import Client
from lexmill_cli import options
from lexmill_cli.messages import say


@click.command()
@options.batch_id
@options.redis
def command(batch_id: str, redis: str | None) -> None:
    """Jobs that have not run are dropped too."""
    with Client(redis) as client:
        client.delete(batch_id)
    say(f"Deleted batch {batch_id}.")
