from lexmill import Client
from lexmill_cli import options
from lexmill_cli.messages import say


def command(batch_id: options.BatchId, redis: options.RedisUrl = None) -> None:
    """Jobs that have not run are dropped too."""
    with Client(redis) as client:
        client.delete(batch_id)
    say(f"Deleted batch {batch_id}.")
