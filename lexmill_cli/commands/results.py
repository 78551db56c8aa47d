from pathlib import Path

import click

from lexmill import Batch, Client, Status
from lexmill.book.options import BookOptions
from lexmill.writers import Format
from lexmill_cli import options
from lexmill_cli.exits import Exit, batch_exit, leave
from lexmill_cli.messages import say
from lexmill_cli.output import Destination
from lexmill_cli.solving.strictness import Strictness
from lexmill_local.progress import progress_bar


@click.command()
@options.batch_id
@options.wait
@click.option("--status", type=click.Choice([*map(str, Status)]), help="Only the jobs that have this status.")
@options.results
@options.timeout
@options.redis
def command(
    batch_id: str,
    wait: bool,
    status: str | None,
    output: Path | None,
    format: Format | None,
    book: BookOptions | None,
    strict: bool,
    timeout: float | None,
    redis: str | None,
) -> None:
    """Without --wait, unfinished jobs show their status and the exit status is 3."""
    destination, strictness = Destination(output, format, book=book), Strictness(strict)
    exits: set[Exit] = set()
    notes: list[str] = []
    with Client(redis) as client, progress_bar("Solving", wanted=not destination.is_terminal) as advance:

        def see(batch: Batch) -> None:
            advance(batch.finished, batch.total)
            notes[:] = batch.notes
            if batch.status.is_final or not wait:
                exits.add(batch_exit(batch))

        blocks = client.result_blocks(batch_id, wait=wait, status=status, timeout=timeout, on_progress=see)
        destination.write(strictness.watching(blocks))
    say(*notes)
    leave(*exits, strictness.conclude())
