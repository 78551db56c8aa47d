from typing import Annotated

from typer import Argument

from lexmill import Client
from lexmill.result_lines import status_of
from lexmill.writers import Format
from lexmill_cli import options
from lexmill_cli.exits import batch_exit, job_exit, leave
from lexmill_cli.output import Destination
from lexmill_cli.progress import progress_bar
from lexmill_cli.reports import describe_batch, print_report


def command(
    id: Annotated[str, Argument(metavar="ID", help="A batch id, or a job id such as BATCH.1.")],
    wait: options.Wait = False,
    timeout: options.Timeout = None,
    redis: options.RedisUrl = None,
) -> None:
    """The exit status is 3 while it is not finished, and 1 if a job failed or was cancelled."""
    with Client(redis) as client:
        if "." in id:
            line = client.result_line(id, wait=wait, timeout=timeout)
            Destination(None, Format.JSONL).write([line])
            leave(job_exit(status_of(line)))
        with progress_bar("Waiting", wanted=wait) as advance:
            batch = client.batch(
                id, wait=wait, timeout=timeout, on_progress=lambda now: advance(now.finished, now.total)
            )
    print_report(batch, describe_batch)
    leave(batch_exit(batch))
