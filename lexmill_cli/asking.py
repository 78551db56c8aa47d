"""Asking the queue a few questions, for the commands that draw their answers."""

from collections.abc import Callable, Sequence

from lexmill.writers import Format
from lexmill.writers.records import Fields, read_records
from lexmill_cli.exits import Exit
from lexmill_cli.messages import say
from lexmill_cli.output import Destination
from lexmill_cli.session import choose_lexicon, open_session

Draw = Callable[[Fields, Fields], None]
"""Takes a job and its result."""


def ask(
    jobs: Sequence[Fields],
    draw: Draw,
    *,
    format: Format | None,
    lexicon: str | None,
    encoding: str | None,
    timeout: float | None,
    redis: str | None,
) -> Exit:
    """Solve the jobs, and draw each answer unless a format is given."""
    words = choose_lexicon(lexicon, encoding)
    with open_session(redis, processes=1) as (client, _):
        batch = client.submit(jobs, lexicon=words)
        block = b"".join(client.result_blocks(batch.id, wait=True, timeout=timeout))
    records = read_records(block)
    if format:
        Destination(None, format).write([block])
    else:
        for job, record in zip(jobs, records, strict=True):
            if record.result is not None:
                draw(job, record.result)
            else:
                where = f"{record.id}: " if record.id else ""
                say(f"lexmill: {where}{record.error['message'] if record.error else record.status}")
    return Exit.DONE if all(record.result is not None for record in records) else Exit.JOB_FAILED
