"""A run: jobs go in while their results come out, on Redis or on the embedded queue."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from lexmill.errors import LexmillError, UnknownIdError
from lexmill.readers.job_source import JobSource
from lexmill.readers.lexicon_choice import LeavesChoice, LexiconChoice, load_leaves, load_lexicon
from lexmill.store.address import find_url
from lexmill.text.phrasing import counted
from lexmill_local.progress import progress_bar
from lexmill_local.session import open_client
lazy from lexmill.client.blocking import BlockingStream

log = logging.getLogger("lexmill")


class RunOptions(NamedTuple):
    lexicon: LexiconChoice = None
    redis: str | None = None
    processes: int | None = None
    timeout: float | None = None
    keep: timedelta | None = None
    progress: bool = True
    leaves: LeavesChoice = None


@contextmanager
def running(jobs: JobSource, options: RunOptions) -> Iterator[tuple[BlockingStream, Iterator[bytes]]]:
    """Gives the batch's stream, and its blocks of result lines."""
    url, words, leaves = find_url(options.redis), load_lexicon(options.lexicon), load_leaves(options.leaves)
    with open_client(url, options.processes) as client, progress_bar("Solving", wanted=options.progress) as advance:
        stream = client.stream(jobs, lexicon=words, leaves=leaves, keep=options.keep, timeout=options.timeout)

        def blocks() -> Iterator[bytes]:
            for block in stream:
                advance(stream.batch.finished, jobs.expected_total())
                yield block

        try:
            with stream:
                yield stream, blocks()
        except (KeyboardInterrupt, LexmillError) as error:
            if url and stream.jobs_submitted and not isinstance(error, UnknownIdError):
                log.warning("%s", what_is_left(stream.id, stream.jobs_submitted, stream.is_submitted))
            raise


def what_is_left(batch_id: str, jobs: int, is_whole: bool) -> str:
    if is_whole:
        return f"The batch goes on. Get its results from the same Redis with: lexmill results {batch_id} --wait"
    return (
        f"Only the first {counted(jobs, 'job')} went in, so the batch is cancelled. "
        f"Get the results that it has with: lexmill results {batch_id} --status done"
    )
