import sys
import time
from pathlib import Path

import click

from lexmill import Batch, read_jobs
from lexmill.book.options import BookOptions
from lexmill.store.address import find_url
from lexmill.text.durations import parse_duration
from lexmill.text.phrasing import counted
from lexmill.writers import Format
from lexmill_cli import options
from lexmill_cli.exits import batch_exit, leave
from lexmill_cli.messages import say
from lexmill_cli.output import Destination
from lexmill_cli.solving.lexicon_option import choose_leaves, choose_lexicon
from lexmill_cli.solving.strictness import Strictness
from lexmill_local.running import RunOptions, running

NOT_KEPT = "Nothing was kept, since --keep needs a Redis: start `lexmill up`, or give --redis."


@click.command()
@options.job_file
@options.results
@click.option("--keep", metavar="DURATION", help="Leave the results in Redis for this long, such as 12h.")
@options.timeout
@options.processes
@options.redis
def command(
    source: str,
    kind: str | None,
    defaults: dict[str, str],
    lexicon: str | None,
    encoding: str | None,
    leaves: str | None,
    output: Path | None,
    format: Format | None,
    book: BookOptions | None,
    strict: bool,
    keep: str | None,
    timeout: float | None,
    processes: int | None,
    redis: str | None,
) -> None:
    """FILE is JSON Lines, a table, a workbook or Parquet, or - for standard input.

    Results come in input order, while the file is still being read. No Redis server is needed.
    """
    started, kept_for = time.monotonic(), None if keep is None else parse_duration(keep)
    destination, strictness = Destination(output, format, [source, lexicon, leaves], book), Strictness(strict)
    job_file = read_jobs(source, kind=kind, encoding=encoding, defaults=defaults)
    words = choose_lexicon(lexicon, encoding)
    job_file.read_ahead()  # an unreadable file fails before anything starts
    url, has_reader = find_url(redis), True

    settings = RunOptions(
        words, url, processes, timeout, kept_for, not destination.is_terminal, choose_leaves(leaves, encoding)
    )
    with running(job_file, settings) as (stream, blocks):
        try:
            destination.write(strictness.watching(blocks))
        except click.exceptions.Exit:
            has_reader = False
    if keep is not None:
        say(f"The results are kept as batch {stream.id}." if url else NOT_KEPT)
    if has_reader:
        sum_up(stream.batch, time.monotonic() - started)
        leave(batch_exit(stream.batch), strictness.conclude())


def sum_up(batch: Batch, seconds: float) -> None:
    if sys.stderr.isatty() or batch.done < batch.total or not batch.total:
        counts = {"done": batch.done, "failed": batch.failed, "cancelled": batch.cancelled}
        parts = ", ".join(f"{count:,} {status}" for status, count in counts.items() if count)
        say(f"{counted(batch.total, 'job')} in {seconds:.1f} s: {parts or 'the input is empty'}.")
