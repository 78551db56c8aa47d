"""`lexmill.run`: any number of jobs, through the queue."""

import os
from collections.abc import Generator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lexmill.games.outcome import Outcome, parse_outcomes
from lexmill.readers.job_file import JobFile
from lexmill.readers.job_source import JobSource, job_source
from lexmill.readers.lexicon_choice import LeavesChoice, LexiconChoice, load_lexicon
from lexmill_local.running import RunOptions, running
lazy from lexmill.client.submission import Jobs


def run(
    jobs: Jobs | os.PathLike[str],
    *,
    kind: str | None = None,
    defaults: Mapping[str, object] | None = None,
    lexicon: LexiconChoice = None,
    leaves: LeavesChoice = None,
    redis: str | None = None,
    processes: int | None = None,
    timeout: float | None = None,
    progress: bool = True,
) -> Generator[Outcome[Any]]:
    """Yield an outcome for each job, in order and in bounded memory, as the command `run` writes them.

    It uses `redis`, or `LEXMILL_REDIS_URL`, or a running `lexmill up`, or else `processes` solvers of its own.
    `kind` is for the jobs that name none, and each of `defaults` for those that have such a field and omit it.
    """
    if isinstance(jobs, os.PathLike | JobFile):
        file = jobs if isinstance(jobs, JobFile) else JobFile(jobs)
        jobs = replace(file, kind=kind or file.kind, defaults=defaults or file.defaults) if kind or defaults else file
        jobs.read_ahead()  # an unreadable file fails at the call
    options = RunOptions(load_lexicon(lexicon), redis, processes, timeout, progress=progress, leaves=leaves)
    return outcomes_of(job_source(jobs, kind, defaults), options)


def outcomes_of(jobs: JobSource, options: RunOptions) -> Generator[Outcome[Any]]:
    # A reader that leaves early has all that it wants, so the batch is removed as at its end.
    with running(jobs, options) as (_, blocks), suppress(GeneratorExit):
        for block in blocks:
            yield from parse_outcomes(block)
