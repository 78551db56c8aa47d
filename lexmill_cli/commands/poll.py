import click

from lexmill import Client
from lexmill.wire.result_line import status_of
from lexmill.writers import Format
from lexmill_cli import options
from lexmill_cli.drawing.reports import describe_batch, print_report
from lexmill_cli.exits import batch_exit, job_exit, leave
from lexmill_cli.messages import say
from lexmill_cli.output import Destination
from lexmill_local.progress import progress_bar


@click.command()
@click.argument("id")
@options.wait
@options.timeout
@options.redis
def command(id: str, wait: bool, timeout: float | None, redis: str | None) -> None:
    """ID is a batch id, or a job id such as BATCH.1. The exit status is 3 while it is not finished."""
    with Client(redis) as client:
        if "." in id:
            line = client.result_line(id, wait=wait, timeout=timeout)
            Destination(None, Format.JSONL).write([line])
            leave(job_exit(status_of(line)))
        with progress_bar("Waiting", wanted=wait) as advance:
            batch = client.batch(
                id, wait=wait, timeout=timeout, on_progress=lambda now: advance(now.finished, now.total)
            )
    say(*batch.notes)
    print_report(batch, describe_batch)
    leave(batch_exit(batch))
