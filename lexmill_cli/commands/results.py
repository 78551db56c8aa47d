from typing import Annotated

from typer import Option

from lexmill import Batch, Client, Status
from lexmill_cli import options
from lexmill_cli.exits import Exit, batch_exit, leave
from lexmill_cli.output import Destination
from lexmill_cli.progress import progress_bar
from lexmill_cli.strictness import Strictness


def command(
    batch_id: options.BatchId,
    wait: options.Wait = False,
    status: Annotated[Status | None, Option(case_sensitive=False, help="Only the jobs that have this status.")] = None,
    output: options.Output = None,
    format: options.OutputFormat = None,
    strict: options.Strict = False,
    timeout: options.Timeout = None,
    redis: options.RedisUrl = None,
) -> None:
    """Without --wait, unfinished jobs show their status and the exit status is 3."""
    destination, strictness = Destination(output, format), Strictness(strict)
    exits: set[Exit] = set()
    with Client(redis) as client, progress_bar("Solving", wanted=not destination.is_terminal) as advance:

        def see(batch: Batch) -> None:
            advance(batch.finished, batch.total)
            if batch.status.is_final or not wait:
                exits.add(batch_exit(batch))

        blocks = client.result_blocks(batch_id, wait=wait, status=status, timeout=timeout, on_progress=see)
        destination.write(strictness.watching(blocks))
    leave(*exits, strictness.conclude())
